//! Reads lines into a [`Sheet`]: each line's cells become rows, and rows of one kind and width that
//! follow each other are kept together as one [`Band`].

use std::ops::Range;

use super::cell::Cell;
use super::prose::{self, Above, Role};
use super::rows::OpenRow;
use super::sheet::{Band, Entries, LONG_ROW, PROSE, Sheet};
use super::{json, plain, words};
use crate::reading::header::{self, Coordinate};
use crate::reading::token::{self, Symbol, Token};
use crate::reading::{Lines, Unreadable, quote};

/// The cells whose place in the text is kept, which is enough for 128 × 128. A grid needs that only
/// if it leaves squares empty. After them, plain lines take the fast way.
pub const MAX_SPANS: usize = 1 << 14;

pub struct Scanner {
    pub sheet: Sheet,
    pub row: OpenRow,
    /// What has come since the last row. See [`Band::gap`].
    pub gap: u32,
    /// Whether words have said which coordinate comes first.
    pub rows_first: Option<bool>,
    pub object: Option<u32>,
    /// Whether the last token opened a bracket.
    pub after_open: bool,
    /// The lengths of JSON's `"piece"` so far, while it is being read.
    pub piece: Option<Vec<u32>>,
    /// The numbers of the latest run of lines with a `|`. If that is just the line above, it may be
    /// the head of a Markdown table.
    barred: Range<u64>,
    /// The count of cells at which to look for a loop again.
    pub next_look: usize,
}

/// Reads to the end of `lines`, or to the first that shows the answer to be no good. If `strict`,
/// a line may only hold whole numbers and `#`.
pub fn scan(lines: &mut Lines, strict: bool) -> Sheet {
    let mut scanner = Scanner {
        sheet: Sheet::default(),
        row: OpenRow::default(),
        gap: PROSE,
        rows_first: None,
        object: None,
        after_open: false,
        piece: None,
        barred: 0..0,
        next_look: MAX_SPANS,
    };
    match scanner.scan(lines, strict) {
        Ok(()) => scanner.end_row(),
        Err(why) => scanner.sheet.failure = Some((lines.number(), why)),
    }
    scanner.sheet
}

impl Scanner {
    fn scan(&mut self, lines: &mut Lines, strict: bool) -> Result<(), Unreadable> {
        let mut tokens = Vec::new();
        loop {
            let is_past_spans = self.sheet.cells.len() >= MAX_SPANS && self.row.is_closed();
            if !((strict || is_past_spans) && self.plain_lines(lines)?) {
                let Some((number, line)) = lines.read()? else { return Ok(()) };
                self.row.line = number;
                if strict {
                    self.strict_line(line)?;
                } else {
                    let start = self.sheet.cells.len();
                    token::split(line, &mut tokens);
                    for part in json::members(line, &mut tokens) {
                        self.part_of_line(line, part)?;
                    }
                    self.end_line(start);
                }
            }
            if self.must_stop(lines.number() - 1)? {
                return Ok(());
            }
        }
    }

    /// Reads at least one line and returns true, unless the next is not plain.
    fn plain_lines(&mut self, lines: &mut Lines) -> Result<bool, Unreadable> {
        self.row.line = lines.number();
        let (text, start) = (lines.peek()?, self.sheet.cells.len());
        let Some(length) = plain::line(text, &mut self.sheet.cells) else { return Ok(false) };
        let mut passed = (0, 0);
        self.add_row(start, false);
        // Short lines, such as moves, come by the million. All of the same width are read in one
        // go.
        if let Some(band) = self.sheet.bands.last_mut()
            && (band.gap, self.gap) == (0, 0)
            && band.width < LONG_ROW
            && band.entries != Entries::Marks
        {
            passed = plain::lines(&text[length..], band.width, &mut self.sheet.cells);
            band.rows += passed.0;
            band.last_line += passed.0 as u64;
        }
        lines.pass(1 + passed.0, length + passed.1);
        Ok(true)
    }

    /// A line that is not plain may still have signs, or numbers of many digits.
    fn strict_line(&mut self, line: &str) -> Result<(), Unreadable> {
        let start = self.sheet.cells.len();
        for word in line.split_ascii_whitespace() {
            let cell = match word.parse::<i64>() {
                Ok(number) if number.unsigned_abs() <= token::MAX_NUMBER as u64 => {
                    Cell::of_number(number as i32)
                }
                Ok(_) => return Err(self.out_of_range(word)),
                Err(_) if word == "#" => Cell::HOLE,
                Err(_) => return Err(self.not_a_number(word)),
            };
            self.sheet.cells.push(cell);
        }
        self.add_row(start, false);
        Ok(())
    }

    fn part_of_line(&mut self, line: &str, tokens: &mut [Token]) -> Result<(), Unreadable> {
        let ends_open = tokens.last().map(|token| token.symbol == Symbol::Open);
        let tokens = self.take_member(line, tokens);
        self.after_open = ends_open.unwrap_or(self.after_open);
        let Some(tokens) = tokens else { return Ok(()) };

        let rows_first = words::names_row_first(line, tokens);
        let number = self.row.line;
        let is_table_head = self.barred == (number - 1..number);
        if tokens.iter().any(|token| token.symbol == Symbol::Bar && token.text(line) == "|") {
            self.barred =
                if self.barred.end == number { self.barred.start } else { number }..number + 1;
        }
        let above = Above {
            has_steps: self.gap == 0,
            has_open_bracket: !self.row.is_closed(),
            is_table_head,
        };
        match prose::role(line, tokens, above) {
            Role::Space if self.row.is_closed() => self.gap = self.gap.saturating_add(1),
            Role::Space => {}
            Role::Prose => {
                self.skip();
                let first = header::first_coordinate(line, tokens);
                self.rows_first = first.map(|first| first == Coordinate::Row);
            }
            Role::Steps(range) => {
                if range.start > 0 {
                    self.skip();
                }
                self.rows_first = self.rows_first.or(rows_first);
                self.push_steps(line, &tokens[range.clone()])?;
                if range.end < tokens.len() {
                    self.skip();
                }
            }
            Role::Garbled(word) => return Err(self.not_a_number(word.text(line))),
        }
        Ok(())
    }

    /// Notes that the line has prose, which ends any tour before it.
    pub fn skip(&mut self) {
        self.start_afresh();
        if self.sheet.skipped.last() != Some(&self.row.line) {
            self.sheet.skipped.push(self.row.line);
        }
    }

    pub fn start_afresh(&mut self) {
        self.end_row();
        self.row = OpenRow::on(self.row.line);
        (self.gap, self.rows_first) = (PROSE, None);
    }

    /// Makes a row of the cells from `start` on. With none, it is a blank line.
    #[inline]
    pub fn add_row(&mut self, start: usize, is_chess: bool) {
        let cells = &self.sheet.cells[start..];
        let entries = if cells.is_empty() {
            self.gap = self.gap.saturating_add(1);
            return;
        } else if is_chess {
            Entries::Squares
        } else if cells.iter().all(|cell| cell.is_mark()) {
            Entries::Marks
        } else if self.rows_first == Some(true) {
            Entries::RowsFirst
        } else {
            Entries::Numbers
        };
        let (line, width, gap) = (self.row.line, cells.len(), std::mem::take(&mut self.gap));
        let object = self.object;
        self.sheet.add(Band {
            first_line: line,
            last_line: line,
            start,
            width,
            rows: 1,
            gap,
            entries,
            object,
        });
    }

    fn not_a_number(&self, word: &str) -> Unreadable {
        let (line, word) = (self.row.line, quote(word));
        Unreadable::Layout(format!("line {line}: {word} is not a whole number"))
    }

    pub fn out_of_range(&self, word: &str) -> Unreadable {
        Unreadable::Content(format!("line {}: {} is out of range", self.row.line, quote(word)))
    }
}
