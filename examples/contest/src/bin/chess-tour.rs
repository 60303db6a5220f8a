//! In the style of Timus 1298. Reads n, and prints a tour of n × n as chess squares, one to a line,
//! or `IMPOSSIBLE`.

use std::io;

use knight_core::tour::{Kind, Tour};
use knight_core::{Board, Chess, Square};

fn main() {
    let side = io::read_to_string(io::stdin()).unwrap().trim().parse().unwrap();
    let board = Board::square(side).unwrap();

    // A square board that has a tour has one from a corner.
    let Ok(tour) = Tour::divide(board, Square::new(0, 0), Kind::Open) else {
        return println!("IMPOSSIBLE");
    };
    for square in tour.squares() {
        println!("{}", Chess::of(board, square).unwrap());
    }
}
