//! Good and known-bad answers, each with the verdict that it must get.

mod common;

use common::{Run, run, run_with, table};

const OK: i32 = 0;
const WRONG: i32 = 1;
const PRESENTATION: i32 = 2;
const FAILED: i32 = 3;

fn text(rows: &[Vec<i64>], width: usize) -> String {
    let line = |row: &Vec<i64>| {
        row.iter().map(|number| format!("{number:width$}")).collect::<Vec<_>>().concat() + "\n"
    };
    rows.iter().map(line).collect()
}

fn changed(rows: &[Vec<i64>], change: impl Fn(i64) -> i64) -> Vec<Vec<i64>> {
    rows.iter().map(|row| row.iter().copied().map(&change).collect()).collect()
}

fn swapping(a: i64, b: i64) -> impl Fn(i64) -> i64 {
    move |step| {
        if step == a {
            b
        } else if step == b {
            a
        } else {
            step
        }
    }
}

#[test]
fn tours_as_grids() {
    let grid = table(&run("tour 7x5").ok());
    let edited = |change: &dyn Fn(i64) -> i64| text(&changed(&grid, change), 4);
    let good = text(&grid, 4);
    for (answer, code, message) in [
        (good.clone(), OK, "an open tour of the 7x5 board from 1,1"),
        (edited(&|step| step - 1), OK, "7x5"),
        (
            format!("\u{feff}{}\x1a", good.replace("  ", "\t\u{a0}").replace('\n', "\r\n\r\n")),
            OK,
            "7x5",
        ),
        ("1".to_owned(), PRESENTATION, "give --size"),
        (edited(&swapping(10, 11)), WRONG, "step 10: "),
        (edited(&|step| swapping(10, 11)(step) - 1), WRONG, "step 9: "),
        (edited(&|step| if step == 9 { 8 } else { step }), WRONG, "step 8 stands both at"),
        (edited(&|step| if step == 9 { 0 } else { step }), WRONG, "step 9 is missing"),
        (edited(&|step| step + 1), WRONG, "is not from 1 to 35"),
        (good.clone() + "36\n", PRESENTATION, "line 6: it has a number"),
        (good.replace("35", "3.5"), PRESENTATION, "neither a whole number"),
        ("\n".to_owned(), PRESENTATION, "empty"),
    ] {
        run_with("check tour", &[], answer).assert_says(code, message);
    }
    run_with("check tour --closed", &[], good)
        .assert_says(WRONG, "step 35: the tour is not closed");
}

#[test]
fn tours_as_moves() {
    let moves = table(&run("tour 6x5 --closed --from 2,3 --format moves").ok());
    let with = |step: usize, square: &[i64]| {
        text(&[&moves[..step - 1], &[square.to_vec()], &moves[step..]].concat(), 12)
    };
    for (answer, code, message) in [
        (text(&moves, 2), OK, "a closed tour of the 6x5 board from 2,3"),
        (text(&changed(&moves, |at| at - 1), 2), OK, "6x5 board from 1,2"),
        (text(&moves[..29], 2), WRONG, "after 29 of 30 squares"),
        (with(7, &moves[4]), WRONG, "was already visited at step 5"),
        (with(7, &moves[7]), WRONG, "step 7: "),
        (with(7, &[0, 3]), WRONG, "step 7: 0,3 is off the 6x5 board"),
        (with(7, &[999_999_999, 999_999_999]), WRONG, "step 7: "),
        (with(7, &[-1, 3]), WRONG, "step 7: -1,3 is off the 6x5 board"),
        ("2 1\n0 2\n".to_owned(), WRONG, "stops on 0,2 after 2 of 9 squares"),
        (with(7, &[1, 2, 3]), PRESENTATION, "line 7"),
    ] {
        run_with("check tour --closed -", &[], answer).assert_says(code, message);
    }
}

#[test]
fn tour8_bytes() {
    let good: Vec<u8> = table(&run("tour 8 --format moves").ok())
        .iter()
        .flatten()
        .map(|&at| at as u8 - 1)
        .collect();
    for (answer, code, message) in [
        (good.clone(), OK, "from 0,0"),
        ([&good[..126], &[8, 0]].concat(), WRONG, "step 64: 8,0 is off the 8x8 board"),
        ([&good[..126], &good[122..124]].concat(), WRONG, "already visited at step 62"),
        (vec![0; 128], WRONG, "step 2: 0,0 to 0,0 is not a knight's move"),
        (good[..127].to_vec(), PRESENTATION, "but has 127"),
        ([&good[..], b"\n"].concat(), PRESENTATION, "but has more"),
    ] {
        run_with("check tour8", &[], answer).assert_says(code, message);
    }
}

fn check_uva(cases: &str, answer: &str) -> Run {
    let input = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&input, cases).unwrap();
    run_with(
        "check uva",
        &[input.path().to_str().unwrap(), "-", "an-answer-that-is-not-read"],
        answer,
    )
}

#[test]
fn uva_outputs() {
    let grid = table(&run("tour 6 --from 3,2").ok());
    let after_refusal = |grid: &str| format!("No Circuit Tour.\n\n{grid}");
    let good = after_refusal(&text(&grid, 5));
    let swapped = changed(&grid, swapping(20, 21));
    for (answer, code, message) in [
        (good.clone(), OK, "ok 2 cases\n"),
        (
            format!("\u{feff}{}", good.trim_end().replace(' ', "\u{a0}").replace('\n', "\r\n")),
            OK,
            "2 cases\n",
        ),
        (good.replace('\n', "\n\n"), OK, "the blank line 3 is not in the judge's format"),
        (after_refusal(&text(&swapped, 5)), WRONG, "case 2 (6 2 3): step 20: row"),
        (after_refusal(&text(&swapped, 4)), WRONG, "step 20"),
        (
            after_refusal(&run("tour 6 --from 2,3").ok()),
            WRONG,
            "step 1 is at row 3 col 2, but must be at row 2 col 3",
        ),
        (after_refusal("No Circuit Tour.\n"), WRONG, "case 2 (6 2 3): line 3: a circuit exists"),
        (text(&grid, 5), WRONG, "case 1 (5 1 1): line 1: no circuit exists"),
        (after_refusal(&text(&grid, 4)), PRESENTATION, "case 2 (6 2 3): line 3: "),
        (good.replace("\n\n", "\n"), PRESENTATION, "line 2: a blank line must come before"),
        (good.clone() + "\n", OK, "the blank line 9 is not"),
        (good.replace("   10", "  010"), PRESENTATION, "plain digits"),
        (good.replace("Tour.", "Tour"), PRESENTATION, "case 1 (5 1 1): line 1 is neither"),
        (after_refusal(&text(&grid[..5], 5)), PRESENTATION, "ends too soon, after 7 lines"),
        (good.replace("   36", ""), PRESENTATION, "a row must have 6 numbers"),
        (good.clone() + "done", PRESENTATION, "line 9: 'done' follows the last case"),
    ] {
        check_uva("5 1 1\n6 2 3\n", &answer).assert_says(code, message);
    }
}

#[test]
fn uva_takes_a_path_that_does_not_close() {
    let open = run("tour 10 --method warnsdorff").ok();
    run_with("check tour --closed", &[], open.clone()).assert_says(WRONG, "not closed");
    check_uva("10 1 1", &text(&table(&open), 5)).assert_says(OK, "1 case");
}

#[test]
fn a_fault_that_is_not_the_answers_is_a_failed_check() {
    check_uva("5 1 1\n6 7 1", "").assert_says(FAILED, "line 2: the start is off the board");
    check_uva("6 1", "").assert_says(FAILED, "line 1: the case ends after '1'");
    check_uva("100 1 1", "").assert_says(FAILED, "from 1 to 99");
    for line in ["check tour no-such-file", "check tour .", "check tour8 .", "check uva - -"] {
        run(line).assert_says(FAILED, "FAIL ");
    }
    run("check uva only-one-file").assert_says(FAILED, "<OUTPUT>");
}

#[cfg(unix)]
#[test]
fn a_solver_that_loops_for_ever_gets_its_verdict() {
    for (lines, message) in
        [("1 1", "step 2: 1,1 to 1,1"), ("1 1\n2 3", "step 3: 1,1 was already visited")]
    {
        let script = r#"yes "$1" | "$0" check tour"#;
        let output = std::process::Command::new("sh")
            .args(["-c", script, common::KNIGHT, lines])
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(WRONG));
        assert!(String::from_utf8(output.stderr).unwrap().contains(message));
    }
}
