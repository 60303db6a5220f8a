//! Warnsdorff's rule (1823): always move to the square with the fewest onward moves.
//!
//! The rule alone ([`walk`]) covers most boards. Where it meets a dead end, or the tour must close,
//! rotations ([`rotate`]) move the path's head to where it can go on. What they cannot finish, the
//! general search repairs.

mod rotate;
mod walk;

use alloc::vec::Vec;

use super::demand::{Demand, Ending};
use super::{Kind, search};
use crate::{Board, Square};
use walk::Walker;

/// A tour that [`obstacle`](super::obstacle) allows, or `None` once the repair's effort is spent.
pub(super) fn search(board: Board, start: Square, kind: Kind) -> Option<Vec<Square>> {
    // A cycle can begin anywhere, and one begun where the spiral ends is soon closed.
    let first = if kind == Kind::Closed { centre(board) } else { start };
    let mut squares = follow_and_repair(board, first, kind)?;
    let place = squares.iter().position(|&square| square == start);
    squares.rotate_left(place.unwrap_or(0));
    Some(squares)
}

fn centre(board: Board) -> Square {
    Square::new(board.width() / 2, board.height() / 2)
}

/// A tour from `first`, or `None` once the repair's effort is spent.
fn follow_and_repair(board: Board, first: Square, kind: Kind) -> Option<Vec<Square>> {
    let mut walker = Walker::new(board, centre(board));
    let is_tour = rotate::walk_and_rotate(&mut walker, first, kind).is_some();
    let path = walker.into_path();
    if is_tour {
        return Some(path);
    }
    let ending = if kind == Kind::Closed { Ending::Closed } else { Ending::Anywhere };
    search::repair(&Demand { start: Some(first), ending, ..Demand::new(board) }, &path)
}

/// These call the repair directly, since the last resort would hide its failures from other tests.
#[cfg(test)]
mod tests {
    use super::*;
    use crate::tour::{obstacle, validate};

    /// Returns how many tours there were to find: none, an open one, or a closed one too.
    fn assert_repaired(board: Board, first: Square) -> usize {
        let kinds = [Kind::Open, Kind::Closed].into_iter();
        let feasible: Vec<Kind> =
            kinds.filter(|&kind| obstacle(board, first, kind) == Ok(None)).collect();
        for &kind in &feasible {
            let tour = follow_and_repair(board, first, kind);
            let tour = tour.unwrap_or_else(|| panic!("{board} from {first}, {kind:?}"));
            assert_eq!(tour[0], first);
            assert_eq!(validate(board, tour, kind), Ok(()), "{board} from {first}");
        }
        feasible.len()
    }

    #[test]
    fn every_feasible_start_up_to_16_by_16() {
        let boards = (0..256).map(|size| Board::new(size / 16 + 1, size % 16 + 1).unwrap());
        let starts = boards.flat_map(|board| board.squares().map(move |first| (board, first)));
        assert!(starts.map(|(board, first)| assert_repaired(board, first)).sum::<usize>() > 20_000);
    }

    /// Tries every square of the cross-sections at `places` along boards 3, 4 and 5 by `length`.
    fn assert_long_boards_repaired(
        length: u32,
        places: &[u32],
        orientations: &[fn(Square) -> Square],
    ) {
        for (width, turn) in
            (3..=5).flat_map(|width| orientations.iter().map(move |turn| (width, turn)))
        {
            let size = turn(Square::new(width, length));
            let board = Board::new(size.x, size.y).unwrap();
            for &y in places {
                let tours = (0..width).map(|x| assert_repaired(board, turn(Square::new(x, y))));
                assert!(tours.sum::<usize>() >= 2);
            }
        }
    }

    #[test]
    fn the_middle_of_long_narrow_boards() {
        assert_long_boards_repaired(10_000, &[5001], &[|square| square]);
    }

    #[test]
    #[ignore = "slow"]
    fn the_ends_sides_and_middle_of_longer_narrow_boards() {
        let places = [0, 1, 2, 3, 777, 33_334, 50_001, 99_996, 99_998, 99_999];
        assert_long_boards_repaired(100_000, &places, &[|square| square, Square::transposed]);
    }
}
