//! How a map is laid out, as its head shows: which lines are rows, and what an empty place means.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::legend::{EMPTY, Legend, graphemes};
use super::{Key, Numbered};
use crate::listing::words;
use crate::separated::{Splitter, is_border};

#[derive(Default)]
pub struct Layout<'a> {
    pub key: Key<'a>,
    pub legend: Legend<'a>,
    /// The lines of numbers above the rows.
    pub size_lines: Vec<(u64, Vec<u32>)>,
    /// Without `--free`, the symbols of a free square and of a hole.
    pub alphabet: Option<(&'static str, &'static str)>,
    /// If holes are left empty: the column of the first square, and the distance between squares.
    pub columns: Option<(usize, usize)>,
    /// The symbols in the rows of the head, and the number of squares in the last of those rows.
    shown: BTreeSet<String>,
    width: usize,
    has_row_numbers: bool,
}

impl<'a> Layout<'a> {
    pub fn of(head: &[Numbered], key: Key<'a>, splitter: &mut Splitter) -> Self {
        let mut this = Self { key, legend: Legend::new(key), ..Self::default() };
        let lines = head.iter().map(|(number, line)| (*number, without_wrapping(line)));
        let is_drawn =
            |line| words(line).count() > 0 && !this.is_border(line) && !this.is_words(line);
        let mut lines = lines.filter(|it| is_drawn(it.1)).collect_vec();
        while let [(number, line), .., (_, last)] = lines[..]
            && let Some(numbers) = numbers_in(line)
            && !this.is_row_like(line, last, splitter)
        {
            this.size_lines.push((number, numbers));
            lines.remove(0);
        }
        // In a map of digits, a column that happens to count is part of the map.
        let is_numbered = |line| has_digit(line) && !has_digit(unnumbered(line));
        let labels = lines.iter().map(|it| it.1.matches(char::is_numeric).join(""));
        this.has_row_numbers = { labels }.all_unique() && lines.iter().all(|it| is_numbered(it.1));

        let rows = lines.iter().flat_map(|it| this.rows(it.1)).collect_vec();
        for row in &rows {
            let symbols = this.legend.symbols(row, splitter).unwrap_or_default();
            this.width = symbols.len();
            this.shown.extend(symbols.into_iter().unique().map(str::to_owned));
        }
        let places = rows.iter().flat_map(|row| graphemes(row).enumerate());
        let places = places.filter(|&(_, symbol)| symbol != EMPTY);
        if key.free.is_none() {
            let has_bits = !this.shows(".") && (this.shows("0") || this.shows("1"));
            let (free, hole) = if has_bits { ("0", "1") } else { (".", "#") };
            let is_left_empty = this.shows(EMPTY) && !this.shows(free);
            this.alphabet = Some((if is_left_empty { EMPTY } else { free }, hole));
        } else if !this.is_free(EMPTY) && places.clone().all(|it| this.is_free(it.1)) {
            let left = places.clone().map(|it| it.0).min().unwrap_or(0);
            let fits = |pitch: &usize| places.clone().all(|it| (it.0 - left) % pitch == 0);
            this.columns = Some((left, (2..=8).rev().find(fits).unwrap_or(1)));
        }
        this
    }

    /// Whether a `line` of numbers at the top is a row like the `last` one, and so gives no size.
    fn is_row_like(&self, line: &str, last: &str, splitter: &mut Splitter) -> bool {
        let mut width = |line| Some(self.legend.symbols(self.rows(line).first()?, splitter)?.len());
        let mut digits = words(line).flat_map(graphemes);
        match (self.key.free, width(line) == width(last)) {
            (None, is_as_wide) => is_as_wide && digits.all(|digit| "01".contains(digit)),
            (Some(_), true) => has_digit(last) || digits.any(|digit| self.is_free(digit)),
            (Some(_), false) => digits.all(|digit| self.is_free(digit)),
        }
    }

    pub fn is_free(&self, symbol: &str) -> bool {
        self.alphabet.is_some_and(|(free, _)| symbol == free) || self.legend.is_free(symbol)
    }

    fn shows(&self, symbol: &str) -> bool {
        self.shown.contains(symbol)
    }

    /// Whether holes may be left empty, since the map draws nothing but its free squares.
    pub fn draws_no_hole(&self) -> bool {
        self.alphabet.is_none() && self.shown.iter().all(|it| it == EMPTY || self.is_free(it))
    }

    /// A map may be drawn with the symbols of a border, and then has none.
    pub fn is_border(&self, line: &str) -> bool {
        is_border(line) && !words(line).flat_map(graphemes).any(|it| self.knows(it))
    }

    fn knows(&self, symbol: &str) -> bool {
        self.is_free(symbol) || self.shows(symbol) || self.alphabet.is_some_and(|it| it.1 == symbol)
    }

    /// Whether `line` labels the columns, or has a word and is not as wide as SIZE says a row is.
    pub fn is_words(&self, line: &str) -> bool {
        let counts_from = |first: u32, base| {
            let is_label = |(it, at)| u32::from_str_radix(it, base) == Ok(at) && !self.knows(it);
            words(line).zip(first..).all(is_label) && words(line).nth(2).is_some()
        };
        let width = self.key.free.and(self.key.size).map(|size| size.width() as usize);
        let has_word = line.split(|it: char| !it.is_alphabetic()).any(|it| self.legend.is_word(it));
        // In base 36, `a` is 10.
        [(0, 10), (1, 10), (10, 36)].into_iter().any(|(first, base)| counts_from(first, base))
            || (has_word && (line.contains(' ') || width != Some(line.len())))
    }

    /// Whether a `line` of words also has over half a row of the map's symbols. With `--free`, a
    /// hole may have a symbol that no other row shows, and then it takes a whole row.
    pub fn may_hold_row(&self, line: &str) -> bool {
        let runs = line.split(|it: char| !it.is_alphabetic()).filter(|it| self.legend.is_word(it));
        let rest = runs.take(100).fold(line.to_owned(), |rest, word| rest.replacen(word, " ", 1));
        let drawn_with = |new_symbols: usize| {
            let is_drawn = |part: &&str| {
                graphemes(part).filter(|it| !self.knows(it)).unique().count() <= new_symbols
            };
            words(&rest).filter(is_drawn).flat_map(graphemes).count()
        };
        let is_as_wide =
            drawn_with(1) >= self.width.max(3) || (line.len() == self.width && !line.contains(' '));
        rest != line
            && (2 * drawn_with(0) > self.width.max(2) || (self.alphabet.is_none() && is_as_wide))
    }

    pub fn rows<'t>(&self, line: &'t str) -> Vec<&'t str> {
        self.legend.rows(if self.has_row_numbers { unnumbered(line) } else { line })
    }

    /// The symbol of each square in `row`, unless it is unclear where each square stands.
    pub fn squares<'t>(&self, row: &'t str, splitter: &'t mut Splitter) -> Option<Vec<&'t str>> {
        let Some((left, pitch)) = self.columns else {
            let mut symbols = self.legend.symbols(row, splitter)?;
            while symbols.pop_if(|last| *last == EMPTY && !self.is_free(EMPTY)).is_some() {}
            return Some(symbols);
        };
        let symbols = graphemes(row.trim_end()).skip(left).step_by(pitch).collect_vec();
        let is_drawn = |symbol: &&str| *symbol != EMPTY;
        let has_all = symbols.iter().copied().filter(is_drawn).eq(graphemes(row).filter(is_drawn));
        // Nothing says how many spaces are as wide as an emoji.
        (has_all && (row.is_ascii() || !symbols.contains(&EMPTY))).then_some(symbols)
    }
}

/// `line` without a comment, a code fence, triple quotes, or the `name = ` before a program's array.
pub fn without_wrapping(line: &str) -> &str {
    if line.starts_with("```") || line.starts_with("// ") {
        return "";
    }
    let in_python = line.split_once(" # ").filter(|it| it.0.contains(']'));
    let text = line.split_once(" //").or(in_python).map_or(line, |it| it.0);
    let value = text.split_once(" = ").map(|it| it.1).filter(|it| it.starts_with(['[', '{', '"']));
    value.unwrap_or(text).trim_start_matches(r#"""""#).trim_end_matches(r#"""""#)
}

fn has_digit(text: &str) -> bool {
    text.contains(char::is_numeric)
}

/// The numbers of `line`, if it could give a size. `0010` is a row of a map, and not ten.
pub fn numbers_in(line: &str) -> Option<Vec<u32>> {
    let parts = words(line).flat_map(|word| word.split(['x', '×'])).filter(|it| !it.is_empty());
    let number = |word: &str| word.parse().ok().filter(|_| word == "0" || !word.starts_with('0'));
    parts.map(number).collect::<Option<Vec<_>>>().filter(|numbers| !numbers.is_empty())
}

/// `line` without a number that stands apart at either end.
fn unnumbered(line: &str) -> &str {
    const GAPS: [char; 4] = [' ', '\t', ',', ';'];
    let is_number = |word: &str| word.parse::<u32>().is_ok();
    let left = line.trim_start_matches([' ', '|']).split_once(GAPS).filter(|it| is_number(it.0));
    let line = left.map_or(line, |it| it.1);
    let right = line.trim_end_matches([' ', '|']).rsplit_once(GAPS).filter(|it| is_number(it.1));
    right.map_or(line, |it| it.0)
}
