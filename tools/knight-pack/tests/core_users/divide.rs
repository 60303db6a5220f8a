//! All that can be asked of a tour by `Tour::divide`.

use knight_core::tour::{Kind, Tour, obstacle, validate};
use knight_core::{Board, Square};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (board, start) = (Board::new(30, 27)?, Square::new(11, 4));
    let tour = Tour::divide(board, start, Kind::Closed)?;
    validate(board, tour.squares(), Kind::Closed)?;
    let mut grid = Vec::new();
    tour.fill_grid(&mut grid)?;
    println!("{grid:?} {:?}", tour.row(3).map(Vec::from_iter));
    println!("{:?} {:?}", tour.square_at(500), tour.step_of(Square::new(29, 0)));
    println!("{:?}", obstacle(Board::new(4, 30)?, Square::new(1, 1), Kind::Open)?);
    println!("{}", Tour::divide(board, Square::new(30, 0), Kind::Open).unwrap_err());
    Ok(())
}
