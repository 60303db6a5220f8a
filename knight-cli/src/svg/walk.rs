//! A sequence of squares on its board, in colours that run from the start to the end. It may be a
//! tour, some steps of one, or anyone's wrong answer.

use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;
use knight_core::{Board, Leaper, Square};

use super::canvas::Canvas;
use super::shapes::{CELL, FAULT, INK, Marker, WALL, WALL_PATTERN, dot, label, line, tile};
use super::window::Window;
use super::{Point, point};
use crate::output::Destination;
use crate::values::Notation;

/// The most steps that are numbered, as on 12 × 12. More would hide the path.
const MAX_NUMBERED: usize = 144;
/// The most steps that get a dot, as on 50 × 50.
const MAX_DOTTED: usize = 2500;
/// The most colours along the path.
const SHADES: usize = 128;
/// The colour of the steps after a fault.
const FADED: &str = "#a9a9b2";
/// Of a board too large to draw, the squares this near to one step are shown. That is 11 × 11,
/// which is few enough to number.
const CLOSE_UP: i64 = 5;

/// What to draw.
pub struct Walk<'a, I> {
    pub board: Board,
    pub piece: Leaper,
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

/// A step that the picture shows.
#[derive(Clone, Copy)]
struct Shown {
    index: usize,
    point: Point,
}

impl<I: Iterator<Item = Point> + Clone> Walk<'_, I> {
    /// Writes the picture to `path`. Of a board that is too large to draw, it shows the squares
    /// around the faulty step, or else around the first.
    pub fn save(&self, path: &Path) -> Result<()> {
        let canvas = Canvas::whole(self.board, self.notation).unwrap_or_else(|_| {
            let focus = self.steps.clone().take(self.fault.unwrap_or(0) + 1).last();
            let window =
                Window::around(self.board, [focus.unwrap_or((0, 0))].into_iter(), CLOSE_UP);
            Canvas::of(self.board, window, self.notation)
        });
        Destination::file(path).write(0, |out| self.draw(out, canvas))
    }

    pub fn draw(&self, out: &mut impl Write, canvas: Canvas) -> io::Result<()> {
        let (shown, count) = self.shown(canvas.window);
        let leaves = shown.iter().any(|step| !canvas.window.contains(step.point));
        let canvas = if leaves { canvas.with_rim() } else { canvas };
        let is_excerpt =
            self.fault.is_none() && count as u64 + (self.blocked.len() as u64) < self.board.area();
        let markers = self.markers(&shown, count);
        let mut legend: Vec<(Marker, String)> = markers
            .iter()
            .map(|&(kind, step)| (kind, self.describe(canvas, kind, step, is_excerpt)))
            .collect();
        let holes = self.blocked.iter().map(|&square| point(square));
        let holes: Vec<Point> = holes.filter(|&hole| canvas.window.contains(hole)).collect();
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
            self.trail(out, canvas, &shown)?;
            for (kind, step) in markers.iter().rev() {
                canvas.mark(out, *kind, canvas.centre(step.point))?;
            }
            self.numbers(out, canvas, &shown)
        })
    }

    /// The steps in and beside `window` and both ends of the faulty move, and the count of all.
    fn shown(&self, window: Window) -> (Vec<Shown>, usize) {
        let (whole, mut shown, mut count) = (Window::of(self.board), Vec::new(), 0);
        for (index, point) in self.steps.clone().enumerate() {
            // Only a wrong answer has more steps than squares, and it may have any number.
            let fits = shown.len() as u64 <= 2 * Canvas::MAX_AREA;
            let at_fault = self.fault.is_some_and(|fault| fault == index || fault == index + 1);
            if at_fault || (fits && window.contains(whole.nearest(point))) {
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
        Window::of(self.board).contains(step.point).then(|| Square::new(x as u32, y as u32))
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

    /// The moves and the dots: in colour up to the fault, red for it, and grey after it.
    fn trail(&self, out: &mut impl Write, canvas: Canvas, shown: &[Shown]) -> io::Result<()> {
        let sound = shown.partition_point(|step| self.fault.is_none_or(|fault| step.index < fault));
        // The scale's last fifth is too pale for the board.
        let shade =
            |at: usize| format!("#{:x}", colorous::PLASMA.eval_rational(78 * at, 100 * sound));
        let centre = |step: &Shown| canvas.centre(step.point);
        let (stroke, radius) = if shown.len() <= MAX_NUMBERED { (2, 9) } else { (4, 5) };
        let mut moves = |steps: &[Shown], class: &str, colour: &str, stroke: u32| {
            let style = format!(r#"class="{class}" stroke="{colour}" stroke-width="{stroke}""#);
            // The line breaks where the walk leaves the window.
            let runs = steps.chunk_by(|a, b| a.index + 1 == b.index).filter(|run| run.len() > 1);
            runs.into_iter().try_for_each(|run| line(out, run.iter().map(centre), &style))
        };
        moves(&shown[sound..], "after", FADED, stroke)?;
        let stretch = sound.div_ceil(SHADES).max(1);
        for from in (0..sound.saturating_sub(1)).step_by(stretch) {
            moves(&shown[from..sound.min(from + stretch + 1)], "tour", &shade(from), stroke)?;
        }
        if let Some(faulty_move) = shown.get(sound.saturating_sub(1)..=sound) {
            moves(faulty_move, "faulty", FAULT, 2 * stroke)?;
        }
        if shown.len() <= MAX_DOTTED {
            shown[sound..].iter().try_for_each(|step| dot(out, centre(step), radius, FADED))?;
            for (at, step) in shown[..sound].iter().enumerate() {
                dot(out, centre(step), radius, &shade(at))?;
            }
        }
        Ok(())
    }

    /// A square that is visited again keeps its first number. A dot holds the last three digits.
    fn numbers(&self, out: &mut impl Write, canvas: Canvas, shown: &[Shown]) -> io::Result<()> {
        for (at, &step) in shown.iter().enumerate().filter(|_| shown.len() <= MAX_NUMBERED) {
            if shown[..at].iter().all(|earlier| earlier.point != step.point) {
                let number = self.number(step).to_string();
                let last_digits = &number[number.len().saturating_sub(3)..];
                label(out, canvas.centre(step.point), last_digits, 9, "white")?;
            }
        }
        Ok(())
    }
}

fn chessboard(out: &mut impl Write, canvas: Canvas, holes: &[Point]) -> io::Result<()> {
    let window = canvas.window;
    let (width, height, pair) = (window.width() * CELL, window.height() * CELL, 2 * CELL);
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
