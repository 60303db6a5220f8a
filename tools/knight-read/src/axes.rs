//! Words that say whether a pair of numbers starts with its row or its column.

use itertools::Itertools;

use crate::token::Token;

/// One of a square's two coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Axis {
    /// `x`.
    Column,
    /// `y`.
    Row,
}

/// What a line of words says about the pairs below it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Order {
    /// It is a header such as `x,y` or `Moves (row, col):`, and this comes first.
    Stated(Axis),
    /// It speaks of rows and columns in some other way.
    Unclear,
    /// It does not speak of them both.
    #[default]
    Unsaid,
}

const COLUMN_NAMES: [&str; 9] =
    ["x", "c", "j", "col", "cols", "column", "columns", "file", "files"];
const ROW_NAMES: [&str; 9] = ["y", "r", "i", "row", "rows", "line", "lines", "rank", "ranks"];
/// Words that may stand between the two names and leave their order as it is.
const LINKS: [&str; 5] = ["first", "then", "before", "index", "number"];

/// What `line` says. In a header the two names stand side by side, since prose has them too: "each
/// line of this file", "one row per move, column first".
#[must_use]
pub fn order(line: &str, tokens: &[Token]) -> Order {
    let entries = tokens.iter().filter(|it| it.symbol.is_entry() && !it.is_any(line, &LINKS));
    let neighbours = entries.map(|token| named(token.text(line))).tuple_windows();
    let firsts =
        neighbours.filter_map(|(first, second)| first.filter(|_| second != first).zip(second));
    match firsts.map(|(first, _)| first).all_equal_value() {
        Ok(first) => Order::Stated(first),
        Err(_) if spoken_of(line) == [true, true] => Order::Unclear,
        Err(_) => Order::Unsaid,
    }
}

/// Whether `line` speaks of rows, and whether of columns. Where it says which comes first, one
/// stands for both. "Line" and "file" are too common to count unless the other is certain.
pub(crate) fn spoken_of(line: &str) -> [bool; 2] {
    let has = |names: &[&str]| parts(line).any(|part| is_any(part, names));
    let has_start = |start: &str| {
        parts(line).any(|part| part.get(..start.len()).is_some_and(|it| is_any(it, &[start])))
    };
    let rows = has_start("row") || has(&["y", "rank", "ranks"]);
    let columns = has_start("column") || has(&["x", "col", "cols"]);
    let both = has(&["rowcol", "colrow", "yx"])
        || ((rows || columns) && has(&["first", "second", "last", "major"]))
        || (columns && !has(&["x"]) && has(&["line", "lines"]))
        || (has(&["rank", "ranks"]) && has(&["file", "files"]));
    [rows || both, columns || both]
}

/// The axis that a word such as `row`, `start_row` or `rowIndex` names.
pub(crate) fn named(word: &str) -> Option<Axis> {
    // `8x8` and `x1` name none.
    let has = |names: &[&str]| {
        !word.contains(|it: char| it.is_ascii_digit()) && parts(word).any(|it| is_any(it, names))
    };
    match (has(&ROW_NAMES), has(&COLUMN_NAMES)) {
        (true, false) => Some(Axis::Row),
        (false, true) => Some(Axis::Column),
        _ => None,
    }
}

fn is_any(word: &str, names: &[&str]) -> bool {
    names.iter().any(|name| word.eq_ignore_ascii_case(name))
}

/// The words of `text`, with `start_row` and `startRow` as two each.
fn parts(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_alphanumeric())
        .flat_map(|word| {
            word.as_bytes().chunk_by(|a, b| !(a.is_ascii_lowercase() && b.is_ascii_uppercase()))
        })
        .filter_map(|part| str::from_utf8(part).ok())
}
