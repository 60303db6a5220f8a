//! The text formats, written in batches about as fast as a pipe takes them.

mod decimal;
mod json;
mod names;

use std::io::{self, Write};

use indicatif::ProgressBar;
use knight_core::{Board, Square};

use crate::values::Notation;
pub use decimal::{Placeholder, width_of};
pub use json::{JsonObject, describe};
use names::SquareNames;

/// The buffer is handed on once it holds this much. That is half of a Linux pipe, so the reader
/// can empty one half while the other is filled.
const BATCH: usize = 32 << 10;
/// Room for the longest field or move, and the junk that is stored after it.
const SLACK: usize = 64;

pub struct Printer<'a> {
    sink: &'a mut dyn Write,
    buffer: Box<[u8; BATCH + SLACK]>,
    len: usize,
    /// How many numbers or moves have been printed.
    items: u64,
    bar: ProgressBar,
}

impl<'a> Printer<'a> {
    pub fn new(sink: &'a mut dyn Write, bar: ProgressBar) -> Self {
        let buffer = vec![0; BATCH + SLACK].try_into().expect("the lengths are the same");
        Self { sink, buffer, len: 0, items: 0, bar }
    }

    /// One line of a grid: at least one cell, each right-aligned in `width` columns.
    pub fn row(
        &mut self,
        cells: impl Iterator<Item = Option<u64>>,
        width: usize,
        placeholder: Placeholder,
    ) -> io::Result<()> {
        self.each(cells, |room, cell| decimal::field(room, cell.ok_or(placeholder), width, b' '))?;
        self.take_back(" ");
        self.write_all(b"\n")
    }

    /// One square to a line, as `x y` or as in chess.
    pub fn moves(
        &mut self,
        squares: impl Iterator<Item = Square>,
        board: Board,
        notation: Notation,
    ) -> io::Result<()> {
        let between = if notation == Notation::Chess { "" } else { " " };
        let mut names = SquareNames::new(board, notation, ["", between, "\n"]);
        self.each(squares, |room, square| names.put(room, square))
    }

    /// Numbers without padding, each followed by its own separator.
    pub fn numbers(&mut self, numbers: impl IntoIterator<Item = (u64, u8)>) -> io::Result<()> {
        self.each(numbers.into_iter(), |room, (value, then)| decimal::number(room, value, then))
    }

    /// Has `print` write each item to the front of some room, and say how much it took.
    #[inline]
    fn each<T>(
        &mut self,
        mut items: impl Iterator<Item = T>,
        mut print: impl FnMut(&mut [u8], T) -> usize,
    ) -> io::Result<()> {
        // The length and the count are passed along, so that they stay in registers.
        (self.len, self.items) =
            items.try_fold((self.len, self.items), |(mut len, count), item| {
                if len >= BATCH {
                    (self.len, self.items) = (len, count);
                    self.drain()?;
                    len = 0;
                }
                io::Result::Ok((len + print(&mut self.buffer[len..len + SLACK], item), count + 1))
            })?;
        Ok(())
    }

    /// Removes the `separator` that ends the last item. The buffer is drained only before an item,
    /// so the last one is still there.
    fn take_back(&mut self, separator: &str) {
        debug_assert!(self.buffer[..self.len].ends_with(separator.as_bytes()));
        self.len -= separator.len();
    }

    #[cold]
    fn drain(&mut self) -> io::Result<()> {
        self.bar.set_position(self.items);
        self.sink.write_all(&self.buffer[..std::mem::take(&mut self.len)])
    }
}

impl Write for Printer<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.len >= BATCH {
            self.drain()?;
        }
        let written = (&mut self.buffer[self.len..]).write(bytes)?;
        self.len += written;
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.drain()?;
        self.sink.flush()
    }
}
