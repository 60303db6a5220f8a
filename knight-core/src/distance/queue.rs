//! Breadth-first search one square at a time, for any eight jumps. It serves leapers, and boards
//! too narrow to fill the flood's tiles.
//!
//! It keeps one bit for each square, by its [number](super::lines), so that what it tests stays in
//! the cache. The grid is only written to.

use alloc::vec;
use alloc::vec::Vec;
use core::mem::swap;

use super::lines::PaddedLines;
use super::sift::Bounds;
use crate::moves::Offset;
use crate::{Board, Error, Square};

/// Blocked squares soon wall in a search of a narrow board, and closing them all would then be
/// most of its work. So only those within this many moves are closed, until it gets that far.
///
/// That is a sixteenth of a long board, and a search that leaves it has already taken about as long
/// as closing the rest will. The least number, 1024 levels, takes some microseconds.
fn early_levels(board: Board) -> u32 {
    (board.width().max(board.height()) / 64).max(1024)
}

/// A search that is ready to run.
pub(super) struct Queue<'a> {
    lines: PaddedLines,
    /// One bit for each number: its square is blocked, already reached, or past the board's end.
    closed: Vec<u64>,
    blocked: &'a [Square],
    early_levels: u32,
    /// The numbers of the squares at the newest distance, each once.
    level: Vec<u32>,
}

impl<'a> Queue<'a> {
    pub(super) fn new(
        board: Board,
        jumps: &[Offset; 8],
        sources: &[Square],
        blocked: &'a [Square],
    ) -> Result<Self, Error> {
        let lines = PaddedLines::new(board, jumps);
        let mut closed = vec![0; lines.end as usize / 64 + 1];
        closed[lines.end as usize / 64] = u64::MAX << (lines.end % 64);

        // Each jump comes with its mirror image in the diagonal, so `dx` alone finds the longest.
        let longest = jumps.iter().fold(0, |most, jump| jump.dx.unsigned_abs().max(most));
        let early_levels = early_levels(board);
        let early = Bounds::around(board, sources, longest.saturating_mul(early_levels))?;
        early.sift(board, blocked, |square| {
            close(&mut closed, lines.number(square));
        })?;
        if let Some(&source) = sources.iter().find(|&&at| is_closed(&closed, lines.number(at))) {
            return Err(Error::Blocked(source));
        }
        let numbers = sources.iter().map(|&source| lines.number(source));
        let level = numbers.filter(|&number| close(&mut closed, number)).collect();
        Ok(Self { lines, closed, blocked, early_levels, level })
    }

    /// Writes the distance of every square in reach to the row-major `cells`, but none greater
    /// than that of `goal`, which is not blocked.
    pub(super) fn run(self, cells: &mut [u32], goal: Option<Square>) {
        let Self { lines, mut closed, blocked, early_levels, mut level } = self;
        let (closed, goal) = (&mut closed[..], goal.map(|goal| lines.number(goal)));
        let (mut next, mut distance) = (Vec::new(), 0);
        while !level.is_empty() {
            if distance == early_levels {
                for &square in blocked {
                    close(closed, lines.number(square));
                }
            }
            let has_arrived = goal.is_some_and(|goal| is_closed(closed, goal));
            for &from in &level {
                let (cell, mut jumps) = lines.cell_and_jumps(from);
                cells[cell] = distance;
                let mut land = |addition| {
                    let to = from.wrapping_add_signed(addition);
                    if close(closed, to) {
                        next.push(to);
                    }
                };
                if jumps == u8::MAX {
                    // Unrolled, each jump has a branch of its own, which is easier to predict.
                    for addition in lines.additions {
                        land(addition);
                    }
                    continue;
                }
                while jumps != 0 {
                    land(lines.additions[jumps.trailing_zeros() as usize]);
                    jumps &= jumps - 1;
                }
            }
            if has_arrived {
                break;
            }
            swap(&mut level, &mut next);
            next.clear();
            distance += 1;
        }
    }
}

/// A number past the last bit counts as closed.
#[inline]
fn is_closed(closed: &[u64], number: u32) -> bool {
    !closed.get(number as usize / 64).is_some_and(|bits| bits >> (number % 64) & 1 == 0)
}

/// Closes the square with this number, and says whether it was open.
#[inline]
fn close(closed: &mut [u64], number: u32) -> bool {
    let was_open = !is_closed(closed, number);
    if was_open {
        closed[number as usize / 64] |= 1 << (number % 64);
    }
    was_open
}
