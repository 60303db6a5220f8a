//! Move generation.

use std::hint::black_box;

use criterion::Criterion;
use knight_core::{Board, Square};

use crate::{baseline, group};

fn checksum<I: Iterator<Item = Square>>(board: Board, moves: impl Fn(Board, Square) -> I) -> u32 {
    let mut sum = 0_u32;
    for from in board.squares() {
        moves(board, from).for_each(|to| sum = sum.rotate_left(1) ^ to.x ^ to.y);
    }
    sum
}

/// Every move from every square. The baseline tests eight jumps against the edges.
pub fn generation(criterion: &mut Criterion) {
    for side in [8, 50, 1000] {
        let (mut group, board) = group(criterion, "moves", side);
        group
            .bench_function("baseline", |b| b.iter(|| checksum(black_box(board), baseline::moves)));
        group.bench_function("moves", |b| b.iter(|| checksum(black_box(board), Board::moves)));
    }
}
