//! The text of squares, copied from a cache instead of worked out each time.
//!
//! A square's text is its column's name followed by its row's, each with its share of the
//! punctuation. A tour returns to each column and row again and again, so few names are ever made.

use std::io::Write;

use knight_core::{Board, Square};

use super::decimal;
use crate::values::Notation;

/// The names kept of each axis. A longer side shares slots, and makes a name anew when a move comes
/// to it. That costs little, since neighbours never share a slot and a tour lingers in each block.
const SLOTS: usize = 4096;
/// The longest name, which is `    [1000000000,`.
const LONGEST: usize = 16;

/// The text before, between and after a square's column and row.
pub type Punctuation = [&'static str; 3];

pub struct SquareNames {
    board: Board,
    notation: Notation,
    punctuation: Punctuation,
    columns: Box<[Name; SLOTS]>,
    rows: Box<[Name; SLOTS]>,
}

#[derive(Clone, Copy, Debug)]
struct Name {
    /// The column or row that it names.
    of: u32,
    len: u8,
    text: [u8; LONGEST],
}

impl SquareNames {
    pub fn new(board: Board, notation: Notation, punctuation: Punctuation) -> Self {
        // No board has a column or row `u32::MAX`.
        let unused = vec![Name { of: u32::MAX, len: 0, text: [0; LONGEST] }; SLOTS];
        let slots = || unused.clone().try_into().expect("the lengths are the same");
        Self { board, notation, punctuation, columns: slots(), rows: slots() }
    }

    /// Writes `square` to the front of `room`, and junk after it. Returns its length.
    #[inline]
    pub fn put(&mut self, room: &mut [u8], square: Square) -> usize {
        let (x, y) = (square.x as usize % SLOTS, square.y as usize % SLOTS);
        if self.columns[x].of != square.x {
            self.columns[x] = self.column(square.x);
        }
        if self.rows[y].of != square.y {
            self.rows[y] = self.row(square.y);
        }
        let (column, row) = (&self.columns[x], &self.rows[y]);
        // Copying a fixed length takes one instruction.
        room[..LONGEST].copy_from_slice(&column.text);
        room[column.len.into()..][..LONGEST].copy_from_slice(&row.text);
        usize::from(column.len) + usize::from(row.len)
    }

    #[cold]
    fn column(&self, x: u32) -> Name {
        let [before, between, _] = self.punctuation;
        match self.notation {
            Notation::Xy | Notation::XyFromZero => {
                Name::numbered(x, before, x + self.notation.first(), between)
            }
            Notation::Chess => Name::new(x, before, self.notation.column(x).as_bytes(), between),
        }
    }

    #[cold]
    fn row(&self, y: u32) -> Name {
        let [.., after] = self.punctuation;
        Name::numbered(y, "", self.notation.row(self.board, y), after)
    }
}

impl Name {
    fn numbered(of: u32, before: &str, number: u32, after: &str) -> Self {
        let mut digits = [0; 2 * LONGEST];
        let len = decimal::number(&mut digits, number.into(), b' ') - 1;
        Self::new(of, before, &digits[..len], after)
    }

    fn new(of: u32, before: &str, name: &[u8], after: &str) -> Self {
        let mut text = [0; LONGEST];
        let mut rest = &mut text[..];
        for part in [before.as_bytes(), name, after.as_bytes()] {
            rest.write_all(part).expect("no name is longer than LONGEST");
        }
        Self { of, len: (LONGEST - rest.len()) as u8, text }
    }
}
