//! In the style of CSES 3217. Reads n, at least 4, and prints for every square of n × n the fewest
//! moves to the top left one.

use std::io;

use knight_core::distance::DistanceMap;
use knight_core::{Board, Square};

fn main() {
    let side: u32 = io::read_to_string(io::stdin()).unwrap().trim().parse().unwrap();

    let map = DistanceMap::open(Board::square(side).unwrap(), Square::new(0, 0)).unwrap();
    for row in map.as_slice().chunks(side as usize) {
        println!("{}", row.iter().map(u32::to_string).collect::<Vec<_>>().join(" "));
    }
}
