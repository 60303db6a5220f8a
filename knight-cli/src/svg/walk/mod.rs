//! A sequence of squares on its board: a tour, some steps of one, or anyone's wrong answer.

use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;
use knight_core::{Board, MoveSet, Square};

use super::canvas::Canvas;
use super::shapes::{CELL, INK, Marker, WALL, WALL_PATTERN, line, tile};
use super::trail::{Shown, Trail};
use super::viewport::Viewport;
use super::{Point, point};
use crate::output::Destination;
use crate::values::Notation;

/// Of a board too large to draw, the squares this near to one step are shown. That is 11 × 11,
/// which is few enough to number.
const CLOSE_UP: i64 = 5;

/// What to draw.
pub struct Walk<'a, I> {
    pub board: Board,
    pub piece: &'a MoveSet,
    pub notation: Notation,
    pub blocked: &'a [Square],
    /// The [`Point`]s in visiting order. They may repeat, or be off the board.
    pub steps: I,
    /// What the first step is called.
    pub first_number: u64,
    /// The index of the faulty step. The number of steps blames the way that the walk ends.
    pub fault: Option<usize>,
    /// Any text.
    pub caption: &'a str,
}

impl<I: Iterator<Item = Point> + Clone> Walk<'_, I> {
    /// Writes the picture to `path`. Of a board that is too large to draw, it shows the squares
    /// around the faulty step, or else around the first.
    pub fn save(&self, path: &Path) -> Result<()> {
        Destination::file(path).write(0, |out| self.draw_what_fits(out))
    }

    fn draw_what_fits(&self, out: &mut impl Write) -> io::Result<()> {
        if let Ok(canvas) = Canvas::whole(self.board, self.notation) {
            return self.draw(out, canvas);
        }
        let focus = self.steps.clone().take(self.fault.unwrap_or(0) + 1).last().unwrap_or((0, 0));
        let viewport = Viewport::around(self.board, [focus].into_iter(), CLOSE_UP);
        let close_up = Walk {
            steps: self.steps.clone(),
            caption: &format!("{} (close-up)", self.caption),
            ..*self
        };
        close_up.draw(out, Canvas::of(self.board, viewport, self.notation))
    }

    pub fn draw(&self, out: &mut impl Write, canvas: Canvas) -> io::Result<()> {
        let (shown, count) = self.shown(canvas.viewport);
        let leaves = shown.iter().any(|step| !canvas.viewport.contains(step.point));
        let canvas = if leaves { canvas.with_rim() } else { canvas };
        let is_excerpt =
            self.fault.is_none() && count as u64 + (self.blocked.len() as u64) < self.board.area();
        let markers = self.markers(&shown, count);
        let mut legend: Vec<(Marker, String)> = markers
            .iter()
            .map(|&(kind, step)| (kind, self.describe(canvas, kind, step, is_excerpt)))
            .collect();
        let holes = self.blocked.iter().map(|&square| point(square));
        let holes: Vec<Point> = holes.filter(|&hole| canvas.viewport.contains(hole)).collect();
        legend.extend(holes.first().map(|_| (Marker::Blocked, "blocked".to_owned())));

        canvas.page(out, self.caption, &legend, |out| {
            chessboard(out, canvas, &holes)?;
            if let [(Marker::Start, first), (Marker::End, last)] = markers[..]
                && !is_excerpt
                && let (Some(from), Some(to)) = (self.square(last), self.square(first))
                && self.piece.attacks(from, to)
            {
                let style = format!(r#"stroke="{INK}" stroke-width="2" stroke-dasharray="1 5""#);
                line(out, [last, first].map(|step| canvas.centre(step.point)), &style)?;
            }
            let trail = Trail { canvas, shown: &shown, fault: self.fault };
            trail.moves(out)?;
            for (kind, step) in markers.iter().rev() {
                canvas.mark(out, *kind, canvas.centre(step.point))?;
            }
            trail.numbers(out, self.first_number)
        })
    }

    /// The steps in and beside `viewport` and both ends of the faulty move, and the count of all.
    fn shown(&self, viewport: Viewport) -> (Vec<Shown>, usize) {
        let (whole, mut shown, mut count) = (Viewport::of(self.board), Vec::new(), 0);
        for (index, point) in self.steps.clone().enumerate() {
            // Only a wrong answer has more steps than squares, and it may have any number.
            let fits = shown.len() as u64 <= 2 * Canvas::MAX_AREA;
            let at_fault = self.fault.is_some_and(|fault| fault == index || fault == index + 1);
            if at_fault || (fits && viewport.contains(whole.nearest(point))) {
                shown.push(Shown { index, point });
            }
            count += 1;
        }
        (shown, count)
    }

    /// The first step, and the faulty or else the last, as far as they are shown.
    fn markers(&self, shown: &[Shown], count: usize) -> Vec<(Marker, Shown)> {
        let last = count.saturating_sub(1);
        let end = self.fault.map_or((Marker::End, last), |fault| (Marker::Fault, fault.min(last)));
        let find = |(kind, index)| Some((kind, *shown.iter().find(|step| step.index == index)?));
        [(Marker::Start, 0), end].into_iter().filter_map(find).collect()
    }

    fn square(&self, step: Shown) -> Option<Square> {
        let (x, y) = step.point;
        Viewport::of(self.board).contains(step.point).then(|| Square::new(x as u32, y as u32))
    }

    fn number(&self, step: Shown) -> u64 {
        self.first_number + step.index as u64
    }

    /// What the legend says of a marked step.
    fn describe(&self, canvas: Canvas, kind: Marker, step: Shown, is_excerpt: bool) -> String {
        let place = self.square(step).map(|square| canvas.place(square).to_string());
        let place = place.unwrap_or_else(|| "off the board".to_owned());
        match kind {
            Marker::Start if is_excerpt => format!("from {place}"),
            Marker::End if is_excerpt => format!("to {place}"),
            Marker::Start => format!("start {place}"),
            Marker::End => format!("end {place}"),
            _ if self.fault == Some(step.index) => {
                format!("fault at step {}, {place}", self.number(step))
            }
            _ => format!("stops at step {}, {place}", self.number(step)),
        }
    }
}

fn chessboard(out: &mut impl Write, canvas: Canvas, holes: &[Point]) -> io::Result<()> {
    let viewport = canvas.viewport;
    let (width, height, pair) = (viewport.width() * CELL, viewport.height() * CELL, 2 * CELL);
    let shift = if canvas.corner_is_dark() { format!(r#" x="{CELL}""#) } else { String::new() };
    writeln!(
        out,
        r##"<pattern id="squares"{shift} width="{pair}" height="{pair}" patternUnits="userSpaceOnUse"><path d="M{CELL} 0h{CELL}v{CELL}H0v{CELL}h{CELL}z" fill="#e9e2d2"/></pattern>
<rect width="{width}" height="{height}" fill="#f7f3e8"/>
<rect width="{width}" height="{height}" fill="url(#squares)" stroke="#c9c0aa"/>"##
    )?;
    if !holes.is_empty() {
        writeln!(out, "{WALL_PATTERN}")?;
    }
    holes.iter().try_for_each(|&hole| tile(out, canvas.centre(hole), WALL))
}

#[cfg(test)]
mod tests;
