//! In the style of Baekjoon 16948, but with six moves of which none goes up. Reads n, and the row
//! and column of two squares of n × n, counted from 0. Prints the fewest moves from the first to the
//! second, or -1.

use std::io;

use knight_core::distance::Distances;
use knight_core::{Board, MoveSet, Square};

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let numbers: Vec<u32> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let [side, y1, x1, y2, x2] = numbers[..] else { panic!("five numbers are needed") };

    // Each move is (columns to the right, rows down).
    let piece = MoveSet::new([(-2, 0), (2, 0), (-2, 1), (2, 1), (-1, 2), (1, 2)]);
    let start = [Square::new(x1, y1)];
    let distances = Distances::new(Board::square(side).unwrap(), &start).piece(&piece);
    println!("{}", distances.to(Square::new(x2, y2)).unwrap().map_or(-1, i64::from));
}
