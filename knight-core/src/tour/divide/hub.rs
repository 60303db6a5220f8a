//! The path through the hub: from the start, over every square, and through every door.

use alloc::vec::Vec;

use super::search::{Door, Puzzle, lane};
use crate::tour::existence::is_inner;
use crate::tour::{Kind, obstacle};
use crate::{Board, Square};

/// A path that passes through a corner makes both its moves, so only its ends need care: it does
/// not end in a door's corner, and if it starts in one, its first move is that door's.
pub(super) fn path(board: Board, start: Square, kind: Kind, doors: &[Door]) -> Option<Vec<Square>> {
    let one_way = doors.iter().copied().find(|door| door.corner == start);
    let may_end = |end: Square| doors.iter().all(|door| door.corner != end);
    let puzzle = Puzzle { board, start, one_way, half: board.short_side() == 4 };
    if puzzle.half {
        return four_wide(puzzle, may_end);
    }
    // A closed tour serves both kinds, and leaves the search few ends to try.
    let closed = kind == Kind::Closed || obstacle(board, start, Kind::Closed) == Ok(None);
    puzzle.solve(|end| may_end(end) && (!closed || end.attacks(start)))
}

/// A tour of a board four wide covers one half, makes its only move between the two inner lanes,
/// and covers the other half.
fn four_wide(first: Puzzle, may_end: impl Fn(Square) -> bool) -> Option<Vec<Square>> {
    let board = first.board;
    let inner = |square: &Square| is_inner(lane(board, *square));
    board.squares().filter(inner).find_map(|turn| {
        let mut path = first.solve(|end| end == turn)?;
        let mut bridges = board.moves(turn).filter(inner);
        path.extend(
            bridges.find_map(|start| Puzzle { start, one_way: None, ..first }.solve(&may_end))?,
        );
        Some(path)
    })
}
