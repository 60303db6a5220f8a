//! Tours between two given squares of a whole board.
//!
//! Such a tour is put together from searches for a path over a hub of 6 to 15 squares each way,
//! between two of its squares. A search depends on nothing else, unless its ends are the two
//! corners of a side that has blocks. The first tests solve all of these, so every pair of squares
//! on every larger board has a tour too.

mod common;

use common::{assert_tour, board, is_move, seeded};
use knight_core::tour::{Kind, Obstacle, Problem, Reason, Tour, Unsolved};
use knight_core::{Board, Error, Square};
use proptest::prelude::*;

fn colours_allow(board: Board, from: Square, to: Square) -> bool {
    let colours = ((from.x + from.y) % 2, (to.x + to.y) % 2);
    from != to && if board.area() % 2 == 1 { colours == (0, 0) } else { colours.0 != colours.1 }
}

/// The tour, which must exist exactly if the colours allow it.
fn join(board: Board, from: Square, to: Square) -> Option<Tour> {
    match (Problem::new(board).from(from).to(to).solve(), colours_allow(board, from, to)) {
        (Ok(tour), true) => {
            assert_eq!(tour.square_at(board.area() - 1), Some(to), "{board} from {from} to {to}");
            Some(tour)
        }
        (Err(Unsolved::Impossible(_)), false) => None,
        (result, _) => panic!("{board} from {from} to {to}: {:?}", result.map(|_| "a tour")),
    }
}

/// Checks the tours from `from` to each of `ends`, and counts them.
fn join_all(board: Board, from: Square, ends: impl Iterator<Item = Square>) -> usize {
    let tours = ends.filter_map(|to| join(board, from, to));
    tours.map(|tour| assert_tour(&tour, from, Kind::Open)).count()
}

fn boards(sides: impl Iterator<Item = u32> + Clone) -> impl Iterator<Item = Board> {
    sides.clone().flat_map(move |width| sides.clone().map(move |height| board(width, height)))
}

/// The search is complete, so it finds a path if the mirror image or the reverse has one. Of the
/// two ends, one is at least as near an upright edge as the other. Here that one is the start, and
/// the board is mirrored to put it in the top left quarter.
fn join_pairs_up_to_symmetry(longest: u32) -> usize {
    let mut tours = 0;
    for hub in boards(6..=longest).filter(|hub| hub.width() >= hub.height()) {
        let (width, height) = (hub.width(), hub.height());
        for from in hub.squares().filter(|at| 2 * at.x < width && 2 * at.y < height) {
            let ends = hub.squares().filter(|to| (from.x..width - from.x).contains(&to.x));
            tours += join_all(hub, from, ends);
        }
    }
    tours
}

#[test]
fn every_pair_of_small_hubs_up_to_symmetry() {
    assert!(join_pairs_up_to_symmetry(10) > 3000);
}

#[test]
#[ignore = "slow"]
fn every_pair_of_every_hub_up_to_symmetry() {
    assert_eq!(join_pairs_up_to_symmetry(15), 49_525);
}

#[test]
#[ignore = "slow, and the test up to symmetry shows the same"]
fn every_pair_of_every_hub() {
    for hub in boards(6..=15) {
        for from in hub.squares() {
            join_all(hub, from, hub.squares());
        }
    }
}

/// Sides up to 23 give every hub a block on any one side. A start in a corner on that side then
/// lies on the board's edge, or on line 7 or 8, where the first block ends.
#[test]
fn every_pair_of_corners_of_a_hub_with_blocks() {
    for board in boards(6..=23) {
        let is_edge = |at: u32, side: u32| [0, 7, 8, side - 1].contains(&at);
        let corners = board
            .squares()
            .filter(|at| is_edge(at.x, board.width()) && is_edge(at.y, board.height()));
        for from in corners.clone() {
            join_all(board, from, corners.clone().filter(|to| to.x == from.x || to.y == from.y));
        }
    }
}

/// Each board has room for a corridor with arms before and after it, in each direction.
fn lead_corridors_every_way(stride: usize) {
    for (width, height, x, y) in
        [(57, 59, 26, 28), (62, 57, 31, 24), (6, 70, 5, 32), (71, 7, 24, 6)]
    {
        let board = board(width, height);
        let ends = board.squares().step_by(stride);
        let tours = join_all(board, Square::new(x, y), ends.clone());
        assert_eq!(tours, ends.filter(|&to| colours_allow(board, Square::new(x, y), to)).count());
    }
}

#[test]
fn corridors_lead_to_a_sample_of_squares() {
    lead_corridors_every_way(13);
}

#[test]
#[ignore = "slow"]
fn corridors_lead_every_way_and_turn() {
    lead_corridors_every_way(1);
}

fn end_on_every_square(sides: impl Iterator<Item = u32> + Clone) {
    for board in boards(sides) {
        for last in board.squares() {
            let tour = Problem::new(board).to(last).solve();
            assert_eq!(tour.is_ok(), Tour::divide(board, last, Kind::Open).is_ok());
            let Ok(tour) = tour else { continue };
            assert_tour(&tour, tour.square_at(0).unwrap(), Kind::Open);
            assert_eq!(tour.square_at(board.area() - 1), Some(last));
        }
    }
}

#[test]
fn a_last_square_alone_is_enough_on_small_boards() {
    end_on_every_square((1..=8).chain([17]));
}

#[test]
#[ignore = "slow"]
fn a_last_square_alone_is_enough() {
    end_on_every_square((1..=12).chain([27, 28]));
}

#[test]
fn refusals_name_their_reason() {
    let (corner, beside, diagonal) = (Square::new(0, 0), Square::new(1, 0), Square::new(1, 1));
    let refusal =
        |side: u32, to: Square| Problem::new(board(side, side)).from(corner).to(to).solve().err();
    let impossible = |reason: Reason| Some(Unsolved::Impossible(reason));
    assert_eq!(refusal(8, diagonal), impossible(Reason::EndColours { from: corner, to: diagonal }));
    assert_eq!(refusal(9, beside), impossible(Reason::Rectangle(Obstacle::ColourParity)));
    assert_eq!(refusal(9, corner), impossible(Reason::SameEnds(corner)));
    assert_eq!(refusal(1, beside), Some(Error::OffBoard(beside).into()));
    assert_eq!(refusal(1, corner), None);
}

#[test]
fn a_seed_varies_a_tour_too_large_to_search() {
    let problem = Problem::new(board(1_000_000, 1_000_000)).to(Square::new(777, 0));
    let top_row = |seed: u64| -> Vec<u64> {
        let tour = problem.clone().seed(seed).solve().unwrap();
        assert_eq!(tour.square_at(tour.steps() - 1), Some(Square::new(777, 0)));
        tour.row(0).unwrap().take(1000).collect()
    };
    assert_eq!(top_row(1), top_row(1));
    assert_ne!(top_row(1), top_row(2));
}

fn any_side() -> impl Strategy<Value = u32> {
    prop_oneof![6..=40_u32, 6..=Board::MAX_SIDE, Board::MAX_SIDE - 8..=Board::MAX_SIDE]
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn large_boards_in_full((width, height) in (6..150_u32, 6..150_u32), [a, b, c, d] in any::<[u32; 4]>()) {
        let (from, to) = (Square::new(a % width, b % height), Square::new(c % width, d % height));
        join_all(board(width, height), from, [to].into_iter());
    }

    #[test]
    fn huge_boards_in_samples((width, height) in (any_side(), any_side()), [a, b, c, d] in any::<[u32; 4]>()) {
        let (from, to) = (Square::new(a % width, b % height), Square::new(c % width, d % height));
        if let Some(tour) = join(board(width, height), from, to) {
            prop_assert_eq!(tour.square_at(0), Some(from));
            // The rectangles of the chain meet around the ends, and where the way turns.
            let landmarks = [(from.x, from.y), (to.x, from.y), (to.x, to.y), (0, 0), (to.x, height - 1)];
            for (x, y) in landmarks {
                let first = tour.step_of(Square::new(x, y)).unwrap().saturating_sub(200);
                let squares: Vec<Square> = tour.squares_from(first).take(400).collect();
                prop_assert!(squares.windows(2).all(|step| is_move(step[0], step[1])));
                prop_assert!((first..).zip(squares).all(|(step, square)| tour.step_of(square) == Some(step)));
                let left = x.saturating_sub(30);
                for (column, step) in (left..x + 30).zip(tour.row(y).unwrap().skip(left as usize)) {
                    prop_assert_eq!(tour.square_at(step), Some(Square::new(column, y)));
                }
            }
        }
    }
}
