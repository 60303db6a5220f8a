//! Finds the blocked squares in a text, which is a list of them or a drawn map.
//!
//! `1 1` over `1 1` could be either. A text that reads as a list is a list, and only one that does
//! not is tried as a map.

mod drawing;
mod list;
mod map;
mod symbols;

use anyhow::{Result, bail, ensure};
use knight_core::{Board, Square};

use super::Lines;
use list::SquareList;

/// A map shows itself within this many lines: titles, a size line, and rows that are all `1 1`.
const MAX_UNDECIDED_LINES: u64 = 64;
/// The lines that a map may have beside its rows and the borders between them.
const MAX_EXTRA_LINES: u64 = 1000;
/// Ten bytes for each square of the largest board.
const MAX_MAP_BYTES: u64 = 10 * Board::MAX_STORED_AREA;

/// A board with its holes.
#[derive(Debug, PartialEq, Eq)]
pub struct Terrain {
    pub board: Board,
    /// In order, and each once.
    pub blocked: Vec<Square>,
    /// The square that a map marks with `K` or `S`.
    pub start: Option<Square>,
}

/// Reads a list of squares of `size`, or a map. `free` gives the symbols of the map's free squares.
pub fn read(mut lines: Lines, size: Option<Board>, free: Option<&str>) -> Result<Terrain> {
    let limit = Board::MAX_STORED_AREA;
    if let Some(board) = size {
        ensure!(
            board.area() <= limit,
            "--blocked takes boards of up to {limit} squares, and {board} has more"
        );
    }
    let mut text = String::new();
    let mut list = SquareList::new(size);
    let mut not_a_list = None;
    while free.is_none() && not_a_list.is_none() {
        let Some((number, line)) = lines.read()? else { break };
        let is_undecided = number <= MAX_UNDECIDED_LINES;
        if is_undecided {
            text.extend([line, "\n"]);
        }
        match list.add(number, line) {
            Err(why) if is_undecided => not_a_list = Some(why),
            added => added?,
        }
    }
    let not_a_list = match (free, not_a_list) {
        (None, None) => match list.finish() {
            Err(why) if lines.number() <= MAX_UNDECIDED_LINES => Some(why),
            finished => return finished,
        },
        (_, why) => why,
    };

    let most_lines = 3 * size.map_or(limit, |board| board.height().into()) + MAX_EXTRA_LINES;
    while let Some((number, line)) = lines.read()? {
        text.extend([line, "\n"]);
        if number > most_lines || text.len() as u64 > MAX_MAP_BYTES {
            match not_a_list {
                Some(why) if !map::is_likely(&text, size) => return Err(why),
                _ => bail!("line {number}: the map is too long for the board"),
            }
        }
    }
    map::read(&text, size, free)
        .map_err(|why| not_a_list.filter(|_| !map::is_likely(&text, size)).unwrap_or(why))
}
