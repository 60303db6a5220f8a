//! The plain breadth-first search of Moore, "The shortest path through a maze" (1959).
//!
//! It serves every piece but the knight, and the knight too on a board that is too narrow to fill
//! the flood's tiles.

use alloc::vec::Vec;
use core::mem::swap;

use super::formula::UNREACHABLE;
use crate::moves::Offset;
use crate::{Board, Square};

/// Writes the distance of every square in reach to the row-major `cells`, which all hold
/// [`UNREACHABLE`]. It writes none greater than that of `goal`, which is not blocked.
pub(super) fn search(
    board: Board,
    moves_back: &[Offset],
    (sources, blocked): (&[Square], &[Square]),
    cells: &mut [u32],
    goal: Option<Square>,
) {
    // A square is its column and its cell, and a move is what it subtracts from each. A move
    // past the top or the bottom leaves `cells`, so only the column needs a test of its own.
    let mut moves = Vec::new();
    for back in moves_back.iter().filter(|back| back.fits(board)) {
        moves.push((back.dx as u32, (back.dy * board.width() as i32 + back.dx) as u32));
    }
    // While the search runs, the blocked squares look as if it had already reached them.
    for &square in blocked {
        cells[board.index(square)] = 0;
    }
    let (mut level, mut next) = (Vec::new(), Vec::new());
    for &source in sources {
        cells[board.index(source)] = 0;
        level.push((source.x, board.index(source) as u32));
    }
    // Among many blocked squares, a branch on whether a square is new is often mispredicted. So
    // there every square is listed, and only the new ones are counted.
    let is_crowded = blocked.len() > cells.len() / 16;
    let mut distance = 0;
    while !level.is_empty() && goal.map_or(true, |at| cells[board.index(at)] == UNREACHABLE) {
        distance += 1;
        let mut count = 0;
        for &(x, cell) in &level {
            if next.len() < count + moves.len() {
                next.resize(count + moves.len() + level.len(), (0, 0));
            }
            for &(columns, places) in &moves {
                let (x, cell) = (x.wrapping_sub(columns), cell.wrapping_sub(places));
                if x >= board.width() {
                    continue;
                }
                let Some(known) = cells.get_mut(cell as usize) else { continue };
                if is_crowded || *known == UNREACHABLE {
                    next[count] = (x, cell);
                    count += usize::from(*known == UNREACHABLE);
                    *known = distance.min(*known);
                }
            }
        }
        next.truncate(count);
        swap(&mut level, &mut next);
    }
    for &square in blocked {
        cells[board.index(square)] = UNREACHABLE;
    }
}
