//! Divide-and-conquer tours.

mod common;

use common::{assert_tour, board, boards_up_to, is_move, seeded};
use knight_core::tour::{Kind, Tour, TourError, validate};
use knight_core::{Board, Error, Square};
use proptest::prelude::*;

/// The tour, or `None` where it is refused. Any refusal must be a claim that no tour exists, and
/// must agree with the published theorems.
fn build(board: Board, start: Square, kind: Kind) -> Option<Tour> {
    let tour = Tour::divide(board, start, kind);
    let case = format!("{board} from {start}, {kind:?}");
    assert!(matches!(tour, Ok(_) | Err(TourError::Impossible(_))), "{case}");
    assert_eq!(tour.is_ok(), has_tour(board, start, kind), "{case}");
    tour.ok()
}

/// Schwenk's theorem and its counterpart for open tours, with the starts that they leave out.
fn has_tour(board: Board, start: Square, kind: Kind) -> bool {
    let (width, height) = (board.width(), board.height());
    let (m, n, row, column) = if height <= width {
        (height, width, start.y, start.x)
    } else {
        (width, height, start.x, start.y)
    };
    let both_odd = m % 2 == 1 && n % 2 == 1;
    if kind == Kind::Closed {
        return !(both_odd || [1, 2, 4].contains(&m) || (m == 3 && [4, 6, 8].contains(&n)));
    }
    match (m, n) {
        (1, 1) => true,
        (1 | 2, _) | (3, 3 | 5 | 6) | (4, 4) => false,
        (3, 4) => column == 0 || column == 3,
        (3, 7) if (row, column) == (1, 3) => false,
        (3, 8) => ![(1, 2), (1, 5)].contains(&(row, column)),
        (4, _) => row == 0 || row == 3,
        _ => !both_odd || (row + column) % 2 == 0,
    }
}

fn every_start_on_every_board(side: u32) {
    for board in boards_up_to(side) {
        for start in board.squares() {
            for kind in [Kind::Open, Kind::Closed] {
                if let Some(tour) = build(board, start, kind) {
                    assert_tour(&tour, start, kind);
                    assert_eq!(validate(board, tour.squares(), kind), Ok(()));
                }
            }
        }
    }
}

#[test]
fn every_start_on_every_board_up_to_12() {
    every_start_on_every_board(12);
}

#[test]
#[ignore = "slow"]
fn every_start_on_every_board_up_to_17() {
    every_start_on_every_board(17);
}

/// A tour's searches depend only on the hub's size, the start's place in it, and which of its sides
/// have blocks. Sides up to 33 show every such case, so a larger board only repeats more blocks.
/// Where a closed tour exists it is the open one too.
fn every_hub(heights: impl Iterator<Item = u32>) {
    // From 26 on, the only new case is a start with blocks on both sides.
    let is_new = |at: u32, side: u32| side < 26 || (8..16).contains(&at);
    for height in heights {
        for board in (1..=33).map(|width| board(width, height)) {
            for start in
                board.squares().filter(|at| is_new(at.x, board.width()) && is_new(at.y, height))
            {
                let found = |kind: Kind| build(board, start, kind).map(|tour| (tour, kind));
                if let Some((tour, kind)) = found(Kind::Closed).or_else(|| found(Kind::Open)) {
                    assert_tour(&tour, start, kind);
                }
            }
        }
    }
}

/// The narrow boards are special, and one 26 high can have blocks above and below.
#[test]
fn every_hub_of_a_few_heights() {
    every_hub([3, 4, 5, 26].into_iter());
}

#[test]
#[ignore = "slow"]
fn every_hub_of_odd_height() {
    every_hub((1..=33).step_by(2));
}

#[test]
#[ignore = "slow"]
fn every_hub_of_even_height() {
    every_hub((2..=33).step_by(2));
}

#[test]
fn an_iterator_starts_and_skips_anywhere() {
    let tour = Tour::divide(board(45, 37), Square::new(20, 18), Kind::Open).unwrap();
    let squares: Vec<Square> = (0..).map_while(|step| tour.square_at(step)).collect();
    assert_eq!(squares.len(), 45 * 37);
    for step in 0..=squares.len() {
        let mut rest = tour.squares_from(step as u64);
        assert_eq!(rest.size_hint(), (squares.len() - step, Some(squares.len() - step)));
        let mut folded = Vec::new();
        rest.clone().for_each(|square| folded.push(square));
        assert_eq!(folded, squares[step..]);
        assert_eq!(rest.next(), squares.get(step).copied());
        assert_eq!(rest.nth(50), squares.get(step + 51).copied());
    }
}

#[test]
fn a_row_skips_anywhere() {
    let tour = Tour::divide(board(61, 37), Square::new(30, 18), Kind::Open).unwrap();
    for skipped in 0..70 {
        let mut row = tour.row(3).unwrap();
        assert_eq!(row.nth(skipped as usize), tour.step_of(Square::new(skipped, 3)));
        assert_eq!(row.len(), 60_usize.saturating_sub(skipped as usize));
        assert!(row.eq((skipped + 1..).map_while(|x| tour.step_of(Square::new(x, 3)))));
    }
}

#[test]
fn requests_past_the_edges_are_refused() {
    let (corner, off) = (Square::new(0, 0), Square::new(0, 20_000));
    let board = board(20_000, 20_000);
    assert_eq!(Tour::divide(board, off, Kind::Open).err(), Some(Error::OffBoard(off).into()));
    let tour = Tour::divide(board, corner, Kind::Open).unwrap();
    assert_eq!((tour.step_of(off), tour.square_at(u64::MAX)), (None, None));
    assert!(tour.row(20_000).is_none());
    let too_large = Error::TooLarge { squares: 400_000_000, limit: 100_000_000 };
    assert_eq!(tour.fill_grid(&mut Vec::new()), Err(too_large));
}

fn any_side() -> impl Strategy<Value = u32> {
    prop_oneof![3..=12_u32, 3..=Board::MAX_SIDE, Board::MAX_SIDE - 8..=Board::MAX_SIDE]
}

fn any_kind() -> impl Strategy<Value = Kind> {
    prop_oneof![Just(Kind::Open), Just(Kind::Closed)]
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn large_and_very_narrow_boards_in_full(
        (width, height) in prop_oneof![(3..300_u32, 3..300_u32), (3..7_u32, 3..9000_u32), (3..9000_u32, 3..7_u32)],
        (x, y) in any::<(u32, u32)>(),
        kind in any_kind(),
    ) {
        let start = Square::new(x % width, y % height);
        if let Some(tour) = build(board(width, height), start, kind) {
            assert_tour(&tour, start, kind);
        }
    }

    #[test]
    fn huge_boards_in_samples(
        (width, height) in (any_side(), any_side()),
        (x, y, step) in any::<(u32, u32, u64)>(),
        kind in any_kind(),
    ) {
        let (board, start) = (board(width, height), Square::new(x % width, y % height));
        if let Some(tour) = build(board, start, kind) {
            prop_assert_eq!(tour.square_at(0), Some(start));
            prop_assert!(kind == Kind::Open || is_move(tour.square_at(board.area() - 1).unwrap(), start));
            // The corners and the start are where the arms turn and join.
            let landmarks = [(0, 0), (width - 1, 0), (0, height - 1), (width - 1, height - 1), (start.x, 0)];
            let steps = landmarks.map(|(x, y)| tour.step_of(Square::new(x, y)).unwrap().saturating_sub(100));
            for first in steps.into_iter().chain([0, step % board.area()]) {
                let squares: Vec<Square> = tour.squares_from(first).take(200).collect();
                prop_assert!(squares.windows(2).all(|step| is_move(step[0], step[1])));
                prop_assert!((first..).zip(squares).all(|(step, square)| tour.step_of(square) == Some(step)));
            }
            let row = x % height;
            for (column, step) in (0..40).zip(tour.row(row).unwrap()) {
                prop_assert_eq!(tour.square_at(step), Some(Square::new(column, row)));
            }
        }
    }
}
