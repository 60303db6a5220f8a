//! Runs the real binary, and judges it by the statement alone.

use std::fmt::Write;
use std::process::Output;

use assert_cmd::Command;

const BINARY: &str = env!("CARGO_BIN_EXE_sub-uva-tour");

/// N, row, col.
type Case = (usize, usize, usize);

fn run(input: impl Into<Vec<u8>>) -> Output {
    Command::new(BINARY).write_stdin(input).output().unwrap()
}

fn input_of(cases: &[Case]) -> String {
    cases.iter().fold(String::new(), |mut text, (n, row, col)| {
        writeln!(text, "{n} {row} {col}").unwrap();
        text
    })
}

/// Checks the output to the byte.
fn judge(cases: &[Case], output: &Output) {
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
    let text = std::str::from_utf8(&output.stdout).unwrap().strip_suffix('\n').unwrap();
    let answers: Vec<&str> = text.split("\n\n").collect();
    assert_eq!(answers.len(), cases.len());
    let fields: Vec<String> = (0..10_000).map(|number| format!("{number:5}")).collect();
    for (&(n, row, col), answer) in cases.iter().zip(answers) {
        if n < 6 || n % 2 == 1 {
            assert_eq!(answer, "No Circuit Tour.");
            continue;
        }
        let mut places = vec![None; n * n];
        for (y, line) in (1_usize..).zip(answer.split('\n')) {
            assert!(y <= n && line.len() == 5 * n);
            for x in 1..=n {
                let field = &line[5 * x - 5..5 * x];
                let number: usize = field.trim_ascii_start().parse().unwrap();
                assert_eq!(field, fields[number]);
                assert_eq!(places[number - 1].replace((y, x)), None);
            }
        }
        assert_eq!(places[0], Some((row, col)));
        for step in 0..n * n {
            let (from, to) = (places[step].unwrap(), places[(step + 1) % (n * n)].unwrap());
            assert_eq!(from.0.abs_diff(to.0) * from.1.abs_diff(to.1), 2);
        }
    }
}

#[test]
fn every_legal_case_in_one_input_within_32_mb() {
    let cases: Vec<Case> =
        (2..=50).flat_map(|n| (0..n * n).map(move |at| (n, at / n + 1, at % n + 1))).collect();
    // Only Linux enforces a limit on address space.
    let mut command = Command::new(if cfg!(target_os = "linux") { "sh" } else { BINARY });
    if cfg!(target_os = "linux") {
        command.args(["-c", "ulimit -v 32768 && exec \"$0\"", BINARY]);
    }
    let output = command.write_stdin(input_of(&cases)).output().unwrap();
    assert_eq!((cases.len(), output.stdout.len()), (42_924, 173_532_439));
    judge(&cases, &output);
}

#[test]
fn sizes_past_the_statement_work_up_to_99() {
    let cases: Vec<Case> = (51..=99).flat_map(|n| [(n, 1, n), (n, n / 2, 3)]).collect();
    judge(&cases, &run(input_of(&cases)));
}

#[test]
fn one_square_no_input_and_unexamined_starts() {
    assert_eq!(run("1 1 1").stdout, b"    1\n");
    judge(&[(7, 0, 0), (4, 0, 0)], &run("7 0 -3\n4 9 9\n"));
    let empty = run(" \n");
    assert!(empty.status.success() && empty.stdout.is_empty());
}

#[test]
fn input_as_people_save_it() {
    let windows = "\u{feff}6\t2\u{a0}3 \r\n\u{a0}\r\n\r\n5 1 1";
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for input in [windows.into(), utf16, b"6 2 3\n5 1 1\n\x1a".to_vec()] {
        judge(&[(6, 2, 3), (5, 1, 1)], &run(input));
    }
}

#[test]
fn a_bad_case_is_named_and_earlier_answers_are_kept() {
    let good = "6 1 1\n\n3 1 1\n";
    for (bad, cause) in [
        ("6 7 1", "off the board: row and col must be from 1 to 6, not 7"),
        ("6 1 0", "off the board: row and col must be from 1 to 6, not 0"),
        ("1 1 2", "off the board"),
        ("8 1", "needs three numbers"),
        ("8 1\n8 1 1", "needs three numbers"),
        ("8 one 1", "'one' is not a whole number"),
        ("8 1 99999999999999999999", "too large a number"),
        ("8 1 4294967297", "off the board"),
        ("100 1 1", "N is 100, but must be from 1 to 99"),
        ("-6 1 1", "N is -6"),
    ] {
        let output = run(format!("{good}{bad}"));
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(message.contains("line 4: ") && message.contains(cause), "{bad}: {message}");
        assert_eq!((output.status.code(), output.stdout), (Some(2), run(good).stdout));
    }
}

#[test]
fn a_fourth_number_is_named() {
    let output = run("1 1 1 7\n");
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(2), &b"    1\n"[..]));
    assert!(String::from_utf8(output.stderr).unwrap().contains("line 1: '7' follows a whole case"));
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let (input, mut feed) = std::io::pipe().unwrap();
    std::io::Write::write_all(&mut feed, &b"50 1 1\n".repeat(99)).unwrap();
    let (_, closed) = std::io::pipe().unwrap();
    let output = std::process::Command::new(BINARY).stdin(input).stdout(closed).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}
