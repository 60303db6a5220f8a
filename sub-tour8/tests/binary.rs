//! Runs the real binary, and judges it by the contest's rules alone.

use std::collections::HashSet;
use std::process::Command;

fn sub_tour8() -> Command {
    Command::new(env!("CARGO_BIN_EXE_sub-tour8"))
}

#[test]
fn writes_a_tour_and_nothing_else() {
    let output = sub_tour8().output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
    assert_eq!(output.stdout.len(), 128);
    assert!(output.stdout.iter().all(|&byte| byte < 8));
    let squares: Vec<&[u8]> = output.stdout.chunks(2).collect();
    assert_eq!(squares.iter().collect::<HashSet<_>>().len(), 64);
    for step in squares.windows(2) {
        assert_eq!(step[0][0].abs_diff(step[1][0]) * step[0][1].abs_diff(step[1][1]), 2);
    }
}

#[test]
fn help_explains_and_other_arguments_are_refused() {
    let help = sub_tour8().arg("--help").output().unwrap();
    assert!(help.status.success() && String::from_utf8(help.stdout).unwrap().contains("| od "));
    let refused = sub_tour8().arg("8").output().unwrap();
    assert_eq!((refused.status.code(), refused.stdout.len()), (Some(2), 0));
    assert!(String::from_utf8(refused.stderr).unwrap().contains("'8'"));
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let (_, writer) = std::io::pipe().unwrap();
    let output = sub_tour8().stdout(writer).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}
