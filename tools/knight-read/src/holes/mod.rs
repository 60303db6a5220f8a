//! Finds the blocked squares in a text, which is a list of them or a drawn map.
//!
//! `1 1` over `1 1` could be either. A text that reads as a list is a list, and only one that does
//! not is tried as a map.

mod drawing;
mod list;
mod map;
mod terrain;

use std::io::Read;

use knight_core::Board;

use crate::report::{Unreadable, refuse};
use crate::text::{Lines, MAX_IDLE_LINES, idle_lines};
use list::SquareList;
pub use terrain::{Key, Terrain};

/// A map shows itself within this many lines: titles, a size line, and rows that are all `1 1`.
const MAX_UNDECIDED_LINES: u64 = 64;

/// Reads a list of squares, or a map.
///
/// # Errors
///
/// If it is neither, or could be two different boards.
pub fn read(source: impl Read, key: Key) -> Result<Terrain, Unreadable> {
    let limit = Board::MAX_STORED_AREA;
    if let Some(board) = key.size.filter(|board| board.area() > limit) {
        refuse!("--blocked takes boards of up to {limit} squares, and {board} has more");
    }
    // A list may repeat squares, and a map may have borders, blank lines and wide symbols.
    let (area, height) = key.size.map_or((limit, limit), |it| (it.area(), it.height().into()));
    let (most_listed, most_drawn) = (4 * area + MAX_IDLE_LINES, 3 * height + 1000);
    let most_bytes = (64 * area + (1 << 20)).min(10 * limit);

    let (mut lines, mut text, mut blank) = (Lines::new(source), String::new(), 0);
    let mut list = (key.free.is_none() && key.goal.is_none()).then(|| Ok(SquareList::new(key)));
    let mut is_too_long = false;
    while let Some(line) = lines.next_line()? {
        let number = line.number;
        blank = if line.text.trim().is_empty() { blank + idle_lines(line.text.len()) } else { 0 };
        if blank > MAX_IDLE_LINES || (line.is_cut && line.text.contains('\0')) {
            refuse!("line {number}: the text goes on and on with no square");
        }
        let is_undecided = number <= MAX_UNDECIDED_LINES && text.len() as u64 <= most_bytes;
        if let Some(Ok(squares)) = &mut list {
            match squares.add(&line) {
                Err(why) if is_undecided => list = Some(Err(why)),
                Ok(()) if squares.length().max(number) > most_listed => {
                    refuse!("line {number}: the list is too long for the board")
                }
                added => added?,
            }
        }
        if is_undecided || !matches!(list, Some(Ok(_))) {
            text.extend([&*line.text, if line.is_cut { "" } else { "\n" }]);
            is_too_long = !matches!(list, Some(Ok(_)))
                && (number > most_drawn || text.len() as u64 > most_bytes);
        }
        if is_too_long {
            break;
        }
    }
    let not_a_list = match list.map(|list| list?.finish()) {
        Some(Ok(terrain)) => return Ok(terrain),
        Some(Err(why)) if text.lines().count() as u64 + 1 < lines.number() => return Err(why),
        other => other.and_then(Result::err),
    };
    let map = if is_too_long {
        Err(Unreadable::Layout(format!(
            "line {}: the map is too long for the board",
            lines.number() - 1
        )))
    } else {
        map::read(&text, key)
    };
    map.map_err(|why| not_a_list.filter(|_| !map::is_likely(&text, key)).unwrap_or(why))
}
