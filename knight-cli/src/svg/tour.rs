//! A tour on its board, in colours that run from the start to the end.

use std::io::{self, Write};

use knight_core::Square;
use knight_core::tour::Tour;

use super::canvas::{CELL, Canvas, INK, Marker, dot, label, line};
use crate::values::Place;

/// The most squares that are numbered. More would hide the path.
const MAX_NUMBERED: usize = 144;
/// The most squares that get a dot.
const MAX_DOTTED: usize = 2500;
/// The most colours along the path.
const SHADES: usize = 128;

pub fn tour(out: &mut impl Write, canvas: Canvas, tour: &Tour) -> io::Result<()> {
    let squares: Vec<Square> = tour.squares().collect();
    let (board, first, last) = (canvas.board, squares[0], squares[squares.len() - 1]);
    let closed = last.attacks(first);
    let kind = if closed { "Closed" } else { "Open" };
    let caption = format!("{kind} knight's tour, {} × {}", board.width(), board.height());
    let legend = [
        (Marker::Start, format!("start {}", Place(first))),
        (Marker::End, format!("end {}", Place(last))),
    ];
    // The scale's last stretch is too pale for the board.
    let shade = |step: usize| {
        format!("#{:x}", colorous::PLASMA.eval_rational(78 * step, 100 * squares.len()))
    };

    canvas.page(out, &caption, &legend, |out| {
        chessboard(out, canvas)?;
        if closed {
            line(
                out,
                &[last, first],
                &format!(r#"stroke="{INK}" stroke-width="2" stroke-dasharray="1 5""#),
            )?;
        }
        let numbered = squares.len() <= MAX_NUMBERED;
        let stroke = if numbered { 2 } else { 4 };
        let stretch = squares.len().div_ceil(SHADES);
        for from in (0..squares.len() - 1).step_by(stretch) {
            let style = format!(r#"class="tour" stroke="{}" stroke-width="{stroke}""#, shade(from));
            line(out, &squares[from..squares.len().min(from + stretch + 1)], &style)?;
        }
        if squares.len() <= MAX_DOTTED {
            for (step, &square) in squares.iter().enumerate() {
                dot(out, square, if numbered { 9 } else { 5 }, &shade(step))?;
            }
        }
        canvas.mark(out, Marker::End, last)?;
        canvas.mark(out, Marker::Start, first)?;
        if numbered {
            (1..)
                .zip(&squares)
                .try_for_each(|(step, &square)| label(out, square, step, 9, "white"))?;
        }
        Ok(())
    })
}

fn chessboard(out: &mut impl Write, canvas: Canvas) -> io::Result<()> {
    let (width, height, pair) =
        (canvas.board.width() * CELL, canvas.board.height() * CELL, 2 * CELL);
    writeln!(
        out,
        r##"<pattern id="squares" width="{pair}" height="{pair}" patternUnits="userSpaceOnUse"><path d="M{CELL} 0h{CELL}v{CELL}H0v{CELL}h{CELL}z" fill="#e9e2d2"/></pattern>
<rect width="{width}" height="{height}" fill="#f7f3e8"/>
<rect width="{width}" height="{height}" fill="url(#squares)" stroke="#c9c0aa"/>"##
    )
}
