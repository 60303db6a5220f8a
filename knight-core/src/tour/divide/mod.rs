//! Divide and conquer: a small hub is toured by search, and the rest of the board is spliced in.
//!
//! ```text
//!   ↑   ↑    ↑    ↑   ↑      A knight in a corner has two moves, so a tour that passes through
//!   ↑   ↑    ↑    ↑   ↑      the corner makes both. One of them is a door: instead of making it,
//!   ←   ←   hub   →   →      the knight leaves, tours the block next door, and comes back in.
//!   ↓   ↓    ↓    ↓   ↓      That block has corners too, so a line of equal blocks, an arm,
//!   ↓   ↓    ↓    ↓   ↓      hangs on one door. Every block of a level arm bears upright ones.
//! ```

mod arm;
mod hub;
mod search;

use alloc::vec::Vec;

use super::Kind;
use super::route::Part;
use super::tiling::Tiling;
use crate::moves::Offset;
use crate::{Board, Square};
use arm::{Arm, Rectangle};

/// A tour that [`obstacle`](super::obstacle) allows. `None` would mean a hub or block without a
/// path; there are finitely many, and the tests solve them all.
pub(super) fn route(tiling: Tiling, start: Square, kind: Kind) -> Option<Vec<Part>> {
    let Tiling { columns, rows } = tiling;
    let board = Board::new(columns.hub, rows.hub).ok()?;
    let origin = Offset::new(columns.hub_start() as i32, rows.hub_start() as i32);
    let corner = Square::default().shifted(origin);
    let hub =
        Rectangle::spanning(corner, Square::new(columns.hub - 1, rows.hub - 1).shifted(origin));

    let mut arms = Arm::upright(hub, rows)?;
    arms.extend(Arm::level(hub, columns, rows)?);

    let doors: Vec<_> = arms.iter().map(|arm| arm.door().shifted(origin * -1)).collect();
    let mut path = hub::path(board, start.shifted(origin * -1), kind, &doors)?;
    for square in &mut path {
        *square = square.shifted(origin);
    }
    Some(arm::splice(&path, &arms))
}
