//! Plain text, as `knight tour` writes it: equal rows of numbers and `#`, or a square to a line.

use std::io::Read;

use itertools::Itertools;
use knight_core::{Board, Chess};
use memchr::memchr;

use super::endless::{MAX_CELLS, PATIENCE, is_endless};
use super::grid::HOLE;
use super::{Body, Hints, Layout, MoveList, Reading, StepGrid, WrittenTour};
use crate::report::{ErrorKind, ReadError, quote, refuse};
use crate::text::{Lines, Patience, with_plain_spaces};

/// Reads all of `source` as one plain tour. It counts from 1, unless the `hints` say otherwise.
pub fn read(source: impl Read, hints: Hints) -> Reading {
    let hints = Hints { first_number: hints.first_number.or(Some(1)), ..hints };
    let mut lines = Lines::new(source);
    match lines.skip(hints.skip) {
        Ok(unused) => Reading { tour: whole_text(&mut lines, &hints), unused },
        Err(why) => Err(why).into(),
    }
}

pub(super) fn whole_text(lines: &mut Lines, hints: &Hints) -> Result<WrittenTour, ReadError> {
    let (mut rows, mut patience) = (Rows::default(), Patience::default());
    loop {
        match rows.read_on(lines, hints, &mut Vec::new())? {
            Stop::BlankLine => patience.spend(lines.number(), "", rows.cells.len() as u64)?,
            Stop::Checkpoint if rows.stopped.is_none() => continue,
            Stop::Checkpoint | Stop::End => return rows.into_tour(hints),
            Stop::NotPlain(why) => return Err(why),
        }
        lines.next_line()?;
    }
}

/// The plain rows ahead, if they are surely one tour. Otherwise nothing is read.
///
/// A short paragraph must be a whole tour. A long one is taken, right or wrong, if it starts as a
/// tour does or has no end.
pub(super) fn paragraph(
    lines: &mut Lines,
    hints: &Hints,
) -> Result<Option<WrittenTour>, ReadError> {
    let (mut rows, mut text) = (Rows::default(), Vec::new());
    let stop = rows.read_on(lines, hints, &mut text)?;
    if !matches!(stop, Stop::NotPlain(_))
        && let Ok(start) = rows.clone().into_tour(hints)
    {
        let evidence = start.body.evidence(hints);
        if start.stopped.is_some() || (evidence.is_whole && !matches!(stop, Stop::Checkpoint)) {
            return Ok(Some(start));
        }
        // If the largest number is among the first two, they may be the size of the board.
        let may_be_size = rows.cells.iter().take(2).max() == rows.cells.iter().max();
        if matches!(stop, Stop::Checkpoint) && evidence.faults == 0 && !may_be_size {
            while rows.stopped.is_none()
                && let Stop::Checkpoint = rows.read_on(lines, hints, &mut text)?
            {}
            return rows.into_tour(hints).map(Some);
        }
    }
    lines.put_back(&text);
    Ok(None)
}

/// Why [`Rows::read_on`] has stopped. A line that stopped it is still to be read.
enum Stop {
    BlankLine,
    NotPlain(ReadError),
    End,
    Checkpoint,
}

/// Rows of equal length, laid end to end.
#[derive(Clone, Default)]
pub(super) struct Rows {
    pub cells: Vec<i32>,
    pub is_chess: bool,
    /// How many cells a row has, once one has ended, and how many are in rows that have ended.
    width: usize,
    ended: usize,
    lines: Option<(u64, u64)>,
    /// The number of cells at the last checkpoint.
    checked: usize,
    stopped: Option<u64>,
}

impl Rows {
    /// Reads rows. Up to the first checkpoint, it adds their bytes to `copy`.
    fn read_on(
        &mut self,
        lines: &mut Lines,
        hints: &Hints,
        copy: &mut Vec<u8>,
    ) -> Result<Stop, ReadError> {
        loop {
            let (first, text, is_copied) = (lines.number(), lines.peek()?, self.checked == 0);
            let (mut line, mut length) = (first, 0);
            let mut stop = text.is_empty().then_some(Stop::End);
            while stop.is_none() && length < text.len() {
                match self.add_line(&text[length..]) {
                    Ok(0) => stop = Some(Stop::BlankLine),
                    Ok(taken) => {
                        self.lines.get_or_insert((line, line)).1 = line;
                        length += taken;
                        line += u64::from(text[length - 1] == b'\n');
                        if self.is_at_checkpoint() {
                            self.stopped = self.is_endless(Some(hints)).then_some(line);
                            stop = Some(Stop::Checkpoint);
                        }
                    }
                    Err(why) => stop = Some(Stop::NotPlain(ReadError { line: Some(line), ..why })),
                }
            }
            copy.extend_from_slice(&text[..if is_copied { length } else { 0 }]);
            lines.pass(length, line - first);
            if let Some(stop) = stop {
                return Ok(stop);
            }
        }
    }

    /// Reads the line at the start of `text`, or a piece of a long one. It gives the bytes that it
    /// has read, which are none for a blank line.
    #[inline]
    fn add_line(&mut self, text: &[u8]) -> Result<usize, ReadError> {
        let before = self.cells.len();
        let mut length = digits_and_spaces(text, &mut self.cells).unwrap_or(0);
        if length == 0 || self.is_chess {
            self.cells.truncate(before);
            let last =
                memchr(b'\n', text).or_else(|| text.iter().rposition(u8::is_ascii_whitespace));
            length = last.map_or(text.len(), |last| last + 1);
            let line = with_plain_spaces(&text[..length]);
            line.split_ascii_whitespace().try_for_each(|word| self.add_word(word))?;
        }
        match text[length - 1] {
            b'\n' if self.cells.len() == self.ended => Ok(0),
            b'\n' => self.end_row().map(|()| length),
            _ => Ok(length),
        }
    }

    pub fn add_word(&mut self, word: &str) -> Result<(), ReadError> {
        let square = Chess::parse(word).filter(|_| self.is_chess || self.cells.is_empty());
        match (square, word.parse()) {
            (Some(Chess { file, rank }), _) => {
                self.cells.extend([file as i32 + 1, rank as i32 + 1]);
            }
            _ if self.is_chess => refuse!(None => "{} is not a chess square", quote(word)),
            (_, Ok(number)) if number != HOLE => self.cells.push(number),
            _ if word == "#" => self.cells.push(HOLE),
            _ => refuse!(None => "{} is not a whole number of up to nine digits", quote(word)),
        }
        self.is_chess |= square.is_some();
        Ok(())
    }

    /// Ends the row, if one has begun.
    #[inline]
    pub fn end_row(&mut self) -> Result<(), ReadError> {
        let length = self.cells.len() - self.ended;
        if self.is_chess && length > 2 {
            refuse!(None => "it has more than one square");
        } else if length > 0 && self.width > 0 && length != self.width {
            refuse!(None => "its count of numbers is {length}, but the other rows' is {}", self.width);
        }
        (self.width, self.ended) = (self.width.max(length), self.cells.len());
        Ok(())
    }

    /// Whether the cells have doubled since they were last looked at by [`Rows::is_endless`].
    #[inline]
    pub fn is_at_checkpoint(&self) -> bool {
        self.cells.len() >= (2 * self.checked).clamp(PATIENCE, MAX_CELLS + 1)
    }

    pub fn is_endless(&mut self, hints: Option<&Hints>) -> bool {
        self.checked = self.cells.len();
        is_endless(self.cells.iter().copied(), hints)
    }

    fn into_tour(self, hints: &Hints) -> Result<WrittenTour, ReadError> {
        let (lines, stopped) = (self.lines.map(|(first, last)| first..=last), self.stopped);
        Ok(WrittenTour { stopped, ..WrittenTour::new(self.into_body(hints)?, lines) })
    }

    /// Two numbers to a row are a list, unless they can be a narrow grid.
    pub fn into_body(mut self, hints: &Hints) -> Result<Body, ReadError> {
        let (line, limit) = (self.lines.map(|it| it.0), Board::MAX_STORED_AREA);
        let width = if self.width == 0 { self.cells.len() } else { self.width };
        let is_narrow_grid = |cells: &[i32]| {
            let is_distinct = || cells.iter().filter(|&&cell| cell > 0).all_unique();
            cells.contains(&HOLE) || (hints.allows_narrow_grid() && is_distinct())
        };
        let is_list = match hints.layout {
            Some(layout) => layout != Layout::Grid,
            None => self.is_chess || (width == 2 && !is_narrow_grid(&self.cells)),
        };
        if self.cells.len() as u64 > if is_list { MAX_CELLS as u64 } else { limit } {
            let why = format!("the tour is past the limit of {limit} squares");
            return Err(ReadError::new(ErrorKind::Limit, line, why));
        }
        self.cells.truncate(self.cells.len() / width.max(1) * width);
        match (is_list, self.is_chess) {
            (true, _) if width == 2 => {
                Ok(Body::List(MoveList::new(self.cells, self.is_chess, hints)))
            }
            _ if self.cells.is_empty() => refuse!(None => "the text is empty"),
            (true, _) => refuse!(line => "a list must have two numbers or one square to a line"),
            (false, true) => refuse!(line => "a grid is wanted, not squares; give --layout moves"),
            (false, false) => Ok(Body::Grid(StepGrid::new(self.cells, width, hints))),
        }
    }
}

/// The fast way through a line that has only spaces and numbers of up to nine digits. It gives the
/// line's length with its end.
#[inline]
fn digits_and_spaces(text: &[u8], cells: &mut Vec<i32>) -> Option<usize> {
    let mut at = 0;
    loop {
        let (start, mut number) = (at, 0_i32);
        while let digit @ 0..=9 = text.get(at)?.wrapping_sub(b'0') {
            number = number.wrapping_mul(10).wrapping_add(digit.into());
            at += 1;
        }
        match at - start {
            0 => {}
            1..=9 => cells.push(number),
            _ => return None,
        }
        at += 1;
        match text[at - 1] {
            b' ' => {}
            b'\n' => return Some(at),
            _ => return None,
        }
    }
}
