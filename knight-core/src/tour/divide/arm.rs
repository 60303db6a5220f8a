//! Lines of equal blocks, and how they are spliced into a path.
//!
//! A *door* is a move between a corner `c` and an inner square `i`, which a trip through the next
//! block can replace (see [`frame`](super::frame)). The way through a block makes the move of its
//! own far door, so the next block can hang on it in turn. That door cuts the way into two legs:
//!
//! ```text
//!         c → out → c' → out → c'' → out ↘
//!   hub                                      the last block makes its far door's move
//!         i ← back ← i' ← back ← i'' ← back ↙
//! ```

use alloc::vec::Vec;

use super::backtrack::Errand;
use super::frame::{Door, Frame, Rectangle};
use crate::Square;
use crate::tour::route::{Heading, Segment};
use crate::tour::tiling::{Axis, BLOCK, LONGEST_HUB, Tiling};

/// A line of equal blocks that hangs on one door.
pub(super) struct Arm {
    frame: Frame,
    blocks: u32,
    /// The way through the first block, for a knight that leaves from the door's corner.
    path: Vec<Square>,
    /// The arms that the first block bears, as each later one does.
    branches: Vec<Self>,
}

/// Makes the arms of one tour. It searches for the way through each shape of block only once.
#[derive(Default)]
pub(super) struct ArmBuilder {
    pub(super) seed: u64,
    /// By the block's breadth, in a frame's coordinates. Empty until it is needed.
    block_paths: [Vec<Square>; LONGEST_HUB as usize + 1],
}

impl ArmBuilder {
    pub(super) fn new(seed: u64) -> Self {
        Self { seed, ..Self::default() }
    }

    /// The arms that cover all of `tiling` but its hub, whose four sides are `frames`.
    pub(super) fn arms(&mut self, tiling: Tiling, frames: [Frame; 4]) -> Option<Vec<Arm>> {
        let [left, right, up, down] = frames;
        let mut arms = self.pair(left, right, tiling.columns)?;
        for Arm { frame, branches, .. } in &mut arms {
            let far_corner = frame.place(BLOCK as i32 - 1, frame.breadth - 1);
            let [_, _, up, down] = Rectangle::spanning(frame.place(0, 0), far_corner).frames();
            *branches = self.pair(up, down, tiling.rows)?;
        }
        arms.append(&mut self.pair(up, down, tiling.rows)?);
        Some(arms)
    }

    /// The arms out of two opposite sides, as far as `axis` has blocks there.
    fn pair(&mut self, before: Frame, after: Frame, axis: Axis) -> Option<Vec<Arm>> {
        let mut arms = Vec::new();
        for (frame, blocks) in [(before, axis.before), (after, axis.after)] {
            if blocks == 0 {
                continue;
            }
            let block_path = &mut self.block_paths[frame.breadth as usize];
            if block_path.is_empty() {
                *block_path = search_block(frame.breadth, self.seed)?;
            }
            let arm = |frame: Frame| {
                let path = block_path.iter().map(|at| frame.place(at.x as i32, at.y)).collect();
                Arm { frame, blocks, path, branches: Vec::new() }
            };
            arms.push(arm(frame));
            // That path covers one half of a block four wide, and its mirror image the other.
            if frame.breadth == 4 {
                arms.push(arm(frame.mirrored()));
            }
        }
        Some(arms)
    }
}

impl Arm {
    pub(super) fn door(&self) -> Door {
        self.frame.door(0)
    }

    /// The way out through every block and back, for a knight that leaves from `from`.
    fn excursion(&self, from: Square) -> [Segment; 2] {
        let mut path = self.path.clone();
        if from != self.door().corner {
            path.reverse();
        }
        let far_door = self.frame.door(BLOCK as i32);
        let turn = 1 + path.windows(2).take_while(|step| !far_door.is(step[0], step[1])).count();
        let (out, back) = path.split_at(turn);
        let stride = self.frame.forward * BLOCK as i32;
        [(out, Heading::Outward), (back, Heading::Homeward)].map(|(leg, heading)| {
            Segment::repeat(splice(leg, &self.branches), self.blocks, stride, heading)
        })
    }
}

/// `path`, with an excursion through each of `arms` in place of its door's move.
pub(super) fn splice(path: &[Square], arms: &[Arm]) -> Vec<Segment> {
    let mut route = Vec::new();
    let mut walked = 0;
    for (next, step) in (1..).zip(path.windows(2)) {
        if let Some(arm) = arms.iter().find(|arm| arm.door().is(step[0], step[1])) {
            route.push(Segment::Walk(path[walked..next].to_vec()));
            route.extend(arm.excursion(step[0]));
            walked = next;
        }
    }
    route.push(Segment::Walk(path[walked..].to_vec()));
    route
}

/// The way through a block, in a frame's coordinates: from a square that the door's corner attacks
/// to one that its inner square attacks. It makes its far door's move from the corner too, so the
/// next block is crossed the same way round. A block that bears arms is at least eight broad.
/// There neither end is a corner, so the way makes the moves of the doors above and below as well.
fn search_block(breadth: u32, seed: u64) -> Option<Vec<Square>> {
    let area = Rectangle { min: Square::new(0, 0), max: Square::new(BLOCK - 1, breadth - 1) };
    let far_door = Door { corner: Square::new(BLOCK - 1, 0), inner: Square::new(BLOCK - 2, 2) };
    let errand = Errand { area, start: Square::new(0, 2), one_way: Some(far_door), seed };
    errand.solve(&|end| end.x == 0 && end.y.abs_diff(2) == 1)
}
