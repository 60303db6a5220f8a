//! `knight distance`.

mod common;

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
        ("8 --from 1,1", "2 2\n0 1", 2, "stdin, line 2: 0,1 is off the 8x8 board"),
        ("8 --from 1,1", "2 2\n2", 2, "line 2: too few numbers"),
        ("8 --from 1,1", "2 2 2", 2, "line 1: '2' follows"),
        ("8 --from 1,1", "x y", 2, "line 1: 'x' is not a whole number"),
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
