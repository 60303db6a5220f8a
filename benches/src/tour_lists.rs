//! Lists of tours, and puzzles.

#[allow(clippy::manual_is_multiple_of, clippy::duplicate_mod)] // As in `search`.
#[path = "../../knight-core/tests/cut_boards/mod.rs"]
mod cut_boards;
#[path = "../../knight-core/tests/puzzles/mod.rs"]
mod puzzles;

use std::cell::LazyCell;
use std::hint::black_box;

use criterion::{Criterion, SamplingMode};
use knight_core::tour::Problem;
use knight_core::{Board, Square};

use crate::baseline;

/// Backtracking takes many seconds over the tours from even one square of 6 × 6, so the row stops
/// after so many.
const LISTED: usize = 5000;
const PUZZLES: u64 = 20;

pub fn all(criterion: &mut Criterion) {
    first_tours(criterion);
    completions(criterion);
}

/// The first tours of 6 × 6 in order. The baseline is plain backtracking.
fn first_tours(criterion: &mut Criterion) {
    let board = Board::square(6).unwrap();
    let mut group = criterion.benchmark_group("list_tours/6");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    group.bench_function("baseline", |b| {
        b.iter(|| {
            let mut plain = Backtracking::new(black_box(board));
            plain.enter(0);
            assert_eq!(plain.tours_wanted, 0);
        });
    });
    group.bench_function("tours", |b| {
        b.iter(|| {
            let mut tours = Problem::new(black_box(board)).tours().unwrap();
            for _ in 0..LISTED {
                black_box(tours.next_squares().unwrap());
            }
        });
    });
}

/// Tries every move, from a table, with the visited squares in one word.
struct Backtracking {
    moves: Vec<u64>,
    unvisited: u64,
    walk: Vec<usize>,
    tours_wanted: usize,
}

impl Backtracking {
    fn new(board: Board) -> Self {
        let bit = |square: Square| 1 << baseline::index(board, square);
        Self {
            moves: board
                .squares()
                .map(|from| baseline::moves(board, from).map(bit).sum())
                .collect(),
            unvisited: board.squares().map(bit).sum(),
            walk: Vec::new(),
            tours_wanted: LISTED,
        }
    }

    fn enter(&mut self, square: usize) {
        self.unvisited ^= 1 << square;
        self.walk.push(square);
        if self.unvisited == 0 {
            black_box(&self.walk);
            self.tours_wanted -= 1;
        }
        let mut untried = self.moves[square] & self.unvisited;
        while untried != 0 && self.tours_wanted > 0 {
            self.enter(untried.trailing_zeros() as usize);
            untried &= untried - 1;
        }
        self.walk.pop();
        self.unvisited ^= 1 << square;
    }
}

/// Seeded puzzles with 30% of their steps given. The baseline is the search for as many tours of
/// the same board with none given.
fn completions(criterion: &mut Criterion) {
    for side in [8, 12] {
        let board = Board::square(side).unwrap();
        let mut group = criterion.benchmark_group(format!("puzzles/{side}"));
        group.sample_size(10).sampling_mode(SamplingMode::Flat);
        group.bench_function("baseline", |b| {
            b.iter(|| {
                for seed in 0..PUZZLES {
                    black_box(Problem::new(board).seed(seed).solve().unwrap());
                }
            });
        });
        let puzzle = |seed| Problem::new(board).given(puzzles::clues(board, 30, seed));
        let puzzles = LazyCell::new(|| (0..PUZZLES).map(puzzle).collect::<Vec<_>>());
        group.bench_function("complete", |b| {
            let puzzles = &*puzzles;
            b.iter(|| {
                for puzzle in puzzles {
                    black_box(puzzle.solve().unwrap());
                }
            });
        });
    }
}
