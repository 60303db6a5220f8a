//! Single distances for any piece, around blocked squares.

use knight_core::distance::Distances;
use knight_core::{Board, Leaper, Square};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (board, from, to) = (Board::new(20, 12)?, Square::new(1, 0), Square::new(17, 2));
    for piece in [Leaper::KNIGHT, Leaper::new(2, 3).ok_or("no such piece")?] {
        let (sources, blocked) = ([from], [Square::new(3, 3)]);
        let distances = Distances::new(board, &sources).blocked(&blocked).piece(piece);
        println!("{:?}", distances.to(to)?);
    }
    Ok(())
}
