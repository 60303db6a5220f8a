//! In the style of HackerRank's KnightL. Reads n. For each piece that leaps a by b, both from 1 to
//! n - 1, prints the fewest moves between opposite corners of n × n, or -1: a row for each a.

use std::io;

use knight_core::distance::Distances;
use knight_core::{Board, Leaper, Square};

fn main() {
    let side: u32 = io::read_to_string(io::stdin()).unwrap().trim().parse().unwrap();

    let corner = [Square::new(0, 0)];
    let distances = Distances::new(Board::square(side).unwrap(), &corner);
    for a in 1..side {
        for b in 1..side {
            let piece = Leaper::new(a, b).unwrap();
            let moves = distances.piece(piece).to(Square::new(side - 1, side - 1)).unwrap();
            print!("{}{}", moves.map_or(-1, i64::from), if b + 1 < side { ' ' } else { '\n' });
        }
    }
}
