//! In the style of CSES 1689. Reads a column and a row, counted from 1, and prints a tour of 8 × 8
//! from that square as a grid of the steps 1 to 64.

use std::error::Error;
use std::io;

use knight_core::tour::{Kind, Tour};
use knight_core::{Board, Square};

fn main() -> Result<(), Box<dyn Error>> {
    let input = io::read_to_string(io::stdin())?;
    let numbers: Vec<u32> = input.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
    let [x @ 1..=8, y @ 1..=8] = numbers[..] else {
        return Err("expected a column and a row, each from 1 to 8".into());
    };

    let tour = Tour::divide(Board::square(8)?, Square::new(x - 1, y - 1), Kind::Open)?;
    for row in tour.rows() {
        println!("{}", row.map(|step| (step + 1).to_string()).collect::<Vec<_>>().join(" "));
    }
    Ok(())
}
