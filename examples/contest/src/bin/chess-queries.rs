//! In the style of UVa 439 and SPOJ's NAKANJ. Reads lines of two squares of a chessboard, such as
//! `e2 e4`, and prints the fewest moves between each two.

use std::io::{self, BufWriter, Write};

use knight_core::{Board, Chess, distance};

fn main() {
    let (board, input) = (Board::square(8).unwrap(), io::read_to_string(io::stdin()).unwrap());
    let mut squares = input.split_whitespace().map(|name| Chess::square(board, name).unwrap());

    let mut output = BufWriter::new(io::stdout().lock());
    while let (Some(from), Some(to)) = (squares.next(), squares.next()) {
        let moves = distance::between(board, from, to).unwrap();
        writeln!(output, "{}", moves.map_or(-1, i64::from)).unwrap();
    }
}
