//! The refusals against exhaustive search, and that search against the OEIS.

mod common;

use std::ops::ControlFlow;

use common::{board, index, is_move, neighbours};
use knight_core::tour::{Kind, Obstacle, obstacle};
use knight_core::{Board, Square};

/// Plain backtracking on a board of at most 64 squares.
struct Exhaustive {
    moves: Vec<u64>,
    /// The squares that a tour may end on.
    ends: u64,
}

impl Exhaustive {
    /// Calls `found` for each directed tour from `start`, until it breaks.
    fn run(
        board: Board,
        start: Square,
        kind: Kind,
        found: &mut impl FnMut() -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let bit = |square: Square| 1_u64 << index(board, square);
        let moves = board.squares().map(|from| neighbours(board, from).map(bit).sum()).collect();
        let ends =
            board.squares().filter(|&end| kind == Kind::Open || is_move(end, start)).map(bit).sum();
        let all: u64 = board.squares().map(bit).sum();
        Self { moves, ends }.extend(index(board, start), all ^ bit(start), found)
    }

    fn extend(
        &self,
        head: usize,
        unvisited: u64,
        found: &mut impl FnMut() -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if unvisited == 0 {
            return if self.ends >> head & 1 == 1 { found() } else { ControlFlow::Continue(()) };
        }
        // A square with no way both in and out must be the last, and there is only one last.
        let usable = unvisited | 1 << head;
        let stranded: u64 = bits(unvisited)
            .filter(|&at| (self.moves[at] & usable).count_ones() < 2)
            .map(|at| 1 << at)
            .sum();
        if stranded.count_ones() > 1 || stranded & !self.ends != 0 || unvisited & self.ends == 0 {
            return ControlFlow::Continue(());
        }
        bits(self.moves[head] & unvisited)
            .try_for_each(|next| self.extend(next, unvisited ^ 1 << next, found))
    }
}

fn bits(set: u64) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(set), |rest| Some(rest & rest.wrapping_sub(1)))
        .take_while(|&rest| rest != 0)
        .map(|rest| rest.trailing_zeros() as usize)
}

fn count(board: Board, start: Square, kind: Kind) -> u64 {
    let mut tours = 0;
    let _ = Exhaustive::run(board, start, kind, &mut || {
        tours += 1;
        ControlFlow::Continue(())
    });
    tours
}

fn undirected_open(width: u32, height: u32) -> u64 {
    let board = board(width, height);
    board.squares().map(|start| count(board, start, Kind::Open)).sum::<u64>() / 2
}

fn undirected_closed(width: u32, height: u32) -> u64 {
    count(board(width, height), Square::new(0, 0), Kind::Closed) / 2
}

#[test]
fn the_search_counts_open_tours_as_the_oeis_does() {
    assert_eq!([4, 5, 6, 7, 8, 9].map(|n| undirected_open(n, 3)), [8, 0, 0, 52, 396, 560]); // A169696
    assert_eq!([3, 4, 5, 6, 7].map(|n| undirected_open(n, 4)), [8, 0, 82, 744, 6378]); // A079137
    assert_eq!(2 * undirected_open(5, 5), 1728); // A165134
    let from = |x: u32, y: u32| count(board(5, 5), Square::new(x, y), Kind::Open);
    assert_eq!([from(0, 0), from(2, 2), from(1, 1), from(2, 0)], [304, 64, 56, 56]);
}

#[test]
fn the_search_counts_closed_tours_as_the_oeis_does() {
    assert_eq!([10, 12, 14].map(|n| undirected_closed(n, 3)), [16, 176, 1536]); // A070030
    assert_eq!(undirected_closed(6, 6), 9862); // A001230
}

#[test]
fn every_answer_on_boards_of_up_to_33_squares_is_confirmed() {
    for board in common::boards_up_to(33).filter(|board| board.area() <= 33) {
        for start in board.squares() {
            for kind in [Kind::Open, Kind::Closed] {
                let exists =
                    Exhaustive::run(board, start, kind, &mut || ControlFlow::Break(())).is_break();
                assert_eq!(
                    obstacle(board, start, kind).unwrap().is_none(),
                    exists,
                    "{board} from {start}, {kind:?}"
                );
            }
        }
    }
}

#[test]
fn each_refusal_has_its_reason() {
    let cases = [
        ((1, 1), (0, 0), Kind::Closed, Obstacle::TooNarrow),
        ((1_000_000_000, 2), (5, 1), Kind::Open, Obstacle::TooNarrow),
        ((999_999_999, 7), (0, 0), Kind::Closed, Obstacle::ColourParity),
        ((7, 9), (0, 1), Kind::Open, Obstacle::ColourParity),
        ((4, 100), (2, 0), Kind::Open, Obstacle::InnerRow),
        ((100, 4), (0, 0), Kind::Closed, Obstacle::InnerRow),
        ((4, 3), (1, 0), Kind::Open, Obstacle::InnerRow),
        ((4, 4), (0, 0), Kind::Open, Obstacle::SmallException),
        ((3, 8), (1, 5), Kind::Open, Obstacle::SmallException),
        ((8, 3), (0, 0), Kind::Closed, Obstacle::SmallException),
    ];
    for ((width, height), (x, y), kind, reason) in cases {
        assert_eq!(obstacle(board(width, height), Square::new(x, y), kind), Ok(Some(reason)));
    }
}
