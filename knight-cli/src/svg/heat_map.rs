//! Distances as colours, light near the knight and dark far away, with a path on top.

use std::fmt::Display;
use std::io::{self, Write};

use knight_core::Square;

use super::canvas::Canvas;
use super::shapes::{INK, Marker, OUT_OF_REACH, WALL, WALL_PATTERN, dot, label, line, tile};
use super::{owner, point};

const PATH: &str = "#e4572e";

/// `cells` is row-major, and `path` may be empty.
pub fn heat_map(
    out: &mut impl Write,
    canvas: Canvas,
    piece: impl Display,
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
        "{} distances, {} × {}: 0 (light) to {farthest} (dark)",
        owner(piece).replace("knight", "Knight"),
        board.width(),
        board.height()
    );
    let start = match sources[..] {
        [source] => format!("start {}", canvas.place(source)),
        _ => format!("{} starts", sources.len()),
    };
    let mut legend = vec![(Marker::Start, start)];
    legend.extend(path.last().map(|&end| {
        (Marker::End, format!("end {}, at distance {}", canvas.place(end), path.len() - 1))
    }));

    if !blocked.is_empty() {
        legend.push((Marker::Blocked, "blocked".to_owned()));
    }
    if reached().count() + blocked.len() < cells.len() {
        legend.push((Marker::OutOfReach, "out of reach".to_owned()));
    }

    let centre = |square: Square| canvas.centre(point(square));
    canvas.page(out, &caption, &legend, |out| {
        writeln!(out, r#"<g shape-rendering="crispEdges">"#)?;
        for (square, cell) in board.squares().zip(cells) {
            let colour = cell.map(|moves| colour(depth(moves)));
            tile(out, centre(square), colour.as_deref().unwrap_or(OUT_OF_REACH))?;
        }
        blocked.iter().try_for_each(|&square| tile(out, centre(square), WALL))?;
        writeln!(out, "</g>\n{WALL_PATTERN}")?;
        let trail = path.iter().map(|&square| centre(square));
        if !path.is_empty() {
            let stroke = if canvas.fits_numbers() { 4 } else { 14 };
            let outline = format!(r#"stroke="white" stroke-width="{}""#, 2 * stroke);
            line(out, trail.clone(), &outline)?;
            let style = format!(r#"class="path" stroke="{PATH}" stroke-width="{stroke}""#);
            line(out, trail.clone(), &style)?;
        }
        trail.clone().try_for_each(|at| dot(out, at, 12, PATH))?;
        path.last().map_or(Ok(()), |&end| canvas.mark(out, Marker::End, centre(end)))?;
        sources.iter().try_for_each(|&source| canvas.mark(out, Marker::Start, centre(source)))?;
        for (square, moves) in reached().filter(|_| canvas.fits_numbers()) {
            let on_path = path.get(moves as usize) == Some(&square);
            let on_dark = moves == 0 || depth(moves) > 0.6 || on_path;
            label(out, centre(square), moves, 14, if on_dark { "white" } else { INK })?;
        }
        Ok(())
    })
}

/// The colour at `depth`, from 0 to 1. The scale's own ends are too near to white and to black.
fn colour(depth: f64) -> String {
    format!("#{:x}", colorous::YELLOW_GREEN_BLUE.eval_continuous(0.05 + 0.8 * depth))
}
