//! What the judge says about an entry.

mod common;

use std::io::{self, Write};
use std::process::Command;

use common::{Run, SCRIPTED, board, distances, entry, script};

#[test]
fn a_right_answer_ends_the_program_with_the_official_output() {
    let calls = ["n", "ask 1 2", "ask 1 7", "ask 8 2", "ask 8 7", "answer 8 2", "n"];
    let expected = Run::new(0, "8\n5\n4\n0\n3\nOK\nx = 8, y = 2\n", "questions: 4\n");
    assert_eq!(script(&calls, board(8, (8, 2))), expected);
    assert_eq!(script(&calls, "8 at 8 2"), expected);
}

#[test]
fn every_answer_is_the_true_distance() {
    for (n, knight) in [(1, (1, 1)), (4, (1, 1)), (4, (2, 3)), (5, (2, 2)), (13, (13, 1))] {
        let truth = distances(n, knight);
        let calls = truth.keys().map(|(x, y)| format!("ask {x} {y}"));
        let run = Run::of(entry(SCRIPTED).args(calls), board(n, knight));
        let answers = run.stdout.lines().map_while(|line| line.parse::<usize>().ok());
        assert!(answers.eq(truth.into_values()), "n = {n}: {run:?}");
    }
}

#[test]
fn a_wrong_answer_fails_and_names_the_knight() {
    let expected = Run::failed("wrong answer (2, 8): the knight is on (8, 2)", 0);
    assert_eq!(script(&["answer 2 8"], board(8, (8, 2))), expected);
}

#[test]
fn a_square_off_the_board_fails() {
    for (x, y) in [(0, 1), (1, 0), (9, 8), (8, 9), (-1, 4), (i32::MIN, i32::MAX)] {
        for (call, function, questions) in [("ask", "pytanie", 1), ("answer", "odpowiedz", 0)] {
            let why = format!("{function}: ({x}, {y}) is off the 8x8 board");
            let run = script(&[&format!("{call} {x} {y}")], "8 adaptive");
            assert_eq!(run, Run::failed(&why, questions));
        }
    }
}

#[test]
fn ending_without_an_answer_fails() {
    let stderr = "skolib: the entry ended without calling odpowiedz\nquestions: 1\n";
    assert_eq!(script(&["ask 1 1"], "8 at 1 1"), Run::new(1, "0\nBLAD\n\n", stderr));
}

#[test]
#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
fn ending_without_any_call_fails() {
    let expected = Run::failed("the entry ended without calling odpowiedz", 0);
    assert_eq!(script(&[], "8 at 1 1"), expected);
}

fn two_questions_with(variable: &str, value: &str) -> Run {
    let calls = ["n", "ask 1 1", "ask 2 3", "answer 2 3"];
    Run::of(entry(SCRIPTED).args(calls).env(variable, value), "8 at 2 3")
}

#[test]
fn the_transcript_shows_every_call() {
    let shown = "daj_n() -> 8\npytanie(1, 1) -> 1\npytanie(2, 3) -> 0\nodpowiedz(2, 3)\n";
    assert_eq!(two_questions_with("SKO_TRANSCRIPT", "1").stderr, format!("{shown}questions: 2\n"));
    for off in ["0", ""] {
        assert_eq!(two_questions_with("SKO_TRANSCRIPT", off).stderr, "questions: 2\n");
    }
}

#[test]
fn the_limit_allows_that_many_questions_and_no_more() {
    assert_eq!(two_questions_with("SKO_MAX_QUESTIONS", "2").status, 0);
    let stderr = "skolib: question 2 is past the limit of 1\nquestions: 2\n";
    assert_eq!(two_questions_with("SKO_MAX_QUESTIONS", "1"), Run::new(1, "8\n1\nBLAD\n\n", stderr));
}

#[test]
fn a_bad_setting_is_refused() {
    let refusal = Run::refused("SKO_MAX_QUESTIONS must be a count, not `-1`");
    assert_eq!(two_questions_with("SKO_MAX_QUESTIONS", "-1"), refusal);
    let refusal = Run::refused("SKO_TRANSCRIPT must be 0 or 1, not `yes`");
    assert_eq!(two_questions_with("SKO_TRANSCRIPT", "yes"), refusal);
}

#[test]
fn closed_pipes_do_not_change_the_status() {
    for (call, status) in [("answer 2 3", 0), ("answer 3 2", 1)] {
        let (stdin, mut input) = io::pipe().unwrap();
        input.write_all(b"8 at 2 3").unwrap();
        drop(input);
        let closed = || io::pipe().unwrap().1;
        let mut command = Command::new(SCRIPTED);
        command.arg(call).env("SKO_TRANSCRIPT", "1").stdin(stdin).stdout(closed()).stderr(closed());
        assert_eq!(command.status().unwrap().code(), Some(status));
    }
}
