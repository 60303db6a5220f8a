//! Counts of shortest paths against the plain BFS, and many queries against `wc -w`.

use std::cell::LazyCell;
use std::fmt::Write;
use std::fs;
use std::hint::black_box;

use criterion::{Criterion, SamplingMode, Throughput};
use knight_core::Square;
use knight_core::count::Modulo;
use knight_core::distance::Distances;

use crate::baseline::QueueBfs;
use crate::commands::{scratch, shell};
use crate::distances::{scattered, source};
use crate::group;

pub fn all(criterion: &mut Criterion) {
    counts(criterion);
    queries(criterion);
}

/// The count of every square modulo 10⁹ + 7, with nothing blocked and with a fifth.
fn counts(criterion: &mut Criterion) {
    let modulo = Modulo::new(1_000_000_007).unwrap();
    for (work, has_holes) in [("path_counts", false), ("blocked_path_counts", true)] {
        let (mut group, board) = group(criterion, work, 1000);
        let blocked: Vec<Square> = if has_holes { scattered(board) } else { Vec::new() };
        let (sources, mut plain) = ([source(board)], QueueBfs::new(board));
        group.bench_function("baseline", |b| {
            b.iter(|| black_box(&mut plain).run(sources[0], &blocked));
        });
        group.bench_function("counts", |b| {
            let distances = Distances::new(board, &sources).blocked(&blocked);
            b.iter(|| black_box(distances).path_counts(modulo).unwrap());
        });
    }
}

/// A million random pairs of squares of an open board.
fn queries(criterion: &mut Criterion) {
    const QUERIES: u64 = 1_000_000;
    let directory = LazyCell::new(|| {
        let (directory, mut random) = (scratch(), fastrand::Rng::with_seed(1));
        let mut text = format!("{QUERIES}\n");
        for _ in 0..QUERIES {
            let [x1, y1, x2, y2] = [(); 4].map(|()| random.u32(1..=1000));
            writeln!(text, "{x1} {y1} {x2} {y2}").unwrap();
        }
        fs::write(directory.path().join("queries.txt"), text).unwrap();
        directory
    });
    let mut group = criterion.benchmark_group("command_queries/1000");
    group.throughput(Throughput::Elements(QUERIES)).sampling_mode(SamplingMode::Flat);
    for (entry, script) in [
        ("baseline", "wc -w queries.txt"),
        ("knight", "knight distance 1000 --queries queries.txt"),
    ] {
        group.bench_function(entry, |b| {
            let directory = &*directory;
            b.iter(|| shell(directory, script));
        });
    }
}
