//! `check tour` on layouts that the seeded test does not print, and the words of its verdicts.

mod common;

use common::{Run, run, run_with};
use itertools::Itertools;

const GRID: &str = " 1  4  7 10\n12  9  2  5\n 3  6 11  8\n";
const MOVES: &str = "1 1\n3 2\n1 3\n2 1\n4 2\n2 3\n3 1\n4 3\n2 2\n4 1\n3 3\n1 2\n";
const CHESS: &str = "a3 c2 a1 b3 d2 b1 c3 d1 b2 d3 c1 a2";
const STRAY: &str = "it has a square that is neither an end of the tour nor its size";
const FEW: &str = "too few are a knight's move apart";
const ODD: &str = "neither a whole number nor a usual mark";
const FOUND: &str = "ok an open tour of the 4x3 board";

fn check(options: &str, text: &str) -> Run {
    run_with(&format!("check tour {options}"), &[], text)
}

/// Each move of [`MOVES`] in `form`, where `N` is its step, and `X` and `Y` are its coordinates.
fn moves_as(form: &str) -> String {
    let line = |(step, line): (u32, &str)| {
        form.replace('N', &step.to_string()).replace('X', &line[..1]).replace('Y', &line[2..])
    };
    (1..).zip(MOVES.lines()).map(line).collect()
}

fn both_ends(joint: &str, end: &str) -> String {
    CHESS.split(' ').tuple_windows().map(|(a, b)| [a, joint, b, end].concat()).join("")
}

fn rows_as(form: &str) -> String {
    (0_u8..)
        .zip(GRID.lines())
        .map(|(y, row)| {
            form.replace('N', &(y + 1).to_string())
                .replace('L', &char::from(b'A' + y).to_string())
                .replace('@', row)
        })
        .collect()
}

#[track_caller]
fn assert_all(cases: &[(&str, String, i32, &str)]) {
    let failures = cases.iter().filter_map(|(options, text, code, message)| {
        let run = check(options, text);
        (run.code != *code || !run.stderr.contains(message))
            .then(|| format!("{options} {text:.200?}\n  wanted {code} and `{message}`: {run:?}"))
    });
    assert_eq!(failures.inspect(|failure| eprintln!("{failure}")).count(), 0);
}

#[test]
fn grids_as_many_languages_print_them() {
    let texts = [
        format!("4 3\n{GRID}"),
        format!("3 4\n\n{GRID}"),
        format!("4 x 3\n{GRID}"),
        format!("N 4\n{GRID}"),
        "L = [[1,4,7,10],[12,9,2,5],[3,6,11,8]].".to_owned(),
        format!("4 3\n1 1\n{GRID}"),
        format!("3×4 Matrix{{Int64}}:\n{GRID}"),
        format!("Started at 12:30\n{GRID}0.003\n"),
        format!("--- 1 ---\n{GRID}"),
        format!("Start:\na3\n{GRID}"),
        format!("* * * * * * *\n{GRID}* * * * * * *\n"),
        format!("     [,1] [,2] [,3] [,4]\n{}", rows_as("[N,] @\n")),
        format!("   1  2  3  4\n{}", rows_as("L @\n")),
        format!("    a  b  c  d\n   ____________\n{}   ____________\n", rows_as("N |@ | N\n")),
        format!("\\begin{{tabular}}{{cccc}}\n{}\\end{{tabular}}", "1 & 4 & 7 & 10 \\\\\n12 & 9 & 2 & 5 \\\\\n3 & 6 & 11 & 8 \\\\\n"),
        rows_as("Row N: @\n"),
        rows_as("\x1b[1;32m@\x1b[0m\n"),
        "[ 1][ 4][ 7][10]\n[12][ 9][ 2][ 5]\n[ 3][ 6][11][ 8]".to_owned(),
        "[1 4 7 10; 12 9 2 5; 3 6 11 8]".to_owned(),
 "|_1|_4|_7|10|\n|12|_9|_2|_5|\n|_3|_6|11|_8|".to_owned(),
 format!("| | 1 | 2 | 3 | 4 |\n| --- | --- | --- | --- | --- |\n{}", rows_as("| **N** | @ |\n")),
 format!("| | | | |\n| --- | --- | --- | --- |\n{}", rows_as("| @ |\n")),
        "[1 4 7 10\n 12 9 2 5\n 3 6 11 8]".to_owned(),
        "[[ 1  4  7\n  10]\n [12  9  2\n   5]\n [ 3  6 11\n   8]]".to_owned(),
        "array([[ 1,  4,  7, 10],\n       [12,  9,  2,  5],\n       [ 3,  6, 11,  8]], dtype=int32)".to_owned(),
        "#2A((1 4 7 10) (12 9 2 5) (3 6 11 8))".to_owned(),
        "List(List(1, 4, 7, 10), List(12, 9, 2, 5), List(3, 6, 11, 8))".to_owned(),
        "Tour,,,,\n,,,,\n\"1\",\"4\",\"7\",\"10\",\n12,9,2,5,\n3,6,11,8,\n".to_owned(),
        ",0,1,2,3\n0,1,4,7,10\n1,12,9,2,5\n2,3,6,11,8\n".to_owned(),
        "1.0e+00 4.0e+00 7.0e+00 1.0e+01\n1.2e+01 9 2 5\n3 6 11 8".to_owned(),
        "[\n [\n  1,\n  4,\n  7,\n  10\n ],\n [\n  12,\n  9,\n  2,\n  5\n ],\n [\n  3,\n  6,\n  11,\n  8\n ]\n]\n".to_owned(),
        "{\"name\": \"mine\", \"board\": [[1,4,7,10],[12,9,2,5],[3,6,11,8]], \"ms\": 3}".to_owned(),
        GRID.replacen('\n', "\n\n\n", 1),
    ];
    assert_all(&texts.map(|text| ("--size 4x3 --from 1,1 --to a2", text, 0, FOUND)));
}

#[test]
fn lists_as_many_languages_print_them() {
    let texts = [
        format!("4 3\n{MOVES}"),
        format!("12\n{MOVES}"),
        format!("x,y\n{}", moves_as("X,Y\n")),
        format!("row,col\n{}", moves_as("Y,X\n")),
        format!("step,x,y\n{}", moves_as("N,X,Y\n")),
        format!("Path: [{}]", moves_as("(X, Y), ")),
        format!("Tour 1 from (1, 1): {}done", moves_as("(X,Y)->")),
        moves_as("Move N: row Y, col X\n"),
        moves_as("N) X Y\n"),
        moves_as("Step N -> (X, Y)\n"),
        moves_as("Point { x: X, y: Y }\n"),
        moves_as("{\n  \"x\": X,\n  \"y\": Y\n},\n"),
        moves_as("<X,Y> "),
format!("({})", moves_as("(X . Y) ")),
        moves_as("X,Y - "),
        moves_as("X,Y-"),
        MOVES.replacen("4 2\n", "4 2\n\n\n", 1),
        MOVES.lines().tuple_windows().map(|(a, b)| format!("({a}) to ({b})\n")).join(""),
        format!("12 moves:\n{}.", CHESS.replace(' ', ", ")),
        format!("-> ({CHESS})"),
        format!("{} (path is open)", CHESS.replace(' ', " -> ")),
        format!("{} -> cycle?", CHESS.replace(' ', " ->\n")),
        CHESS.replace(' ', "").to_uppercase(),
        CHESS.replace(' ', " to "),
        "[1] \"a3\" \"c2\" \"a1\" \"b3\" \"d2\"\n[6] \"b1\" \"c3\" \"d1\" \"b2\" \"d3\"\n[11] \"c1\" \"a2\"".to_owned(),
        CHESS.split(' ').map(|square| format!("({}, {})", &square[..1], &square[1..])).join(" "),
        both_ends("-", " "),
        both_ends(" -> ", "\n"),
    ];
    assert_all(&texts.map(|text| ("--size 4x3 --from a3 --to 1,2", text, 0, FOUND)));
}

#[test]
fn what_could_be_steps_is_never_passed_over() {
    assert_all(&[
        ("", format!("5 5\n{GRID}"), 2, "line 1: it has a square"),
        ("", format!("{GRID}13 14 l5 16\n"), 2, ODD),
        ("", format!("{GRID}13 14 1S 16\n"), 2, ODD),
        ("", format!("{GRID}\n13\n"), 2, "line 5: it has a number"),
        ("", format!("{GRID}--- --- --- ---\n"), 2, "line 4: it may be a row"),
        ("", rows_as("Row N: @\n") + "Row 4: - - - -", 1, "after 12 of 16 squares"),
        ("", format!("board = [[x x x x]\n{}]", rows_as("[@]\n")), 2, "line 1: it may be a row"),
        ("", rows_as("| @ |\n") + "| --- | --- | --- | --- |", 2, "line 4: it may be a row"),
        ("", format!("{GRID}null null null null\n"), 1, "after 12 of 16 squares"),
        ("", GRID.replace("  4", " -4"), 1, "step 4 is missing"),
        ("", GRID.replace("12", "12.5"), 2, ODD),
        ("", GRID.replace("12", "12000000000"), 2, ODD),
        ("", format!(" a b c d e\n{GRID}"), 2, "line 1: it may be a row"),
        ("", format!("{GRID}{GRID}"), 2, "several grids"),
        ("", format!("{MOVES}1 1\n"), 2, STRAY),
        ("", format!("{MOVES}\n3 3\n"), 2, STRAY),
        (
            "",
            moves_as("N: X Y\n").replace("7:", "8:"),
            2,
            "line 7: the steps are numbered out of order",
        ),
        ("", "1. a3 2. c2 4. a1".to_owned(), 2, FEW),
        ("", both_ends("-", " ").replace("b3-d2", "b1-d2"), 1, "step 5: b3 to b1"),
        ("", both_ends("-", " ").replace("c1-a2", "c1-a2 a2-a1"), 2, STRAY),
        ("", format!("{CHESS} oops a3"), 2, STRAY),
        ("", "No solution\n1\n".to_owned(), 2, "no line holds a tour"),
        ("", "No solution\n".to_owned(), 2, "no line holds a tour; skipped line 1"),
    ]);
}

#[test]
fn a_verdict_is_given_only_where_the_reading_is_certain() {
    let (five, other) = (run("tour 5").ok(), run("tour 5 --from 3,3").ok());
    let empty = " 0  0  0  0\n".repeat(3);
    assert_all(&[
        ("", format!("{empty}\n{GRID}"), 0, "skipped lines 1-3 (an empty board or"),
        (
            "",
            format!("1 . . .\n. 9 . .\n. . . .\n\n{MOVES}"),
            0,
            "skipped lines 1-3 (an empty board or the puzzle)",
        ),
        ("", format!("1 . . .\n. 8 . .\n. . . .\n\n{GRID}"), 2, FEW),
        ("", format!("Case 1\n{empty}Case 2\n{GRID}"), 2, FEW),
        ("", format!("Case 1: {CHESS}\nCase 2: a1 b3"), 2, STRAY),
        ("", format!("Case 1: a1 b3\nCase 2: {CHESS}"), 2, STRAY),
        ("", format!("Case 1: {CHESS}\nCase 2: a3"), 2, STRAY),
        ("", format!("Path: b2\n{CHESS}"), 2, "give --skip 1"),
        ("", format!("It starts on {}", CHESS.replace(' ', "\n")), 0, "from a3; read lines 1-12"),
        ("", format!("{CHESS} 13"), 2, "line 1: it has a number"),
        ("", format!("{CHESS} 12"), 0, FOUND),
        ("", MOVES.replace("3 1\n", "3 1\nhalf way\n"), 0, "skipped line 8"),
        ("", format!("{}and last 1 2\n", &MOVES[..44]), 0, "read lines 1-12"),
        ("", five.replacen(" 1 ", " ¤ ", 1), 2, "wrong output format"),
        (
            "",
            "- 5 - -\n7 - - -\n4 - 6 -\n- - - -\n- 3 - -\n- - - 1\n- - 2 -\n- - - -\n".into(),
            1,
            "wrong answer",
        ),
        ("", format!("{five}{other}"), 2, "several grids"),
        ("", GRID.repeat(6), 2, "several grids"),
        ("", moves_as("N: X Y\n").repeat(2), 2, "line 13: it may start another tour"),
        ("", (rows_as("@;") + "\n").repeat(6), 0, "read line 6 as a grid"),
        ("", format!("[{}]\n\n", rows_as("[@]")).repeat(6), 0, "read line 11 as a grid"),
        ("", format!("{MOVES}{MOVES}"), 2, "it may start another tour"),
        ("--size 4x3", GRID.replace('\n', " "), 0, "a grid without its layout"),
        ("", moves_as("N X Y 7\n"), 0, FOUND),
        ("", "[[1,8,3],[4,9,2],[7,6,5]]".to_owned(), 2, FEW),
        (
            "--size 4x3",
            format!("Rows and columns:\n{}", moves_as("Y X\n")),
            2,
            "--layout rows-first",
        ),
    ]);
}

#[test]
fn a_move_in_other_words_is_no_title_or_footer() {
    let moves = moves_as("Move to (X, Y)\n");
    let (closed, chess) = (run("tour 6 --closed --format moves").ok(), CHESS.replace(' ', "\n"));
    assert_all(&[
        ("", format!("{moves}Move to (1, 1) (closing)\n"), 2, STRAY),
        ("", format!("{moves}Finish at (3, 3)\n"), 2, STRAY),
        ("", format!("{chess}\nand now back to a3\n"), 2, STRAY),
        ("", format!("Start at (4, 2)\n{moves}"), 2, STRAY),
        ("", format!("{CHESS} -> a0"), 2, STRAY),
        ("", format!("Start at (0, 0)\n{moves}Finish at (1, 2)\n"), 0, FOUND),
        ("", format!("{moves}It cannot return to (1, 1)\n"), 2, STRAY),
        ("", format!("{closed}and now back to (1, 1)\n"), 0, "a closed tour"),
        ("", format!("{closed}\n\n{}", &closed[..8]), 2, STRAY),
    ]);
}

#[test]
fn a_step_too_many_is_never_passed_over_whatever_its_labels() {
    for form in ["Row: Y, Column: X\n", "{\"row\": Y, \"col\": X}, ", "Across: X, down: Y\n"] {
        let (moves, extra) = (moves_as(form), form.replace(['X', 'Y'], "9"));
        check("", &moves).assert_says(0, "ok ");
        for text in [format!("{moves}{extra}"), format!("{extra}{moves}")] {
            assert_ne!(check("", &text).code, 0, "{text}");
        }
    }
}

#[test]
fn a_tour_inside_a_margin_is_no_wrong_answer() {
    let edge = "-1 -1 -1 -1 -1 -1\n";
    let text = format!("{edge}{}{edge}", rows_as("-1 @ -1\n"));
    check("", &text).assert_says(2, "a smaller rectangle");
    check("--size 6x5", &text).assert_says(1, "wrong answer");
}

#[test]
fn numbers_that_only_look_like_others() {
    let squares = run("tour 6 --notation chess").ok();
    let numbered =
        squares.lines().zip(1..).map(|(square, step)| format!("{step}.{square}")).join(" ");
    assert_all(&[("", numbered, 0, "6x6"), ("", moves_as("XY\n"), 2, "wrong output format")]);
}

#[test]
fn other_numbers_beside_the_squares_are_no_wrong_answer() {
    let chess_as = |form: &str| {
        let line = |(step, square): (u32, &str)| {
            form.replace('N', &step.to_string())
                .replace('L', &(12 - step).to_string())
                .replace('@', square)
        };
        (1..).zip(CHESS.split(' ')).map(line).collect()
    };
    assert_all(&[
        ("", chess_as("Move N: @ (degree 2)\n"), 0, FOUND),
        ("", chess_as("Visiting @ (L left)\n"), 0, FOUND),
        ("", moves_as("X-Y\n"), 0, FOUND),
        ("", moves_as("(np.int64(X), np.int64(Y))\n"), 0, FOUND),
    ]);
}

#[test]
fn empty_boxes_are_padding_only_between_every_two_rows() {
    let row = |row: &str| format!("|{}|\n", row.split_whitespace().join("|"));
    let (rows, empty) = (GRID.lines().map(row).collect_vec(), "|  |  |  |  |\n");
    assert_all(&[
        ("", rows.join(empty), 0, FOUND),
        ("", rows.concat() + empty, 2, "line 4: it may be a row"),
        ("--size 4x3", rows.concat() + empty, 0, FOUND),
    ]);
}

#[test]
fn json_may_have_any_members_and_near_json_is_text() {
    let moves = moves_as("[X,Y],");
    let whole = moves.trim_end_matches(',');
    let texts = [
        format!(r#"Result: {{"start": [1,1], "moves": [{whole}], "height": 3, "width": 4}}"#),
        format!(r#"{{"tours": [{{"path": "{CHESS}"}}]}}"#),
        format!(
            r#"{{"path": [{}]}}"#,
            moves_as(r#"{"row": Y, "col": X, "step": N},"#).trim_end_matches(',')
        ),
        format!(r#"{{"moves": [{moves}]}}"#),
        format!("{{'moves': [{whole}], 'closed': False}}"),
        moves_as("{\"n\": N, \"x\": X, \"y\": Y}\n"),
    ];
    assert_all(&texts.map(|text| ("--size 4x3 --from 1,1", text, 0, FOUND)));
    let cut_off = format!(r#"{{"width": 4, "moves": [{whole}], "grid": [[1"#);
    check("", &cut_off).assert_says(2, "in the JSON, EOF");
}

#[test]
fn very_many_tours_get_one_verdict() {
    let many = format!("{GRID}\n").repeat(10_001);
    let found = check("", &many).stderr;
    assert!(
        found.starts_with("ok all 10001 tours; the first is an open") && found.lines().count() == 1
    );
    check("", &(many + &GRID.replace("12", " -")))
        .assert_says(1, "wrong answer tour 10002: the knight stops");
}

#[test]
fn the_first_row_may_follow_a_prompt() {
    let grid = run("tour 5").ok();
    assert_all(&[
        ("", format!("Enter the size: {grid}"), 0, "read lines 1-5 as a grid"),
        ("", format!("Size? Start (x, y)? {grid}"), 0, "read lines 1-5 as a grid"),
        ("", format!("inf 26 27 28 29 30\n{grid}"), 2, "line 1: it may be a row"),
        ("", grid.replacen('1', "１", 1), 2, ODD),
    ]);
}

#[test]
fn a_verdict_names_the_layout_and_the_skipped_lines() {
    let text = format!("Knight's tour\nSize: 4 by 3\n\n4 3\n   a  b  c  d\n{GRID}\nDone\n");
    let expected = " from 1,1; read lines 5-8 as a grid with labels, counted from 1; skipped lines 1-2, 4, 10\n";
    assert_eq!(check("", &text).stderr, FOUND.to_owned() + expected);
}

#[test]
fn a_stuck_knight_is_told_where_it_stopped() {
    let message = "wrong answer the knight stops on 3,1 after 7 of 12 squares";
    let grids = ["0", "-1", "-", ".", "None"].map(|mark| {
        format!(" 1  4  7 {mark:>2}\n{mark:>2} {mark:>2}  2  5\n 3  6 {mark:>2} {mark:>2}\n")
    });
    assert_all(&grids.map(|grid| ("", grid, 1, message)));
    assert_all(&[
        ("", MOVES[..28].to_owned(), 1, message),
        ("", "1 4 7\n    2 5\n3 6 . 8\n".to_owned(), 2, FEW),
        ("", "0 3 6 -1\n-1 -1 1 4\n2 5 -1 -1".to_owned(), 1, message),
    ]);
}

#[test]
fn several_tours_get_a_verdict_each() {
    let closed = run("tour 6 --closed --format moves").ok();
    let line = moves_as("(X, Y) ");
    for (text, count) in [
        (format!("{GRID}\n{GRID}\n{GRID}"), 3),
        (format!("2\n\n4 3\n{GRID}\n4 3\n{GRID}"), 2),
        (format!("Tour 1\n{GRID}Tour 2\n{MOVES}Tour 3: {CHESS}"), 3),
        (format!("{CHESS}\n{GRID}"), 2),
        (format!("{GRID}\n{MOVES}"), 2),
        (format!("{closed}\n{closed}"), 2),
        (format!("{CHESS}\n{CHESS}\n"), 2),
        (format!("{line}\n{line}\n"), 2),
        (format!("[[{line}], [{line}]]"), 2),
        (["[[1,4,7,10],[12,9,2,5],[3,6,11,8]]"; 2].join("\n"), 2),
        (format!(" 1 2 3 4\n -------\n{GRID}\n\n 1 2 3 4\n -------\n{GRID}"), 2),
    ] {
        let Run { code, stderr, .. } = check("", &text);
        assert_eq!(
            (code, stderr.lines().filter(|line| line.starts_with("ok ")).count()),
            (0, count),
            "{text}\n{stderr}"
        );
    }
    // A judge goes by the first word.
    let Run { code, stderr, .. } =
        check("", &format!("{GRID}\n{}", GRID.replace("12", " 0").replace("11", " 0")));
    let starts = stderr.lines().map(|line| &line[..18]).collect_vec();
    assert_eq!(
        (code, starts),
        (1, vec!["wrong answer in 1 ", "ok an open tour of", "wrong answer the k"])
    );
}

#[test]
fn where_two_readings_differ_the_option_is_named() {
    let from_zero = " 0  3  6  9\n11  8  1  4\n 2  5 10  7\n".to_owned();
    let off_corner = run("tour 5 --from 2,2 --count-from 0").ok();
    let after_size = format!("6 6\n{}", run("tour 6 --from 5,4 --to 1,1 --format moves").ok());
    assert_all(&[
        ("--size 4x3", moves_as("Y X\n"), 2, "give --layout rows-first"),
        ("--size 4x3 --layout rows-first", moves_as("Y X\n"), 0, "row,column moves"),
        ("", from_zero.clone(), 0, "counted from 0"),
        ("--strict", from_zero.clone(), 1, "after 11 of 12 squares"),
        ("", off_corner.clone(), 2, "give --count-from 0 or --count-from 1"),
        ("--count-from 0", off_corner.clone(), 0, "from 3,3"),
        ("--from 3,3", off_corner.clone(), 0, "counted from 0"),
        ("--strict", off_corner, 1, "after 24 of 25 squares"),
        ("", "[(0, 0)]".to_owned(), 2, "wrong output format"),
        ("--size 1", "[(0, 0)]".to_owned(), 0, "1x1"),
        ("--count-from 1", from_zero, 1, "after 11 of 12 squares"),
        ("", after_size.clone(), 0, "skipped line 1"),
        ("--skip 1", after_size, 0, "from 5,4"),
        ("--layout grid", MOVES.to_owned(), 1, "as a grid"),
        ("--from a1", format!("  a b c d\n{}", rows_as("N @\n")), 0, FOUND),
    ]);
}

#[test]
fn options_for_grading() {
    assert_all(&[
        ("", "1 1".to_owned(), 2, "give --size"),
        ("--strict", "1".to_owned(), 2, "give --size"),
        ("--size 1", "1 1".to_owned(), 0, "1x1"),
        ("--size 8", "1 1".to_owned(), 1, "after 1 of 64 squares"),
        ("--size 3x4", GRID.to_owned(), 1, "the board is 4x3, but must be 3x4"),
        ("--size 4", MOVES.to_owned(), 1, "after 12 of 16 squares"),
        ("--from 2,1", GRID.to_owned(), 1, "step 1 is at 1,1, but must be at 2,1"),
        ("--from a1", CHESS.to_owned(), 1, "step 1 is at a3, but must be at a1"),
        ("--from 9,9", GRID.to_owned(), 1, "--from 9,9 is off the 4x3 board"),
        ("--to d1", GRID.to_owned(), 1, "the last step is at 1,2, but must be at 4,3"),
        ("--size 4 --from 9,9", GRID.to_owned(), 3, "FAIL --from 9,9 is off"),
        ("--size 10001", GRID.to_owned(), 3, "FAIL tours of up to"),
        ("--to 1,1 --closed", GRID.to_owned(), 3, "FAIL "),
        (
            "--strict",
            format!("\u{feff}{}", GRID.replace('\n', "\r\n\r\n").replace(" 7", "+7")),
            0,
            FOUND,
        ),
        ("--strict", MOVES.to_owned(), 0, FOUND),
        ("--strict", format!("Tour\n{GRID}"), 2, "line 1: 'Tour' is not a whole number"),
        ("--strict", format!("4 3\n{GRID}"), 2, "wrong output format"),
        ("--strict", format!("4 3\n{MOVES}"), 1, "step 2"),
        ("--strict", format!("{GRID}\n{GRID}"), 1, "stands both"),
        ("--strict", rows_as("N @\n"), 1, "stands both"),
        ("--strict", moves_as("X Y "), 1, "as a grid"),
        ("--strict", moves_as("X,Y\n"), 2, "'1,1' is not"),
        ("--strict", CHESS.to_owned(), 2, "more than one square"),
        (
            "--strict",
            run("tour 6 --closed --format moves").ok() + "1 1\n",
            1,
            "step 37: 1,1 was already visited",
        ),
        ("--closed", run("tour 6 --closed --format moves").ok() + "1 1\n", 0, "a closed tour"),
    ]);
}

#[test]
fn all_that_tour_writes_reads_back() {
    // The last two are long enough to be taken on the evidence of their start.
    for size in ["1", "3x4", "30x5", "600", "100000x3"] {
        for options in [
            "",
            "--format moves",
            "--format json",
            "--format moves --notation chess",
            "--format json --notation chess",
        ] {
            let given = if size == "1" { "--size 1" } else { "--from 1,1" };
            let Run { code, stderr, .. } =
                check(given, &run(&format!("tour {size} {options}")).ok());
            assert_eq!((code, stderr.lines().count()), (0, 1), "{size} {options}: {stderr}");
        }
    }
    let json = run("tour 6 --closed --format json").ok();
    let other = run("tour 6 --closed --from 2,2 --format json").ok();
    let cut = |json: &str| json.find("\"grid\"").unwrap();
    assert_all(&[
        ("--closed", json.split_whitespace().collect(), 0, "JSON with moves and a grid"),
        (
            "--closed",
            json.replace(',', ",\n").replace('[', "[\n").replace(']', "\n]"),
            0,
            "JSON with moves and a grid",
        ),
        ("", json.replace("\"width\": 6", "\"width\": 7"), 1, "must be 7x6"),
        ("", [&json[..cut(&json)], &other[cut(&other)..]].concat(), 1, "not the same tour"),
        ("", run("tour 5 --format json").ok().replace("false", "true"), 1, "not closed"),
        ("", run("tour 6 --steps 1..20 --format json").ok(), 1, "after 20 of 36"),
    ]);
}

#[test]
fn a_fault_far_into_a_large_tour_is_found() {
    let moves = run("tour 200 --format moves").ok();
    let with = |line: &str| {
        moves
            .lines()
            .enumerate()
            .map(|(index, old)| if index == 30_000 { line } else { old })
            .join("\n")
    };
    assert_all(&[
        ("", with("1 1"), 1, "step 30001: "),
        ("", with("1 1 1"), 2, "line 30001: "),
        ("--strict", with("1 x"), 2, "line 30001: 'x'"),
        ("", run("tour 200").ok().replace("39999", "39998"), 1, "step 39998 stands both"),
    ]);
}

#[test]
fn the_picture_marks_the_faulty_step() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("answer.svg");
    let draw = |text: &str| {
        let code = run_with("check tour --draw", &[path.to_str().unwrap()], text).code;
        let svg = std::fs::read_to_string(&path).unwrap();
        let document = roxmltree::Document::parse(&svg).unwrap();
        let words = document.descendants().filter_map(|node| node.text()).join(" ");
        (code, svg.contains("class=\"fault\""), words)
    };
    for (text, code, words) in [
        (GRID.to_owned(), 0, "A right knight's tour"),
        (MOVES.replace("4 2", "4 9"), 1, "step 5"),
        (MOVES.replace("4 2", "-3 2"), 1, "step 5"),
        (GRID.replace('9', "8"), 1, "step 8 stands both"),
        (format!("{GRID}\n{}", GRID.replace("12", " -")), 1, "stops on 3,3"),
    ] {
        let drawn = draw(&text);
        assert!(
            (drawn.0, drawn.1) == (code, code == 1) && drawn.2.contains(words),
            "{text}: {drawn:?}"
        );
    }
    check("--draw a.png", GRID).assert_says(3, "FAIL ");
}

#[test]
fn only_a_header_turns_the_pairs_round() {
    let turned = moves_as("Y X\n");
    assert_all(&[
        ("--size 4x3", format!("Moves (row, col), from 1:\n{turned}"), 0, "row,column moves"),
        ("--size 4x3", format!("One row per move, column first\n{MOVES}"), 0, "x,y moves"),
        (
            "--size 4x3",
            format!("One row per move, column first\n{turned}"),
            2,
            "--layout rows-first",
        ),
    ]);
}

#[test]
fn a_mistyped_move_after_a_whole_tour_is_no_footer() {
    assert_all(&[
        ("", format!("{MOVES}3 q\n"), 2, "line 13: it has a number"),
        ("", format!("{MOVES}3 sec\n"), 0, "skipped line 13"),
    ]);
}

#[test]
fn a_picture_never_replaces_the_answer() {
    let answer = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&answer, GRID).unwrap();
    let path = answer.path().to_str().unwrap();
    run_with("check tour --draw", &[path, path], "").assert_says(3, "a file that is being read");
    assert_eq!(std::fs::read_to_string(&answer).unwrap(), GRID);
}
