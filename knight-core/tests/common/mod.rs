//! Plain routines to judge the library by. They share no logic with it.

#![allow(dead_code, reason = "each test file uses its own few")]

use std::collections::VecDeque;

use knight_core::tour::{Kind, Tour};
use knight_core::{Board, Square};
use proptest::test_runner::{Config, RngSeed};

pub fn board(width: u32, height: u32) -> Board {
    Board::new(width, height).unwrap()
}

/// Every board with both sides up to `side`.
pub fn boards_up_to(side: u32) -> impl Iterator<Item = Board> {
    (1..=side).flat_map(move |width| (1..=side).map(move |height| board(width, height)))
}

/// The place of `square` in a row-major grid.
pub fn index(board: Board, square: Square) -> usize {
    (square.y * board.width() + square.x) as usize
}

pub fn is_move(a: Square, b: Square) -> bool {
    u64::from(a.x.abs_diff(b.x)) * u64::from(a.y.abs_diff(b.y)) == 2
}

pub fn neighbours(board: Board, from: Square) -> impl Iterator<Item = Square> {
    [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)].into_iter().filter_map(
        move |(dx, dy)| {
            let (x, y) = (from.x.checked_add_signed(dx)?, from.y.checked_add_signed(dy)?);
            (x < board.width() && y < board.height()).then_some(Square { x, y })
        },
    )
}

/// The textbook queue search, as a row-major grid.
pub fn bfs(board: Board, sources: &[Square], blocked: &[Square]) -> Vec<Option<u32>> {
    let mut distances = vec![None; board.area() as usize];
    let mut closed = vec![false; distances.len()];
    for &square in blocked {
        closed[index(board, square)] = true;
    }
    let mut queue: VecDeque<(Square, u32)> = sources.iter().map(|&source| (source, 0)).collect();
    while let Some((square, distance)) = queue.pop_front() {
        if !std::mem::replace(&mut closed[index(board, square)], true) {
            distances[index(board, square)] = Some(distance);
            queue.extend(neighbours(board, square).map(|next| (next, distance + 1)));
        }
    }
    distances
}

/// Property tests that try the same `cases` on every run.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(0x6b6e_6967),
        failure_persistence: None,
        ..Config::default()
    }
}

/// Panics unless `tour` is a tour of this kind from `start` whose views all agree.
pub fn assert_tour(tour: &Tour, start: Square, kind: Kind) {
    let board = tour.board();
    let case = format!("{board} from {start}, {kind:?}");
    let squares: Vec<Square> = tour.squares().collect();
    assert_eq!((squares.len() as u64, squares[0]), (board.area(), start), "{case}");
    assert!(squares.windows(2).all(|step| is_move(step[0], step[1])), "{case}");
    assert!(kind == Kind::Open || is_move(squares[squares.len() - 1], start), "{case}");

    // Each square has one number, so squares whose numbers all differ are all different.
    let mut grid = Vec::new();
    tour.fill_grid(&mut grid).unwrap();
    for (step, &square) in (0..).zip(&squares) {
        assert_eq!(tour.step_of(square), Some(step), "{case}");
        assert_eq!(u64::from(grid[index(board, square)]), step, "{case}");
    }
    let rows = (0..board.height()).flat_map(|y| tour.row(y).unwrap());
    assert!(rows.eq(grid.iter().map(|&step| u64::from(step))), "{case}");
}
