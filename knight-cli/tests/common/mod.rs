//! Runs the real `knight`, and reads its output without the library.

#![allow(dead_code, reason = "each test file uses its own few")]

use std::collections::HashSet;

use assert_cmd::Command;

pub const KNIGHT: &str = env!("CARGO_BIN_EXE_knight");

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

/// Runs `knight` with the words of `line`, then `more`, as its arguments.
pub fn run_with(line: &str, more: &[&str], stdin: impl Into<Vec<u8>>) -> Run {
    let output = Command::new(KNIGHT)
        .args(line.split_whitespace())
        .args(more)
        .write_stdin(stdin)
        .output()
        .unwrap();
    let text = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap();
    Run {
        code: output.status.code().unwrap(),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

pub fn run(line: &str) -> Run {
    run_with(line, &[], "")
}

impl Run {
    /// The stdout of a run that succeeded quietly.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!((self.code, &self.stderr[..]), (0, ""));
        self.stdout
    }

    #[track_caller]
    pub fn assert_says(&self, code: i32, message: &str) {
        assert!(
            self.code == code && self.stderr.contains(message),
            "wanted {code} and `{message}`: {self:?}"
        );
    }
}

pub fn table(text: &str) -> Vec<Vec<i64>> {
    text.lines()
        .map(|line| line.split_whitespace().map(|word| word.parse().unwrap()).collect())
        .collect()
}

pub fn is_move(a: &[i64], b: &[i64]) -> bool {
    ((a[0] - b[0]) * (a[1] - b[1])).abs() == 2
}

/// Panics unless `moves` are knight's moves that repeat no square.
#[track_caller]
pub fn assert_path(moves: &[Vec<i64>]) {
    assert!(moves.windows(2).all(|step| is_move(&step[0], &step[1])));
    assert_eq!(moves.iter().collect::<HashSet<_>>().len(), moves.len());
}
