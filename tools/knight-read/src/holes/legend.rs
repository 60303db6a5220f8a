//! Cuts a line of a map into rows, and a row into symbols. A symbol is a grapheme or a number.

use itertools::{Either, Itertools};
use unicode_segmentation::UnicodeSegmentation;

use super::Key;
use crate::listing::whole_number;
use crate::separated::{BRACKETS, Splitter, separator, without_frame};

/// The symbol of a place that was left empty.
pub const EMPTY: &str = " ";
const QUOTES: [char; 2] = ['"', '\''];

/// The symbols of the start, of the goal and of `--free`. They are never taken for punctuation or
/// for part of a word.
#[derive(Default)]
pub struct Legend<'a>(Vec<&'a str>);

/// An emoji is the same with and without the selector that asks for its coloured form.
pub fn graphemes(text: &str) -> impl Iterator<Item = &str> + Clone {
    if text.is_ascii() {
        return Either::Left((0..text.len()).map(|at| &text[at..=at]));
    }
    Either::Right(text.graphemes(true).map(|it| it.trim_end_matches(['\u{fe0e}', '\u{fe0f}'])))
}

/// The symbol that `cell` is, unless it may be several. A number such as `1.0` is its digit.
fn one_symbol(cell: &str) -> Option<&str> {
    match whole_number(cell) {
        Some(digit @ 0..=9) => graphemes("0123456789").nth(digit as usize),
        Some(_) => Some(cell),
        None => graphemes(cell).at_most_one().ok().map(|symbol| symbol.unwrap_or(EMPTY)),
    }
}

impl<'a> Legend<'a> {
    pub fn new(key: Key<'a>) -> Self {
        Self([Some("KS"), key.free, key.goal].into_iter().flatten().flat_map(graphemes).collect())
    }

    pub fn is_free(&self, symbol: &str) -> bool {
        self.0.contains(&symbol)
    }

    pub fn names(&self, character: char) -> bool {
        self.is_free(character.encode_utf8(&mut [0; 4]))
    }

    /// A word is a run of letters with three different ones that are not named. Few rows have one.
    pub fn is_word(&self, run: &str) -> bool {
        run.len() > 2 && run.chars().filter(|&it| !self.names(it)).unique().count() > 2
    }

    /// The rows on `line`: each one that stands in quotes or in brackets, or else the line itself.
    pub fn rows<'t>(&self, line: &'t str) -> Vec<&'t str> {
        let is_bracket = |it| BRACKETS.contains(&it) && !self.names(it);
        let is_punctuation =
            |text: &str| text.chars().all(|it| is_bracket(it) || " ,;".contains(it));
        let parts = line.split(|it| QUOTES.contains(&it) && !self.names(it));
        let (between, quoted) = (parts.clone().step_by(2), parts.skip(1).step_by(2));
        // `"0010"` is a row, while a spreadsheet's `"0"` is one square.
        if line.contains(QUOTES) && quoted.clone().all(|it| graphemes(it).count() > 1) && {
            between
        }
        .all(is_punctuation)
        {
            quoted.collect()
        } else if line.contains(is_bracket) {
            line.split(|it| is_bracket(it) || it == ';').filter(|it| !is_punctuation(it)).collect()
        } else {
            vec![if self.names('|') { line } else { without_frame(line) }]
        }
    }

    /// The symbols of `row`, unless some stand apart and others run together.
    pub fn symbols<'t>(&self, row: &'t str, splitter: &'t mut Splitter) -> Option<Vec<&'t str>> {
        if let Some(separator) = separator(row).filter(|&it| !self.names(it.into())) {
            let cells = splitter.at(separator).cells(row);
            return cells.map(|cell| one_symbol(cell.trim_matches(QUOTES))).collect();
        }
        let words = row.split(|it| (it == ' ' || QUOTES.contains(&it)) && !self.names(it));
        match words.filter(|word| !word.is_empty()).exactly_one() {
            Ok(word) => Some(graphemes(word).collect()),
            Err(words) => words.map(one_symbol).collect(),
        }
    }
}
