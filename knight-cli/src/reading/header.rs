//! Headers such as `x,y` or `Moves (row, col):`, which say what comes first in the pairs below.

use itertools::Itertools;

use super::token::{Symbol, Token};

const COLUMN_NAMES: [&str; 8] = ["x", "c", "j", "col", "cols", "column", "columns", "file"];
const ROW_NAMES: [&str; 7] = ["y", "r", "i", "row", "rows", "line", "rank"];
/// Words that may stand between the two names and leave their order as it is.
const LINKS: [&str; 5] = ["first", "then", "before", "index", "number"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coordinate {
    Column,
    Row,
}

/// The coordinate that comes first, if the line is a header. The two names must stand side by side,
/// since prose has them too: "each line of this file", "one row per move, column first".
pub fn first_coordinate(line: &str, tokens: &[Token]) -> Option<Coordinate> {
    let entries = tokens.iter().filter(|token| {
        (token.symbol.is_cell() || token.symbol == Symbol::Word) && !token.is_any(line, &LINKS)
    });
    let pairs = entries.map(|token| coordinate_named(token.text(line))).tuple_windows();
    pairs
        .filter_map(|(first, second)| first.filter(|&it| second.is_some_and(|next| next != it)))
        .all_equal_value()
        .ok()
}

/// Whether the line speaks of both the row and the column, in whatever way.
pub fn mentions_both(line: &str, tokens: &[Token]) -> bool {
    let has = |names: &[&str]| tokens.iter().any(|token| token.is_any(line, names));
    has(&["row"]) && has(&["col", "column"])
}

/// The coordinate that a word such as `row` or `start_row` names.
fn coordinate_named(word: &str) -> Option<Coordinate> {
    let has = |names: &[&str]| {
        word.split('_').any(|part| names.iter().any(|name| part.eq_ignore_ascii_case(name)))
    };
    has(&ROW_NAMES).then_some(Coordinate::Row).or(has(&COLUMN_NAMES).then_some(Coordinate::Column))
}
