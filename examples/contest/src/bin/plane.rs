//! In the style of LeetCode 1197. Reads x and y, which may be negative, and prints the fewest moves
//! from (0, 0) to there on an endless board.

use std::io;

use knight_core::distance;

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let numbers: Vec<i64> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let [x, y] = numbers[..] else { panic!("expected x and y") };

    println!("{}", distance::on_plane(x, y));
}
