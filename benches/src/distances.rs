//! Distances. The baseline is the plain queue BFS of the same board, which in `near` stops on
//! arrival too. In `open_rows` it is the same work on the largest board that could be stored.

use std::cell::LazyCell;
use std::convert::Infallible;
use std::hint::black_box;

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, SamplingMode, Throughput};
use knight_core::distance::{DistanceMap, Distances};
use knight_core::{Board, MoveSet, Square};
use pathfinding::directed::bfs::bfs_reach;

use crate::baseline::{self, JUMPS, QueueBfs, index};
use crate::group;

const SIDES: [u32; 3] = [100, 1000, 4000];

pub fn source(board: Board) -> Square {
    Square::new(board.width() / 3, board.height() / 2)
}

/// A whole map with nothing in the way, against the plain BFS.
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
pub fn scattered(board: Board) -> Vec<Square> {
    let mut random = fastrand::Rng::with_seed(1);
    board.squares().filter(|&square| random.u8(..5) == 0 && square != source(board)).collect()
}

/// Times the whole map and its baseline, and requires that they agree. The piece's `steps` come
/// from a closure, so that they are constants in the baseline.
fn compare_maps<const N: usize>(
    group: &mut BenchmarkGroup<WallTime>,
    board: Board,
    blocked: &LazyCell<Vec<Square>, impl FnOnce() -> Vec<Square>>,
    steps: impl Fn() -> [(i32, i32); N],
) {
    let (sources, piece) = ([source(board)], MoveSet::new(steps()));
    let distances = || Distances::new(board, &sources).blocked(blocked).piece(&piece);
    let (mut plain, mut map) = (None, None);
    group.sample_size(10).bench_function("baseline", |b| {
        let plain = plain.get_or_insert_with(|| QueueBfs::new(board));
        LazyCell::force(blocked);
        b.iter(|| black_box(&mut *plain).search(steps(), sources[0], blocked, None));
    });
    group.bench_function("map", |b| {
        let map = map.get_or_insert_with(|| distances().map().unwrap());
        b.iter(|| distances().refill(black_box(map)).unwrap());
    });
    if let Some((plain, map)) = plain.zip(map) {
        let expected = plain.distances.iter().map(|&at| (at < QueueBfs::BLOCKED).then_some(at));
        assert!(board.squares().map(|at| map.get(at)).eq(expected), "both must do the same work");
    }
}

/// Whole maps for a piece with the leaps (0, 3) and (2, 2), and for one with three one-way moves.
pub fn other_pieces(criterion: &mut Criterion) {
    let leaps = || [(0, 3), (3, 0), (0, -3), (-3, 0), (2, 2), (2, -2), (-2, -2), (-2, 2)];
    let one_way = || [(1, 0), (0, 1), (-1, -1)];
    for (prefix, has_holes) in [("", false), ("blocked_", true)] {
        let (mut first, board) = group(criterion, &format!("{prefix}leaps_map"), 1000);
        let blocked = LazyCell::new(|| if has_holes { scattered(board) } else { Vec::new() });
        compare_maps(&mut first, board, &blocked, leaps);
        first.finish();
        let (mut second, _) = group(criterion, &format!("{prefix}one_way_map"), 1000);
        compare_maps(&mut second, board, &blocked, one_way);
    }
}

/// A whole map with a fifth blocked. `pathfinding` only lists the squares in reach, and allocates
/// its own memory.
pub fn blocked(criterion: &mut Criterion) {
    for side in SIDES {
        let (mut group, board) = group(criterion, "blocked_map", side);
        let blocked = LazyCell::new(|| scattered(board));
        compare_maps(&mut group, board, &blocked, || JUMPS);
        group.bench_function("pathfinding", |b| {
            let mut is_free = vec![true; board.area() as usize];
            blocked.iter().for_each(|&square| is_free[index(board, square)] = false);
            let moves = |&from: &Square| {
                baseline::moves(board, from).filter(|&to| is_free[index(board, to)])
            };
            b.iter(|| bfs_reach(source(board), moves).count());
        });
    }
}

/// One square about 20 moves away, on a board with a fifth blocked.
pub fn near(criterion: &mut Criterion) {
    let board = Board::square(4000).unwrap();
    let mut group = criterion.benchmark_group("near/4000");
    let sources = [source(board)];
    let goal = Square::new(sources[0].x + 37, sources[0].y + 20);
    let blocked = LazyCell::new(|| scattered(board).into_iter().filter(|&at| at != goal).collect());
    let (blocked, mut plain): (LazyCell<Vec<_>, _>, _) = (blocked, None);
    group.bench_function("baseline", |b| {
        let plain = plain.get_or_insert_with(|| QueueBfs::new(board));
        LazyCell::force(&blocked);
        b.iter(|| black_box(&mut *plain).search(JUMPS, sources[0], &blocked, Some(goal)));
    });
    group.bench_function("to", |b| {
        let distances = Distances::new(board, &sources).blocked(&blocked);
        b.iter(|| black_box(distances).to(goal).unwrap().expect("the goal is in reach"));
    });
}

/// Every row of an open board from 20 sources, on each side of the limit on stored maps.
pub fn many_sources(criterion: &mut Criterion) {
    let mut random = fastrand::Rng::with_seed(1);
    let sources = [(); 20].map(|()| Square::new(random.u32(..10_000), random.u32(..10_000)));
    let mut group = criterion.benchmark_group("open_rows/10000");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    for (entry, width) in [("baseline", 10_000), ("one_more_column", 10_001)] {
        let board = Board::new(width, 10_000).unwrap();
        group.throughput(Throughput::Elements(board.area())).bench_function(entry, |b| {
            b.iter(|| {
                let mut rows = Distances::new(board, &sources).rows().unwrap();
                (0..board.height()).try_for_each(|y| {
                    rows.chunks(y, |cells| {
                        black_box(cells);
                        Ok::<(), Infallible>(())
                    })
                })
            });
        });
    }
}
