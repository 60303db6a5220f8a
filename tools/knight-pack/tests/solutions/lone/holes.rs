//! Reads a drawn board, where `#` is blocked, and prints a tour of the rest as pairs `x y`.

use knight_core::tour::Problem;
use knight_core::{Board, Square};

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let rows: Vec<&[u8]> = input.split_whitespace().map(str::as_bytes).collect();
    let board = Board::new(rows[0].len() as u32, rows.len() as u32).unwrap();
    let is_blocked = |square: &Square| rows[square.y as usize][square.x as usize] == b'#';
    match Problem::new(board).blocked(board.squares().filter(is_blocked)).solve() {
        Ok(tour) => tour.squares().for_each(|square| println!("{} {}", square.x, square.y)),
        Err(_) => println!("no tour was found"),
    }
}
