//! The path through the hub: from the start, over every square, and through every door.
//!
//! A path that passes through a corner makes both its moves, and so the move of any door there.
//! Only the path's ends need care: it must not end in a door's corner, and if it starts in one, its
//! first move must be that door's.

use alloc::vec::Vec;

use super::arm::Arm;
use super::backtrack::Errand;
use super::frame::Rectangle;
use crate::tour::{Kind, obstacle};
use crate::{Board, Square};

/// The search for a path over `hub` that serves a door at its `start`, if `arms` have one there.
pub(super) fn errand(hub: Rectangle, start: Square, arms: &[Arm], seed: u64) -> Errand {
    let one_way = arms.iter().map(Arm::door).find(|door| door.corner == start);
    Errand { area: hub, start, one_way, seed }
}

/// A path of this kind, whose last square is free to choose.
pub(super) fn path(errand: Errand, kind: Kind, arms: &[Arm]) -> Option<Vec<Square>> {
    let may_end = |end: Square| arms.iter().all(|arm| arm.door().corner != end);
    if errand.is_four_wide() {
        return four_wide(errand, &may_end);
    }
    // A closed tour serves both kinds, and leaves the search few ends to try.
    let hub = Board::new(errand.area.width(), errand.area.height()).ok()?;
    let closed = kind == Kind::Closed || obstacle(hub, Square::default(), Kind::Closed) == Ok(None);
    errand.solve(&|end| (!closed || end.attacks(errand.start)) && may_end(end))
}

/// A tour of a board four wide covers one half (see [`Errand`]), makes its only move between two
/// inner squares, and covers the other half.
fn four_wide(first_half: Errand, may_end: &dyn Fn(Square) -> bool) -> Option<Vec<Square>> {
    let inner = first_half.area.squares_where(|square| first_half.is_inner(square));
    for &turn in &inner {
        let Some(mut path) = first_half.solve(&|end| end == turn) else { continue };
        for &start in inner.iter().filter(|start| start.attacks(turn)) {
            if let Some(mut rest) = (Errand { start, one_way: None, ..first_half }).solve(may_end) {
                path.append(&mut rest);
                return Some(path);
            }
        }
    }
    None
}
