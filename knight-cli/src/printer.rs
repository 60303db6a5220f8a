//! The two text formats, `grid` and `moves`, written about as fast as a pipe takes them.

use std::io::{self, Write};

use indicatif::ProgressBar;
use knight_core::Square;

/// The buffer is handed on once it holds this much.
const BATCH: usize = 32 << 10;
/// Room for the longest field and the overhang of an 8-byte store.
const SLACK: usize = 64;

const ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);
const SPACES: u64 = u64::from_le_bytes([b' '; 8]);
const EIGHT_DIGITS: u64 = 100_000_000;

/// The four digits of each number below 10,000, one to a byte, the first in the lowest.
static QUADS: [u32; 10_000] = {
    let mut quads = [0; 10_000];
    let mut n = 0;
    while n < 10_000 {
        quads[n as usize] = (n / 1000) | (n / 100 % 10) << 8 | (n / 10 % 10) << 16 | (n % 10) << 24;
        n += 1;
    }
    quads
};

/// The columns that `number` takes.
pub fn width_of(number: u64) -> usize {
    number.checked_ilog10().unwrap_or(0) as usize + 1
}

pub struct Printer<'a> {
    sink: &'a mut dyn Write,
    buffer: Box<[u8; BATCH + SLACK]>,
    len: usize,
    /// Counts the numbers written.
    bar: ProgressBar,
    unreported: u64,
}

impl<'a> Printer<'a> {
    pub fn new(sink: &'a mut dyn Write, bar: ProgressBar) -> Self {
        let buffer = vec![0; BATCH + SLACK].try_into().expect("the lengths are the same");
        Self { sink, buffer, len: 0, bar, unreported: 0 }
    }

    /// One line of a grid: at least one number, right-aligned in `width` columns. `None` is -1.
    pub fn row(
        &mut self,
        mut cells: impl Iterator<Item = Option<u64>>,
        width: usize,
    ) -> io::Result<()> {
        cells.try_for_each(|cell| self.field(cell, width, b' '))?;
        self.buffer[self.len - 1] = b'\n';
        Ok(())
    }

    /// One `x y` to a line, counted from 1.
    pub fn moves(&mut self, mut squares: impl Iterator<Item = Square>) -> io::Result<()> {
        squares.try_for_each(|square| {
            self.number(u64::from(square.x) + 1, b' ')?;
            self.number(u64::from(square.y) + 1, b'\n')
        })
    }

    #[inline]
    pub fn number(&mut self, number: u64, then: u8) -> io::Result<()> {
        self.field(Some(number), width_of(number), then)
    }

    #[inline]
    fn field(&mut self, cell: Option<u64>, width: usize, then: u8) -> io::Result<()> {
        if self.len >= BATCH {
            self.drain()?;
        }
        let room = &mut self.buffer[self.len..][..SLACK];
        match cell {
            Some(number) if width <= 8 => put(room, padded(number), width),
            Some(number) => put_long(room, number, width),
            None => put(room, u64::from_le_bytes(*b"      -1"), width),
        }
        room[width] = then;
        self.len += width + 1;
        self.unreported += 1;
        Ok(())
    }

    #[cold]
    fn drain(&mut self) -> io::Result<()> {
        self.bar.inc(std::mem::take(&mut self.unreported));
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

/// The eight digit values of a number below 10^8.
#[inline]
fn digits(number: u64) -> u64 {
    let number = number as u32;
    u64::from(QUADS[number as usize / 10_000]) | u64::from(QUADS[number as usize % 10_000]) << 32
}

/// A number below 10^8 as text, right-aligned in eight columns.
#[inline]
fn padded(number: u64) -> u64 {
    let digits = digits(number);
    let blank_bits = (digits | 1 << 56).trailing_zeros() & !7;
    digits | SPACES | ZEROS << blank_bits
}

/// Writes the eight characters of `text` right-aligned in `width` columns, and maybe some junk after.
#[inline]
fn put(room: &mut [u8], text: u64, width: usize) {
    if let Some(blanks) = width.checked_sub(8).filter(|&blanks| blanks > 0) {
        room[..blanks].fill(b' ');
        room[blanks..width].copy_from_slice(&text.to_le_bytes());
    } else {
        room[..8].copy_from_slice(&(text >> (64 - 8 * width)).to_le_bytes());
    }
}

fn put_long(room: &mut [u8], number: u64, width: usize) {
    if number < EIGHT_DIGITS {
        put(room, padded(number), width);
    } else {
        put_long(room, number / EIGHT_DIGITS, width - 8);
        put(&mut room[width - 8..], digits(number % EIGHT_DIGITS) | ZEROS, 8);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_match_the_standard_formatter_at_every_width() {
        let edges = (0..=19).flat_map(|power| {
            [10_u64.pow(power) - 1, 10_u64.pow(power), u64::MAX / 10_u64.pow(power)]
        });
        for width in 2..=20 {
            let numbers =
                (0..20_000).chain(edges.clone()).filter(|&number| width_of(number) <= width);
            let mut text = Vec::new();
            let mut printer = Printer::new(&mut text, ProgressBar::hidden());
            printer.row(numbers.clone().map(Some).chain([None]), width).unwrap();
            printer.flush().unwrap();
            let fields: Vec<String> =
                numbers.map(i128::from).chain([-1]).map(|n| format!("{n:width$}")).collect();
            assert_eq!(String::from_utf8(text).unwrap(), fields.join(" ") + "\n");
        }
    }
}
