//! The real binary against the local judge, and the library against a judge that lies.

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use sub_sko::{LocateError, play};

fn run(input: String) -> Assert {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sub-sko"));
    command.env_remove("SKO_TRANSCRIPT").env("SKO_MAX_QUESTIONS", "5").write_stdin(input).assert()
}

/// A board in the official format, by relaxing every knight move until nothing changes.
fn board(n: usize, x: usize, y: usize) -> String {
    let mut rows = vec![vec![2 * n; n]; n];
    rows[y - 1][x - 1] = 0;
    for (x, y) in (0..n * n * n).map(|step| (step % n, step / n % n)) {
        for (dx, dy) in [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)] {
            let row = rows.get(y.wrapping_add_signed(dy));
            if let Some(&neighbour) = row.and_then(|row| row.get(x.wrapping_add_signed(dx))) {
                rows[y][x] = rows[y][x].min(neighbour + 1);
            }
        }
    }
    let line = |row: &Vec<usize>| row.iter().map(usize::to_string).collect::<Vec<_>>().join(" ");
    format!("{n}\n{}\n", rows.iter().map(line).collect::<Vec<_>>().join("\n"))
}

#[test]
fn it_passes_the_sample_boards_and_the_smallest() {
    for (n, x, y) in [(8, 8, 2), (10, 3, 7), (100, 3, 7), (1, 1, 1), (4, 4, 1), (5, 2, 2)] {
        run(board(n, x, y)).success().stdout(format!("OK\nx = {x}, y = {y}\n"));
    }
}

#[test]
fn it_finds_knights_on_large_boards() {
    for (n, x, y) in [(1000, 504, 1000), (1000, 1, 1), (10_000, 10_000, 10_000), (9999, 9999, 17)] {
        run(format!("{n} at {x} {y}")).success().stdout(format!("OK\nx = {x}, y = {y}\n"));
    }
}

#[test]
fn the_adversary_forces_the_worst_case_and_no_more() {
    let five = (6..=64).chain([93, 200, 993, 1000]).map(|n| (n, 5));
    for (n, questions) in [(1, 0), (4, 3), (5, 4)].into_iter().chain(five) {
        run(format!("{n} adaptive")).success().stderr(format!("questions: {questions}\n"));
    }
}

#[test]
fn a_broken_judge_gets_an_error_and_no_answer() {
    let against = |n, answer| play(|| n, |_, _| answer, |x, y| panic!("answered ({x}, {y})"));
    assert_eq!(against(3, 0), Err(LocateError::BadSide(3)));
    assert_eq!(against(-8, 0), Err(LocateError::BadSide(0)));
    for answer in [-1, i32::MIN, i32::MAX, 9] {
        assert_eq!(against(8, answer), Err(LocateError::Contradiction));
    }
}
