//! The checkers as a setter installs them: INPUT, `--none`, and each judge's protocol.

mod common;

use std::fs;

use common::{Run, run, run_with, table};

/// Runs `knight check ARGUMENTS`, where the words `IN`, `OUT`, `JURY` and `DIR` stand for files.
/// Returns what was left in the judge's feedback file too.
fn check(arguments: &str, input: &[u8], output: &[u8], jury: &[u8]) -> (Run, Option<String>) {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    for (name, bytes) in [("IN", input), ("OUT", output), ("JURY", jury), ("HOLES", b"2 2")] {
        fs::write(path(name), bytes).unwrap();
    }
    let words = arguments.split(' ').map(|word| match word {
        "IN" | "OUT" | "JURY" | "HOLES" => path(word),
        "DIR" => path(""),
        _ => word.to_owned(),
    });
    let words: Vec<String> = words.collect();
    let stdin = if arguments.contains("OUT") { &[] } else { output };
    let run = run_with("check", &words.iter().map(String::as_str).collect::<Vec<_>>(), stdin);
    (run, fs::read_to_string(path("judgemessage.txt")).ok())
}

fn grade(options: &str, input: &str, output: &str) -> Run {
    let arguments = format!("tour IN OUT JURY {options}");
    check(arguments.trim(), input.as_bytes(), output.as_bytes(), b"").0
}

const RING: &str = "1 4 7\n6 # 2\n3 8 5\n";

#[test]
fn input_gives_the_board_and_the_start() {
    let (square, oblong) = (run("tour 6 --from 3,2").ok(), run("tour 6x5 --from 3,2").ok());
    for (options, input, output, code, message) in [
        ("", "6", &square[..], 0, "6x6 board from 3,2"),
        ("", "\u{feff}6 3 2\r\n\r\n", &square, 0, "ok "),
        ("", "6\n3 2\n", &square, 0, "ok "),
        ("", "6 5", &oblong, 0, "ok "),
        ("", "6 5\n3,2", &oblong, 0, "ok "),
        ("--size 6x5", "3 2", &oblong, 0, "ok "),
        ("--size 6x5", "c4\n", &oblong, 0, "ok "),
        ("--size 6x5 --from 3,2", "", &oblong, 0, "ok "),
        ("", "K..\n.#.\n...\n", RING, 0, "1 hole"),
        ("", "000\n010\n000\n", RING, 0, "1 hole"),
        ("--free 1", "111\n101\n111\n", RING, 0, "1 hole"),
        ("--blocked HOLES", "3 1 1", RING, 0, "1 hole"),
        ("", "6 2 3", &square, 1, "must be at 2,3"),
        ("", "5 6", &oblong, 1, "must be 5x6"),
        ("", "...\n.#K\n...\n", RING, 1, "must be at 3,2"),
        ("", "3", RING, 1, "wrong answer"),
        ("", "", &square, 3, "FAIL"),
        ("", "6 7 1", &square, 3, "the start 7,1 is off the 6x6 board"),
        ("", "6 0 0", &square, 3, "the top left square is 1,1"),
        ("", "10 0 0", &square, 3, "the top left square is 1,1"),
        ("", "3 3\n000\n010\n000\n", RING, 0, "1 hole"),
        ("", "3 3\n2 1\n...\n.#.\n...\n", RING, 3, "numbers follow the map's size"),
        ("", "6 6 1 1 2", &square, 3, "it has 5 numbers"),
        ("", "six", &square, 3, "neither N"),
        ("", "100\n100\n100\n", &square, 3, "may be a size or a map"),
        ("", "20000", &square, 3, "can be checked"),
        ("--size 6", "6 3 2", &square, 3, "the start alone"),
        ("--size 6", "", &square, 3, "the start alone"),
        ("--from 1,1", "6 3 2", &square, 3, "--from gives another"),
        ("--blocked HOLES", "3 2 2", RING, 3, "2,2 is a blocked square"),
    ] {
        grade(options, input, output).assert_says(code, message);
    }
}

#[test]
fn grading_guesses_no_layout() {
    let grid = run("tour 6 --closed").ok();
    let renumbered = |change: fn(i64) -> i64| {
        let row = |row: &Vec<i64>| row.iter().map(|&step| change(step).to_string() + " ").collect();
        table(&grid).iter().map(row).collect::<Vec<String>>().join("\n")
    };
    let (from_zero, one_short) = (renumbered(|step| step - 1), renumbered(|step| step % 36));
    let moves = run("tour 6 --from 3,2 --format moves").ok();
    let chess = run("tour 6 --from 3,2 --format moves --notation chess").ok();
    for (options, input, output, code) in [
        ("", "6", &one_short, 1),
        ("", "6", &from_zero, 1),
        ("--count-from 0", "6 1 1", &from_zero, 0),
        ("--count-from 0", "6 1 1", &one_short, 1),
        ("", "6", &format!("Tour:\n{grid}"), 2),
        ("--skip 1", "6", &format!("Tour:\n{grid}"), 0),
        ("", "6", &format!("{grid}done\n"), 2),
        ("", "6", &String::new(), 2),
        ("--layout moves", "6 3 2", &moves, 0),
        ("--layout moves", "6 3 2", &chess, 0),
        ("--layout moves", "6 3 2", &chess.replacen('\n', " ", 1), 2),
        ("--layout moves", "6 3 2", &chess.replacen("c5", "3 2", 1), 2),
        ("", "6 3 2", &chess, 2),
        ("--layout rows-first", "6 2 3", &moves, 0),
        ("--layout rows-first", "6 3 2", &moves, 1),
    ] {
        let run = grade(options, input, output);
        assert_eq!(run.code, code, "{options} {input}\n{output}{run:?}");
    }
    for output in [moves, format!("{grid}\n{grid}")] {
        assert!(matches!(grade("", "6", &output).code, 1 | 2), "{output}");
    }
}

#[test]
fn no_tour_is_right_exactly_where_it_is_proved() {
    for (options, input, output, code, message) in [
        ("--none NO", "4", "NO\n", 0, "ok there is no tour"),
        ("--none -1", "5 2 1", "\u{feff} -1 \r\n\r\n", 0, "ok there is no tour"),
        ("--none NO --closed", "5", "NO", 0, "ok there is no tour"),
        ("--none NO --to 1,2", "5 1 1", "NO", 0, "ok there is no tour"),
        ("--none NO --piece 1,3", "8", "NO", 0, "ok there is no tour"),
        ("--none NO", "#..\n...\n...", "NO", 0, "ok there is no tour"),
        ("--none NO", "5", "NO", 1, "a tour exists"),
        ("--none NO", "...\n.#.\n...", "NO", 1, "a tour exists"),
        ("--none NO", "...\n.#.\n...", RING, 0, "ok a closed tour"),
        ("--none NO", "4", "no", 2, "wrong output format"),
        ("--none NO", "4", "NO NO", 2, "wrong output format"),
        ("", "4", "NO", 2, "wrong output format"),
        ("--none NO --piece 2,3", "6000", "NO", 3, "FAIL cannot decide"),
    ] {
        grade(options, input, output).assert_says(code, message);
    }
    run("check tour --none NO").assert_says(3, "give INPUT and OUTPUT");
}

#[test]
fn each_protocol_with_a_right_answer_a_wrong_one_and_a_bad_input() {
    let bytes = table(&run("tour 8 --format moves").ok()).concat();
    let tour8: Vec<u8> = bytes.into_iter().map(|at| at as u8 - 1).collect();
    let checkers: [(&str, &str, &[u8], &[u8]); 3] = [
        ("tour", "...\n.#.\n...", RING.as_bytes(), b"1 4 7\n6 # 2\n3 5 8\n"),
        ("uva", "5 1 1", b"No Circuit Tour.\n", b"    1\n"),
        ("tour8", "", &tour8, &[0; 128]),
    ];
    // The exit codes of a right, a wrong and a malformed answer, and how stdout starts.
    for (call, codes, [if_right, if_not]) in [
        ("IN OUT JURY --protocol testlib", [0, 1, 2], ["", ""]),
        ("IN OUT JURY --protocol sio2", [0, 0, 0], ["OK\nok ", "WRONG\nwrong "]),
        ("IN JURY OUT --protocol cms", [0, 0, 0], ["1.0\n", "0.0\n"]),
        ("IN JURY DIR --protocol kattis", [42, 43, 43], ["", ""]),
        // These judges append words of their own.
        ("--protocol cms IN JURY OUT outputonly", [0, 0, 0], ["1.0\n", "0.0\n"]),
        ("--protocol kattis IN JURY DIR case_sensitive float_tolerance 1", [42, 43, 43], ["", ""]),
    ] {
        for (checker, input, right, wrong) in checkers {
            let arguments = format!("{checker} {call}");
            // The jury's file always deserves the other verdict, so reading it would show.
            let answers = [(right, wrong), (wrong, right), ("90° or x²".as_bytes(), right)];
            for ((output, jury), code) in answers.into_iter().zip(codes) {
                let (run, feedback) = check(&arguments, input.as_bytes(), output, jury);
                let stdout = if output == right { if_right } else { if_not };
                assert!(run.code == code && run.stdout.starts_with(stdout), "{arguments}: {run:?}");
                assert_eq!(run.stdout.lines().count(), stdout.lines().count(), "{arguments}");
                assert_eq!(run.stderr.starts_with("ok "), output == right, "{arguments}");
                assert!(run.stderr.is_ascii() && run.stdout.is_ascii(), "{run:?}");
                assert_eq!(feedback, call.contains("DIR").then_some(run.stderr));
            }
            if checker != "tour8" {
                let (run, _) = check(&arguments, b"6 7 1", right, right);
                assert!(run.stdout.is_empty() && run.stderr.starts_with("FAIL "), "{run:?}");
                run.assert_says(3, "off the");
            }
        }
    }
    for call in ["IN OUT --protocol cms", "IN JURY OUT --protocol kattis"] {
        check(&format!("uva {call}"), b"5 1 1", b"", b"").0.assert_says(3, "FAIL ");
    }
}

/// `knight check tour *.txt` looks like a judge's call, whose fourth file is REPORT.
#[test]
fn a_list_of_answers_loses_none_and_is_told_what_to_do() {
    let folder = tempfile::tempdir().unwrap();
    let files = ["a", "b", "c", "d", "e"].map(|name| folder.path().join(name));
    let (files, tour) = (files.each_ref().map(|it| it.to_str().unwrap()), run("tour 5").ok());
    for count in 2..=files.len() {
        files.iter().try_for_each(|file| fs::write(file, &tour)).unwrap();
        run_with("check tour", &files[..count], "").assert_says(3, "several");
        assert!(files.iter().all(|file| fs::read_to_string(file).unwrap() == tour));
    }
    fs::write(files[0], "5").unwrap();
    run_with("check tour --protocol testlib", &files[..4], "").assert_says(0, "ok ");
    assert!(fs::read_to_string(files[3]).unwrap().starts_with("an open tour"));
}
