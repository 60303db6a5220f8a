//! The names of the rows and columns, beside the board.

use std::io::{self, Write};

use super::canvas::Canvas;
use super::shapes::{CELL, Spot};
use crate::values::Notation;

/// The longest name of a row or column that fits the usual margin, and the usual gap of two ticks.
const SHORT_NAME: i64 = 5;

impl Canvas {
    /// What the left margin must grow by to hold long names.
    pub(super) fn overhang(self) -> i64 {
        (self.longest_name() - SHORT_NAME).max(0) * self.em * 8 / 10
    }

    /// The most characters in the name of a row or column of the viewport.
    fn longest_name(self) -> i64 {
        let Self { board, viewport, notation, .. } = self;
        let row = |y: i64| notation.row(board, y as u32).to_string().len();
        notation
            .column(viewport.right as u32)
            .len()
            .max(row(viewport.top))
            .max(row(viewport.bottom)) as i64
    }

    pub(super) fn rulers(self, out: &mut impl Write) -> io::Result<()> {
        let Self { board, viewport, notation, em, rim } = self;
        let room = self.longest_name().max(SHORT_NAME) * em / 2;
        let every = [1, 5, 10].into_iter().find(|every| every * CELL >= room).unwrap_or(20);
        // A side that is shorter than the gap of two ticks still gets one.
        let is_tick = |number: i64, is_first: bool, side: i64| {
            number == i64::from(notation.first())
                || number % every == 0
                || (is_first && side < every && number > every)
        };
        let gap = em * 2 / 3 + rim;
        writeln!(out, r##"<g font-size="{}" fill="#8a8a94">"##, em * 9 / 10)?;
        let y = match notation {
            Notation::Xy | Notation::XyFromZero => -gap,
            Notation::Chess => viewport.height() * CELL + gap + em * 2 / 3,
        };
        for column in viewport.left..=viewport.right {
            if is_tick(
                column + i64::from(notation.first()),
                column == viewport.left,
                viewport.width(),
            ) {
                let (Spot(x, _), name) = (self.centre((column, 0)), notation.column(column as u32));
                writeln!(out, r#"<text x="{x}" y="{y}">{name}</text>"#)?;
            }
        }
        for row in viewport.top..=viewport.bottom {
            let (Spot(_, y), name) = (self.centre((0, row)), notation.row(board, row as u32));
            if is_tick(name.into(), row == viewport.top, viewport.height()) {
                writeln!(
                    out,
                    r#"<text x="-{gap}" y="{y}" dy=".35em" text-anchor="end">{name}</text>"#
                )?;
            }
        }
        writeln!(out, "</g>")
    }
}
