//! One JSON object, streamed. It holds only numbers and fixed words, so nothing needs escaping.

use std::fmt::Display;
use std::io::{self, Write};

use itertools::Itertools;
use knight_core::{Board, Leaper, MoveSet, Square};

use super::names::SquareNames;
use super::{Printer, decimal};
use crate::values::{Notation, Written};

/// An object about one board, with one key to a line. [`JsonObject::end`] closes it.
pub struct JsonObject<'p, 'a> {
    out: &'p mut Printer<'a>,
    board: Board,
    notation: Notation,
}

impl<'p, 'a> JsonObject<'p, 'a> {
    pub fn begin(
        out: &'p mut Printer<'a>,
        board: Board,
        piece: &MoveSet,
        notation: Notation,
    ) -> io::Result<Self> {
        write!(out, "{{\n  \"width\": {}", board.width())?;
        let mut object = Self { out, board, notation };
        object.value("height", board.height())?;
        object.value("piece", describe(piece))?;
        Ok(object)
    }

    /// `value` must print as JSON, as a number or a `bool` does.
    pub fn value(&mut self, key: &str, value: impl Display) -> io::Result<()> {
        write!(self.out, ",\n  \"{key}\": {value}")
    }

    pub fn square(&mut self, key: &str, square: Square) -> io::Result<()> {
        match self.notation.place(self.board, square) {
            place @ Written::Numbers(..) => self.value(key, format_args!("[{place}]")),
            place @ Written::Chess(_) => self.value(key, format_args!("\"{place}\"")),
        }
    }

    /// A list of at least one square, one to a line.
    pub fn squares(&mut self, key: &str, squares: impl Iterator<Item = Square>) -> io::Result<()> {
        let punctuation = match self.notation {
            Notation::Xy | Notation::XyFromZero => ["    [", ",", "],\n"],
            Notation::Chess => ["    \"", "", "\",\n"],
        };
        let mut names = SquareNames::new(self.board, self.notation, punctuation);
        self.value(key, "[\n")?;
        self.out.each(squares, |room, square| names.put(room, square))?;
        self.out.take_back(",\n");
        self.out.write_all(b"\n  ]")
    }

    /// The key `grid`: a list of rows from the top, which [`JsonObject::row`] must then write.
    pub fn grid(&mut self) -> io::Result<()> {
        self.value("grid", "[\n")
    }

    /// Row `y` of the grid, with `null` for `None`. The board's last row closes the grid.
    pub fn row(&mut self, y: u32, cells: impl Iterator<Item = Option<u64>>) -> io::Result<()> {
        const NULL: &[u8] = b"null,";
        self.out.write_all(b"    [")?;
        self.out.each(cells, |room, cell| {
            if let Some(number) = cell {
                decimal::number(room, number, b',')
            } else {
                room[..NULL.len()].copy_from_slice(NULL);
                NULL.len()
            }
        })?;
        self.out.take_back(",");
        self.out.write_all(if y + 1 < self.board.height() { b"],\n" } else { b"]\n  ]" })
    }

    pub fn end(self) -> io::Result<()> {
        self.out.write_all(b"\n}\n")
    }
}

/// `[1, 2]` for one leaper. Any other piece is an object with its whole leaps and its other moves.
pub fn describe(piece: &MoveSet) -> String {
    let mut leaps = piece.leapers().map(Leaper::lengths).map(|(a, b)| format!("[{a}, {b}]"));
    let leaps = leaps.join(", ");
    if piece.leaper().is_some() {
        return leaps;
    }
    let moves = piece.other_steps().map(|(dx, dy)| format!("[{dx}, {dy}]")).join(", ");
    format!("{{\"leaps\": [{leaps}], \"moves\": [{moves}]}}")
}
