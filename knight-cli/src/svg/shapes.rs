//! The colours and shapes that pictures are made of.

use std::fmt::Display;
use std::io::{self, Write};

/// A square's side in the picture's units.
pub const CELL: i64 = 40;
pub const PAPER: &str = "#fbfaf6";
pub const OUT_OF_REACH: &str = "#dcdad4";
pub const INK: &str = "#2b2d42";
pub const FAULT: &str = "#e00000";
/// The fill of a blocked square. A picture that uses it must hold [`WALL_PATTERN`].
pub const WALL: &str = "url(#wall)";
pub const WALL_PATTERN: &str = r##"<pattern id="wall" width="10" height="10" patternUnits="userSpaceOnUse"><path d="M0 0h10v10H0z" fill="#4a4a52"/><path d="M0 10L10 0" stroke="#77777f"/></pattern>"##;

/// A position on the page, in the picture's units.
#[derive(Clone, Copy)]
pub struct Spot(pub i64, pub i64);

/// What a marker stands for.
#[derive(Clone, Copy)]
pub enum Marker {
    Start,
    End,
    Blocked,
    OutOfReach,
    Fault,
}

/// The start is round, the end square and a fault a ring, so that shape tells them apart as well
/// as colour.
pub fn marker(out: &mut impl Write, kind: Marker, Spot(x, y): Spot, radius: i64) -> io::Result<()> {
    let (class, fill, rounding) = match kind {
        Marker::Start => ("start", "#0b8f5a", radius),
        Marker::End => ("end", "#d7263d", radius / 4),
        Marker::Blocked => ("blocked", WALL, 0),
        Marker::OutOfReach => ("out-of-reach", OUT_OF_REACH, 0),
        Marker::Fault => {
            return writeln!(
                out,
                r#"<circle class="fault" cx="{x}" cy="{y}" r="{radius}" fill="none" stroke="{FAULT}" stroke-width="{}"/>"#,
                (radius / 4).max(2)
            );
        }
    };
    let (left, top, side) = (x - radius, y - radius, 2 * radius);
    writeln!(
        out,
        r#"<rect class="{class}" x="{left}" y="{top}" width="{side}" height="{side}" rx="{rounding}" fill="{fill}" stroke="white" stroke-width="{}"/>"#,
        radius / 6
    )
}

/// A line through `spots`, with the attributes `style`.
pub fn line(
    out: &mut impl Write,
    spots: impl IntoIterator<Item = Spot>,
    style: &str,
) -> io::Result<()> {
    write!(out, r#"<polyline fill="none" {style} points=""#)?;
    spots.into_iter().try_for_each(|Spot(x, y)| write!(out, "{x},{y} "))?;
    writeln!(out, r#""/>"#)
}

pub fn dot(out: &mut impl Write, Spot(x, y): Spot, radius: i64, fill: &str) -> io::Result<()> {
    writeln!(out, r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}"/>"#)
}

/// Fills the square whose centre is given.
pub fn tile(out: &mut impl Write, Spot(x, y): Spot, fill: &str) -> io::Result<()> {
    let (x, y) = (x - CELL / 2, y - CELL / 2);
    writeln!(out, r#"<rect x="{x}" y="{y}" width="{CELL}" height="{CELL}" fill="{fill}"/>"#)
}

pub fn label(
    out: &mut impl Write,
    Spot(x, y): Spot,
    number: impl Display,
    size: u32,
    fill: &str,
) -> io::Result<()> {
    writeln!(
        out,
        r#"<text x="{x}" y="{y}" dy=".35em" font-size="{size}" fill="{fill}">{number}</text>"#
    )
}

/// `text` as the content of an element, in which nothing of it is markup.
pub fn escape(text: &str) -> String {
    let not_in_xml = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace(not_in_xml, " ")
}
