//! `knight sko judge` on all 10,000 games of `sub-sko` at n = 100. The baseline starts `sub-sko`
//! once for each game, one after another.
//!
//! To keep the run short, a sample of separate starts plays a tenth of the positions, each time
//! another, and counts ten times over.

use std::io::Write;
use std::num::NonZero;
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::thread;
use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode};

use crate::commands::PROGRAMS;

const SIDE: u32 = 100;

/// Into how many samples the separate starts are divided.
const SHARES: u32 = 10;

/// All games of `sub-sko` at n = 100. The baseline starts it once for each game, in turn.
pub fn every_game(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group(format!("sko_judge/{SIDE}"));
    group.sample_size(SHARES as usize).sampling_mode(SamplingMode::Flat);
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    for (entry, threads) in [("baseline", 1), ("starts_on_every_core", cores)] {
        let mut shares = (0..SHARES).cycle();
        group.bench_function(entry, |b| {
            LazyLock::force(&PROGRAMS);
            b.iter_custom(|runs| {
                let shares = shares.by_ref().take(runs as usize);
                shares.map(|share| SHARES * time_starts(share, threads)).sum()
            });
        });
    }
    group.bench_function("judge", |b| {
        let mut knight = Command::new(PROGRAMS.join("knight"));
        knight.args(["sko", "judge", "--budget", "600", "--sizes", &SIDE.to_string()]);
        knight.arg(PROGRAMS.join("sub-sko"));
        b.iter(|| assert!(knight.output().unwrap().stdout.ends_with(b"every position played\n")));
    });
}

fn time_starts(share: u32, threads: usize) -> Duration {
    let program = PROGRAMS.join("sub-sko");
    let play = |position: u32| {
        let mut command = Command::new(&program);
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let mut entry = command.spawn().unwrap();
        let game = format!("{SIDE} at {} {}\n", position % SIDE + 1, position / SIDE + 1);
        entry.stdin.take().unwrap().write_all(game.as_bytes()).unwrap();
        assert!(entry.wait().unwrap().success());
    };
    let positions = (share..SIDE * SIDE).step_by(SHARES as usize);
    let started = Instant::now();
    thread::scope(|scope| {
        for thread in 0..threads {
            let own = positions.clone().skip(thread).step_by(threads);
            scope.spawn(|| own.for_each(play));
        }
    });
    started.elapsed()
}
