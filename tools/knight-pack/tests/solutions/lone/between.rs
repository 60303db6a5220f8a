//! A lone file. For each line `n x y`, the knight's distance from (x, y) to a corner of n × n.

use knight_core::{distance, Board, Square};

fn main() {
    for line in std::io::stdin().lines() {
        let line = line.unwrap();
        let numbers: Vec<u32> = line.split_whitespace().map(|it| it.parse().unwrap()).collect();
        let (board, from) =
            (Board::square(numbers[0]).unwrap(), Square::new(numbers[1], numbers[2]));
        match distance::between(board, from, Square::new(0, 0)).unwrap() {
            Some(moves) => println!("{moves}"),
            None => println!("impossible"),
        }
    }
}
