//! `knight sko prove`.

mod common;

use common::run;

#[test]
fn prove_reports_each_size() {
    let report = run("sko prove 1..7").ok();
    let rows: Vec<Vec<&str>> =
        report.lines().map(|line| line.split_whitespace().collect()).collect();
    let worst: Vec<String> = rows[1..6].iter().map(|row| row[..2].join(":")).collect();
    assert_eq!(worst, ["1:0", "4:3", "5:4", "6:5", "7:5"]);
    assert!(report.contains("positions: 127, all found; worst case: 5"));
    assert!(report.ends_with("; fallback games: 0\n"));
    run("sko prove 4..18446744073709551615").assert_says(2, "from 1 to 10000");
}

#[test]
fn a_game_over_the_limit_fails_after_the_whole_table() {
    run("sko prove 4..7 --max-questions 5").ok();
    run("sko prove 4..5 --max-questions 4").ok();
    let failed = run("sko prove 4..7 --max-questions 4");
    failed.assert_says(1, "n = 6: the knight on ");
    failed.assert_says(1, "takes 5 questions, and the limit is 4 (sizes over it: 2 of 4)");
    assert_eq!(failed.stdout.lines().count(), 6);
}

#[test]
fn workers_that_cannot_start_are_a_message() {
    let mut knight = assert_cmd::Command::new(common::KNIGHT);
    knight.args(["sko", "prove", "4"]).env("RUST_MIN_STACK", "1000000000000000");
    let output = knight.output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot start the workers"));
}
