//! The short files of a judge: an INPUT of a few numbers, and an answer of a few words.

use std::io::{Cursor, Read};

use crate::report::{ReadError, refuse};
use crate::text::Lines;

/// A file whose start has been read, to see whether it is only a few words.
pub struct Peeked<R> {
    start: Vec<u8>,
    rest: R,
    /// Its lines that are not blank, if that was all of it.
    lines: Option<Vec<String>>,
}

impl<R: Read> Peeked<R> {
    /// Reads the start of `rest`.
    ///
    /// # Errors
    ///
    /// If that fails.
    pub fn new(mut rest: R) -> Result<Self, ReadError> {
        const LENGTH: usize = 64 << 10;
        let mut start = Vec::new();
        rest.by_ref().take(LENGTH as u64).read_to_end(&mut start)?;
        let (mut text, mut lines) = (Lines::new(&start[..]), Vec::new());
        while let Some(line) = text.next_line()? {
            lines.extend((!line.text.trim().is_empty()).then(|| line.text.into_owned()));
        }
        drop(text);
        Ok(Self { lines: (start.len() < LENGTH).then_some(lines), start, rest })
    }

    /// Whether it has the words of `wanted` and no others, however they are spaced.
    pub fn says(&self, wanted: &str) -> bool {
        let says = |lines: &Vec<String>| {
            lines.iter().flat_map(|it| it.split_whitespace()).eq(wanted.split_whitespace())
        };
        self.lines.as_ref().is_some_and(says)
    }

    /// What stands between its spaces, commas and semicolons, if it is short.
    pub fn words(&self) -> Vec<&str> {
        let words = self.lines.iter().flatten().flat_map(|line| line.split([' ', '\t', ',', ';']));
        words.filter(|word| !word.is_empty()).collect()
    }

    /// Its words, if they are a size and a start. A map of 0 and 1 is numbers too, but it has several
    /// lines, and no size or square begins with 0.
    ///
    /// # Errors
    ///
    /// If they could be either.
    pub fn numbers(&self) -> Result<Option<Vec<&str>>, ReadError> {
        let (words, lines) = (self.words(), self.lines.as_ref().map_or(0, Vec::len));
        let is_made_of = |word: &str, digits: &str| word.chars().all(|it| digits.contains(it));
        let are_bits = words.iter().all(|&word| word == "0" || word == "1");
        let is_row = |word: &&str| word.starts_with('0') && (word.len() > 1 || are_bits);
        let is_map = lines > 1 && (words.len() > 4 || words.iter().any(is_row));
        if words.is_empty() || is_map || !words.iter().all(|word| is_made_of(word, "0123456789")) {
            return Ok(None);
        }
        let may_be_row =
            |word: &&str| word.len() > 1 && word.len() == words[0].len() && is_made_of(word, "01");
        if lines > 1 && lines == words.len() && words.iter().all(may_be_row) {
            refuse!(None => "this may be a size or a map: write the numbers on one line, or give \
                --free 0 for a map");
        }
        Ok(Some(words))
    }

    /// Its first bytes.
    pub fn start(&self) -> &[u8] {
        &self.start
    }

    /// All its bytes.
    pub fn whole(self) -> impl Read {
        Cursor::new(self.start).chain(self.rest)
    }
}
