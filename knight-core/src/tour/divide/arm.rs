//! Lines of equal blocks, and how they are spliced into a path.

use alloc::vec::Vec;

use super::search::{Door, Puzzle};
use crate::moves::Offset;
use crate::tour::route::{Heading, Part};
use crate::tour::tiling::{Axis, BLOCK};
use crate::{Board, Square};

/// A piece of the board, by its first and last square.
#[derive(Clone, Copy)]
pub(super) struct Rectangle {
    min: Square,
    max: Square,
}

impl Rectangle {
    pub(super) fn spanning(a: Square, b: Square) -> Self {
        Self {
            min: Square::new(a.x.min(b.x), a.y.min(b.y)),
            max: Square::new(a.x.max(b.x), a.y.max(b.y)),
        }
    }

    /// The frames that look left, right, up and down. Each has a corner of its own, as the sails
    /// of a windmill do, so that a tour which starts in a corner owes it one door at most.
    fn frames(self) -> [Frame; 4] {
        let Self { min, max } = self;
        let (width, height) = (max.x - min.x + 1, max.y - min.y + 1);
        let frame = |x: u32, y: u32, dx: i32, dy: i32, breadth: u32| Frame {
            corner: Square::new(x, y),
            forward: Offset::new(dx, dy),
            across: Offset::new(-dy, dx),
            breadth,
        };
        [
            frame(min.x, max.y, -1, 0, height),
            frame(max.x, min.y, 1, 0, height),
            frame(min.x, min.y, 0, -1, width),
            frame(max.x, max.y, 0, 1, width),
        ]
    }
}

/// A view out of one side of a rectangle, in which every arm looks as if it ran to the right.
#[derive(Clone, Copy)]
struct Frame {
    corner: Square,
    forward: Offset,
    across: Offset,
    breadth: u32,
}

impl Frame {
    /// The place on the board of a square of the first block; a negative `x` is behind it.
    fn place(self, x: i32, y: u32) -> Square {
        self.corner.shifted(self.forward * (x + 1) + self.across * y as i32)
    }

    /// The same view from the other corner of that side.
    fn mirrored(self) -> Self {
        Self { corner: self.place(-1, self.breadth - 1), across: self.across * -1, ..self }
    }

    /// The door into the block that starts at column `x`.
    fn door(self, x: i32) -> Door {
        Door { corner: self.place(x - 1, 0), inner: self.place(x - 2, 2) }
    }
}

/// A line of equal blocks that hangs on one door.
pub(super) struct Arm {
    frame: Frame,
    blocks: u32,
    /// The way through the first block, for a knight that leaves from the door's corner.
    path: Vec<Square>,
    /// The arms that the first block bears, as each later one does.
    branches: Vec<Self>,
}

impl Arm {
    /// The arms above and below `base`.
    pub(super) fn upright(base: Rectangle, rows: Axis) -> Option<Vec<Self>> {
        let [_, _, up, down] = base.frames();
        Self::pair([(up, rows.before), (down, rows.after)])
    }

    /// The arms left and right of `base`, with the upright arms of their blocks.
    pub(super) fn level(base: Rectangle, columns: Axis, rows: Axis) -> Option<Vec<Self>> {
        let [left, right, ..] = base.frames();
        let mut arms = Self::pair([(left, columns.before), (right, columns.after)])?;
        for Self { frame, branches, .. } in &mut arms {
            let far_corner = frame.place(BLOCK as i32 - 1, frame.breadth - 1);
            *branches = Self::upright(Rectangle::spanning(frame.place(0, 0), far_corner), rows)?;
        }
        Some(arms)
    }

    fn pair(sides: [(Frame, u32); 2]) -> Option<Vec<Self>> {
        let mut arms = Vec::new();
        for (frame, blocks) in sides.into_iter().filter(|&(_, blocks)| blocks > 0) {
            let block_path = block_path(frame.breadth)?;
            let arm = |frame: Frame| {
                let path = block_path.iter().map(|at| frame.place(at.x as i32, at.y)).collect();
                Self { frame, blocks, path, branches: Vec::new() }
            };
            arms.push(arm(frame));
            // That path covers one half of a block four wide, and its mirror image the other.
            if frame.breadth == 4 {
                arms.push(arm(frame.mirrored()));
            }
        }
        Some(arms)
    }

    pub(super) fn door(&self) -> Door {
        self.frame.door(0)
    }

    /// The way out through every block and back, for a knight that leaves from `from`.
    fn excursion(&self, from: Square) -> [Part; 2] {
        let mut path = self.path.clone();
        if from != self.door().corner {
            path.reverse();
        }
        // The last block makes its far door's move, so the way out runs into the way back.
        let far_door = self.frame.door(BLOCK as i32);
        let turn = 1 + path.windows(2).take_while(|step| !far_door.is(step[0], step[1])).count();
        let (out, back) = path.split_at(turn);
        let stride = self.frame.forward * BLOCK as i32;
        [(out, Heading::Outward), (back, Heading::Homeward)].map(|(leg, heading)| {
            Part::repeat(splice(leg, &self.branches), self.blocks, stride, heading)
        })
    }
}

/// `path`, with an excursion through each of `arms` in place of its door's move.
pub(super) fn splice(path: &[Square], arms: &[Arm]) -> Vec<Part> {
    let mut parts = Vec::new();
    let mut walked = 0;
    for (next, step) in (1..).zip(path.windows(2)) {
        if let Some(arm) = arms.iter().find(|arm| arm.door().is(step[0], step[1])) {
            parts.push(Part::Walk(path[walked..next].to_vec()));
            parts.extend(arm.excursion(step[0]));
            walked = next;
        }
    }
    parts.push(Part::Walk(path[walked..].to_vec()));
    parts
}

/// The way through a block that lies right of a door, from a square that the door's corner
/// attacks to one that its inner square attacks. It passes its own far door corner first too, so
/// the next block is crossed the same way round.
fn block_path(breadth: u32) -> Option<Vec<Square>> {
    let board = Board::new(BLOCK, breadth).ok()?;
    let start = Square::new(0, 2);
    let far_door = Door { corner: Square::new(BLOCK - 1, 0), inner: Square::new(BLOCK - 2, 2) };
    let puzzle = Puzzle { board, start, one_way: Some(far_door), half: breadth == 4 };
    puzzle.solve(|end| end.x == 0 && end.y.abs_diff(2) == 1)
}
