//! Every method behind `Problem::solve` and `check`, and Warnsdorff's rule.

use knight_core::tour::{Kind, Problem, Tour};
use knight_core::{Board, Leaper, Square};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let corner = Square::new(0, 0);
    for problem in [
        Problem::new(Board::new(40, 30)?).from(corner).to(Square::new(39, 0)),
        Problem::new(Board::square(9)?).blocked([Square::new(4, 4)]).closed().seed(7),
        Problem::new(Board::square(10)?).piece(Leaper::new(2, 3).ok_or("no such piece")?).closed(),
        Problem::new(Board::square(4)?).blocked([corner]).closed(),
    ] {
        match problem.solve() {
            Ok(tour) => println!("{:?} {:?}", problem.check(tour.squares()), tour.square_at(50)),
            Err(unsolved) => println!("{unsolved}"),
        }
    }
    println!("{:?}", Tour::warnsdorff(Board::square(12)?, corner, Kind::Closed)?.square_at(99));
    Ok(())
}
