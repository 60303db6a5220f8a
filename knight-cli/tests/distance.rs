//! `knight distance` and `knight count paths`.

mod common;

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use common::{assert_path, run, run_with, table};

#[test]
fn grids_are_right_aligned_with_minus_one_out_of_reach() {
    assert_eq!(run("distance 3 --from 1,1").ok(), " 0  3  2\n 3 -1  1\n 2  1  4\n");
    assert_eq!(run("distance 4x3 --from 1,1").ok(), "0 3 2 5\n3 4 1 2\n2 1 4 3\n");
    assert_eq!(run("distance 4x3 --from 1,1 --from 4,1").ok(), "0 2 2 0\n2 1 1 2\n2 1 1 2\n");
    for size in ["14", "15", "19x3", "20x4", "2x300", "1x9", "150"] {
        let grid = run(&format!("distance {size} --from 1,2")).ok();
        let rows = table(&grid);
        let width = rows.iter().flatten().map(|cell| cell.to_string().len()).max().unwrap();
        assert!(grid.lines().all(|line| line.len() + 1 == rows[0].len() * (width + 1)), "{size}");
    }
}

#[test]
fn one_distance_and_its_path() {
    assert_eq!(
        run("distance 1000000000 --from 1,1 --to 1000000000,1000000000").ok(),
        "666666666\n"
    );
    let path = table(&run("distance 8 --from 1,1 --to 2,2 --path").ok());
    assert_path(&path);
    assert_eq!((path.len(), &path[0][..], &path[4][..]), (5, &[1, 1][..], &[2, 2][..]));
    assert_eq!(run("distance 8 --from 3,3 --to 3,3 --path").ok(), "3 3\n");
}

#[test]
fn blocked_squares_are_read_as_people_save_them() {
    let expected = " 0  3  2  5\n 3  4 -1  2\n 4  1  4  3\n";
    let windows = "\u{feff}3,\u{a0}2\r\n\r\n3\t2";
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in [b"3 2\n".to_vec(), b"3;2".to_vec(), windows.into(), utf16] {
        assert_eq!(run_with("distance 4x3 --from 1,1 --blocked -", &[], file).ok(), expected);
    }
    let path =
        table(&run_with("distance 4x3 --from 1,1 --to 1,3 --path --blocked -", &[], "3 2").ok());
    assert_path(&path);
    assert!(path.len() == 5 && !path.contains(&vec![3, 2]));
}

#[test]
fn no_path_exits_1_and_bad_input_2() {
    for (line, blocked, code, message) in [
        ("3 --from 1,1 --to 2,2", "", 1, "no path to 2,2"),
        ("8 --from 1,1 --to 8,8", "3 2\n2 3", 1, "around the blocked squares"),
        ("8 --from 1,1 --to 3,2", "3 2", 1, "that square is blocked"),
        ("8 --from 1,1", "1 1", 2, "--from 1,1 is a blocked square"),
        ("8 --from 1,1 --to 9,9", "", 2, "--to 9,9 is off"),
        ("8 --from 1,1", "2 2\n0 1", 2, "stdin, line 2"),
        ("10001 --from 1,1", "", 2, "up to 100000000 squares"),
        ("8 --from 1,1 --path", "", 2, "--to"),
    ] {
        run_with(&format!("distance {line} --blocked -"), &[], blocked).assert_says(code, message);
    }
    run("distance 8 --from 1,1 --blocked .").assert_says(2, "cannot read .");
}

#[test]
fn the_heat_map_shows_the_path() {
    let svg = run("distance 8 --from 1,1 --to 8,8 --format svg").ok();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let path = document.descendants().find(|node| node.attribute("class") == Some("path")).unwrap();
    let points: Vec<&str> = path.attribute("points").unwrap().split_whitespace().collect();
    assert_eq!((points.len(), points[0], points[6]), (7, "20,20", "300,300"));
}

#[test]
fn another_piece_has_its_own_distances() {
    let camel = " 0 -1  2 -1\n-1 -1 -1  1\n 2 -1 -1 -1\n-1  1 -1  3\n";
    assert_eq!(run("distance 4 --from 1,1 --piece 1,3").ok(), camel);
    let rook_steps = "distance 3x2 --from 1,1 --to 3,1 --piece 0,1 --path --blocked -";
    assert_eq!(run_with(rook_steps, &[], "2 1").ok(), "1 1\n1 2\n2 2\n3 2\n3 1\n");
    run("distance 8 --from 1,1 --to 2,1 --piece 1,3")
        .assert_says(1, "(1, 3) leaper cannot get there");
}

#[test]
fn a_piece_may_have_several_leaps_and_one_way_moves() {
    assert_eq!(run("distance 3x2 --from 1,1 --piece 0,1 --piece 1,1").ok(), "0 1 2\n1 1 2\n");
    let forward = "--move 1,0 --move 0,1";
    assert_eq!(run(&format!("distance 3x2 --from 2,1 {forward}")).ok(), "-1  0  1\n-1  1  2\n");
    let up = run("distance 3 --from a1 --to b3 --move 1,-2 --path --notation chess");
    assert_eq!(up.ok(), "a1\nb3\n");
    run("distance 3 --from b3 --to a1 --move 1,-2").assert_says(1, "1-move piece cannot get there");
    let queries = "1 1 8 8\n8 8 1 1\n2 1 8 8\n3 3 8 8\n8 8 3 3\n";
    let answers = run_with(&format!("distance 8 --queries - {forward}"), &[], queries);
    assert_eq!(answers.ok(), "14\n-1\n13\n10\n-1\n");
    // 14 choose 7.
    assert_eq!(run(&format!("count paths 8 --from 1,1 --to 8,8 {forward}")).ok(), "3432\n");
    assert_eq!(run(&format!("count paths 8 --from 1,1 --moves 7 {forward}")).ok(), "128\n");
    assert!(run("distance 3 --from 1,1 --move 1,0 --format svg").ok().contains("1-move piece"));
    for (line, message) in [
        ("distance 8 --from 1,1 --move 1", "a move is DX,DY"),
        ("distance 8 --from 1,1 --move 1,-1000000001", "from -1000000000 to 1000000000"),
        ("distance plane --from 0,0 --to 1,1 --move 1,1", "with --piece or --move"),
        ("count paths 8 --from 1,1 --move 5", "a move is DX,DY"),
    ] {
        run(line).assert_says(2, message);
    }
}

#[test]
fn json_describes_every_piece() {
    use serde_json::{Value, json};
    for (options, piece) in [
        ("--piece 3,1 --piece 1,3", json!([1, 3])),
        ("--move 0,1 --move 1,0 --move 0,-1 --move -1,0", json!([0, 1])),
        ("--piece 2,2 --piece 0,3", json!({"leaps": [[0, 3], [2, 2]], "moves": []})),
        ("--piece 1,2 --move 1,2 --move 0,-1", json!({"leaps": [[1, 2]], "moves": [[0, -1]]})),
    ] {
        let text = run(&format!("distance 4 --from 1,1 --format json {options}")).ok();
        assert_eq!(serde_json::from_str::<Value>(&text).unwrap()["piece"], piece);
    }
}

#[test]
fn the_plane_has_negative_squares_and_no_edges() {
    let far = "1000000000000000000";
    let across = format!("distance plane --from -{far},-{far} --to {far},{far}");
    assert_eq!(run(&across).ok(), "1333333333333333334\n");
    assert_eq!(run("distance plane --from 0,0 --to 1,1").ok(), "2\n");
    assert_eq!(run("distance plane --from 9,9 --from -1,-1 --to 1,0").ok(), "1\n");
    let path = table(&run("distance plane --from 0,0 --to -7,4 --path").ok());
    assert_path(&path);
    assert_eq!((path.len(), &path[0][..], &path[5][..]), (6, &[0, 0][..], &[-7, 4][..]));
    let json = run("distance plane --from 0,0 --to -4,2 --path --format json").ok();
    assert_eq!(
        serde_json::from_str::<serde_json::Value>(&json).unwrap(),
        serde_json::json!({"piece": [1, 2], "from": [[0, 0]], "to": [-4, 2],
            "path": [[0, 0], [-2, 1], [-4, 2]], "distance": 2})
    );
    for (line, message) in [
        ("distance plane --from 0,0", "give --to"),
        ("distance plane --from a1 --to 1,1", "no chess squares"),
        ("distance plane --from 0,0 --to 1,1 --piece 1,3", "the knight alone"),
        ("distance plane --from 0,0 --to 1,1 --blocked -", "no --blocked"),
        ("distance plane --from 0,0 --to 1,1 --format svg", "cannot be drawn"),
        ("distance plane --from 0,0 --to 1000000000000000001,0", "up to 10^18"),
        ("distance 8 --from -1,1", "only the plane"),
        ("tour plane", "only `knight distance`"),
        ("tour 4x4x4", "boards are flat"),
    ] {
        run(line).assert_says(2, message);
    }
}

#[test]
fn squares_may_count_from_0() {
    let path = "distance 5x2 --count-from 0 --from 0,0 --to 4,0 --path";
    assert_eq!(run(path).ok(), "0 0\n2 1\n4 0\n");
    assert!(run(&format!("{path} --format json")).ok().contains("\"to\": [4,0]"));
    assert!(run(&format!("{path} --format svg")).ok().contains("start 0,0"));
    assert_eq!(run(&format!("{path} --notation chess")).ok(), "a2\nc1\ne2\n");
    assert_eq!(run("count paths 8 --count-from 0 --from 0,0 --to 7,7").ok(), "108\n");
    run("distance 3 --count-from 0 --from 0,0 --to 1,1").assert_says(1, "no path to 1,1");
    run("distance 8 --count-from 0 --from 8,0").assert_says(2, "whose squares count from 0");
    run("distance 8 --from 0,0").assert_says(2, "0,0 with --count-from 0");
    run("distance 8 --from 2,2 --count-from 2").assert_says(2, "from 0 to 1");
}

#[test]
fn paths_and_walks_are_counted_exactly() {
    for (line, count) in [
        ("8 --from a1 --to h8", "108"),
        ("8 --from a1 --to h8 --modulo 100", "8"),
        ("8 --from a1 --to h8 --moves 7", "0"),
        ("8 --from a1 --moves 0", "1"),
        ("8 --from a1 --to b1 --piece 1,3", "0"),
        // Two moves from every square, so 2^200.
        (
            "3 --from a1 --moves 200",
            "1606938044258990275541962092341162602522202993782792835301376",
        ),
        ("3 --from a1 --moves 1000000000000000000 --modulo 1000", "376"),
        // 100 choose 50.
        ("1000000000 --from 1,1 --to 151,151", "100891344545564193334812497256"),
        ("4x3 --from 1,1", "1 2 1 4\n1 1 1 1\n1 1 3 1"),
    ] {
        assert_eq!(run(&format!("count paths {line}")).ok(), format!("{count}\n"), "{line}");
    }
    let grid = run("count paths 8 --from a8").ok();
    assert!(grid.starts_with("  1 ") && grid.ends_with(" 108\n"), "{grid}");
    assert_eq!(
        run_with("count paths --blocked -", &[], "K..\n..#\n...").ok(),
        "1 1 1\n1 0 0\n1 1 1\n"
    );
}

#[test]
fn too_much_counting_is_refused_with_what_would_help() {
    for (line, message) in [
        ("8 --from a1 --moves 1000000000", "--modulo M gives"),
        ("10000 --from a1", "--modulo M gives"),
        ("100 --from a1 --moves 1000000000", "even with --modulo"),
        ("1000000000 --from 1,1 --to 99999,99999 --modulo 7", "--to must be nearer"),
        ("10001 --from a1 --modulo 7", "the limit is 100000000"),
        ("8 --from a1 --modulo 0", "from 1 to"),
    ] {
        run(&format!("count paths {line}")).assert_says(2, message);
    }
}

#[test]
fn queries_are_read_as_people_save_them() {
    let file = "3\r\n1\t1\t8\t3\r\n\r\n1,3 2,2\r\nd2 d2";
    assert_eq!(run_with("distance 8x3 --queries -", &[], file).ok(), "5\n4\n0\n");
    let titled = run_with("distance 8 --queries -", &[], "My queries:\na1 h8\n");
    titled.assert_says(0, "skipped line 1");
    assert_eq!(titled.stdout, "6\n");
    assert_eq!(run("distance 8 --queries -").ok(), "");
    assert_eq!(
        run_with("distance 3 --count-from 0 --queries -", &[], "0 0 1 1\n0 0 2 2").ok(),
        "-1\n4\n"
    );
    let far = "0 0 -7 4\n-1000000000000000000 0 1000000000000000000 0";
    assert_eq!(run_with("distance plane --queries -", &[], far).ok(), "5\n1000000000000000000\n");
}

#[test]
fn queries_go_around_holes() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "1 1 1 3\n1 1 3 2\n3 2 1 1\n1 1 4 1\n").unwrap();
    let path = file.path().to_str().unwrap();
    assert_eq!(
        run_with("distance 4x3 --blocked - --queries", &[path], "3 2").ok(),
        "4\n-1\n-1\n5\n"
    );
    run("distance 8 --blocked - --queries -").assert_says(2, "cannot both read stdin");
}

#[test]
fn a_bad_query_is_named_and_the_answers_before_it_are_kept() {
    for (size, file, message) in [
        ("8", "1 1 2 3\n1 1 9 9\n1 1 2 3", "stdin, line 2: the goal 9,9 is off the 8x8 board"),
        ("8", "1 1 2 3\n\n0 0 1 1", "line 3: the start 0,0 is off"),
        ("8", "1 1 2 3\n1 1 2", "stdin, line 2"),
        ("plane", "1 1 2 3\na1 b3", "line 2: the plane has no chess squares"),
        ("plane", "1 1 2 3\n0 0 0 9000000000000000000", "line 2: 0,9000000000000000000 has"),
    ] {
        let run = run_with(&format!("distance {size} --queries -"), &[], file);
        run.assert_says(2, message);
        assert_eq!(run.stdout, "1\n", "{file}");
    }
}

#[test]
fn each_query_is_answered_before_the_next_is_sent() {
    let mut knight = Command::new(common::KNIGHT);
    knight.args(["distance", "8", "--queries", "-"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut knight = knight.spawn().unwrap();
    let (sender, answers) = mpsc::channel();
    let mut lines = BufReader::new(knight.stdout.take().unwrap()).lines();
    std::thread::spawn(move || lines.try_for_each(|line| sender.send(line.unwrap())));
    for (query, answer) in [("a1 h8\n\n", "6"), ("1 1 2 3\r\n", "1")] {
        knight.stdin.as_mut().unwrap().write_all(query.as_bytes()).unwrap();
        assert_eq!(answers.recv_timeout(Duration::from_secs(60)).unwrap(), answer);
    }
    assert!(knight.wait().unwrap().success());
}

/// All queries are read at once, and their answers are too short to fill a buffer. So the first
/// answer comes before the last only if it is sent out ahead of the searches.
#[test]
fn an_interrupted_search_loses_no_earlier_answer() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let far = (1..200).map(|x| format!("{x} 1 5000 {}\n", 5000 - x));
    std::fs::write(&file, far.fold("1 1 3 4\n".to_owned(), |text, line| text + &line)).unwrap();
    let mut knight = Command::new(common::KNIGHT);
    knight.args(["distance", "5000", "--piece", "2,3", "--queries"]).arg(file.path());
    let mut knight = knight.stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(knight.stdout.take().unwrap()).lines();
    let first = lines.next();
    knight.kill().unwrap();
    knight.wait().unwrap();
    assert_eq!(first.unwrap().unwrap(), "1");
    assert!(lines.count() < 199);
}

#[test]
fn a_map_may_mark_the_goal_and_a_list_count_from_0() {
    let map = "K...\n..#.\nG...\n";
    assert_eq!(run_with("distance --blocked - --to G", &[], map).ok(), "4\n");
    assert_eq!(run_with("count paths --blocked - --to G", &[], map).ok(), "1\n");
    let ring = run_with("tour --blocked - --to G", &[], "K..\n.#.\n.G.\n").ok();
    assert_eq!(ring, "1 4 7\n6 # 2\n3 8 5\n");
    run_with("distance --blocked - --to E", &[], "K..\n.#.\n...\n").assert_says(2, "E");
    run("distance 8 --from a1 --to G").assert_says(2, "a mark needs a --blocked map");
    let listed = "distance 4x3 --count-from 0 --from 0,0 --to 0,2 --blocked -";
    assert_eq!(run_with(listed, &[], "2 1").ok(), "4\n");
}
