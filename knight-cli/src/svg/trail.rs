//! The lines, dots and numbers of a walk, in colours that run from its start to its end.

use std::io::{self, Write};

use super::Point;
use super::canvas::Canvas;
use super::shapes::{FAULT, dot, label, line};

/// The most steps that are numbered, as on 12 × 12. More would hide the path.
const MAX_NUMBERED: usize = 144;
/// The most steps that get a dot, as on 50 × 50.
const MAX_DOTTED: usize = 2500;
/// The most colours along the path.
const SHADES: usize = 128;
/// The colour of the steps after a fault.
const FADED: &str = "#a9a9b2";

/// A step that the picture shows.
#[derive(Clone, Copy)]
pub struct Shown {
    /// Its place in the whole walk, from 0.
    pub index: usize,
    pub point: Point,
}

pub struct Trail<'a> {
    pub canvas: Canvas,
    /// In visiting order.
    pub shown: &'a [Shown],
    /// The index of the faulty step.
    pub fault: Option<usize>,
}

impl Trail<'_> {
    /// The moves and the dots: in colour up to the fault, red for it, and grey after it.
    pub fn moves(&self, out: &mut impl Write) -> io::Result<()> {
        let Self { canvas, shown, .. } = *self;
        let sound = shown.partition_point(|step| self.fault.is_none_or(|fault| step.index < fault));
        // The scale's last fifth is too pale for the board.
        let shade =
            |at: usize| format!("#{:x}", colorous::PLASMA.eval_rational(78 * at, 100 * sound));
        let centre = |step: &Shown| canvas.centre(step.point);
        let (stroke, radius) = if shown.len() <= MAX_NUMBERED { (2, 9) } else { (4, 5) };
        let mut moves = |steps: &[Shown], class: &str, colour: &str, stroke: u32| {
            let style = format!(r#"class="{class}" stroke="{colour}" stroke-width="{stroke}""#);
            // The line breaks where the walk leaves the viewport.
            let mut runs =
                steps.chunk_by(|a, b| a.index + 1 == b.index).filter(|run| run.len() > 1);
            runs.try_for_each(|run| line(out, run.iter().map(centre), &style))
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
    pub fn numbers(&self, out: &mut impl Write, first_number: u64) -> io::Result<()> {
        let Self { canvas, shown, .. } = *self;
        for (at, &step) in shown.iter().enumerate().filter(|_| shown.len() <= MAX_NUMBERED) {
            if shown[..at].iter().all(|earlier| earlier.point != step.point) {
                let number = (first_number + step.index as u64).to_string();
                let last_digits = &number[number.len().saturating_sub(3)..];
                label(out, canvas.centre(step.point), last_digits, 9, "white")?;
            }
        }
        Ok(())
    }
}
