//! Entries in Rust, which need no other tool.

use std::thread;

use crate::common::{self, KNIGHT};
use crate::{FLAWED, Run, figures, figures_one_by_one, finish, judge_entry, row, with_flaw};

fn judge(flaw: &str, options: &str, more: &[&str]) -> Run {
    judge_entry(with_flaw(KNIGHT, flaw), &*FLAWED, options, more).without_usual_remarks()
}

#[test]
fn every_way_of_playing_finds_the_exact_worst_case() {
    let table = [("", 1), ("", 4), ("", 13), ("needle", 8), ("noisy", 6), ("threads", 7)];
    // Each run waits for the clock's next second, so they wait together.
    thread::scope(|scope| {
        for (flaw, side) in table {
            scope.spawn(move || {
                let expected = figures_one_by_one(|| with_flaw(&*FLAWED, flaw), side);
                for way in ["", "--no-fork"] {
                    let report =
                        judge(flaw, &format!("--sizes {side} --budget 600 {way}"), &[]).ok();
                    assert_eq!(figures(&report), expected, "{flaw} {way}");
                    assert!(report.ends_with(", with every position played\n"));
                }
            });
        }
    });
}

#[test]
fn an_entry_that_does_not_repeat_itself_gets_a_lower_bound() {
    for flaw in ["random", "clock"] {
        let report = judge(flaw, "--sizes 7", &[]).ok();
        assert!(row(&report)[1].starts_with(">="), "{report}");
        assert!(report.contains("a lower bound: the entry's questions differed"), "{report}");
    }
}

#[test]
fn keep_going_counts_the_failed_games_of_each_size() {
    // Five squares of 4x4 are two moves from the corner, and "hasty" names one of them.
    for (flaw, way, failed) in
        [("hasty", "", "4"), ("hasty", "--no-fork", "4"), ("fragile", "", "5")]
    {
        let run = judge(flaw, &format!("--sizes 4,5 --keep-going {way}"), &[]);
        let rows: Vec<Vec<_>> =
            run.stdout.lines().map(|it| it.split_whitespace().collect()).collect();
        assert_eq!([&rows[1][8..11], &rows[2][8..11]], [["all", failed, "4"], ["all", "0", "5"]]);
        assert!(run.stdout.ends_with(&format!("failed games: {failed}, at n = 4\n")), "{run:?}");
        assert_eq!(run.code, 1);
        assert_eq!(judge(flaw, "--game", &[run.stderr.lines().last().unwrap()]).code, 1);
    }
}

#[test]
fn explain_marks_the_first_mistake_and_draws_it() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.svg");
    let lines = judge("", "--explain --draw", &[file.to_str().unwrap(), "--game=8 at 2,7"]).ok();
    let expected = "\
pytanie(1, 6) -> 2  4 -> 3 positions, needing exactly 2 more: (3, 6) (2, 7) (4, 7)
  ^ this question put the best worst case, 5, out of reach:
    the answer 2 leaves 3 positions, needing at least 2 more. Better: pytanie(7, 1)
";
    assert!(lines.contains(expected) && lines.matches('^').count() == 1, "{lines}");
    let picture = std::fs::read_to_string(file).unwrap();
    let picture = roxmltree::Document::parse(&picture).unwrap();
    let left = picture.descendants().filter(|node| node.attribute("class") == Some("left"));
    let counts: Vec<_> =
        left.map(|path| path.attribute("d").unwrap().matches('M').count()).collect();
    assert_eq!(counts, [20, 9, 4, 3, 2, 1, 1]);
    let places = |class| -> Vec<_> {
        let marks = picture.descendants().filter(|node| node.attribute("class") == Some(class));
        // The first is in the legend. A square of this board is 30 units wide.
        marks.skip(1).map(|mark| mark.attribute("transform").unwrap()).collect()
    };
    assert_eq!(places("knight"), ["translate(45.0 195.0)"; 7]);
    assert_eq!(places("guess"), ["translate(45.0 195.0)"]);
    assert_eq!(places("better"), ["translate(195.0 15.0)"]);
}

#[test]
fn explain_first_points_at_answers_that_differ_from_the_open_plane() {
    let lost = judge("plane", "--sizes 8", &[]);
    lost.assert_says(1, "add --explain");
    let run = judge("plane", "--explain --game", &[lost.stderr.lines().last().unwrap()]);
    let cause = "possible cause: question 1, pytanie(1, 1) -> 4. For the knight on (2, 2), the formula \
                 for the open plane gives 2,";
    assert!(run.stdout.starts_with(cause), "{run:?}");
    assert_eq!(run.stdout.matches("possible cause").count(), 1);
    // The same answer is no cause of anything in a game that was won.
    assert!(!judge("", "--explain --game", &["8 at 2 2"]).ok().contains("possible cause"));
    assert!(!judge("wrong", "--explain --game", &["6 at 4 6"]).stdout.contains("possible cause"));
}

#[test]
fn explain_says_what_is_wrong_with_a_guess() {
    for (flaw, game, why) in [
        ("wrong", "6 at 4 6", "question 1, pytanie(1, 1) -> 4, rules it out: (1, 1) gives 0"),
        ("hasty", "4 at 1 3", "too soon: (4, 2) also fits every answer"),
    ] {
        let run = judge(flaw, "--explain --game", &[game]);
        assert!(run.code == 1 && run.stdout.contains(why), "{run:?}");
    }
}

#[test]
fn an_endless_game_shows_only_its_start_and_its_end() {
    for way in ["", "--explain"] {
        let run = judge("forever", &format!("--time-limit 600 {way}"), &["--game=6 at 4 6"]);
        assert!(run.stdout.lines().count() < 120, "{way}");
        assert!(run.stdout.contains("\n(9967 more questions)\n"), "{run:?}");
    }
}

#[test]
fn a_random_entry_plays_each_position_once() {
    for way in ["", "--no-fork"] {
        let report = judge("random", &format!("--sizes 9 --budget 600 {way}"), &[]).ok();
        assert!(report.contains(" all  9 at "), "{report}");
    }
}

#[test]
fn each_flaw_gets_its_verdict_and_the_game_that_replays_it() {
    for (flaw, options, verdict) in [
        ("wrong", "", "gave the wrong answer (1, 1): the knight is on (4, 6)"),
        ("outside", "", "called pytanie wrongly: (0, 1) is off the 6x6 board"),
        ("needle", "--max-questions 9", "question 10 is past the limit of 9"),
        ("print", "", "wrote 'x = 3, y = 4' to stdout"),
        ("buffered", "", "wrote ' ' to stdout"),
        ("flood", "", "wrote 'yyyy"),
        ("exit", "", "ended without calling odpowiedz"),
        ("crash", "", "the weak spot"),
        ("forever", "--time-limit 600", "asks for ever: it was stopped at question 10073"),
        ("eat", "--memory-limit 30 --time-limit 30", "used more than 30 MB"),
    ] {
        for games in [&["--sizes=6"][..], &["--sizes=6", "--no-fork"], &["--game=6 at 4 6"]] {
            let run = judge(flaw, &format!("{options} "), games);
            run.assert_says(1, verdict);
            assert!(run.stderr.ends_with("\n6 at 4 6\n"), "{run:?}");
        }
    }
    judge("hang", "--sizes 6 --time-limit 0.2", &[]).assert_says(1, "past the time limit of 0.2 s");
    judge("read", "--sizes 6", &[]).assert_says(1, "read stdin, which the task forbids");
}

#[test]
fn a_size_that_runs_out_of_budget_is_a_lower_bound() {
    let report = judge("", "--sizes 200 --budget 0.001", &[]).ok();
    assert!(row(&report)[1].starts_with(">=") && row(&report).contains(&"<0.01%"), "{report}");
    assert!(report.ends_with("a lower bound: --budget ran out at n = 200\n"));
}

#[test]
fn one_game_shows_its_transcript() {
    let shown = "daj_n() -> 4\npytanie(1, 1) -> 5\npytanie(4, 1) -> 0\nodpowiedz(4, 1)\n\
                 right answer; questions: 2; CPU: ";
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a board.txt");
    std::fs::write(&file, "4\r\n5 2 3 0\r\n2 1 4 3\r\n3 4 1 2\r\n2 3 2 5\r\n").unwrap();
    for game in ["4 at 4 1", file.to_str().unwrap()] {
        let transcript = judge("", "--game", &[game]).ok();
        assert!(transcript.starts_with(shown), "{transcript}");
    }
    assert!(judge("", "--game", &["9 adaptive"]).ok().contains("right answer"));
    judge("", "--game", &["4 at 5 1"]).assert_says(2, "(5, 1) is off the 4x4 board");
    judge("", "--game", &["no such.txt"]).assert_says(2, "cannot read the board file no such.txt");
}

#[test]
fn a_game_that_is_too_slow_for_the_task_is_remarked_on() {
    let remarks = |sizes| judge_entry(with_flaw(KNIGHT, "slow"), &*FLAWED, "--sizes", &[sizes]);
    remarks("6").assert_says(0, "longer than 0.1 s");
    assert!(!remarks("4").stderr.contains("longer than"));
}

#[test]
fn a_panic_is_named_with_the_way_to_see_its_message() {
    let run = judge("crash", "--sizes 6", &[]);
    run.assert_says(1, "as Rust does on a panic\n");
    run.assert_says(1, "echo '6 at 4 6' > sko-debug.in\n");
}

#[test]
fn bad_requests_are_refused() {
    judge("", "--sizes 4,10001", &[]).assert_says(2, "from 1 to 10000");
    judge("", "--sizes 4-10", &[]).assert_says(2, "such as 4..10");
    judge("", "--game", &["8 1 2"]).assert_says(2, "like '13 at 7 10'");
    common::run("sko board 8 0,0").assert_says(2, "the top left square is 1,1");
    judge("", "--sizes 2..3", &[]).assert_says(2, "unreachable");
    judge("", "--budget 0", &[]).assert_says(2, "from 0.001 to 86400 seconds");
    common::run("sko judge missing.cpp").assert_says(2, "cannot read missing.cpp");
    common::run("judge sko.cpp").assert_says(2, "'knight sko judge'");
    judge("", "--explain", &[]).assert_says(2, "--game");
    judge("", "--cxx-flags=-O0", &[]).assert_says(2, "--cxx-flags is for C++ files");
    common::run("sko build src/main.rs -o src/main.rs").assert_says(2, "names a source file");
    common::run("sko judge LICENSE").assert_says(2, "is not a .cpp or .py file");
}

#[test]
fn a_pass_says_what_was_not_watched() {
    let run = judge_entry(with_flaw(KNIGHT, "threads"), &*FLAWED, "--sizes 1", &[]);
    run.assert_says(0, "threads and processes, and this entry's were not watched");
    run.assert_says(0, "`knight pack sko`");
}

#[cfg(unix)]
mod commands {
    use super::*;

    /// Judges a shell script, in which `$0` is the entry and `$1` an empty folder.
    fn wrapped(flaw: &str, options: &str, script: &str) -> Run {
        let (mut knight, folder) = (with_flaw(KNIGHT, flaw), tempfile::tempdir().unwrap());
        knight.args(["sko", "judge"]).args(options.split(' ')).args(["--", "sh", "-c", script]);
        knight.arg(&*FLAWED).arg(folder.path());
        finish(knight, "").without_usual_remarks()
    }

    #[test]
    fn a_wrapper_that_passes_the_calls_on_gets_the_exact_worst_case() {
        let expected = figures_one_by_one(|| with_flaw(&*FLAWED, "needle"), 6);
        for script in [r#"exec "$0""#, r#""$0"; exit $?"#] {
            assert_eq!(figures(&wrapped("needle", "--sizes 6", script).ok()), expected);
        }
        let limited = r#"SKO_MAX_QUESTIONS=9 exec "$0""#;
        wrapped("needle", "--sizes 6", limited).assert_says(1, "past the limit of 9");
        wrapped("", "--sizes 6", r#""$0"; exit 3"#).assert_says(1, "exit status: 3");
    }

    #[test]
    fn a_program_whose_calls_do_not_reach_the_judge_is_an_error() {
        for script in [
            r#"echo "questions: 1" >&2"#,
            r#"printf 'OK\nx = 1, y = 1\n'; echo "questions: 1" >&2"#,
            r#"env -i "$0""#,
            r#"read game; echo "$game" | "$0""#,
        ] {
            let run = wrapped("", "--sizes 6 --keep-going", script);
            run.assert_says(2, "Relink it");
            run.assert_says(2, "pass the environment on and leave stdin alone");
            assert!(!run.stdout.contains("worst case"), "{run:?}");
        }
    }

    #[test]
    fn one_job_plays_one_game_at_a_time() {
        // Behind a wrapper each game has its own process. Two at once would meet at `mkdir`.
        let script = r#"mkdir "$1/busy" && sleep 0.02 && rmdir "$1/busy" && "$0""#;
        assert!(wrapped("", "--sizes 5 --jobs 1", script).ok().ends_with("position played\n"));
    }

    #[test]
    fn a_command_is_neither_read_by_a_shell_nor_built() {
        common::run("sko judge -- true;true").assert_says(2, "cannot run true;true");
        common::run("sko judge --bin a -- true").assert_says(2, "not for a command");
        common::run("sko judge sko.cpp -- true").assert_says(2, "cannot be used with");
        common::run("sko judge -- LICENSE").assert_says(2, "is not a .cpp or .py file");
    }
}

#[cfg(target_os = "linux")]
mod on_linux {
    use std::io::{BufRead, BufReader};
    use std::os::unix::process::ExitStatusExt;
    use std::path::Path;
    use std::process::Stdio;
    use std::time::Duration;

    use rustix::process::{Pid, Signal, kill_process};

    use super::*;

    /// Whether the process of a line `process ID` from the entry ends within ten seconds.
    fn ends(line: &str) -> bool {
        let folder = Path::new("/proc").join(line.trim().strip_prefix("process ").unwrap());
        // A process that has ended has no program, even while it waits to be reaped.
        (0..1000).any(|_| {
            thread::sleep(Duration::from_millis(10));
            !folder.join("exe").exists()
        })
    }

    #[test]
    fn no_child_outlives_a_passing_entry() {
        let run = judge("child", "--game", &["6 at 4 6"]);
        assert!(run.code == 0 && ends(&run.stderr), "{run:?}");
    }

    #[test]
    fn a_signal_ends_a_hung_entry_and_leaves_no_file() {
        for (name, signal) in [("HUP", Signal::HUP), ("INT", Signal::INT), ("TERM", Signal::TERM)] {
            let folder = tempfile::tempdir().unwrap();
            // The tests may have been started with the signal ignored, which the command respects.
            let mut knight = with_flaw("env", "hang");
            knight.arg(format!("--default-signal={name}")).arg(KNIGHT);
            knight.args(["sko", "judge", "--game=6 at 4 6", "--time-limit=30"]).arg(&*FLAWED);
            knight.env("TMPDIR", folder.path()).stdout(Stdio::null()).stderr(Stdio::piped());
            let mut knight = knight.spawn().unwrap();
            let mut line = String::new();
            BufReader::new(knight.stderr.as_mut().unwrap()).read_line(&mut line).unwrap();
            kill_process(Pid::from_child(&knight), signal).unwrap();
            assert_eq!(knight.wait().unwrap().signal(), Some(signal.as_raw()));
            assert!(ends(&line));
            assert_eq!(folder.path().read_dir().unwrap().count(), 0);
        }
    }

    #[test]
    fn the_stack_gets_the_memory_limit_if_the_system_allows() {
        let under = |limit: &str, options: &str| {
            let mut shell = with_flaw("sh", "deep");
            let script = format!(r#"ulimit {limit} 8192 && exec "$0" sko {options} "$1""#);
            shell.args(["-c", &script, KNIGHT]).arg(&*FLAWED);
            finish(shell, "").without_usual_remarks()
        };
        assert!(under("-Ss", "judge --game '6 at 4 6'").ok().contains("right answer"));
        under("-Ss", "judge --sizes 6").ok();
        under("-s", "judge --game '6 at 4 6'").assert_says(1, "the stack has only 8 MB");
    }

    #[test]
    fn memory_that_is_never_used_passes_with_a_remark() {
        judge("mapped", "--game", &["6 at 4 6"]).assert_says(0, "MB of address space");
        judge("mapped", "--memory-limit 500 --game", &["6 at 4 6"]).ok();
    }

    #[test]
    fn memory_that_one_game_gives_back_still_counts() {
        let report = judge("spike", "--sizes 6", &[]).ok();
        assert!((40.0..50.0).contains(&row(&report)[6].parse::<f64>().unwrap()), "{report}");
    }
}
