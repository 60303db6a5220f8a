//! Maps and lists of blocked squares.

use knight_core::{Board, Square};
use knight_read::holes::{self, Key};

fn key(size: Option<(u32, u32)>, free: Option<&str>) -> Key<'_> {
    let size = size.map(|(width, height)| Board::new(width, height).unwrap());
    Key { size, free, goal: None, first: 1 }
}

#[test]
fn a_map_is_plain_only_if_it_has_nothing_but_its_rows() {
    for (text, free, is_plain) in [
        (".#..\n....\n...#\n", None, true),
        (".#..\n....\n\n...#\n", None, false),
        ("map = \"\"\"\n.#..\n....\n...#\"\"\"\n", None, false),
        ("o,,o,o\no,o,o,o\no,o,o,\n", Some("o"), false),
        (",#,,\n,,,\n,,,#\n", Some(" "), false),
    ] {
        let terrain = holes::read(text.as_bytes(), key(None, free)).unwrap();
        assert_eq!(terrain.board, Board::new(4, 3).unwrap(), "{text}");
        assert_eq!(terrain.blocked, [Square::new(1, 0), Square::new(3, 2)], "{text}");
        assert_eq!(terrain.is_plain, is_plain, "{text}");
    }
}

#[test]
fn an_error_has_its_line() {
    for (text, size, line) in [
        ("1,1\n2,2\n4,,3\n", Some((5, 5)), 3),
        ("[{\"row\":1,\"col\":3}]", Some((5, 5)), 1),
        ("x=3 y=1\n2 2\n", Some((5, 5)), 1),
        (",1\n2,2\n", Some((5, 5)), 1),
        ("x,y\n1,\n2,2\n", Some((5, 5)), 2),
        ("x,y\n#REF!,1\n2,2\n", Some((5, 5)), 2),
        ("1 1\n6 1\n", Some((5, 5)), 2),
        ("....\n...\n....\n", None, 2),
        ("....\n....\n..?.\n", None, 3),
    ] {
        let error = holes::read(text.as_bytes(), key(size, None)).unwrap_err();
        assert_eq!(error.line, Some(line), "{text}: {error}");
    }
}
