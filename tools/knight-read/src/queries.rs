//! Pairs of squares, two to a line: `1 1 8 8`, `(1,1) -> (8,8)` or `a1 h8`.
//!
//! Above them may stand lines without a number, such as a title or a header, and their count.

use std::io::Read;

use itertools::Itertools;
use knight_core::Chess;

use crate::axes::{self, Axis, Order};
use crate::report::{Reason, Unreadable, Unused, pass_over, quote, refuse};
use crate::text::{Lines, MAX_IDLE_LINES};
use crate::token::{self, Symbol, Token};

const FORM: &str = "a query is two squares, such as `1 1 8 8` or `a1 h8`";

/// One end of a query, as it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// The column and the row.
    Numbers(i64, i64),
    /// Such as `e2`.
    Chess(Chess),
}

/// What a line holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    /// The start and the goal.
    Query([End; 2]),
    /// Nothing to answer: it is blank, a title or the count.
    Other,
}

/// Reads a line at a time, so that a query can be answered before the next one is sent.
pub struct Queries<'a> {
    lines: Lines<'a>,
    tokens: Vec<Token>,
    line: u64,
    /// The line of the latest query, or 0.
    latest: u64,
    read: u64,
    /// The count above the queries, and its line.
    promise: Option<(u64, u64)>,
    rows_first: bool,
    unused: Vec<Unused>,
}

impl<'a> Queries<'a> {
    /// Nothing is read yet.
    pub fn new(source: impl Read + 'a) -> Self {
        Self {
            lines: Lines::new(source),
            tokens: Vec::new(),
            line: 0,
            latest: 0,
            read: 0,
            promise: None,
            rows_first: false,
            unused: Vec::new(),
        }
    }

    /// What the next line holds, or `None` at the end.
    ///
    /// # Errors
    ///
    /// If the line is not understood, or the number of queries is not their count.
    #[inline]
    pub fn next_line(&mut self) -> Result<Option<Entry>, Unreadable> {
        self.line = self.lines.number();
        let Some(mut ends) = self.plain_query()? else { return self.any_line() };
        self.admit(&mut ends)?;
        Ok(Some(Entry::Query(ends)))
    }

    /// The number of the line that was last read.
    #[must_use]
    pub fn line(&self) -> u64 {
        self.line
    }

    /// Whether the next line has to be waited for.
    #[must_use]
    pub fn is_drained(&self) -> bool {
        self.lines.is_drained()
    }

    /// The titles that were passed over.
    #[must_use]
    pub fn unused(&self) -> &[Unused] {
        &self.unused
    }

    /// Takes the next line if it is just four plain numbers.
    #[inline]
    fn plain_query(&mut self) -> Result<Option<[End; 2]>, Unreadable> {
        let (mut numbers, mut count) = ([None; 4], 0);
        let length = token::plain(self.lines.peek()?, |number, _| {
            numbers[count % 4] = number;
            count += 1;
        });
        let (Some(length), 4, [Some(x1), Some(y1), Some(x2), Some(y2)]) = (length, count, numbers)
        else {
            return Ok(None);
        };
        self.lines.pass(length, 1);
        Ok(Some([End::Numbers(x1.into(), y1.into()), End::Numbers(x2.into(), y2.into())]))
    }

    fn any_line(&mut self) -> Result<Option<Entry>, Unreadable> {
        use Symbol::{Number, Square};
        let number = self.line;
        let Some(line) = self.lines.next_line()? else { return self.finish() };
        if line.is_cut {
            refuse!("line {number} is too long; {FORM}");
        }
        if number - self.latest > MAX_IDLE_LINES {
            refuse!("line {number}: the {MAX_IDLE_LINES} lines before it have no query");
        }
        token::split(&line.text, &mut self.tokens);
        // What stands before a colon may be a line's number, so the colon is not passed over.
        self.tokens.retain(|token| token.symbol.is_entry() || token.symbol == Symbol::Colon);
        let tokens = &self.tokens[..];
        let symbols: [_; 5] = std::array::from_fn(|at| tokens.get(at).map(|token| token.symbol));
        let is_above = self.read == 0;
        let mut ends = match symbols {
            [None, ..] => return Ok(Some(Entry::Other)),
            [Some(Square(from)), Some(Square(to)), None, ..] => [from, to].map(End::Chess),
            [Some(Number(x1)), Some(Number(y1)), Some(Number(x2)), Some(Number(y2)), None] => {
                [End::Numbers(x1, y1), End::Numbers(x2, y2)]
            }
            [Some(Number(count @ 0..)), None, ..] if is_above && self.promise.is_none() => {
                self.promise = Some((count as u64, number));
                return Ok(Some(Entry::Other));
            }
            _ => {
                match title(&line.text, tokens).filter(|_| is_above) {
                    Some(Order::Stated(axis)) => self.rows_first = axis == Axis::Row,
                    Some(Order::Unsaid) => {
                        pass_over(&mut self.unused, number..=number, Reason::Words);
                    }
                    Some(Order::Unclear) => refuse!(
                        "line {number} speaks of rows and columns, and their order is unclear; \
                         head the queries with x1,y1,x2,y2 or y1,x1,y2,x2"
                    ),
                    None => refuse!("line {number}: {}; {FORM}", fault(&line.text, tokens)),
                }
                return Ok(Some(Entry::Other));
            }
        };
        self.admit(&mut ends)?;
        Ok(Some(Entry::Query(ends)))
    }

    /// Counts a query, and puts its columns first.
    #[inline]
    fn admit(&mut self, ends: &mut [End; 2]) -> Result<(), Unreadable> {
        if let Some((count, line)) = self.promise.filter(|&(count, _)| count == self.read) {
            refuse!("line {}: a query too many, since line {line} counts {count}", self.line);
        }
        (self.read, self.latest) = (self.read + 1, self.line);
        for end in ends.iter_mut().filter(|_| self.rows_first) {
            if let End::Numbers(row, column) = *end {
                *end = End::Numbers(column, row);
            }
        }
        Ok(())
    }

    fn finish(&self) -> Result<Option<Entry>, Unreadable> {
        match (self.promise, self.unused.first()) {
            (Some((count, line)), _) if count != self.read => {
                refuse!("line {line} counts {count} queries, but they end after {}", self.read)
            }
            (None, Some(words)) if self.read == 0 => {
                refuse!("line {} and those below it have no query; {FORM}", words.lines.start())
            }
            _ => Ok(None),
        }
    }
}

/// What `line` says about the order of a pair, if it is a title or a header.
fn title(line: &str, tokens: &[Token]) -> Option<Order> {
    // `x1` looks like a chess square, but not in a row of four that each name an axis.
    let axis = |token: &Token| {
        let name = token.text(line).trim_end_matches(char::is_numeric);
        // As in `sy sx gy gx` and `ra ca rb cb`.
        let letters = name.split_at_checked(1).filter(|_| name.len() == 2);
        axes::named(name).or_else(|| letters.and_then(|(a, b)| axes::named(b).or(axes::named(a))))
    };
    if let Some([Some(a), Some(b), Some(c), Some(d)]) = tokens.iter().map(axis).collect_array() {
        return Some(if a != b && (a, b) == (c, d) { Order::Stated(a) } else { Order::Unclear });
    }
    tokens.iter().all(|token| !token.symbol.is_value()).then(|| axes::order(line, tokens))
}

/// Why `tokens` are no query.
fn fault(line: &str, tokens: &[Token]) -> String {
    let stray = tokens.iter().find(|it| it.symbol.number().is_none() && !it.symbol.is_square());
    match (stray, token::count(tokens, Symbol::is_square), tokens.len()) {
        (Some(huge), ..) if huge.symbol == Symbol::Huge => {
            format!("{} is too large a number", quote(huge.text(line)))
        }
        (Some(stray), ..) => format!("{} is no whole number or square", quote(stray.text(line))),
        (None, 0, count) if count < 4 => "too few numbers".to_owned(),
        (None, 0, _) => "too many numbers".to_owned(),
        (None, squares, count) if squares < count => {
            "numbers stand beside chess squares".to_owned()
        }
        (None, 1, _) => "one square stands alone".to_owned(),
        (None, ..) => "too many squares".to_owned(),
    }
}
