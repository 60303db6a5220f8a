//! Whole commands, from start to exit, against the Unix tools that only move the same bytes.
//!
//! The programs and their inputs are made at their first use, so a filtered run skips that work.

use std::cell::LazyCell;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::{env, fs};

use criterion::{Criterion, SamplingMode};
use tempfile::TempDir;

use crate::{group, judges, target_directory};

const SIDE: u32 = 4000;

/// The directory of the release builds, which `cargo bench` does not make by itself.
pub static PROGRAMS: LazyLock<PathBuf> = LazyLock::new(|| {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--release", "-p", "knight-cli", "-p", "sub-uva-tour"]);
    cargo.args(["-p", "sub-sko", "--target-dir"]);
    assert!(cargo.arg(target_directory()).status().unwrap().success(), "the programs must build");
    target_directory().join("release")
});

/// Runs `script` in `directory`, with our programs first on the path.
pub fn shell(directory: &TempDir, script: &str) {
    let inherited = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths([PROGRAMS.clone()].into_iter().chain(env::split_paths(&inherited)));
    let output = Command::new("bash")
        .args(["-o", "pipefail", "-c", script])
        .current_dir(directory)
        .env("PATH", path.unwrap())
        // `wc` need not decode characters then.
        .env("LC_ALL", "C")
        .stdout(Stdio::null())
        .output()
        .unwrap();
    assert!(output.status.success(), "`{script}`: {}", String::from_utf8_lossy(&output.stderr));
}

pub fn scratch() -> TempDir {
    TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap()
}

/// Writing a tour to a pipe against `cat`, and checking it against `wc -w`.
pub fn tours(criterion: &mut Criterion) {
    for format in ["grid", "moves"] {
        let tour = format!("knight tour {SIDE} --closed --format {format}");
        let directory = LazyCell::new(|| {
            let directory = scratch();
            shell(&directory, &format!("{tour} > tour.txt"));
            directory
        });
        for (work, baseline, ours) in [
            ("tour", "cat tour.txt | cat", &*format!("{tour} | cat")),
            ("check", "wc -w tour.txt", "knight check tour tour.txt"),
        ] {
            let (mut group, _) = group(criterion, &format!("command_{work}_{format}"), SIDE);
            group.sample_size(10);
            for (entry, script) in [("baseline", baseline), ("knight", ours)] {
                group.bench_function(entry, |b| {
                    let directory = &*directory;
                    b.iter(|| shell(directory, script));
                });
            }
        }
    }
}

/// Every legal UVa case through a pipe, against `cat` of the finished output.
pub fn uva(criterion: &mut Criterion) {
    let directory = LazyCell::new(|| {
        let directory = scratch();
        fs::write(directory.path().join("all.in"), judges::uva_cases(50)).unwrap();
        shell(&directory, "sub-uva-tour < all.in > all.out");
        directory
    });
    let mut group = criterion.benchmark_group("command_uva/50");
    group.sampling_mode(SamplingMode::Flat);
    for (entry, script) in
        [("baseline", "cat all.out | cat"), ("solve", "sub-uva-tour < all.in | cat")]
    {
        group.bench_function(entry, |b| {
            let directory = &*directory;
            b.iter(|| shell(directory, script));
        });
    }
}
