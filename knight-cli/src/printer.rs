//! The two text formats, `grid` and `moves`, written about as fast as a pipe takes them.

use std::io::{self, Write};

use indicatif::ProgressBar;
use knight_core::Square;

/// The buffer is handed on once it holds this much.
const BATCH: usize = 32 << 10;
/// Room for the longest field or move, and the overhang of an 8-byte store.
const SLACK: usize = 64;

const ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);
const SPACES: u64 = u64::from_le_bytes([b' '; 8]);
const MINUS_ONE: u64 = u64::from_le_bytes(*b"      -1");
const EIGHT_DIGITS: u64 = 100_000_000;

/// The columns that `number` takes.
pub fn width_of(number: u64) -> usize {
    number.checked_ilog10().unwrap_or(0) as usize + 1
}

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

    /// One line of a grid: at least one number, right-aligned in `width` columns. `None` is -1.
    pub fn row(
        &mut self,
        cells: impl Iterator<Item = Option<u64>>,
        width: usize,
    ) -> io::Result<()> {
        self.each(cells, |room, cell| field(room, cell, width, b' '))?;
        self.buffer[self.len - 1] = b'\n';
        Ok(())
    }

    /// One `x y` to a line, counted from 1.
    pub fn moves(&mut self, squares: impl Iterator<Item = Square>) -> io::Result<()> {
        self.each(squares, |room, square| {
            let len = number(room, u64::from(square.x) + 1, b' ');
            len + number(&mut room[len..], u64::from(square.y) + 1, b'\n')
        })
    }

    /// Numbers without padding, each followed by its own separator.
    pub fn numbers(&mut self, numbers: impl IntoIterator<Item = (u64, u8)>) -> io::Result<()> {
        self.each(numbers.into_iter(), |room, (value, then)| number(room, value, then))
    }

    /// Has `print` write each item to the front of some room, and say how much it took.
    #[inline]
    fn each<T>(
        &mut self,
        items: impl Iterator<Item = T>,
        print: impl Fn(&mut [u8], T) -> usize,
    ) -> io::Result<()> {
        // Local copies stay in registers.
        let (mut len, mut count) = (self.len, self.items);
        for item in items {
            if len >= BATCH {
                (self.len, self.items) = (len, count);
                self.drain()?;
                len = 0;
            }
            len += print(&mut self.buffer[len..len + SLACK], item);
            count += 1;
        }
        (self.len, self.items) = (len, count);
        Ok(())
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

#[inline]
fn number(room: &mut [u8], number: u64, then: u8) -> usize {
    field(room, Some(number), width_of(number), then)
}

/// Writes `cell` right-aligned in `width` columns, and `then`. Returns their length.
#[inline]
fn field(room: &mut [u8], cell: Option<u64>, width: usize, then: u8) -> usize {
    if width <= 8 {
        put(room, cell.map_or(MINUS_ONE, padded), width);
    } else {
        put_wide(room, cell, width);
    }
    room[width] = then;
    width + 1
}

/// The eight digit values of a number below 10^8, one to a byte, the first in the lowest.
///
/// It splits 8 digits into 4s, 2s and 1s, dividing all parts at once by a multiply and a shift.
#[inline]
fn digits(number: u64) -> u64 {
    let high = u64::from(number as u32 / 10_000);
    let fours = high | (number - 10_000 * high) << 32;
    let high = (fours * 10_486) >> 20 & 0x0000_007f_0000_007f;
    let twos = high | (fours - 100 * high) << 16;
    let high = (twos * 103) >> 10 & 0x000f_000f_000f_000f;
    high | (twos - 10 * high) << 8
}

/// A number below 10^8 as text, right-aligned in eight columns.
#[inline]
fn padded(number: u64) -> u64 {
    let digits = digits(number);
    let blank_bits = (digits | 1 << 56).trailing_zeros() & !7;
    digits | SPACES | ZEROS << blank_bits
}

/// Writes the last `width` of eight characters, and junk after them.
#[inline]
fn put(room: &mut [u8], text: u64, width: usize) {
    room[..8].copy_from_slice(&(text >> (64 - 8 * width)).to_le_bytes());
}

/// A field of over eight columns is a shorter field, or blanks, and then eight characters.
#[inline(never)]
fn put_wide(room: &mut [u8], cell: Option<u64>, width: usize) {
    let last_eight = if let Some(number @ EIGHT_DIGITS..) = cell {
        field(room, Some(number / EIGHT_DIGITS), width - 8, b' ');
        digits(number % EIGHT_DIGITS) | ZEROS
    } else {
        room[..width].fill(b' ');
        cell.map_or(MINUS_ONE, padded)
    };
    put(&mut room[width - 8..], last_eight, 8);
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
            let numbers = (0..10_000)
                .flat_map(|n| [n, n * 10_001])
                .chain(edges.clone())
                .filter(|&number| width_of(number) <= width);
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
