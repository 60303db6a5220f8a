//! A tour between two given squares, as a chain of up to five rectangles. For square boards, Conrad,
//! Hindrichs, Morsy and Wegener (1994) showed that one exists wherever the colours allow it.
//!
//! An arm brings the knight back to where it left, so a hub with arms can only start and end in
//! the hub. To end elsewhere, the knight crosses a *corridor*: a line of equal blocks, each entered
//! on one side and left on the other. The block after the corridor is the next hub. One corridor
//! reaches the last square's column of blocks, and a second one its row.
//!
//! ```text
//!   ┌───────┬───────────┬───────┐
//!   │ ↑   ↑ │ ↑   ↑   ↑ │ ↑   ↑ │     S   the hub that holds the first square
//!   │ ←   S ⇒ ⇒   ⇒   ⇒ ⇒ H   → │     H   the hub where the way turns
//!   │ ↓   ↓ │ ↓   ↓   ↓ ├─⇓─────┤     E   the hub that holds the last square
//!   │ ↓   ↓ │ ↓   ↓   ↓ │ ⇓   → │     ⇒   corridors
//!   │ ↓   ↓ │ ↓   ↓   ↓ ├─⇓─────┤     →   arms
//!   │ ↓   ↓ │ ↓   ↓   ↓ │ E   → │
//!   └───────┴───────────┴───────┘
//! ```
//!
//! The colours work out by themselves. Every piece but the first hub has a side of eight, and so
//! an even area: the knight leaves it from the other colour than it entered on, and enters the next
//! on the same colour again. So only the first hub's area decides the last square's colour, and
//! that area is odd exactly when the board's is.

use alloc::vec;
use alloc::vec::Vec;

use super::arm::{ArmBuilder, splice};
use super::frame::{Frame, Rectangle};
use super::hub;
use crate::tour::route::{Heading, Segment};
use crate::tour::tiling::{Axis, BLOCK, Tiling};
use crate::{Board, Square};

/// With both sides this long, a tour joins every pair of squares that the colours allow.
pub(in crate::tour) const SHORTEST_SIDE: u32 = 6;

/// The rectangles in the order of the tour, each with the route over it. The colours of `from` and
/// `to` must allow a tour, and neither side may be under [`SHORTEST_SIDE`].
pub(in crate::tour) fn chain(
    board: Board,
    mut from: Square,
    to: Square,
    seed: u64,
) -> Option<Vec<(Tiling, Vec<Segment>)>> {
    let mut builder = ArmBuilder::new(seed);
    let mut links = Vec::new();
    // What is still to be covered. Its hub holds `from`.
    let mut rest = Tiling::around(board, from);
    for is_horizontal in [true, false] {
        // `rest`, narrowed to `axis` in the direction of this corridor.
        let with = move |axis: Axis| {
            if is_horizontal {
                Tiling { columns: axis, ..rest }
            } else {
                Tiling { rows: axis, ..rest }
            }
        };
        let hub = Rectangle::hub_of(rest);
        let [left, right, up, down] = hub.frames();
        let corridor = if is_horizontal {
            Corridor::toward(to.x, rest.columns, left, right)
        } else {
            Corridor::toward(to.y, rest.rows, up, down)
        };
        let Some(Corridor { frame, blocks, behind, within, first_block, ahead }) = corridor else {
            continue;
        };
        let (exit, row) = crossing(hub, frame, from);
        links.push((with(behind), route_between(with(behind), from, exit, &mut builder)?));
        if blocks > 0 {
            // The exit is `x` in the drawing of `crossing`, so every block is entered on `row`.
            let (entry, exit) = (frame.place(0, row), frame.place(BLOCK as i32 - 1, row + 2));
            let body = route_between(with(first_block), entry, exit, &mut builder)?;
            let stride = frame.forward * BLOCK as i32;
            links.push((
                with(within),
                vec![Segment::repeat(body, blocks, stride, Heading::Outward)],
            ));
        }
        (rest, from) = (with(ahead), frame.place((blocks * BLOCK) as i32, row));
    }
    links.push((rest, route_between(rest, from, to, &mut builder)?));
    Some(links)
}

/// The blocks between a hub and the block that holds a goal, and how they cut their axis.
struct Corridor {
    /// The hub's side that faces the goal.
    frame: Frame,
    blocks: u32,
    /// The hub, with the blocks on its other side.
    behind: Axis,
    /// The corridor itself, as blocks beside a hub of no length.
    within: Axis,
    /// The corridor's first block as a hub, to be toured once and then repeated.
    first_block: Axis,
    /// The goal's block as the next hub, with the blocks beyond it.
    ahead: Axis,
}

impl Corridor {
    /// `None` if `goal` is in the hub of `axis`, whose sides are `before` and `after`.
    fn toward(goal: u32, axis: Axis, before: Frame, after: Frame) -> Option<Self> {
        let hub = |hub_start: u32, length: u32| Axis {
            before: 0,
            hub_start,
            hub_end: hub_start + length,
            after: 0,
        };
        let blocks = axis.fold(goal).1;
        if goal < axis.hub_start {
            let next_hub = hub(axis.hub_start - (blocks + 1) * BLOCK, BLOCK);
            Some(Self {
                frame: before,
                blocks,
                behind: Axis { before: 0, ..axis },
                within: Axis { before: blocks, ..hub(axis.hub_start, 0) },
                first_block: hub(axis.hub_start - BLOCK, BLOCK),
                ahead: Axis { before: axis.before - blocks - 1, ..next_hub },
            })
        } else if goal >= axis.hub_end {
            let next_hub = hub(axis.hub_end + blocks * BLOCK, BLOCK);
            Some(Self {
                frame: after,
                blocks,
                behind: Axis { after: 0, ..axis },
                within: Axis { after: blocks, ..hub(axis.hub_end, 0) },
                first_block: hub(axis.hub_end, BLOCK),
                ahead: Axis { after: axis.after - blocks - 1, ..next_hub },
            })
        } else {
            None
        }
    }
}

/// The last square of a path over `hub` from `from`, and the row of `frame` on which it enters the
/// next block. Rows 1 and 2 start with different colours, so one of them fits.
///
/// ```text
///   row        . . | e       The knight jumps from x to e. On a hub of odd area, x has the colour
///   row + 1    z . | .       of `from` and may be that very square. Then z takes its place.
///   row + 2    . x | .
/// ```
fn crossing(hub: Rectangle, frame: Frame, from: Square) -> (Square, u32) {
    let exit_is_even = from.is_even() == (hub.width() * hub.height() % 2 == 1);
    let row = if frame.place(-1, 3).is_even() == exit_is_even { 1 } else { 2 };
    let exit = frame.place(-1, row + 2);
    (if exit == from { frame.place(-2, row + 1) } else { exit }, row)
}

/// A route over all of `tiling`, between two squares of its hub.
fn route_between(
    tiling: Tiling,
    from: Square,
    to: Square,
    builder: &mut ArmBuilder,
) -> Option<Vec<Segment>> {
    let hub = Rectangle::hub_of(tiling);
    // A side has its door in a corner that the path passes through. Only if both its corners are
    // ends is the door in `from`, and then that is the only door there.
    let frames = hub.frames().map(|frame| {
        let other = frame.mirrored();
        let swap = frame.corner == to || (frame.corner == from && other.corner != to);
        if swap { other } else { frame }
    });
    // Two sides may now share a corner. Their doors are its two moves, and the path makes both.
    let arms = builder.arms(tiling, frames)?;
    let path = hub::errand(hub, from, &arms, builder.seed).solve(&|end| end == to)?;
    Some(splice(&path, &arms))
}
