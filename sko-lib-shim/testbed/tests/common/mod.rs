//! Runs the entries, and makes boards by a search of its own.

#![allow(dead_code, reason = "each test file uses its own few")]

use std::collections::BTreeMap;

use assert_cmd::Command;

pub const SCRIPTED: &str = env!("CARGO_BIN_EXE_scripted-entry");

#[derive(Debug, PartialEq)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn new(status: i32, stdout: &str, stderr: &str) -> Self {
        Self { status, stdout: stdout.to_owned(), stderr: stderr.to_owned() }
    }

    /// The run of an entry that wrote nothing itself and failed.
    pub fn failed(why: &str, questions: u32) -> Self {
        Self::new(1, "BLAD\n\n", &format!("skolib: {why}\nquestions: {questions}\n"))
    }

    pub fn refused(why: &str) -> Self {
        Self::new(2, "", &format!("skolib: {why}\n"))
    }

    pub fn of(command: &mut Command, input: impl Into<Vec<u8>>) -> Self {
        let output = command.write_stdin(input).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let status = output.status.code().expect("the entry is not killed by a signal");
        Self { status, stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

pub fn entry(program: &str) -> Command {
    let mut command = Command::new(program);
    command.env_remove("SKO_TRANSCRIPT").env_remove("SKO_MAX_QUESTIONS").env_remove("SKO_GAME");
    command
}

pub fn script(calls: &[&str], input: impl Into<Vec<u8>>) -> Run {
    Run::of(entry(SCRIPTED).args(calls), input)
}

/// The distance from `knight` to each (x, y), counted from 1.
pub fn distances(n: i32, knight: (i32, i32)) -> BTreeMap<(i32, i32), usize> {
    let mut found = BTreeMap::new();
    let mut frontier = vec![knight];
    for distance in 0..=n as usize + 1 {
        frontier.retain(|&(x, y)| {
            let is_new = x.min(y) >= 1 && x.max(y) <= n && !found.contains_key(&(x, y));
            is_new && found.insert((x, y), distance).is_none()
        });
        let jumps = [(1, 2), (2, 1), (1, -2), (2, -1)];
        let both_ways = |&(x, y)| jumps.map(|(dx, dy)| [(x + dx, y + dy), (x - dx, y - dy)]);
        frontier = frontier.iter().flat_map(both_ways).flatten().collect();
    }
    found
}

/// A board in the official format.
pub fn format_board(n: i32, distances: &BTreeMap<(i32, i32), usize>) -> String {
    let row = |y| (1..=n).map(|x| distances[&(x, y)].to_string()).collect::<Vec<_>>().join(" ");
    format!("{n}\n{}\n", (1..=n).map(row).collect::<Vec<_>>().join("\n"))
}

pub fn board(n: i32, knight: (i32, i32)) -> String {
    format_board(n, &distances(n, knight))
}
