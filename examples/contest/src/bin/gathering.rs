//! In the style of IOI's Camelot. Reads the chess squares of a king and then of some knights.
//! Prints the fewest moves in all that gather them, where one knight may pick the king up.

use std::io;

use knight_core::{Board, Chess, Square, distance};

fn main() {
    let (board, input) = (Board::square(8).unwrap(), io::read_to_string(io::stdin()).unwrap());
    let squares = input.split_whitespace().map(|name| Chess::square(board, name).unwrap());
    let squares: Vec<Square> = squares.collect();
    let (king, knights) = squares.split_first().unwrap();

    let ride = |from, to| distance::between(board, from, to).unwrap().unwrap();
    let walk = |to: Square| king.x.abs_diff(to.x).max(king.y.abs_diff(to.y));
    let cost = |(goal, stop)| {
        let detour = |&knight| ride(knight, stop) + ride(stop, goal) - ride(knight, goal);
        let rides: u32 = knights.iter().map(|&knight| ride(knight, goal)).sum();
        rides + walk(stop) + knights.iter().map(detour).min().unwrap_or(0)
    };
    let plans = board.squares().flat_map(|goal| board.squares().map(move |stop| (goal, stop)));
    println!("{}", plans.map(cost).min().unwrap_or(0));
}
