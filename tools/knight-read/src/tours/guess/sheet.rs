//! Turns lines into cells.

use std::collections::VecDeque;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::mem::take;
use std::ops::RangeInclusive;

use itertools::Itertools;
use knight_core::Chess;

use super::cell::{Cell, Gap, Heading, Value};
use crate::axes::{Axis, named};
use crate::listing::whole_number;
use crate::report::{ReadError, Reason, Unused, pass_over, refuse};
use crate::separated::{BRACKETS, Splitter, is_border, separator};
use crate::text::Line;

/// The part of a text that has not yet been divided into tours.
#[derive(Default)]
pub struct Sheet {
    pub cells: Vec<Cell>,
    /// The lines that show anything but borders and brackets, and whether that is only words.
    lines: VecDeque<(u32, bool)>,
    /// What has come since the last cell.
    pub gap: Gap,
    pub heading: Heading,
    /// Whether the latest names of the two axes had the row first.
    pub rows_first: bool,
    /// Whether the latest line that was not blank had words.
    had_words: bool,
    /// The axis that the last word named, if any.
    axis: Option<Axis>,
    /// Whether that word has come since the last cell.
    follows_axis: bool,
    /// The number of the line that is being read, and the hashes of its words.
    line: u32,
    words: Vec<u32>,
    splitter: Splitter,
}

impl Sheet {
    /// Adds a line, and returns whether it has cells and no words.
    pub fn add(&mut self, line: &Line) -> Result<bool, ReadError> {
        if line.text.contains('\0') {
            refuse!(line.number => "it is not text in UTF-8, or in UTF-16 with its mark");
        }
        let text = simplified(&line.text);
        let start = self.cells.len();
        self.line = line.number.try_into().unwrap_or(u32::MAX);
        let is_long = |(a, b, c): (char, char, char)| a == b && b == c && !is_separator(a);
        let is_rule = is_border(&line.text)
            || (!text.contains(char::is_alphanumeric) && text.chars().tuple_windows().any(is_long));
        if is_rule {
            // A broken border may also be a row of squares that were not visited.
            for _ in text.split_whitespace().filter(|piece| piece.starts_with('-')) {
                self.push(Value::Rule);
            }
        } else {
            self.add_separated(&text);
        }
        let (cells, words) = (&mut self.cells[start..], take(&mut self.words));
        let (has_words, is_solid) =
            (!words.is_empty(), cells.iter().any(|it| !it.value.is_hollow()));
        if has_words {
            let hash = words.into_iter().sorted_unstable().dedup().fold(1, u32::wrapping_add);
            let gap = cells.first_mut().map_or(&mut self.gap, |first| &mut first.gap);
            gap.has_new_words |= hash != self.heading.hash || !self.had_words;
            self.heading = Heading { line: self.line, hash };
            for cell in cells.iter_mut() {
                cell.heading = self.heading;
            }
        }
        // The gap between two rows runs on through any border between them.
        if let Some(first) = cells.first().filter(|_| !is_solid) {
            self.gap = first.gap;
        }
        if has_words || is_solid {
            self.lines.push_back((self.line, !is_solid));
            self.had_words = has_words;
        }
        count(&mut self.gap.blank_lines, text.trim().is_empty());
        count(&mut self.gap.line_ends, !line.is_cut);
        Ok(is_solid && !has_words)
    }

    /// Takes off the lines up to the end of `read`, and adds those that were not read to `unused`.
    pub fn pass_lines(&mut self, read: &RangeInclusive<u64>, unused: &mut Vec<Unused>) {
        let passed = self.lines.partition_point(|it| u64::from(it.0) <= *read.end());
        for (line, is_words) in self.lines.drain(..passed).map(|it| (it.0.into(), it.1)) {
            if is_words || !read.contains(&line) {
                pass_over(unused, line..=line, if is_words { Reason::Words } else { Reason::Note });
            }
        }
    }

    /// Adds the cells of a line, with one for each empty cell of separated values.
    fn add_separated(&mut self, text: &str) {
        let inner = text.trim_matches(' ');
        let inner = inner.strip_prefix('|').unwrap_or(inner);
        let inner = inner.strip_suffix('|').unwrap_or(inner);
        let parts = separator(inner).filter(|_| !text.contains(BRACKETS)).and_then(|separator| {
            let parts = self.splitter.at(separator).cells(inner);
            parts.clone().any(str::is_empty).then(|| parts.map(str::to_owned).collect_vec())
        });
        let Some(parts) = parts else { return self.add_tokens(text) };
        for part in parts {
            if part.is_empty() {
                self.push(Value::Empty);
            }
            self.add_tokens(&part);
        }
    }

    fn add_tokens(&mut self, text: &str) {
        for piece in text.split_inclusive(is_separator) {
            let token = piece.strip_suffix(is_separator).unwrap_or(piece);
            if !token.is_empty() {
                self.add_token(token);
            }
            if piece.ends_with([')', ']']) {
                self.join_letter_and_number();
            }
            // The colon of `row: 2, col: 1` does not divide the square.
            let divides = piece.ends_with(';') || (piece.ends_with(':') && !self.follows_axis);
            count(&mut self.gap.brackets, divides || piece.ends_with(BRACKETS));
        }
    }

    /// Adds what stands between two separators, such as `7.0`, `**7**`, `a1-b3` or `no.1`.
    fn add_token(&mut self, token: &str) {
        let is_point = |bytes: &[u8]| matches!(bytes, [b'0'..=b'9', b'.', b'0'..=b'9']);
        if let Some(number) = whole_number(token) {
            let number = i32::try_from(number).ok().filter(|&number| number != i32::MIN);
            return self.push(number.map_or(Value::Odd, Value::Number));
        } else if token.as_bytes().windows(3).any(is_point) {
            return self.push(Value::Odd);
        } else if !token.contains(char::is_alphanumeric) {
            let is_usual = token.chars().all(|it| "-._*".contains(it));
            let mark = if is_usual { Value::Blank } else { Value::Odd };
            return self.push(if token == "#" { Value::Hole } else { mark });
        }
        for part in token.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty()) {
            match part.parse() {
                Ok(number) => self.push(Value::Number(number)),
                Err(_) => self.add_letters(part),
            }
        }
    }

    /// Adds a run of letters and digits that is no number.
    fn add_letters(&mut self, part: &str) {
        let is_word = part.split(char::is_numeric).any(|letters| letters.chars().count() > 2);
        if let Some(squares) = chess_squares(part) {
            for square in squares {
                self.push(square);
            }
        } else if ["None", "null", "nil", "nan", "NaN"].contains(&part) {
            self.push(Value::Blank);
        } else if part.contains(char::is_numeric) && !is_word {
            self.push(Value::Odd);
        } else if part.chars().count() > 1 {
            self.add_word(part);
        } else {
            let letter = part.as_bytes()[0].to_ascii_lowercase();
            self.note_axis(part);
            self.push(if part.is_ascii() { Value::Letter(letter) } else { Value::Odd });
        }
    }

    /// The name of an axis is a part of its square, as in `row 2, col 1`, so it makes no gap.
    fn add_word(&mut self, word: &str) {
        let letters = word.trim_end_matches(char::is_numeric);
        self.words.push(BuildHasherDefault::<DefaultHasher>::new().hash_one(letters) as u32);
        self.follows_axis = named(word).is_some();
        self.gap.has_word |= !self.follows_axis;
        self.note_axis(word);
    }

    /// The two names must follow each other, as in `(row, col)` or `y=2 x=1`, since prose has them too.
    fn note_axis(&mut self, word: &str) {
        match (self.axis.take(), named(word)) {
            (Some(first), Some(second)) if first != second => self.rows_first = first == Axis::Row,
            (_, axis) => self.axis = axis,
        }
    }

    /// At a closing bracket, makes a chess square of `(e, 2`.
    fn join_letter_and_number(&mut self) {
        if let [.., letter, number] = &mut self.cells[..]
            && let (Value::Letter(file), Value::Number(rank)) = (letter.value, number.value)
            && letter.gap.brackets > 0
            && [number.gap, self.gap] == [Gap::default(); 2]
        {
            letter.value = Value::Square(u16::from(file - b'a' + 1), rank);
            self.cells.pop();
        }
    }

    fn push(&mut self, value: Value) {
        let (line, gap, rows_first) = (self.line, take(&mut self.gap), self.rows_first);
        self.follows_axis = false;
        self.cells.push(Cell { value, line, gap, heading: self.heading, rows_first });
    }
}

/// Counts stop at 6, which bounds how often a text can be cut at its widest gaps.
fn count(counter: &mut u8, is_counted: bool) {
    *counter = (*counter + u8::from(is_counted)).min(6);
}

fn is_separator(character: char) -> bool {
    " \t,;:|&\\=<>+?!\"'`()[]{}".contains(character)
        || matches!(character, '\u{2190}'..='\u{21ff}' | '\u{2500}'..='\u{257f}')
}

/// `line` without a terminal's colours and arrows, with `|` for each upright line of a box, and with
/// no `+` inside a number such as `1.0e+01`.
fn simplified(line: &str) -> String {
    let mut parts = line.split("\x1b[");
    let first = parts.next().into_iter();
    let plain: String =
        first.chain(parts.map(|it| it.split_once('m').map_or(it, |it| it.1))).collect();
    plain.replace("->", "  ").replace("e+0", "e00").replace(['│', '┃', '║'], "|")
}

/// The squares of `e2`, `E2`, `Ne2` or `e2c3`. A file has at most two letters, which are in one case.
fn chess_squares(word: &str) -> Option<Vec<Value>> {
    let names = word.as_bytes().chunk_by(|a, b| !a.is_ascii_digit() || b.is_ascii_digit());
    let square = |name: &[u8]| {
        let (file, rank) = name.split_at(name.iter().position(u8::is_ascii_digit)?);
        let file = match file {
            [b'N', letter @ b'a'..=b'z'] | [letter] => &[*letter][..],
            [a, b] if a.is_ascii_lowercase() == b.is_ascii_lowercase() => file,
            _ => return None,
        };
        let file = Chess::parse([file, b"1"].concat())?.file as u16 + 1;
        Some(Value::Square(file, str::from_utf8(rank).ok()?.parse().ok()?))
    };
    names.map(square).collect()
}
