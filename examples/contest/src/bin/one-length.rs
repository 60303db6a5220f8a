//! In the style of ABC272 D. Reads n and m. A piece makes every leap whose length is the
//! square root of m. Prints for each square of n × n the fewest moves from the top left one, or -1.

use std::io;

use knight_core::distance::Distances;
use knight_core::{Board, Leaper, MoveSet, Square};

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let numbers: Vec<u32> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let board = Board::square(numbers[0]).unwrap();

    let leaps = board.squares().filter(|leap| leap.x * leap.x + leap.y * leap.y == numbers[1]);
    let piece = MoveSet::of_leapers(leaps.filter_map(|leap| Leaper::new(leap.x, leap.y)));
    let map = Distances::new(board, &[Square::new(0, 0)]).piece(&piece).map().unwrap();
    for square in board.squares() {
        let end = if square.x + 1 < board.width() { ' ' } else { '\n' };
        print!("{}{end}", map.get(square).map_or(-1, i64::from));
    }
}
