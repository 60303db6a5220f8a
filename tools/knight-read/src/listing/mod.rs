//! Lines of squares below an optional title, header and count. Lists of holes and files of queries
//! both have this form.

mod header;

use itertools::Itertools;
use knight_core::Chess;

use crate::report::{ReadError, Reason, Unused, pass_over, quote, refuse};
use crate::separated::{Splitter, is_border, separator, without_frame};
pub use header::Header;

/// A square as it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// The column and the row.
    Numbers(i64, i64),
    /// Such as `e2`.
    Chess(Chess),
}

#[derive(Default)]
pub struct Listing {
    /// How many squares make one entry: one for a hole, and two for a query.
    squares: usize,
    pub header: Option<Header>,
    /// A line of words that names an axis, and so may give the order of the coordinates.
    unclear_line: Option<u64>,
    /// The count above the entries, and its line.
    count: Option<(u64, u64)>,
    pub entries: u64,
    pub unused: Vec<Unused>,
    splitter: Splitter,
}

impl Listing {
    pub fn new(squares: usize) -> Self {
        Self { squares, ..Self::default() }
    }

    /// The squares in `text`, which is the line with this `number`.
    pub fn read(&mut self, number: u64, text: &str) -> Result<Vec<End>, ReadError> {
        let line = without_frame(text);
        let Some(first) = words(line).next().filter(|_| !is_border(text)) else {
            return Ok(Vec::new());
        };
        let is_at_top = self.entries == 0 && self.header.is_none();
        let header = is_at_top.then(|| Header::of(line, self.squares, &mut self.splitter));
        if let Some(header) = header.flatten().filter(|_| !has_numbers(line)) {
            (self.header, self.unclear_line) = (Some(header), None);
        } else if is_comment(line) || (is_at_top && is_title(line, self.squares)) {
            if header::names_an_axis(line) {
                self.unclear_line.get_or_insert(number);
            }
            pass_over(&mut self.unused, number..=number, Reason::Words);
        } else if is_at_top
            && self.count.is_none()
            && !line.starts_with([',', ';'])
            && let (Ok(count), 1) = (first.parse(), words(line).count())
        {
            self.count = Some((count, number));
        } else {
            let squares = self.squares(number, line)?;
            self.admit(number, squares.len().div_ceil(self.squares))?;
            return Ok(squares);
        }
        Ok(Vec::new())
    }

    fn squares(&mut self, number: u64, line: &str) -> Result<Vec<End>, ReadError> {
        let (mut numbers, mut squares) = (Vec::new(), Vec::new());
        if let Some(header) = &self.header
            && let Some(cells) = header.cells(line, &mut self.splitter)
        {
            numbers = header.pick(number, &cells)?;
        } else {
            let text = without_comment(line).replace("->", "  ");
            if text.len() < line.len() {
                pass_over(&mut self.unused, number..=number, Reason::Comment);
            }
            let cells = separator(text.trim_start()).map(|it| self.splitter.at(it).cells(&text));
            if cells.into_iter().flatten().skip_while(|it| !it.is_empty()).any(|it| !it.is_empty())
            {
                refuse!(number => "a cell is empty, so a coordinate may be missing");
            }
            for in_brackets in text.split([')', ']', '}']) {
                let before = numbers.len();
                for word in words(in_brackets) {
                    match (whole_number(word), chess_squares(word)) {
                        (Some(value), _) => numbers.push(value),
                        (_, Some(named)) => squares.extend(named),
                        _ => refuse!(number => "{} is no whole number or square", quote(word)),
                    }
                }
                if numbers.len() - before > 2 * self.squares {
                    refuse!(number => "too many numbers; a further column needs a header that \
                        names each x and y");
                } else if numbers.len() % 2 == 1 {
                    refuse!(number => "too few numbers");
                }
            }
        }
        if numbers.len() % (2 * self.squares) > 0 {
            refuse!(number => "the numbers make no two squares");
        }
        let order = self.header.as_ref().map_or(&[(0, 1), (2, 3)][..self.squares], |it| &it.order);
        for entry in numbers.chunks(2 * self.squares) {
            squares.extend(order.iter().map(|&(x, y)| End::Numbers(entry[x], entry[y])));
        }
        Ok(squares)
    }

    /// Counts the `entries` that were found on `line`.
    #[inline]
    pub fn admit(&mut self, line: u64, entries: usize) -> Result<(), ReadError> {
        self.entries += entries as u64;
        if let Some(unclear) = self.unclear_line {
            refuse!(unclear => "it may say which of row and column comes first; write a header \
                with only the names of the axes in its place");
        } else if let Some((count, at)) = self.count.filter(|&(count, _)| self.entries > count) {
            refuse!(line => "this is one too many, since line {at} gives the count as {count}");
        }
        Ok(())
    }

    /// Checks that the text is complete.
    pub fn finish(&self) -> Result<(), ReadError> {
        match (self.count, self.unused.first()) {
            (Some((count, line)), _) if count != self.entries => {
                refuse!(line => "it gives the count as {count}, but {} follow", self.entries)
            }
            (None, Some(title)) if self.entries == 0 && self.header.is_none() => {
                refuse!(*title.lines.start() => "the text holds only words, and no square")
            }
            _ => Ok(()),
        }
    }
}

/// What stands between the spaces and the punctuation of `line`.
pub fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split([' ', '\t', ',', ';', '|', '"', '\'', '(', ')', '[', ']', '{', '}'])
        .filter(|word| !word.is_empty())
}

/// The value of `7`, `+07`, `7.0` or `7.0e+00`.
pub fn whole_number(word: &str) -> Option<i64> {
    // `11.e1` is the number of a step and a chess square.
    let has_point = || word.split_once('.').is_some_and(|it| !it.1.starts_with(['e', 'E']));
    let is_exact = |value: &f64| value.fract() == 0.0 && value.abs() < 1e15 && has_point();
    word.parse().ok().or_else(|| Some(word.parse().ok().filter(is_exact)? as i64))
}

/// The squares of `e2`, `e2e4` or `E2-E4`. A word in mixed case, such as `Level2`, has none.
fn chess_squares(word: &str) -> Option<Vec<End>> {
    let is_mixed = word.contains(char::is_lowercase) && word.contains(char::is_uppercase);
    let goes_on = |a: &u8, b: &u8| !a.is_ascii_digit() || b.is_ascii_digit();
    let names = word.split('-').flat_map(|part| part.as_bytes().chunk_by(goes_on));
    let squares: Vec<_> =
        names.map(|it| Chess::parse(it).map(End::Chess)).collect::<Option<_>>()?;
    (!is_mixed && !squares.is_empty()).then_some(squares)
}

/// Whether `line` has two numbers anywhere, as `row=1 col=3` does. The digit of `x1` is no number.
fn has_numbers(line: &str) -> bool {
    line.split(|it: char| !it.is_alphanumeric()).filter(|it| it.parse::<u32>().is_ok()).count() > 1
}

fn has_pair(line: &str) -> bool {
    words(line).map(whole_number).tuple_windows().any(|(a, b)| a.and(b).is_some())
}

/// It takes two different letters side by side to make a word, so `l` and `ooo-o` are none.
fn has_word(text: &str) -> bool {
    text.chars().tuple_windows().any(|(a, b)| a != b && a.is_alphabetic() && b.is_alphabetic())
}

fn is_title(line: &str, squares: usize) -> bool {
    let has_square = has_pair(line) || words(line).any(|word| chess_squares(word).is_some());
    // `inf,3` is more likely an entry that went wrong.
    let is_spoiled =
        words(line).count() == 2 * squares && words(line).any(|word| whole_number(word).is_some());
    has_word(line) && !has_square && !is_spoiled
}

/// A spreadsheet's error, such as `#REF!`, is no comment.
fn is_comment(text: &str) -> bool {
    let text = text.trim_start();
    let after_hash = text.strip_prefix('#').filter(|it| !it.starts_with(char::is_uppercase));
    after_hash.or(text.strip_prefix("//")).is_some_and(has_word)
}

/// `line` without the words that follow a `#`, a `//` or its last digit.
fn without_comment(line: &str) -> &str {
    let mark = line.find(['#', '/']).filter(|&at| is_comment(&line[at..]));
    let after_digits = line.trim_end_matches(|it: char| !it.is_ascii_digit()).len();
    let rest = &line[after_digits..];
    let is_note = after_digits > 0 && has_word(rest) && !rest.starts_with(char::is_alphabetic);
    &line[..mark.unwrap_or(if is_note { after_digits } else { line.len() })]
}
