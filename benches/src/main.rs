//! The benchmarks, and the table that ends their run.
//!
//! Each is named `WORK/SIZE/ENTRY`. The entry `baseline` is the plain work that the others of its
//! `WORK/SIZE` are judged by.

mod baseline;
mod commands;
mod distances;
mod judges;
mod moves;
mod paths;
mod results;
mod search;
mod sko_judge;
mod table;
mod targets;
mod tour_counts;
mod tour_lists;
mod tours;

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{env, fs};

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, SamplingMode, Throughput};
use knight_core::Board;

use results::BASELINE;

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

fn target_directory() -> &'static Path {
    Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap()
}

fn every_group(criterion: &mut Criterion) {
    moves::generation(criterion);
    tours::divide(criterion);
    tours::two_ends(criterion);
    tours::queries(criterion);
    tours::warnsdorff(criterion);
    search::holes(criterion);
    search::narrow_warnsdorff(criterion);
    distances::open(criterion);
    distances::blocked(criterion);
    distances::other_pieces(criterion);
    distances::near(criterion);
    distances::many_sources(criterion);
    paths::all(criterion);
    tour_counts::all(criterion);
    tour_lists::all(criterion);
    judges::uva(criterion);
    judges::skoczek(criterion);
    sko_judge::every_game(criterion);
    commands::tours(criterion);
    commands::uva(criterion);
}

fn main() -> anyhow::Result<()> {
    let directory = env::var_os("CRITERION_HOME")
        .map_or_else(|| target_directory().join("criterion"), PathBuf::from);
    fs::create_dir_all(&directory)?;
    let start = SystemTime::now();
    let configured = || {
        Criterion::default()
            .sample_size(20)
            .warm_up_time(Duration::from_millis(300))
            .measurement_time(Duration::from_secs(1))
            .output_directory(&directory)
            .configure_from_args()
    };
    every_group(&mut configured());

    // A filter may have left out baselines, and a ratio needs both its times from one run.
    let run = results::since(start, &directory)?;
    let alone = run.iter().filter(|result| result.baseline(&run).is_none());
    let baselines: Vec<String> =
        alone.map(|result| format!("^{}/{BASELINE}$", regex::escape(&result.group))).collect();
    if !baselines.is_empty() {
        every_group(&mut configured().with_filter(baselines.join("|")));
    }

    let run = results::since(start, &directory)?;
    if !run.is_empty() {
        let (table, file) = (table::markdown(&run), directory.join("table.md"));
        fs::write(&file, &table)?;
        println!("\n{table}\nThe table is also in {}", file.display());
    }
    Ok(())
}
