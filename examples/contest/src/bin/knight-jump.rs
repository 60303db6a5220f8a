//! In the style of Kattis's knightjump. Reads n and a drawn board of n × n, where `K` is the knight
//! and `#` is blocked. Prints the fewest moves to the top left square, or -1 if there is no way.

use std::error::Error;
use std::io;

use knight_core::distance::DistanceMap;
use knight_core::{Board, Square};

fn main() -> Result<(), Box<dyn Error>> {
    let input = io::read_to_string(io::stdin())?;
    let mut words = input.split_whitespace();
    let board = Board::square(words.next().ok_or("the input is empty")?.parse()?)?;
    let drawing: String = words.collect();
    if drawing.len() as u64 != board.area() {
        return Err("the drawing does not have n × n squares".into());
    }
    let marked = |mark: char| -> Vec<Square> {
        let squares = board.squares().zip(drawing.chars());
        squares.filter_map(|(square, drawn)| (drawn == mark).then_some(square)).collect()
    };

    let map = DistanceMap::search(board, &marked('K'), &marked('#'))?;
    println!("{}", map.get(Square::new(0, 0)).map_or(-1, i64::from));
    Ok(())
}
