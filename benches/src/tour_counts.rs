//! Counts of tours.

use std::cell::Cell;
use std::collections::HashMap;
use std::hint::black_box;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode, Throughput};
use knight_core::count::{Arithmetic, U64};
use knight_core::tour::{Problem, Workers};
use knight_core::{Board, Leaper};

use crate::group;

pub fn all(criterion: &mut Criterion) {
    closed_tours(criterion);
    steps(criterion);
}

/// The closed tours of 6 × 6. The baseline tries every path between a corner's two neighbours.
fn closed_tours(criterion: &mut Criterion) {
    fn paths(moves: &[u64], from: usize, left: u64, last: usize) -> u64 {
        let (mut count, mut onward) =
            (u64::from(left == 0) & moves[from] >> last, moves[from] & left);
        while onward != 0 {
            let to = onward.trailing_zeros() as usize;
            onward ^= 1 << to;
            count += paths(moves, to, left ^ 1 << to, last);
        }
        count
    }
    let (mut group, board) = group(criterion, "count_tours", 6);
    group.sample_size(10);
    group.bench_function("baseline", |b| {
        let bit = |square| 1 << board.index_of(square).unwrap();
        let moves = |from| Leaper::KNIGHT.moves(board, from).map(bit).sum();
        let moves: Vec<u64> = board.squares().map(moves).collect();
        let (first, last) = (moves[0].trailing_zeros() as usize, moves[0].ilog2() as usize);
        let left = ((1 << board.area()) - 1) ^ 1 ^ moves[0];
        b.iter(|| assert_eq!(paths(black_box(&moves), first, left, last), 9862));
    });
    group.bench_function("count", |b| {
        let problem = Problem::new(board).closed();
        b.iter(|| assert_eq!(black_box(&problem).count(U64), Ok(9862)));
    });
}

/// The sweep of 6 × 12 on one core, without the join. An element is one state taken through one
/// choice. The baseline only adds as many counts into a `HashMap` of a million keys.
fn steps(criterion: &mut Criterion) {
    let problem = Problem::new(Board::new(6, 12).unwrap()).closed();
    let (_, steps) = until_join(&problem, Tallied, || TALLY.load(Relaxed));
    let mut group = criterion.benchmark_group("count_steps/6x12");
    group.throughput(Throughput::Elements(steps)).sampling_mode(SamplingMode::Flat).sample_size(10);
    group.bench_function("baseline", |b| {
        b.iter(|| {
            let (mut counts, mut random) = (HashMap::new(), fastrand::Rng::with_seed(1));
            (0..steps).for_each(|_| *counts.entry(random.u64(..1_000_000)).or_insert(0_u64) += 1);
            counts
        });
    });
    group.bench_function("sweep", |b| {
        let time = |_| {
            let (start, join) = until_join(&problem, U64, Instant::now);
            join - start
        };
        b.iter_custom(|runs| (0..runs).map(time).sum::<Duration>());
    });
}

/// What `read` gives before a count, and when it comes to the join, which is its last step.
fn until_join<A, T>(problem: &Problem, arithmetic: A, read: fn() -> T) -> (T, T)
where
    A: Arithmetic<Number: Send + Sync> + Sync,
{
    struct Reader<T>(fn() -> T, Cell<T>);
    impl<T> Workers for Reader<T> {
        fn spread<J: Send>(&self, jobs: &mut [J], work: impl Fn(&mut J) + Sync) {
            jobs.iter_mut().for_each(work);
        }

        fn progress(&self, _: usize, _: usize) {
            self.1.set(self.0());
        }
    }
    let (before, reader) = (read(), Reader(read, Cell::new(read())));
    problem.count_with(arithmetic, &reader).unwrap();
    (before, reader.1.into_inner())
}

static TALLY: AtomicU64 = AtomicU64::new(0);

/// An arithmetic, and its only number. It tallies copies and additions, one of which a sweep makes
/// for each state and choice.
struct Tallied;

impl Clone for Tallied {
    fn clone(&self) -> Self {
        TALLY.fetch_add(1, Relaxed);
        Self
    }
}

impl Arithmetic for Tallied {
    type Number = Self;

    fn number(&self, _: u32) -> Self {
        Self
    }

    fn add(&self, total: &mut Self, term: &Self) -> Option<()> {
        *total = term.clone();
        Some(())
    }

    fn multiply(&self, _: &Self, _: &Self) -> Option<Self> {
        Some(Self)
    }
}
