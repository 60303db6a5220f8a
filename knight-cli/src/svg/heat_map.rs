//! Distances as colours, light near the knight and dark far away, with a path on top.

use std::io::{self, Write};

use knight_core::Square;

use super::canvas::{CELL, Canvas, INK, Marker, OUT_OF_REACH, dot, label, line};
use crate::values::Place;

/// `cells` is row-major, and `path` may be empty.
pub fn heat_map(
    out: &mut impl Write,
    canvas: Canvas,
    cells: &[Option<u32>],
    blocked: &[Square],
    path: &[Square],
) -> io::Result<()> {
    let board = canvas.board;
    let reached = || board.squares().zip(cells).filter_map(|(square, &cell)| Some((square, cell?)));
    let farthest = reached().map(|(_, moves)| moves).max().unwrap_or(0);
    let depth = |moves: u32| f64::from(moves) / f64::from(farthest.max(1));
    let sources: Vec<Square> =
        reached().filter(|&(_, moves)| moves == 0).map(|(square, _)| square).collect();

    let caption = format!(
        "Knight's distances, {} × {}: 0 (light) to {farthest} (dark)",
        board.width(),
        board.height()
    );
    let start = match sources[..] {
        [source] => format!("start {}", Place(source)),
        _ => format!("{} starts", sources.len()),
    };
    let mut legend = vec![(Marker::Start, start)];
    legend.extend(
        path.last().map(|&end| {
            (Marker::End, format!("end {}, at distance {}", Place(end), path.len() - 1))
        }),
    );

    if !blocked.is_empty() {
        legend.push((Marker::Blocked, "blocked".to_owned()));
    }
    if reached().count() + blocked.len() < cells.len() {
        legend.push((Marker::OutOfReach, "out of reach".to_owned()));
    }

    canvas.page(out, &caption, &legend, |out| {
        writeln!(out, r#"<g shape-rendering="crispEdges">"#)?;
        for (square, cell) in board.squares().zip(cells) {
            let colour = cell.map(|moves| format!("#{:x}", colorous::YELLOW_GREEN_BLUE.eval_continuous(0.05 + 0.8 * depth(moves))));
            tile(out, square, colour.as_deref().unwrap_or(OUT_OF_REACH))?;
        }
        blocked.iter().try_for_each(|&square| tile(out, square, "url(#wall)"))?;
        writeln!(
            out,
            r##"</g>
<pattern id="wall" width="10" height="10" patternUnits="userSpaceOnUse"><path d="M0 0h10v10H0z" fill="#4a4a52"/><path d="M0 10L10 0" stroke="#77777f"/></pattern>"##
        )?;
        if !path.is_empty() {
            let stroke = if canvas.fits_numbers() { 4 } else { 14 };
            line(out, path, &format!(r#"stroke="white" stroke-width="{}""#, 2 * stroke))?;
            line(out, path, &format!(r##"class="path" stroke="#e4572e" stroke-width="{stroke}""##))?;
        }
        path.iter().try_for_each(|&square| dot(out, square, 12, "#e4572e"))?;
        path.last().map_or(Ok(()), |&end| canvas.mark(out, Marker::End, end))?;
        sources.iter().try_for_each(|&source| canvas.mark(out, Marker::Start, source))?;
        for (square, moves) in reached().filter(|_| canvas.fits_numbers()) {
            let on_dark = moves == 0 || depth(moves) > 0.6 || path.get(moves as usize) == Some(&square);
            label(out, square, moves, 14, if on_dark { "white" } else { INK })?;
        }
        Ok(())
    })
}

fn tile(out: &mut impl Write, square: Square, fill: &str) -> io::Result<()> {
    let (x, y) = (square.x * CELL, square.y * CELL);
    writeln!(out, r#"<rect x="{x}" y="{y}" width="{CELL}" height="{CELL}" fill="{fill}"/>"#)
}
