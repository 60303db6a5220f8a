//! The sides of a rectangle, and the doors through which the knight leaves by them.
//!
//! A knight in a corner has just two moves, so a path that passes through the corner makes both.
//! One of them is the *door* of one side: from the corner `c` to `i`, one back and two across.
//! In place of that move, the knight can jump from `c` to `a` in the next block, cover that block,
//! and come back from `b` to `i`.
//!
//! ```text
//!          x = -2 -1 | 0  1  2            A frame gives every side these same
//!   y = 0       .  c | .  .  .            coordinates, by turning or mirroring
//!   y = 1       .  . | b  .  .            the board.
//!   y = 2       i  . | a  .  .
//! ```

use alloc::vec::Vec;

use crate::Square;
use crate::moves::Offset;
use crate::tour::tiling::Tiling;

/// A move between a corner and the square one back and two across from it.
#[derive(Clone, Copy)]
pub(super) struct Door {
    pub(super) corner: Square,
    pub(super) inner: Square,
}

impl Door {
    /// Whether a move between `a` and `b`, in either direction, is this one.
    pub(super) fn is(self, a: Square, b: Square) -> bool {
        (a, b) == (self.corner, self.inner) || (b, a) == (self.corner, self.inner)
    }
}

/// A piece of the board, by its top left and bottom right square.
#[derive(Clone, Copy)]
pub(super) struct Rectangle {
    pub(super) min: Square,
    pub(super) max: Square,
}

impl Rectangle {
    pub(super) fn spanning(a: Square, b: Square) -> Self {
        Self {
            min: Square::new(a.x.min(b.x), a.y.min(b.y)),
            max: Square::new(a.x.max(b.x), a.y.max(b.y)),
        }
    }

    pub(super) const fn hub_of(Tiling { columns, rows }: Tiling) -> Self {
        Self {
            min: Square::new(columns.hub_start, rows.hub_start),
            max: Square::new(columns.hub_end - 1, rows.hub_end - 1),
        }
    }

    pub(super) const fn width(self) -> u32 {
        self.max.x - self.min.x + 1
    }

    pub(super) const fn height(self) -> u32 {
        self.max.y - self.min.y + 1
    }

    /// Its squares that pass `wanted`, row by row.
    pub(super) fn squares_where(self, wanted: impl Fn(Square) -> bool) -> Vec<Square> {
        let mut squares = Vec::with_capacity((self.width() * self.height()) as usize);
        for y in self.min.y..=self.max.y {
            for x in self.min.x..=self.max.x {
                if wanted(Square::new(x, y)) {
                    squares.push(Square::new(x, y));
                }
            }
        }
        squares
    }

    /// The frames that look left, right, up and down.
    ///
    /// Each has its door in a different corner. A path that starts in a corner makes only one of
    /// that corner's moves, so it could not serve two doors there.
    ///
    /// ```text
    ///          up
    ///          ↑ . . . → right
    ///          . . . . .
    ///     left ← . . . ↓
    ///                  down
    /// ```
    pub(super) fn frames(self) -> [Frame; 4] {
        let Self { min, max } = self;
        let frame = |x: u32, y: u32, dx: i32, dy: i32, breadth: u32| Frame {
            corner: Square::new(x, y),
            forward: Offset::new(dx, dy),
            across: Offset::new(-dy, dx),
            breadth,
        };
        [
            frame(min.x, max.y, -1, 0, self.height()),
            frame(max.x, min.y, 1, 0, self.height()),
            frame(min.x, min.y, 0, -1, self.width()),
            frame(max.x, max.y, 0, 1, self.width()),
        ]
    }
}

/// A view out of one side of a rectangle, in which that side is the right one.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// The corner that holds the door.
    pub(super) corner: Square,
    /// One square out of the rectangle.
    pub(super) forward: Offset,
    /// One square along the side, away from `corner`.
    across: Offset,
    /// The length of the side.
    pub(super) breadth: u32,
}

impl Frame {
    /// The square of the board that is (`x`, `y`) in the drawing at the top of this file.
    pub(super) fn place(self, x: i32, y: u32) -> Square {
        self.corner.shifted(self.forward * (x + 1) + self.across * y as i32)
    }

    /// The same view from the other corner of that side.
    pub(super) fn mirrored(self) -> Self {
        Self { corner: self.place(-1, self.breadth - 1), across: self.across * -1, ..self }
    }

    /// The door into the block that starts at column `x`.
    pub(super) fn door(self, x: i32) -> Door {
        Door { corner: self.place(x - 1, 0), inner: self.place(x - 2, 2) }
    }
}
