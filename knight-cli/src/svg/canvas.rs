//! What both pictures share: the page, its rulers and caption, lines and markers.

use std::io::{self, Write};

use anyhow::{Result, ensure};
use knight_core::{Board, Square};

/// The most squares in a picture, 200 × 200.
const MAX_AREA: u64 = 40_000;
/// The longest side at which a picture opens. Renderers refuse about twice this.
const MAX_PIXELS: f64 = 16_000.0;
/// A square's side in the picture's units.
pub const CELL: u32 = 40;
pub const PAPER: &str = "#fbfaf6";
pub const OUT_OF_REACH: &str = "#dcdad4";
pub const INK: &str = "#2b2d42";

/// What a marker stands for.
#[derive(Clone, Copy)]
pub enum Marker {
    Start,
    End,
    Blocked,
    OutOfReach,
}

/// A board that is small enough to draw.
#[derive(Clone, Copy)]
pub struct Canvas {
    pub board: Board,
    /// The height of the lettering around the board, which grows with it to stay legible.
    em: u32,
}

impl Canvas {
    pub fn new(board: Board) -> Result<Self> {
        ensure!(
            board.area() <= MAX_AREA,
            "a picture holds at most {MAX_AREA} squares, and {board} has {}",
            board.area()
        );
        let (short, long) = (board.width().min(board.height()), board.width().max(board.height()));
        Ok(Self { board, em: (long * 7 / 10).min(2 * short).max(12) })
    }

    /// Whether the squares are large enough on the page for a number each.
    pub fn fits_numbers(self) -> bool {
        self.em <= 28
    }

    pub fn centre(square: Square) -> (u32, u32) {
        (square.x * CELL + CELL / 2, square.y * CELL + CELL / 2)
    }

    /// Writes a page whose origin is the board's top left corner. `draw` fills in the board.
    pub fn page<W: Write>(
        self,
        out: &mut W,
        caption: &str,
        legend: &[(Marker, String)],
        draw: impl FnOnce(&mut W) -> io::Result<()>,
    ) -> io::Result<()> {
        let Self { board, em } = self;
        let margin = 3 * em;
        // A letter is at most about 0.6 em wide, and each entry of the legend has a 3 em marker.
        let span = |text: &str| text.chars().count() as u32 * em * 6 / 10;
        let legend_span: u32 = legend.iter().map(|(_, text)| span(text) + 3 * em).sum();
        let width = (board.width() * CELL).max(span(caption)).max(legend_span) + margin + 2 * em;
        let bottom = board.height() * CELL;
        let height = bottom + margin + 5 * em;
        let scale = (15.0 / f64::from(em)).min(MAX_PIXELS / f64::from(width.max(height)));
        let [shown_width, shown_height] =
            [width, height].map(|side| (f64::from(side) * scale).ceil());
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{shown_width}" height="{shown_height}" viewBox="-{margin} -{margin} {width} {height}" font-family="Helvetica, Arial, sans-serif" text-anchor="middle" stroke-linecap="round" stroke-linejoin="round">
<title>{caption}</title>
<rect x="-{margin}" y="-{margin}" width="{width}" height="{height}" rx="{em}" fill="{PAPER}"/>"#
        )?;
        self.rulers(out)?;
        draw(out)?;

        writeln!(out, r#"<g font-size="{em}" fill="{INK}" text-anchor="start">"#)?;
        writeln!(out, r#"<text y="{}" font-weight="bold">{caption}</text>"#, bottom + 2 * em)?;
        let (mut x, y) = (0, bottom + 7 * em / 2);
        for (kind, text) in legend {
            marker(out, *kind, (x + em / 2, y), em / 2)?;
            writeln!(out, r#"<text x="{}" y="{y}" dy=".35em">{text}</text>"#, x + 3 * em / 2)?;
            x += span(text) + 3 * em;
        }
        writeln!(out, "</g>\n</svg>")
    }

    fn rulers(self, out: &mut impl Write) -> io::Result<()> {
        let Self { board, em } = self;
        let every = [1, 5, 10].into_iter().find(|every| every * CELL >= 5 * em / 2).unwrap_or(20);
        let ticks = |side: u32| (1..=side).filter(move |at| *at == 1 || at % every == 0);
        writeln!(out, r##"<g font-size="{}" fill="#8a8a94">"##, em * 9 / 10)?;
        for x in ticks(board.width()) {
            writeln!(out, r#"<text x="{}" y="-{}">{x}</text>"#, x * CELL - CELL / 2, em * 2 / 3)?;
        }
        for y in ticks(board.height()) {
            writeln!(
                out,
                r#"<text x="-{}" y="{}" dy=".35em" text-anchor="end">{y}</text>"#,
                em * 2 / 3,
                y * CELL - CELL / 2
            )?;
        }
        writeln!(out, "</g>")
    }

    /// Marks `square` as an end of a path.
    pub fn mark(self, out: &mut impl Write, kind: Marker, square: Square) -> io::Result<()> {
        marker(out, kind, Self::centre(square), (self.em / 2).max(14))
    }
}

/// The start is round and the end square, so that colour alone does not tell them apart.
fn marker(out: &mut impl Write, kind: Marker, (x, y): (u32, u32), radius: u32) -> io::Result<()> {
    let (class, fill, rounding) = match kind {
        Marker::Start => ("start", "#0b8f5a", radius),
        Marker::End => ("end", "#d7263d", radius / 4),
        Marker::Blocked => ("blocked", "url(#wall)", 0),
        Marker::OutOfReach => ("out-of-reach", OUT_OF_REACH, 0),
    };
    let (left, top, side) =
        (i64::from(x) - i64::from(radius), i64::from(y) - i64::from(radius), 2 * radius);
    writeln!(
        out,
        r#"<rect class="{class}" x="{left}" y="{top}" width="{side}" height="{side}" rx="{rounding}" fill="{fill}" stroke="white" stroke-width="{}"/>"#,
        radius / 6
    )
}

/// A line through the centres of `squares`, with the attributes `style`.
pub fn line(out: &mut impl Write, squares: &[Square], style: &str) -> io::Result<()> {
    write!(out, r#"<polyline fill="none" {style} points=""#)?;
    for &square in squares {
        let (x, y) = Canvas::centre(square);
        write!(out, "{x},{y} ")?;
    }
    writeln!(out, r#""/>"#)
}

pub fn dot(out: &mut impl Write, square: Square, radius: u32, fill: &str) -> io::Result<()> {
    let (x, y) = Canvas::centre(square);
    writeln!(out, r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}"/>"#)
}

/// Writes `number` on `square`.
pub fn label(
    out: &mut impl Write,
    square: Square,
    number: u32,
    size: u32,
    fill: &str,
) -> io::Result<()> {
    let (x, y) = Canvas::centre(square);
    writeln!(
        out,
        r#"<text x="{x}" y="{y}" dy=".35em" font-size="{size}" fill="{fill}">{number}</text>"#
    )
}
