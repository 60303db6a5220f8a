//! The page that all pictures share.
//!
//! ```text
//!       1  2  3       the rulers; in chess notation the files stand below the board
//!    1  ┌───────┐     the origin is the viewport's top left corner
//!    2  └───────┘
//!       Caption
//!       ● legend
//! ```

use std::io::{self, Write};

use anyhow::{Result, ensure};
use itertools::Itertools;
use knight_core::{Board, Square};

use super::shapes::{CELL, INK, Marker, PAPER, Spot, escape, marker};
use super::viewport::Viewport;
use super::{Point, point};
use crate::values::{Notation, Written};

/// The longest side at which a picture opens. Renderers refuse about twice this.
const MAX_PIXELS: f64 = 16_000.0;
/// The most characters in a line of the caption. That holds the caption of any whole board.
const LINE: usize = 64;
/// A board with no longer side fits a screen at full size, so it is always shown whole.
const SMALL_SIDE: u32 = 20;
/// The squares shown on each side of a part of a tour: the knight's reach.
const SURROUNDINGS: i64 = 2;

/// A board, or a part of one, that is small enough to draw.
#[derive(Clone, Copy)]
pub struct Canvas {
    pub board: Board,
    pub(super) viewport: Viewport,
    pub(super) notation: Notation,
    /// The height of the lettering around the board, which grows with it to stay legible.
    pub(super) em: i64,
    /// The room between the viewport and the rulers, for steps that leave the viewport.
    pub(super) rim: i64,
}

impl Canvas {
    /// The most squares in a picture, 200 × 200.
    pub const MAX_AREA: u64 = 40_000;

    pub fn whole(board: Board, notation: Notation) -> Result<Self> {
        let (area, most) = (board.area(), Self::MAX_AREA);
        ensure!(area <= most, "a picture holds at most {most} squares, and {board} has {area}");
        Ok(Self::of(board, Viewport::of(board), notation))
    }

    /// The part of `board` that holds `squares`, or all of a board that is small on the page.
    pub fn around(
        board: Board,
        squares: impl Iterator<Item = Square>,
        notation: Notation,
    ) -> Result<Self> {
        let viewport = if board.width().max(board.height()) <= SMALL_SIDE {
            Viewport::of(board)
        } else {
            Viewport::around(board, squares.map(point), SURROUNDINGS)
        };
        let (width, height, most) = (viewport.width(), viewport.height(), Self::MAX_AREA);
        ensure!(
            viewport.area() <= most,
            "a picture holds at most {most} squares, and this one needs {width}x{height}"
        );
        Ok(Self::of(board, viewport, notation))
    }

    pub(super) fn of(board: Board, viewport: Viewport, notation: Notation) -> Self {
        let (width, height) = (viewport.width(), viewport.height());
        let em = (width.max(height) * 7 / 10).min(2 * width.min(height)).max(12);
        Self { board, viewport, notation, em, rim: 0 }
    }

    /// The same, with room for one more square on each side.
    pub(super) fn with_rim(self) -> Self {
        Self { rim: CELL, ..self }
    }

    /// Whether the squares are large enough on the page for a number each: up to 41 a side.
    pub(super) fn fits_numbers(self) -> bool {
        self.em <= 28
    }

    /// Whether the viewport's top left square is a dark one. 1,1 is light, but in chess a1 is dark.
    pub(super) fn corner_is_dark(self) -> bool {
        let row = self.notation.row(self.board, self.viewport.top as u32);
        let like_first =
            (self.viewport.left + i64::from(row)) % 2 == i64::from(self.notation.first());
        like_first == (self.notation == Notation::Chess)
    }

    pub(super) fn place(self, square: Square) -> Written {
        self.notation.place(self.board, square)
    }

    /// Where `point` is drawn. One outside the viewport is drawn just outside, however far it is.
    pub(super) fn centre(self, (x, y): Point) -> Spot {
        let Viewport { left, top, right, bottom } = self.viewport;
        let (x, y) = (x.clamp(left - 1, right + 1) - left, y.clamp(top - 1, bottom + 1) - top);
        Spot(x * CELL + CELL / 2, y * CELL + CELL / 2)
    }

    /// Writes the page. `draw` fills in the board.
    pub(super) fn page<W: Write>(
        self,
        out: &mut W,
        caption: &str,
        legend: &[(Marker, String)],
        draw: impl FnOnce(&mut W) -> io::Result<()>,
    ) -> io::Result<()> {
        let Self { viewport, em, rim, notation, .. } = self;
        // A letter is at most about 0.6 em wide, and each entry of the legend has a 3 em marker.
        let span = |text: &str| text.chars().count() as i64 * em * 6 / 10;
        let legend_span: i64 = legend.iter().map(|(_, text)| span(text) + 3 * em).sum();
        let (left, top) = (3 * em + rim + self.overhang(), 3 * em + rim);
        let lines = wrap(caption);
        // A caption that wraps is one of long numbers, and bold digits are wider than letters.
        let caption_span = if lines.len() > 1 { LINE as i64 * em * 7 / 10 } else { span(caption) };
        let content = (viewport.width() * CELL + rim).max(caption_span).max(legend_span);
        let width = left + content + 2 * em;
        let files_below = if notation == Notation::Chess { 3 * em / 2 } else { 0 };
        let leading = 3 * em / 2;
        let bottom =
            viewport.height() * CELL + rim + files_below + (lines.len() as i64 - 1) * leading;
        let height = top + bottom + 5 * em;
        let scale =
            (15.0 / f64::from(em as u32)).min(MAX_PIXELS / f64::from(width.max(height) as u32));
        let [shown_width, shown_height] =
            [width, height].map(|side| (f64::from(side as u32) * scale).ceil());
        let caption = escape(caption);
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{shown_width}" height="{shown_height}" viewBox="-{left} -{top} {width} {height}" font-family="Helvetica, Arial, sans-serif" text-anchor="middle" stroke-linecap="round" stroke-linejoin="round">
<title>{caption}</title>
<rect x="-{left}" y="-{top}" width="{width}" height="{height}" rx="{em}" fill="{PAPER}"/>"#
        )?;
        self.rulers(out)?;
        draw(out)?;

        writeln!(out, r#"<g font-size="{em}" fill="{INK}" text-anchor="start">"#)?;
        for (below, line) in (0..lines.len() as i64).rev().zip(&lines) {
            let y = bottom + 2 * em - below * leading;
            writeln!(out, r#"<text y="{y}" font-weight="bold">{}</text>"#, escape(line))?;
        }
        let (mut x, y) = (0, bottom + 7 * em / 2);
        for (kind, text) in legend {
            marker(out, *kind, Spot(x + em / 2, y), em / 2)?;
            writeln!(out, r#"<text x="{}" y="{y}" dy=".35em">{text}</text>"#, x + 3 * em / 2)?;
            x += span(text) + 3 * em;
        }
        writeln!(out, "</g>\n</svg>")
    }

    /// Puts a marker on the square at `centre`. A fault's ring goes around the other markers.
    pub(super) fn mark(self, out: &mut impl Write, kind: Marker, centre: Spot) -> io::Result<()> {
        let radius = (self.em / 2).max(14);
        marker(out, kind, centre, if let Marker::Fault = kind { radius * 10 / 7 } else { radius })
    }
}

/// `text` in lines of up to [`LINE`] characters, broken at spaces. There is at least one.
fn wrap(text: &str) -> Vec<String> {
    let words = text.split(' ').map(str::to_owned);
    let lines = words.coalesce(|line, word| {
        let fits = line.chars().count() + 1 + word.chars().count() <= LINE;
        if fits { Ok(format!("{line} {word}")) } else { Err((line, word)) }
    });
    lines.collect()
}
