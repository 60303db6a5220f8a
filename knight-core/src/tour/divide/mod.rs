//! Divide and conquer: a small hub is toured by search, and the rest of the board is spliced in.
//!
//! ```text
//!   ↑   ↑    ↑    ↑   ↑      A knight in a corner has two moves, so a tour that passes through
//!   ↑   ↑    ↑    ↑   ↑      the corner makes both. One of them is a door: instead of making it,
//!   ←   ←   hub   →   →      the knight leaves, tours the block next door, and comes back in.
//!   ↓   ↓    ↓    ↓   ↓      That block has corners too, so a line of equal blocks, an arm,
//!   ↓   ↓    ↓    ↓   ↓      hangs on one door. A horizontal arm's blocks bear vertical arms.
//! ```
//!
//! `None` from any function here would mean a hub or a block without a path. There are finitely
//! many of them, and the tests solve them all.

mod arm;
mod backtrack;
mod chain;
mod frame;
mod hub;

use alloc::vec::Vec;

use super::Kind;
use super::route::Segment;
use super::tiling::Tiling;
use crate::Square;
use arm::ArmBuilder;
pub(super) use chain::{SHORTEST_SIDE, chain};
use frame::Rectangle;

/// A tour that [`obstacle`](super::obstacle) allows, from a `start` in the hub.
pub(super) fn route(tiling: Tiling, start: Square, kind: Kind, seed: u64) -> Option<Vec<Segment>> {
    let hub = Rectangle::hub_of(tiling);
    let arms = ArmBuilder::new(seed).arms(tiling, hub.frames())?;
    let path = hub::path(hub::errand(hub, start, &arms, seed), kind, &arms)?;
    Some(arm::splice(&path, &arms))
}
