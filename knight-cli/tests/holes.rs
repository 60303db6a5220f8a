//! Maps and lists of blocked squares, and `check tour` around holes and for other leapers.

mod common;

use common::{Run, run, run_with};
use itertools::Itertools;
use knight_core::{Board, Square};
use knight_read::holes::{self, Key};

const MAP: &str = "...#.\n.#...\n.....\n#...#\n";
const LIST: &str = "4 1\n2 2\n1 4\n5 4\n";

fn distances(options: &str, blocked: &str) -> Run {
    run_with(&format!("distance {options} --blocked -"), &[], blocked)
}

/// [`MAP`] with other symbols, and each row put in `form`.
fn drawn(free: &str, blocked: &str, joint: &str, form: &str) -> String {
    let row = |(y, row): (usize, &str)| {
        let row = row.chars().map(|symbol| if symbol == '.' { free } else { blocked }).join(joint);
        form.replace('N', &(4 - y).to_string()).replace('@', &row)
    };
    MAP.lines().enumerate().map(row).collect()
}

#[test]
fn every_form_gives_the_same_board() {
    let expected = distances("5x4 --from 1,1", LIST).ok();
    assert_eq!(expected.matches("-1").count(), 4);
    let bits = drawn("0", "1", " ", "@\n");
    let maps = [
        ("", MAP.to_owned()),
        ("5x4", format!("\u{feff}{}", MAP.replace('\n', "\r\n\r\n"))),
        ("", format!("4 5\n{MAP}")),
        ("", format!("5x4\n{MAP}")),
        ("", format!("4\n5\n{MAP}")),
        ("", format!("1\n4 5\n{MAP}")),
        ("", format!("The castle, level 2\n\n{MAP}\nGood luck\n")),
        ("", format!("  a b c d e\n{}", drawn(".", "#", " ", "N @\n"))),
        ("", format!("+-----+\n{}+-----+\n", drawn(".", "#", "", "|@|\n"))),
        ("", format!("[{}]", drawn(".", "#", "", "\"@\", "))),
        ("", format!("[{}]", drawn("'.'", "'#'", ", ", "[@],\n"))),
        ("", format!("```text\n{MAP}```\n")),
        ("", bits.clone()),
        ("5x4", format!("5 4\n{bits}")),
        ("", drawn("0", "1", "", "@\n")),
        ("5x4", format!("4 5\n{}", drawn("0", "1", "", "@\n"))),
        ("", drawn("0.", "1.", " ", "[@]\n")),
        ("", drawn("0", "1", ";", "@\n")),
        ("", format!("[{}]", drawn("0", "1", " ", "@; "))),
        ("", format!("{{{}}}", drawn("0", "1", ",", "{@},"))),
        ("--free o", drawn("o", "-", "", "@\n")),
        ("--free -", drawn("-", "+", "", "@\n")),
        ("--free ⬜", drawn("⬜\u{fe0f}", "⬛\u{fe0f}", "", "@\n")),
        ("--free 👍🏽", drawn("👍🏽", "👍", " ", "@\n")),
        ("", drawn(".", "#", "", "@  // row N\n")),
        ("", format!("grid = [{}]", drawn("0", "1", ", ", "[@], # row N\n"))),
        ("", format!("  1 2 3 4 5\n{}", drawn(".", "#", " ", "N @\n"))),
        ("--free -", drawn("-", "X", " ", "@\n")),
        ("--free 0", drawn("0", "-1", " ", "@\n")),
        ("--free 134", format!("4 5 1 2\n{}", drawn("1", "2", " ", "@\n").replacen('1', "3", 1))),
        ("--free 0", drawn("0", " ", " ", "  @\n")),
        ("--free x", drawn("x", " ", "", "@\n").replace(" \n", "\n")),
    ];
    let lists = [
        "\"x\",\"y\"\n\"4\",\"1\"\n\"2\",\"2\"\n\"1\",\"4\"\n\"5\",\"4\"\n",
        "row;col\n1;4\n2;2\n4;1\n4;5\n",
        "# row col (from 1)\n1 4\n2 2\n4 1\n4 5\n",
        "row_index,col_index\n1,4\n2,2\n4,1\n4,5\n",
        "Row first, then column\n1 4\n2 2\n4 1\n4 5\n",
        "# each line of this file is a blocked square\n4 1\n2 2\n1 4\n5 4\n",
        "Blocked squares\n\n4, 1\n2, 2\n# the corners\n1, 4\n5, 4\n4, 1",
        "4\n4 1\n2 2\n1 4\n5 4\n",
        "[(4, 1), (2, 2), (1, 4), (5, 4)]",
        "d4 b3\nA1, e1",
        "x,y,note\n4,1,wall\n2,2,\"pit, 3 deep\"\n1,4,\n5,4,7\n",
        ",rowIndex,colIndex\n0,1,4\n1,2,2\n2,4,1\n3,4,5\n",
        "4 1 # near 5 1\n2,2,pit\n1 4\n5 4\n",
    ];
    for (options, text) in maps.into_iter().chain(lists.map(|list| ("5x4", list.to_owned()))) {
        let run = distances(&format!("{options} --from 1,1"), &text);
        assert_eq!((run.code, &run.stdout), (0, &expected), "{options}\n{text}\n{}", run.stderr);
    }
    for start in ["K", "S"] {
        assert_eq!(distances("", &MAP.replacen('.', start, 1)).ok(), expected);
    }
}

#[test]
fn squares_may_be_left_empty_and_a_list_may_have_none() {
    let same = |options: &[&str], text: &str, plain: &str| {
        let run = run_with("distance --from 2,1 --blocked -", options, text);
        assert_eq!(run.stdout, distances("--from 2,1", plain).ok(), "{text}");
    };
    same(&["--free", "0"], ". 0 0\n0 0 0 0\n0 0 0 0\n. 0\n", "#..#\n....\n....\n#.##\n");
    let boxed =
        "    1   2   3\n  +---+---+---+\n1 | P |   | X |\n2 |   |   |   |\n3 | X |   |   |\n";
    same(&["--free", " P"], boxed, "..#\n...\n#..\n");
    same(&[], ",,#,,\n,#,,,#\n#,,,#,\n", "..#..\n.#..#\n#..#.\n");
    same(&["--free", "01"], "0000\n000 0\n0 000\n0000\"\"\"", "....#\n...#.\n.#...\n....#\n");
    same(&["3x2"], "x,y\n", "...\n...\n");
}

#[test]
fn unused_lines_are_told_and_a_verdict_still_comes_first() {
    let map = format!("The ring\n{}", RING.replacen('\n', " // north\n", 1));
    let told = "read a 3x3 map with 1 hole; skipped line 1 (words)\n";
    assert_eq!(distances("", &map).stderr, format!("knight: stdin: {told}"));
    let verdict = check("", &map, AROUND).stderr;
    assert!(verdict.starts_with("ok ") && verdict.ends_with(told), "{verdict}");
}

#[test]
fn a_map_may_mark_a_goal_and_a_list_may_count_from_0() {
    let read = |text: &str, size, goal, first| {
        holes::read(text.as_bytes(), Key { size, free: None, goal, first })
            .map(|it| (it.blocked, it.goal))
    };
    let (hole, goal) = (vec![Square::new(1, 0)], Some(Square::new(2, 1)));
    assert_eq!(read("K#.\n..G\n", None, Some("G"), 1), Ok((hole.clone(), goal)));
    assert_eq!(read("1 0\n", Board::square(2).ok(), None, 0), Ok((hole, None)));
    for text in ["K#.\n...\n", "K#G\n..G\n"] {
        assert!(read(text, None, Some("G"), 1).unwrap_err().to_string().contains("'G'"));
    }
}

#[test]
fn an_empty_cell_of_a_puzzle_is_a_square_and_an_empty_place_is_refused() {
    let count =
        |size: &str, text: &str| run_with(&format!("count tours {size} --given -"), &[], text);
    for (size, text, solutions) in [
        ("", "1,4,7,10\n,,,\n3,6,11,8\n", "1\n"),
        ("", "1;;;\r\n;;;\r\n;;;\r\n", "2\n"),
        ("", "1\t\t\t\n\t\t\t\n\t\t\t12\n", "1\n"),
        ("", "1,0,0,0,\n0,0,0,0,\n0,0,0,12,\n", "1\n"),
        ("", "| 1|  |  |10|\n|  |  | 2|  |\n| 3|  |  | 8|\n", "1\n"),
        ("4x3", "| 1|  |  |10|\n|  |  |  |  |\n| 3|  |  | 8|\n", "1\n"),
    ] {
        let run = count(size, text);
        assert_eq!(run.stdout, solutions, "{text}: {run:?}");
    }
    for (text, why) in [
        ("| 1|  |  |10|\n|  |  |  |  |\n| 3|  |  | 8|\n", "give SIZE if 4x3 is right"),
        ("1,,,10,\n,,2,,\n3,,,8,\n", "give SIZE if 5x3 is right"),
        ("Puzzle,,,\n,,,\n1,,,\n,9,,\n,,,8\n", "give SIZE if 4x3 is right"),
        ("[ 1][  ][  ][10]\n[12][  ][ 2][  ]\n[ 3][  ][  ][ 8]\n", ". in each square"),
        ("1000\n0020\n3000\n", "spaces between its squares"),
        (" 1     7 10\n    9\n 3        8\n", ". in each square"),
    ] {
        count("", text).assert_says(2, why);
    }
}

#[test]
fn what_reads_as_a_list_stays_one() {
    // As maps, these would block the whole board.
    assert_eq!(distances("2 --from 2,2", "1 1\n1 1\n").ok(), "-1 -1\n-1  0\n");
    assert_eq!(distances("11 --from 1,1 --to 2,3", "10 11\n11 10\n").ok(), "1\n");
    assert_eq!(distances("2x3 --from 1,1", "0 1\n1 1\n1 0\n").ok(), " 0 -1\n-1 -1\n-1  1\n");
    assert_eq!(distances("3 --from 1,1", "").ok(), run("distance 3 --from 1,1").ok());
}

#[test]
fn what_is_unclear_is_refused_with_its_cause() {
    for (options, text, message) in [
        (
            "",
            drawn("o", "-", "", "@\n"),
            "line 1: 'o' is none of '.', '#', K and S; say which symbols are free with --free CHARS",
        ),
        ("5x4", drawn(".", "X", " ", "@\n"), "line 1: 'X' is none of"),
        ("", drawn("0", "2", " ", "@\n"), "--free"),
        ("", drawn("..", "##", " ", "@\n"), "line 1: it is unclear where each square stands"),
        ("5x4", "x,y,blocked\n3,2,1\n2,3,0\n".to_owned(), "line 3: a further column may say"),
        ("", drawn("0", ".", " ", "@\n"), "'0' is none of"),
        ("", MAP.replace(".#...", ".#.."), "line 2: the row has 4 squares"),
        ("--free .", MAP.replace(".#...", ".#.."), "line 2: the row has 4 squares"),
        ("--free o", MAP.to_owned(), "no square of the map shows a symbol of --free 'o'"),
        ("", MAP.replacen('.', "K", 2), "'K' marks a second"),
        ("", format!("5 5\n{MAP}"), "line 1: it is neither a row of the map nor its size, 5x4"),
        ("4x5", MAP.to_owned(), "the map is 5x4, but the size is given as 4x5"),
        ("--free 12", "2 3 1\n1 1 1\n1 0 1\n".to_owned(), "give SIZE"),
        ("--free .", "RNBQ\n.#..\n....\n".to_owned(), "give SIZE and --free if it is a row"),
        ("--free o", "o o\nooo\n\no o\n".to_owned(), "line 3: it stands between rows"),
        ("", LIST.to_owned(), "give SIZE"),
        ("5x4", format!("3\n{LIST}"), "line 1 gives the count as 3"),
        ("5x4", format!("l 2\n{LIST}"), "line 1: 'l' is no whole number"),
        ("5x4", format!("Blocked: 3 2\n{LIST}"), "line 1: 'Blocked:' is no"),
        ("5x4", format!("{LIST}2 z\n"), "line 5: 'z' is no"),
        ("5x4", format!("inf,3\n{LIST}"), "line 1: 'inf' is no"),
        ("5x4", format!("x,y\nnone,none\n{LIST}"), "line 2: 'none' is no"),
        ("5x4", format!("One row per hole, column first\n{LIST}"), "line 1: it may say which"),
        ("5x4", format!("{LIST}# row col\n1 2\n"), "line 5: it may say which"),
        ("", drawn("0", "1", ",", "@\n").replacen('0', "inf", 1), "line 1: it may hold a row"),
        ("", format!("K.B.Q\n{MAP}"), "line 1: 'B' is none of"),
        ("", format!("{MAP}S # A . B\n"), "line 5: 'A' is none of"),
        ("5x4", format!("Holes by rows and columns\n{LIST}"), "line 1: it may say which"),
        ("5x4", format!("First the rows\n{LIST}"), "line 1: it may say which"),
        ("5x4", format!("Each has a row\nand a column\n{LIST}"), "line 1: it may say which"),
        ("", MAP.replacen('\n', " (the north wall)\n", 1), "put words after //"),
        ("8x5", "x,y,cost\n2,3,1\n4,,3\n".to_owned(), "line 3: it has no 'y'"),
        ("8x5", "2,3\n4,,3\n".to_owned(), "line 2: a cell is empty"),
        ("", format!("top: {MAP}"), "line 1: it may hold a row"),
        ("", format!("..# half a row\n{MAP}"), "line 1: it may hold a row"),
        ("", "1 0 0\n0 0 8\n0 5 0\n".to_owned(), "goes to --given"),
        ("5x4", "f1".to_owned(), "f1 is off the 5x4 board"),
    ] {
        distances(&format!("{options} --from 1,1"), &text).assert_says(2, message);
    }
}

/// Checks `answer` with `map` as the file of `--blocked`.
fn check(options: &str, map: &str, answer: &str) -> Run {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, map).unwrap();
    run_with(&format!("check tour {options} --blocked"), &[file.path().to_str().unwrap()], answer)
}

const RING: &str = "K..\n.#.\n...\n";
const AROUND: &str = "1 4 7\n6 # 2\n3 8 5\n";

#[test]
fn holes_may_be_printed_in_any_way_once_they_are_given() {
    for mark in ["#", "-", ".", "0", "-1", "x", "*", " "] {
        let answer = AROUND.replace('#', mark);
        check("--closed", RING, &answer)
            .assert_says(0, "a closed tour of the 3x3 board with 1 hole");
        let unaided = run_with("check tour", &[], answer);
        assert_ne!(unaided.code, 0, "{mark}");
    }
    check("", RING, "0 3 6\n5 0 1\n2 7 4").assert_says(0, "counted from 0");
    check("", RING, "1,4,7\n6,,2\n3,8,5").assert_says(0, "1 hole");
    // Each row has as many numbers as the others.
    check("", "...#\n#...\n..#.\n", "1 4 7\n  9 2 5\n3 6   8\n")
        .assert_says(0, "4x3 board with 3 holes");
    // The top row and the left column leave no trace.
    let framed = "####\n#...\n#.#.\n#...\n";
    check("", framed, &AROUND.replace('#', " ")).assert_says(0, "4x4 board with 8 holes from 2,2");
    let moves = "1 1\n3 2\n1 3\n2 1\n3 3\n1 2\n3 1\n2 3\n";
    check("", RING, moves).assert_says(0, "1 hole");
    check("", framed, moves).assert_says(2, "give --count-from 0");
    check("--count-from 0", framed, moves).assert_says(0, "8 holes");
}

#[test]
fn an_answer_cannot_choose_its_own_holes() {
    let one_short = run("tour 5").ok().replace("25", " #");
    for answer in [AROUND, &one_short] {
        run_with("check tour", &[], answer).assert_says(2, "if they are holes, give --blocked");
    }
    for options in ["--size 3", "--strict"] {
        run_with(&format!("check tour {options}"), &[], AROUND)
            .assert_says(1, "after 8 of 9 squares");
    }
    check("--strict", RING, AROUND).assert_says(0, "1 hole");
    check("", RING, &AROUND.replace('8', "#")).assert_says(1, "after 7 of 8 squares");
    check("", "...\n.#.\n.#.\n", AROUND).assert_says(1, "step 8: 2,3 is blocked");
    check("", "..K\n.#.\n...\n", AROUND).assert_says(1, "must be at 3,1");
    check("--from 2,2", RING, AROUND).assert_says(3, "--from 2,2 is a blocked square");
    run("check tour --blocked -").assert_says(3, "cannot both be stdin");
}

#[test]
fn tours_around_holes_read_back() {
    let holy = "#...####\n#.#..###\n#.......\n...##.#.\n.#.##...\nK......#\n##..#.##\n###...##\n";
    for map in [holy, RING, "K#\n##\n#.\n##\n.#\n"] {
        let tour = |options: &str| run_with(&format!("tour --blocked - {options}"), &[], map).ok();
        for options in ["", "--format json", "--format moves", "--format moves --notation chess"] {
            check("", map, &tour(options)).assert_says(0, "hole");
        }
        for options in ["--format json", "--format json --notation chess"] {
            run_with("check tour", &[], tour(options)).assert_says(0, "hole");
        }
    }
    let spaced = run_with("tour --blocked -", &[], holy).ok().replace('#', " ");
    for title in ["", "8\n", "8 8\n", "Holy tour\n\n"] {
        check("", holy, &format!("{title}{spaced}")).assert_says(0, "8x8 board with 28 holes");
    }
    run_with("check tour", &[], spaced).assert_says(2, "--blocked for holes");
}

#[test]
fn other_leapers() {
    for (size, piece) in [
        ("10", "2,3"),
        ("2x5", "0,1"),
        ("5x2", "0,1"),
        ("4x1", "0,1"),
        ("1x4", "0,1"),
        ("3", "0,1"),
    ] {
        for format in ["grid", "moves", "json"] {
            let tour = run(&format!("tour {size} --piece {piece} --format {format}")).ok();
            let check =
                |options: &str| run_with(&format!("check tour {options}"), &[], tour.clone());
            check(&format!("--piece {piece}")).assert_says(0, "leaper");
            check(&format!("--piece {piece} --size {size}")).assert_says(0, "leaper");
            assert_ne!(check(&format!("--size {size}")).code, 0, "{tour}");
        }
    }
    run_with("check tour --piece 0,1", &[], "1 6 7\n2 5 8\n3 4 9").assert_says(0, "3x3");
    run_with("check tour --piece 2,3", &[], run("tour 8").ok())
        .assert_says(1, "is not a (2, 3) leaper's move");
}
