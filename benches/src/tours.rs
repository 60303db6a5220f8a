//! Tours of a whole board.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use knight_core::tour::{Kind, Problem, Tour};
use knight_core::{Board, Square};

use crate::group;

fn closed_tour(board: Board) -> Tour {
    let start = Square::new(board.width() / 3, board.height() / 2);
    Tour::divide(black_box(board), start, Kind::Closed).unwrap()
}

/// Its ends are far apart both ways, so it has both corridors. `board` has even sides.
fn two_ended_tour(board: Board) -> Tour {
    let (near, far) = (board.width() / 8 * 2, board.width() / 8 * 6);
    let problem = Problem::new(black_box(board)).from(Square::new(near, near));
    problem.to(Square::new(far + 1, far)).solve().unwrap()
}

/// The optimiser must produce every square, one at a time.
#[inline(never)]
fn walk(tour: &Tour) {
    for square in tour.squares() {
        black_box(square);
    }
}

/// The baseline writes 0, 1, 2, … to the same buffer.
pub fn divide(criterion: &mut Criterion) {
    for side in [100, 1000, 4000] {
        let (mut group, board) = group(criterion, "divide", side);
        let mut grid = vec![1_u32; board.area() as usize];
        group.bench_function("baseline", |b| {
            b.iter(|| {
                black_box(&mut grid)
                    .iter_mut()
                    .enumerate()
                    .for_each(|(step, cell)| *cell = step as u32);
            });
        });
        group.bench_function("build_and_fill", |b| {
            b.iter(|| closed_tour(board).fill_grid(black_box(&mut grid)).unwrap());
        });
        let tour = closed_tour(board);
        group.bench_function("walk", |b| b.iter(|| walk(&tour)));
    }
}

/// A tour between two given squares. The baseline is the same work on a closed tour.
pub fn two_ends(criterion: &mut Criterion) {
    for side in [1000, 4000] {
        let board = Board::square(side).unwrap();
        let tours = [("baseline", closed_tour(board)), ("two_ends", two_ended_tour(board))];
        let mut grid = Vec::new();
        let (mut fills, _) = group(criterion, "two_ends_fill", side);
        for (name, tour) in &tours {
            fills.bench_function(*name, |b| {
                b.iter(|| tour.fill_grid(black_box(&mut grid)).unwrap());
            });
        }
        fills.finish();
        let (mut walks, _) = group(criterion, "two_ends_walk", side);
        for (name, tour) in &tours {
            walks.bench_function(*name, |b| b.iter(|| walk(tour)));
        }
    }
}

/// Building a tour, its square at a step, and its step of a square. None grows with the board.
pub fn queries(criterion: &mut Criterion) {
    for side in [1000, Board::MAX_SIDE] {
        let (mut group, board) = group(criterion, "queries", side);
        group.throughput(Throughput::Elements(1));
        let tour = closed_tour(board);
        let (step, square) = (board.area() / 7, Square::new(side / 7, side / 9));
        group.bench_function("build", |b| b.iter(|| closed_tour(board)));
        group.bench_function("build_two_ends", |b| b.iter(|| two_ended_tour(board)));
        group.bench_function("square_at", |b| b.iter(|| tour.square_at(black_box(step))));
        group.bench_function("step_of", |b| b.iter(|| tour.step_of(black_box(square))));
    }
}

/// An open and a closed tour by Warnsdorff's rule.
pub fn warnsdorff(criterion: &mut Criterion) {
    for side in [8, 100, 1000] {
        let (mut group, board) = group(criterion, "warnsdorff", side);
        for (name, kind) in [("open", Kind::Open), ("closed", Kind::Closed)] {
            group.bench_function(name, |b| {
                b.iter(|| Tour::warnsdorff(black_box(board), Square::new(0, 0), kind).unwrap());
            });
        }
    }
}
