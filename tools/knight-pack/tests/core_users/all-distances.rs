//! Moves and every method behind `Distances`, all in one program.

use knight_core::distance::{self, Distances};
use knight_core::{Board, Leaper, Square};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (board, from, to) = (Board::new(20, 12)?, Square::new(1, 0), Square::new(17, 2));
    println!("{:?} {:?} {board}", Vec::from_iter(board.moves(from)), from.step(-2, 0, board));
    for piece in [Leaper::KNIGHT, Leaper::new(2, 3).ok_or("no such piece")?] {
        let sources = [from, Square::new(3, 3)];
        let distances = Distances::new(board, &sources).piece(piece);
        println!("{piece} {} {:?}", piece.moves(board, from).count(), distances.to(to)?);
        println!("{:?} {:?}", distances.map()?.get(to), distances.path_to(to)?.map(Vec::from_iter));
        println!("{:?} {}", Vec::from_iter(distances.rows()?.row(5)), distance::to_corner(to));
    }
    Ok(())
}
