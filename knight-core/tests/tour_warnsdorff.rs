//! Warnsdorff's rule with repair.

mod common;

use common::{assert_tour, board};
use knight_core::tour::{Kind, Obstacle, Tour, TourError};
use knight_core::{Error, Square};

fn assert_succeeds(side: u32, start: Square, kind: Kind) {
    let tour = Tour::warnsdorff(board(side, side), start, kind);
    assert_tour(&tour.unwrap_or_else(|error| panic!("{side} from {start}: {error}")), start, kind);
}

#[test]
fn every_feasible_start_on_squares_from_5_to_40() {
    for side in 5..=40 {
        for start in
            board(side, side).squares().filter(|at| side % 2 == 0 || (at.x + at.y) % 2 == 0)
        {
            assert_succeeds(side, start, Kind::Open);
        }
    }
}

#[test]
fn sampled_starts_up_to_1000() {
    for side in [41, 64, 99, 128, 255, 500, 999, 1000] {
        for (x, y) in [(0, 0), (side - 2, side - 2), (side / 2, side / 2), (side / 6 * 2, 2)] {
            assert_succeeds(side, Square::new(x, y), Kind::Open);
        }
    }
}

#[test]
fn closed_on_even_squares_up_to_100() {
    for side in (6..=100).step_by(2).chain([1000]) {
        assert_succeeds(side, Square::new(side / 3, 1), Kind::Closed);
    }
}

#[test]
fn the_same_arguments_give_the_same_tour() {
    let tour = || Tour::warnsdorff(board(30, 21), Square::new(4, 9), Kind::Closed).unwrap();
    assert!(tour().squares().eq(tour().squares()));
}

#[test]
fn giving_up_differs_from_no_tour() {
    let narrow = board(4, 5000);
    let error = |start: Square| Tour::warnsdorff(narrow, start, Kind::Open).err();
    assert_eq!(error(Square::new(0, 0)), Some(TourError::GaveUp));
    assert_eq!(error(Square::new(1, 100)), Some(TourError::Impossible(Obstacle::InnerRow)));
}

#[test]
fn a_board_past_the_limit_is_refused() {
    let error = Tour::warnsdorff(board(5001, 5000), Square::new(0, 0), Kind::Open).err();
    assert_eq!(error, Some(Error::TooLarge { squares: 25_005_000, limit: 25_000_000 }.into()));
}
