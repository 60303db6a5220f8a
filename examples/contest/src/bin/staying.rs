//! In the style of LeetCode 688. Reads n, k and a row and a column, counted from 0. Prints the
//! chance that a knight which starts there is still on n × n after k random moves.

use std::io;

use knight_core::distance::Distances;
use knight_core::{Board, Square};

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let numbers: Vec<u32> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let [side, moves, y, x] = numbers[..] else { panic!("expected four numbers") };

    let (board, start) = (Board::square(side).unwrap(), [Square::new(x, y)]);
    println!("{:.9}", Distances::new(board, &start).chance_to_stay(moves.into()).unwrap());
}
