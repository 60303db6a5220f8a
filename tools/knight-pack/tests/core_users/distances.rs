//! The formulas and both kinds of map.

use knight_core::distance::{self, DistanceMap};
use knight_core::{Board, Error, Square};

fn main() -> Result<(), Error> {
    let (from, to) = (Square::new(0, 0), Square::new(17, 2));
    for board in [Board::new(20, 3)?, Board::new(40, 30)?] {
        println!("{:?} {}", distance::between(board, from, to)?, distance::on_plane(-9, 4));
        println!("{:?}", distance::path(board, from, to)?.map(Vec::from_iter));
        println!("{:?}", DistanceMap::open(board, from)?.as_slice());
        println!("{:?}", DistanceMap::search(board, &[from], &[Square::new(2, 1)])?.path_to(to));
    }
    Ok(())
}
