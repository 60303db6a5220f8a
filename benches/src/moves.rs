//! Move generation.

use std::hint::black_box;

use criterion::Criterion;
use knight_core::{Board, Square};

use crate::{baseline, group};

fn checksum<I: Iterator<Item = Square>>(board: Board, moves: impl Fn(Board, Square) -> I) -> u32 {
    let all = board.squares().flat_map(|from| moves(board, black_box(from)));
    all.fold(0, |sum, to| sum.wrapping_add(to.x ^ to.y))
}

pub fn generation(criterion: &mut Criterion) {
    for side in [8, 50, 1000] {
        let (mut group, board) = group(criterion, "moves", side);
        group
            .bench_function("baseline", |b| b.iter(|| checksum(black_box(board), baseline::moves)));
        group.bench_function("moves", |b| b.iter(|| checksum(black_box(board), Board::moves)));
    }
}
