//! In the style of CSES 3218. Reads a count and that many squares of an endless quarter board,
//! counted from 1, and prints how many moves each is from the corner.

use std::error::Error;
use std::io::{self, BufWriter, Write};

use knight_core::{Square, distance};

fn main() -> Result<(), Box<dyn Error>> {
    let input = io::read_to_string(io::stdin())?;
    let mut words = input.split_whitespace();
    let count: usize = words.next().ok_or("the input is empty")?.parse()?;
    let mut coordinate = || -> Result<u32, Box<dyn Error>> {
        let number: u32 = words.next().ok_or("the input ends early")?.parse()?;
        Ok(number.checked_sub(1).ok_or("squares count from 1")?)
    };

    let mut output = BufWriter::new(io::stdout().lock());
    for _ in 0..count {
        let square = Square::new(coordinate()?, coordinate()?);
        writeln!(output, "{}", distance::to_corner(square))?;
    }
    Ok(output.flush()?)
}
