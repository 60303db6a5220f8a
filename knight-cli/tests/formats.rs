//! Chess notation and JSON say what the plain formats say.

mod common;

use common::{run, run_with, table};
use serde_json::{Value, json};

fn object(line: &str, stdin: &str) -> Value {
    serde_json::from_str(&run_with(line, &["--format", "json"], stdin).ok()).unwrap()
}

/// The chess name of `[x, y]`, as a spreadsheet names its columns.
fn chess(square: &[i64], height: i64) -> String {
    let (mut name, mut column) = ((height + 1 - square[1]).to_string(), square[0]);
    while column > 0 {
        name.insert(0, char::from(b'a' + ((column - 1) % 26) as u8));
        column = (column - 1) / 26;
    }
    name
}

#[test]
fn every_notation_and_format_lists_the_same_moves() {
    // The long boards have more columns or rows than the printer keeps names for.
    for (tour, height) in [
        ("tour 8 --steps 1..64", 8),
        ("tour 9000x5 --steps 1..45000", 5),
        ("tour 5x9000 --steps 1..45000", 9000),
        ("tour 1000000000 --from 1000000000,1000000000 --steps 1..9000", 1_000_000_000),
        ("tour 1000000000 --from 1000000000,1 --steps 1..9", 1_000_000_000),
    ] {
        let moves = table(&run(tour).ok());
        common::assert_path(&moves);
        let names: Vec<String> = moves.iter().map(|square| chess(square, height)).collect();
        let in_chess = format!("{tour} --notation chess");
        assert_eq!(run(&in_chess).ok(), names.join("\n") + "\n");
        assert_eq!(object(tour, "")["moves"], json!(moves));
        assert_eq!(object(&in_chess, "")["moves"], json!(names));
    }
}

#[test]
fn a_chess_square_is_read_wherever_a_square_is() {
    for (by_name, by_numbers) in [
        ("tour 30x8 --from AA2 --to b2", "tour 30x8 --from 27,7 --to 2,7"),
        ("tour 8 --step-of e2", "tour 8 --step-of 5,7"),
        ("distance 9x6 --from a1 --from I6", "distance 9x6 --from 1,6 --from 9,1"),
        ("distance 8 --from a1 --to h8 --path", "distance 8 --from 1,8 --to 8,1 --path"),
        ("sko board 5 b1", "sko board 5 2,5"),
    ] {
        assert_eq!(run(by_name).ok(), run(by_numbers).ok());
    }
    assert_eq!(run("distance 8 --from a1 --to c5 --path --notation chess").ok(), "a1\nb3\nc5\n");
    assert!(run("tour 8 --from e2 --notation chess").ok().starts_with("e2\n"));
    run("distance 3 --from a1 --to b2").assert_says(1, "no path to b2");
}

#[test]
fn a_tour_in_json_has_its_moves_and_its_grid() {
    let ring = "tour 3 --from 1,1 --to 2,3 --blocked -";
    let expected = json!({
        "width": 3, "height": 3, "piece": [1, 2], "closed": true,
        "moves": [[1, 1], [3, 2], [1, 3], [2, 1], [3, 3], [1, 2], [3, 1], [2, 3]],
        "grid": [[1, 4, 7], [6, null, 2], [3, 8, 5]],
    });
    assert_eq!(object(ring, "2 2"), expected);
    let expected = json!({
        "width": 3, "height": 3, "piece": [1, 2], "closed": true,
        "first_step": 2, "moves": [[3, 2], [1, 3]],
    });
    assert_eq!(object(&format!("{ring} --steps 2..3"), "2 2"), expected);
    let step = object(&format!("{ring} --step-of 3,3 --notation chess"), "2 2");
    assert_eq!((&step["square"], &step["step"]), (&json!("c1"), &json!(5)));

    // This one fills the printer's buffer several times.
    let large = object("tour 151x99", "");
    assert_eq!(large["grid"], json!(table(&run("tour 151x99").ok())));
    assert_eq!(large["closed"], false);
}

#[test]
fn distances_in_json_have_null_out_of_reach() {
    let expected = json!({
        "width": 3, "height": 3, "piece": [1, 2], "from": [[1, 1]],
        "grid": [[0, 3, 2], [3, null, 1], [2, 1, 4]],
    });
    assert_eq!(object("distance 3 --from 1,1", ""), expected);
    let mut expected = json!({
        "width": 9, "height": 8, "piece": [1, 3], "from": ["a1", "i1"], "to": "c7", "distance": 2,
    });
    let camel = "distance 9x8 --piece 3,1 --from a1 --from i1 --to c7 --notation chess";
    assert_eq!(object(camel, ""), expected);
    expected["path"] = json!(["a1", "b4", "c7"]);
    assert_eq!(object(&format!("{camel} --path"), ""), expected);
}

#[test]
fn the_checker_takes_every_format_with_every_option() {
    let map = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&map, "#......#\n........\n........\n........\n........\n#......#\n").unwrap();
    let holes = ["--blocked", map.path().to_str().unwrap()];
    for (size, options, more) in [
        ("", "--closed", &holes[..]),
        ("", "--from b1 --to c1", &holes),
        ("", "--piece 0,1 --from b1", &holes),
        ("10", "--piece 2,3 --closed", &[]),
        ("30x7", "--from a1 --to ad7", &[]),
    ] {
        for format in ["grid", "moves", "json"] {
            for notation in ["xy", "chess"] {
                let line = format!("tour {size} {options} --format {format} --notation {notation}");
                let tour = run_with(&line, more, "").ok();
                run_with(&format!("check tour {options}"), more, tour).assert_says(0, "ok ");
            }
        }
    }
}
