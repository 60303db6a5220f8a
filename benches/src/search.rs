//! The general tour search, and Warnsdorff's rule where it needs that search.

#[allow(clippy::manual_is_multiple_of)] // The file is written for the core's older compiler.
#[path = "../../knight-core/tests/cut_boards/mod.rs"]
mod cut_boards;

use std::cell::LazyCell;
use std::hint::black_box;

use criterion::Criterion;
use knight_core::tour::{Kind, Problem, Tour};
use knight_core::{Board, Square};

use crate::baseline::QueueBfs;
use crate::group;

/// An open tour from a given start, with 10% of the squares cut out of a random tour. The baseline
/// is one plain queue BFS of the same board from the same start.
pub fn holes(criterion: &mut Criterion) {
    for side in [30, 50, 100, 1000] {
        let (mut group, _) = group(criterion, "search", side);
        group.sample_size(10);
        let input = LazyCell::new(|| cut_boards::benchmark_board(side));
        group.bench_function("baseline", |b| {
            let (board, holes, start) = &*input;
            let mut bfs = QueueBfs::new(*board);
            b.iter(|| bfs.run(black_box(*start), holes));
        });
        group.bench_function("holes", |b| {
            let (board, holes, start) = &*input;
            let problem = Problem::new(*board).from(*start).blocked(holes.iter().copied());
            b.iter(|| black_box(&problem).solve().unwrap());
        });
    }
}

/// Long narrow boards that the rule leaves to the repair. The baseline is the rule on a square
/// board of the same area.
pub fn narrow_warnsdorff(criterion: &mut Criterion) {
    let (mut group, square) = group(criterion, "warnsdorff_repair", 600);
    group.sample_size(10);
    let narrow = |width| Board::new(width, square.area() as u32 / width).unwrap();
    for (name, board, kind) in [
        ("baseline", square, Kind::Open),
        ("3_wide", narrow(3), Kind::Open),
        ("4_wide", narrow(4), Kind::Open),
        ("5_wide_closed", narrow(5), Kind::Closed),
    ] {
        group.bench_function(name, |b| {
            b.iter(|| Tour::warnsdorff(black_box(board), Square::new(0, 0), kind).unwrap());
        });
    }
}
