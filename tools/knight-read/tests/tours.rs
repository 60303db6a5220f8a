//! What the readers of tours hand on. The command's tests cover the verdicts that follow from it.

use itertools::Itertools;
use knight_core::{Leaper, MoveSet, Square};
use knight_read::tours::{self, Body, Hints, Reading, plain};
use knight_read::{ErrorKind, Reason, Unused};

const GRID: &str = " 1  4  7 10\n12  9  2  5\n 3  6 11  8\n";
const XS: [u32; 12] = [0, 2, 0, 1, 3, 1, 2, 3, 1, 3, 2, 0];
const YS: [u32; 12] = [0, 1, 2, 0, 1, 2, 0, 2, 1, 0, 2, 1];

fn knight() -> MoveSet {
    Leaper::KNIGHT.into()
}

fn read(text: &str) -> Reading {
    tours::read(text.as_bytes(), Hints::new(&knight())).exactly_one().ok().expect(text)
}

/// The tour of [`GRID`], with each square written by `form` from its step, its x and its y.
fn listed(form: fn(usize, u32, u32) -> String) -> String {
    (0..12).map(|step| form(step + 1, XS[step] + 1, YS[step] + 1)).collect()
}

#[test]
fn every_reading_gives_the_same_squares() {
    let expected = (0..12).map(|step| Square::new(XS[step], YS[step])).collect_vec();
    for text in [
        GRID.to_owned(),
        "[[1, 4, 7, 10], [12, 9, 2, 5], [3, 6, 11, 8]]".to_owned(),
        "  a b c d\n3 1 4 7 10\n2 12 9 2 5\n1 3 6 11 8\n".to_owned(),
        "1,4,7,10\r\n12,9,2,5\r\n3,6,11,8\r\n".to_owned(),
        listed(|_, x, y| format!("{x} {y}\n")),
        listed(|_, x, y| format!("({}, {}) -> ", x - 1, y - 1)),
        listed(|step, x, y| format!("Move {step}: go to {x},{y}\n")),
        listed(|_, x, y| format!("row {y}, column {x}\n")),
        listed(|_, x, y| format!("{}{} ", char::from(b'a' + x as u8 - 1), 4 - y)),
    ] {
        let tour = read(&text).tour.unwrap();
        let squares = match &tour.body {
            Body::Grid(grid) => grid.numbered().into_iter().map(|it| it.1).collect_vec(),
            Body::List(list) => list.squares(list.board(&knight())).collect(),
        };
        assert_eq!((&squares, tour.doubt), (&expected, None), "{text}");
    }
}

#[test]
fn words_are_not_interpreted() {
    let list = listed(|_, x, y| format!("{x} {y}\n"));
    for words in ["Moved", "Move to", "Knight goes to", "Dalej na"] {
        let doubt = read(&format!("{list}{words} 4 1\n")).tour.unwrap().doubt.unwrap();
        assert_eq!((doubt.kind, doubt.line), (ErrorKind::Layout, Some(13)), "{words}");
    }
}

#[test]
fn every_line_is_read_or_listed_as_unused() {
    let Reading { tour, unused } = read(&format!("My tour\n{GRID}Done\n"));
    assert_eq!(tour.unwrap().lines, Some(2..=4));
    assert_eq!(unused, [1, 5].map(|line| Unused { lines: line..=line, reason: Reason::Words }));
}

#[test]
fn the_plain_reader_guesses_nothing() {
    let piece = knight();
    let read = |text: &str| plain::read(text.as_bytes(), Hints::new(&piece)).tour;
    assert!(matches!(read(GRID).unwrap().body, Body::Grid(_)));
    for (text, line) in [
        (format!("My tour\n{GRID}"), 1),
        (format!("{GRID}1 2\n"), 4),
        (GRID.replace("12  9", "12, 9"), 2),
    ] {
        let error = read(&text).unwrap_err();
        assert_eq!((error.kind, error.line), (ErrorKind::Layout, Some(line)), "{text}");
    }
}
