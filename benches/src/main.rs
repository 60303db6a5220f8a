//! The benchmarks. A group's `baseline` is the plain work that its other entries are judged by.

mod baseline;
mod distances;
mod judges;
mod moves;
mod tours;

use std::time::Duration;

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, SamplingMode, Throughput};
use knight_core::Board;

/// A group for a square board, whose throughput counts squares.
fn group<'a>(
    criterion: &'a mut Criterion,
    name: &str,
    side: u32,
) -> (BenchmarkGroup<'a, WallTime>, Board) {
    let board = Board::square(side).unwrap();
    let mut group = criterion.benchmark_group(format!("{name}/{side}"));
    group.throughput(Throughput::Elements(board.area())).sampling_mode(SamplingMode::Flat);
    (group, board)
}

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(20)
        .warm_up_time(Duration::from_millis(500))
        .measurement_time(Duration::from_secs(2))
        .configure_from_args();
    moves::generation(&mut criterion);
    tours::divide(&mut criterion);
    tours::queries(&mut criterion);
    tours::warnsdorff(&mut criterion);
    distances::open(&mut criterion);
    distances::blocked(&mut criterion);
    judges::uva(&mut criterion);
    judges::skoczek(&mut criterion);
    criterion.final_summary();
}
