//! `knight sko judge` and `build`, on the flawed entries of `sko-lib-shim/testbed`.

#[path = "../common/mod.rs"]
mod common;
mod pictures;
mod rust;
#[cfg(target_os = "linux")]
mod sources;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use common::Run;

/// The Rust entry, with the shim's libraries beside it. Cargo builds a test only its own package's
/// programs, so this builds them, in a folder where that disturbs no other test.
static FLAWED: LazyLock<PathBuf> = LazyLock::new(|| {
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("entries");
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--quiet", "--offline", "-p", "sko-testbed", "-p", "sko-lib-shim"]);
    cargo.args(["--lib", "--bin", "flawed-entry"]);
    cargo.args(["--config", "profile.dev.opt-level=0", "--target-dir"]).arg(&target);
    assert!(cargo.status().unwrap().success());
    target.join("debug/flawed-entry").with_extension(std::env::consts::EXE_EXTENSION)
});

fn with_flaw(program: impl AsRef<Path>, flaw: &str) -> Command {
    let mut command = Command::new(program.as_ref());
    for variable in ["SKO_MAX_QUESTIONS", "SKO_TRANSCRIPT", "SKO_GAME", "CXX"] {
        command.env_remove(variable);
    }
    command.env("FLAW", flaw).env("RUST_BACKTRACE", "0");
    command
}

fn finish(command: Command, stdin: &str) -> Run {
    let output = assert_cmd::Command::from_std(command).write_stdin(stdin).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    let code = output.status.code().unwrap();
    Run { code, stdout: text(output.stdout), stderr: text(output.stderr) }
}

fn judge_entry(mut knight: Command, entry: impl AsRef<Path>, options: &str, more: &[&str]) -> Run {
    knight.args(["sko", "judge"]).arg(entry.as_ref()).args(options.split_whitespace()).args(more);
    finish(knight, "")
}

impl Run {
    /// Every pass of an entry that is linked with the shim has a remark on watching, and a busy
    /// machine may add one on time.
    fn without_usual_remarks(self) -> Self {
        let is_usual = |line: &str| line.contains("not watched") || line.contains("took longer");
        let lines = self.stderr.split_inclusive('\n');
        Self { stderr: lines.filter(|line| !is_usual(line)).collect(), ..self }
    }
}

/// The words of the table's first row.
fn row(report: &str) -> Vec<&str> {
    report.lines().nth(1).unwrap().split_whitespace().collect()
}

/// A row's worst count, mean, share and worst game.
fn figures(report: &str) -> String {
    let row = row(report);
    [&[row[1], row[3]], &row[row.len() - 5..]].concat().join(" ")
}

/// The same, found without the judge: each position in its own process, with the shim alone.
fn figures_one_by_one(entry: impl Fn() -> Command, side: u32) -> String {
    let games = (1..=side).flat_map(|y| (1..=side).map(move |x| format!("{side} at {x} {y}")));
    let count = |game: &str| -> u32 {
        let run = finish(entry(), game);
        assert_eq!(run.code, 0, "{run:?}");
        run.stderr.rsplit_once("questions: ").unwrap().1.trim().parse().unwrap()
    };
    let counts: Vec<_> = games.map(|game| (count(&game), game)).collect();
    let (worst, game) = counts.iter().rev().max_by_key(|(count, _)| count).unwrap();
    let mean =
        f64::from(counts.iter().map(|(count, _)| count).sum::<u32>()) / f64::from(side * side);
    format!("{worst} {mean:.3} all {game}")
}
