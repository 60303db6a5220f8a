//! Warnsdorff's rule with repair.

mod common;

use std::collections::HashSet;

use common::{assert_tour, board, boards_up_to, index, neighbours};
use knight_core::tour::{Kind, Obstacle, Tour, TourError};
use knight_core::{Board, Error, Square};

fn assert_succeeds(side: u32, start: Square, kind: Kind) {
    let tour = Tour::warnsdorff(board(side, side), start, kind);
    assert_tour(&tour.unwrap_or_else(|error| panic!("{side} from {start}: {error}")), start, kind);
}

/// The rule as the manual states it, up to its first dead end: the fewest onward moves, then the
/// move that leads most away from the centre, then the first clockwise from the top.
fn follow_the_rule(board: Board, start: Square) -> Vec<Square> {
    let (mut path, mut is_free) = (Vec::new(), vec![true; board.area() as usize]);
    let mut head = Some(start);
    while let Some(at) = head {
        path.push(at);
        is_free[index(board, at)] = false;
        let is_free = |square: &Square| is_free[index(board, *square)];
        head = board.moves(at).filter(is_free).min_by_key(|&next| {
            let inward = |from: u32, to: u32, side: u32| {
                (to as i32 - from as i32) * (side as i32 / 2 - from as i32)
            };
            let onward = neighbours(board, next).filter(is_free).count();
            (onward, inward(at.x, next.x, board.width()) + inward(at.y, next.y, board.height()))
        });
    }
    path
}

#[test]
fn where_the_rule_alone_finishes_the_tour_is_its_path() {
    let mut finished = 0;
    for board in boards_up_to(12).chain([board(31, 20)]) {
        for start in board.squares() {
            let path = follow_the_rule(board, start);
            if path.len() as u64 == board.area() {
                let tour = Tour::warnsdorff(board, start, Kind::Open).unwrap();
                assert!(tour.squares().eq(path), "{board} from {start}");
                finished += 1;
            }
        }
    }
    assert!(finished > 3000, "{finished}");
}

#[test]
fn a_tour_that_needs_mending_keeps_most_moves_of_the_rule() {
    let cases =
        [(40, 40, 20, 20, Kind::Closed), (14, 5, 1, 2, Kind::Open), (6, 300, 3, 150, Kind::Closed)];
    for (width, height, x, y, kind) in cases {
        let (board, start) = (board(width, height), Square::new(x, y));
        let moves = |path: &[Square]| -> HashSet<_> {
            path.windows(2).map(|step| (step[0].min(step[1]), step[0].max(step[1]))).collect()
        };
        let tour: Vec<Square> = Tour::warnsdorff(board, start, kind).unwrap().squares().collect();
        let path = follow_the_rule(board, start);
        assert_ne!(tour, path, "{board} needs no mending");
        let kept = moves(&path).intersection(&moves(&tour)).count();
        assert!(10 * kept > 8 * path.len(), "{board} keeps {kept} of {}", path.len());
    }
}

fn every_feasible_start_on_squares(longest: u32) {
    for side in 5..=longest {
        for start in
            board(side, side).squares().filter(|at| side % 2 == 0 || (at.x + at.y) % 2 == 0)
        {
            assert_succeeds(side, start, Kind::Open);
        }
    }
}

#[test]
fn every_feasible_start_on_squares_from_5_to_20() {
    every_feasible_start_on_squares(20);
}

#[test]
#[ignore = "slow"]
fn every_feasible_start_on_squares_from_5_to_40() {
    every_feasible_start_on_squares(40);
}

fn sampled_starts(sides: &[u32]) {
    for &side in sides {
        for (x, y) in [(0, 0), (side - 2, side - 2), (side / 2, side / 2), (side / 6 * 2, 2)] {
            assert_succeeds(side, Square::new(x, y), Kind::Open);
        }
    }
}

#[test]
fn sampled_starts_up_to_255() {
    sampled_starts(&[41, 64, 99, 128, 255]);
}

#[test]
#[ignore = "slow"]
fn sampled_starts_up_to_1000() {
    sampled_starts(&[500, 999, 1000]);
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
fn boards_that_the_rule_alone_cannot_finish() {
    for (width, height, x, y) in [(5, 6, 2, 1), (3, 9, 0, 4), (14, 5, 1, 2), (4, 5000, 0, 0)] {
        let start = Square::new(x, y);
        let tour = Tour::warnsdorff(board(width, height), start, Kind::Open).unwrap();
        assert_tour(&tour, start, Kind::Open);
    }
}

#[test]
fn a_closed_tour_is_the_same_cycle_from_every_start() {
    for board in [board(8, 8), board(3, 30), board(5, 400)] {
        let from = |start| Tour::warnsdorff(board, start, Kind::Closed).unwrap();
        let mut cycle: Vec<Square> = from(Square::new(0, 0)).squares().collect();
        cycle.rotate_left(17);
        assert!(from(cycle[0]).squares().eq(cycle));
    }
}

#[test]
fn a_start_with_no_tour_is_refused_with_the_reason() {
    let error = Tour::warnsdorff(board(4, 5000), Square::new(1, 100), Kind::Open).err();
    assert_eq!(error, Some(TourError::Impossible(Obstacle::InnerRow)));
}

#[test]
fn a_board_past_the_limit_is_refused() {
    let error = Tour::warnsdorff(board(5001, 5000), Square::new(0, 0), Kind::Open).err();
    assert_eq!(error, Some(Error::TooLarge { squares: 25_005_000, limit: 25_000_000 }.into()));
}
