//! In the style of USACO's Lilypad Pond. Reads a drawn board, where `S` is the start, `G` the goal
//! and `#` is blocked. Prints the fewest moves and how many paths take so few, or `-1 0`.

use std::io;

use knight_core::{Board, Square, count::U128, distance::Distances};

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let rows: Vec<&str> = input.split_whitespace().collect();
    let board = Board::new(rows[0].len() as u32, rows.len() as u32).unwrap();
    let marked = |mark: char| -> Vec<Square> {
        let squares = board.squares().zip(rows.iter().flat_map(|row| row.chars()));
        squares.filter_map(|(square, drawn)| (drawn == mark).then_some(square)).collect()
    };
    let (start, goal, blocked) = (marked('S'), marked('G')[0], marked('#'));

    let distances = Distances::new(board, &start).blocked(&blocked);
    let moves = distances.to(goal).unwrap().map_or(-1, i64::from);
    println!("{moves} {}", distances.count_paths_to(goal, U128).unwrap());
}
