//! In the style of LeetCode 935. Reads n, from 1 to 10¹⁸, and prints how many numbers of n digits a
//! knight can dial on a phone's keypad, modulo 10⁹ + 7.

use std::io;

use knight_core::count::Modulo;
use knight_core::distance::Distances;
use knight_core::{Board, Square};

fn main() {
    let digits: u64 = io::read_to_string(io::stdin()).unwrap().trim().parse().unwrap();

    // The keys * and # stand on either side of the 0.
    let (keypad, signs) = (Board::new(3, 4).unwrap(), [Square::new(0, 3), Square::new(2, 3)]);
    let keys: Vec<Square> = keypad.squares().filter(|key| !signs.contains(key)).collect();
    let modulo = Modulo::new(1_000_000_007).unwrap();
    let knight = Distances::new(keypad, &keys).blocked(&signs);
    println!("{}", knight.count_walks(digits - 1, modulo).unwrap());
}
