//! Both tour methods.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use knight_core::tour::{Kind, Tour};
use knight_core::{Board, Square};

use crate::group;

fn closed_tour(board: Board) -> Tour {
    let start = Square::new(board.width() / 3, board.height() / 2);
    Tour::divide(black_box(board), start, Kind::Closed).unwrap()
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
        // The optimiser must produce every square, one at a time.
        let tour = closed_tour(board);
        group.bench_function("walk", |b| {
            b.iter(|| {
                for square in tour.squares() {
                    black_box(square);
                }
            });
        });
    }
}

pub fn queries(criterion: &mut Criterion) {
    for side in [1000, Board::MAX_SIDE] {
        let (mut group, board) = group(criterion, "queries", side);
        group.throughput(Throughput::Elements(1));
        let tour = closed_tour(board);
        let (step, square) = (board.area() / 7, Square::new(side / 7, side / 9));
        group.bench_function("build", |b| b.iter(|| closed_tour(board)));
        group.bench_function("square_at", |b| b.iter(|| tour.square_at(black_box(step))));
        group.bench_function("step_of", |b| b.iter(|| tour.step_of(black_box(square))));
    }
}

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
