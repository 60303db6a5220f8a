//! What `knight tour --all` writes.

use std::io::{self, Write};

use knight_core::tour::Tours;

use crate::printer::{Placeholder, Printer, describe, width_of};
use crate::setting::Setting;
use crate::values::Notation;

/// So many tours are passed on as each is found, since the next may be slow. Later ones go in
/// batches.
const PROMPT_TOURS: u64 = 1000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Grid,
    Moves,
    Json,
}

pub fn write(
    out: &mut Printer,
    style: Style,
    setting: &Setting,
    mut tours: Tours,
    limit: u64,
) -> io::Result<()> {
    let Setting { board, ref piece, notation, first, .. } = *setting;
    let (width, height, leap) = (board.width(), board.height(), describe(piece).replace(' ', ""));
    let head = format!(r#"{{"width":{width},"height":{height},"piece":{leap},"closed":"#);
    // The same few squares and steps are written again and again, so each is worded once.
    let name = |square| match (style, notation, notation.place(board, square)) {
        (Style::Json, Notation::Chess, place) => format!("\"{place}\""),
        (Style::Json, _, place) => format!("[{place}]"),
        (_, _, place) => format!("{place}\n").replace(',', " "),
    };
    let names: Vec<String> = board.squares().map(name).collect();
    let numbers: Vec<String> = (0..=board.area()).map(|step| step.to_string()).collect();
    let digits = width_of(setting.free_area() + first - 1);
    let mut grid = vec![None; names.len()];

    for written in 0..limit {
        let Some(squares) = tours.next_squares() else { break };
        let places = squares.iter().map(|square| (square.y * width + square.x) as usize);
        places.clone().zip(first..).for_each(|(place, step)| grid[place] = Some(step));
        let (mut moves, mut rows) =
            (places.map(|place| &*names[place]), grid.chunks(width as usize));
        if written > 0 && style != Style::Json {
            out.write_all(b"\n")?;
        }
        match style {
            Style::Grid => {
                rows.try_for_each(|row| out.row(row.iter().copied(), digits, Placeholder::HASH))?;
            }
            Style::Moves => moves.try_for_each(|name| out.write_all(name.as_bytes()))?,
            Style::Json => {
                let closed = piece.attacks(squares[squares.len() - 1], squares[0]);
                write!(out, r#"{head}{closed},"moves":"#)?;
                array(out, moves)?;
                for (y, row) in rows.enumerate() {
                    out.write_all(if y == 0 { br#","grid":["# } else { b"," })?;
                    array(
                        out,
                        row.iter().map(|step| step.map_or("null", |step| &numbers[step as usize])),
                    )?;
                }
                out.write_all(b"]}\n")?;
            }
        }
        if written < PROMPT_TOURS {
            out.flush()?;
        }
    }
    Ok(())
}

/// A JSON array of at least one item.
fn array<'a>(out: &mut Printer, items: impl Iterator<Item = &'a str>) -> io::Result<()> {
    for (nth, item) in items.enumerate() {
        out.write_all(if nth == 0 { b"[" } else { b"," })?;
        out.write_all(item.as_bytes())?;
    }
    out.write_all(b"]")
}
