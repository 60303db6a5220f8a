//! Distance maps.

use std::hint::black_box;

use criterion::Criterion;
use knight_core::distance::DistanceMap;
use knight_core::{Board, Square};
use pathfinding::directed::bfs::bfs_reach;

use crate::baseline::{self, QueueBfs, index};
use crate::group;

const SIDES: [u32; 3] = [100, 1000, 4000];

fn source(board: Board) -> Square {
    Square::new(board.width() / 3, board.height() / 2)
}

pub fn open(criterion: &mut Criterion) {
    for side in SIDES {
        let (mut group, board) = group(criterion, "open_map", side);
        let source = source(board);
        let (mut plain, mut map) =
            (QueueBfs::new(board), DistanceMap::open(board, source).unwrap());
        group.bench_function("baseline", |b| b.iter(|| black_box(&mut plain).run(source, &[])));
        group
            .bench_function("map", |b| b.iter(|| black_box(&mut map).refill_open(source).unwrap()));
    }
}

/// A fifth of the squares, the same on every run, and never the source.
fn scattered(board: Board) -> Vec<Square> {
    let mut random = fastrand::Rng::with_seed(1);
    board.squares().filter(|&square| random.u8(..5) == 0 && square != source(board)).collect()
}

pub fn blocked(criterion: &mut Criterion) {
    for side in SIDES {
        let (mut group, board) = group(criterion, "blocked_map", side);
        group.sample_size(10);
        let (source, blocked) = (source(board), scattered(board));
        let (mut plain, mut map) =
            (QueueBfs::new(board), DistanceMap::search(board, &[source], &blocked).unwrap());
        plain.run(source, &blocked);
        let expected =
            plain.distances.iter().map(|&cell| (cell < QueueBfs::BLOCKED).then_some(cell));
        assert!(
            board.squares().map(|square| map.get(square)).eq(expected),
            "both must do the same work"
        );

        group
            .bench_function("baseline", |b| b.iter(|| black_box(&mut plain).run(source, &blocked)));
        group.bench_function("map", |b| {
            b.iter(|| black_box(&mut map).refill_search(&[source], &blocked).unwrap());
        });
        // It only lists the squares in reach, so it has less to do than the other two.
        let is_open = |square: &Square| plain.distances[index(board, *square)] != QueueBfs::BLOCKED;
        group.bench_function("pathfinding", |b| {
            b.iter(|| {
                bfs_reach(source, |&from| baseline::moves(board, from).filter(is_open)).count()
            });
        });
    }
}
