//! The names of the two axes, which are the only words that mean anything to a reader.

/// One of a square's two coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    Column,
    Row,
}

const COLUMN_NAMES: [&str; 9] =
    ["x", "c", "j", "col", "cols", "column", "columns", "file", "files"];
const ROW_NAMES: [&str; 9] = ["y", "r", "i", "row", "rows", "line", "lines", "rank", "ranks"];

/// The axis that a word such as `row`, `start_row` or `rowIndex` names. `8x8` and `x1` name none.
pub fn named(word: &str) -> Option<Axis> {
    let parts = || {
        word.split(|character: char| !character.is_alphanumeric()).flat_map(|part| {
            part.as_bytes().chunk_by(|a, b| !(a.is_ascii_lowercase() && b.is_ascii_uppercase()))
        })
    };
    let has = |names: [&str; 9]| {
        parts().any(|part| names.iter().any(|it| part.eq_ignore_ascii_case(it.as_bytes())))
    };
    match (has(ROW_NAMES), has(COLUMN_NAMES)) {
        (true, false) => Some(Axis::Row),
        (false, true) => Some(Axis::Column),
        _ => None,
    }
}
