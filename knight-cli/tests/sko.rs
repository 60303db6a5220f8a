//! `knight sko`.

mod common;

use common::{run, table};

#[test]
fn board_is_the_official_format() {
    assert_eq!(run("sko board 4 2,1").ok(), "4\n3 0 3 2\n2 3 2 1\n1 2 1 4\n2 3 2 3\n");
    assert_eq!(run("sko board 1 1,1").ok(), "1\n0\n");
    let large = run("sko board 100 3,7").ok();
    assert!(!large.contains("  ") && !large.contains("\n ") && table(&large)[7][2] == 0);
    run("sko board 3 1,1").assert_says(2, "unreachable");
    run("sko board 10001 1,1").assert_says(2, "from 1 to 10000");
    run("sko board 8 9,1").assert_says(2, "off the 8x8 board");
}

/// Shell scripts stand in for entries here. `sko_judge.rs` has real ones.
#[cfg(unix)]
mod stress {
    use super::common::{Run, run, run_with};

    fn stress(options: &str, script: &str) -> Run {
        run_with(&format!("sko stress {options} -- sh -c"), &[script], "")
    }

    #[test]
    fn the_table_has_each_sizes_worst_game() {
        let script =
            r#"read game; [ "$game" = "4 at 2 3" ] && m=9 || m=2; echo "questions: $m" >&2"#;
        let sampled = stress("--sizes 50 --samples 3 --budget 0.001", script);
        sampled.assert_says(0, "only a lower bound");
        let report = stress("--sizes 4..4", script).ok() + &sampled.stdout;
        let rows: Vec<String> = report
            .lines()
            .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "))
            .collect();
        assert!(rows[1].starts_with("4 17 9 ") && rows[1].ends_with(" 4 at 2 3"), "{report}");
        assert!(rows[3].starts_with("50 8 2 ") && rows[3].ends_with(" 50 adaptive"), "{report}");
    }

    #[test]
    fn a_failure_ends_with_the_input_that_reproduces_it() {
        let script = r#"read game; echo "questions: 1" >&2; [ "$game" != "5 adaptive" ]"#;
        let failed = stress("--sizes 4..6", script);
        failed.assert_says(1, "failed (exit status: 1)");
        assert!(failed.stderr.ends_with("\n5 adaptive\n"));
        assert_eq!(failed.stdout.lines().count(), 2);

        stress("--sizes 4 --time-limit 0.05", "sleep 600; true")
            .assert_says(1, "past the time limit");
        stress("--sizes 4", "echo skolib: bad variable >&2; exit 2").assert_says(2, "bad variable");
        stress("--sizes 4", "echo debug; echo questions: 1 >&2")
            .assert_says(1, "wrote 'debug' to stdout");
        stress("--sizes 4", "true").assert_says(1, "linked with the shim?");
    }

    #[test]
    fn the_command_is_not_read_by_a_shell() {
        run("sko stress --sizes 4 -- true;true").assert_says(2, "cannot run true;true");
    }
}
