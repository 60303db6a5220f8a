//! Cuts a board into a hub that holds the start, and equal blocks on either side of it.
//!
//! Each axis is cut on its own. The blocks on one side of the hub are all toured alike, so a table
//! needs only the one that touches the hub. *Folding* lays the others onto it:
//!
//! ```text
//!               before = 3                          after = 2
//!   board    |  2  |  1  |  0  |      hub      |  0  |  1  |      numbers count blocks
//!   folded               |  0  |      hub      |  0  |            from the hub
//! ```

use core::ops::Range;

use crate::{Board, Square};

/// A block's length. It is even, so that all copies are coloured alike, and eight steps of 32 bits
/// fill whole vector registers.
pub(super) const BLOCK: u32 = 8;

/// The least length of a hub with blocks beside it, on a board three wide. That is the length of
/// the shortest such board with a closed tour. Any other hub is at least a block long, so that it
/// can hold the start wherever that is.
const SHORTEST_HUB_THREE_WIDE: u32 = 10;

/// The greatest length of a hub: one square more, and it would give up another block.
pub(super) const LONGEST_HUB: u32 = SHORTEST_HUB_THREE_WIDE + BLOCK - 1;

/// A run of columns or of rows: `before` blocks, the hub, and `after` blocks.
#[derive(Clone, Copy, Debug)]
pub(super) struct Axis {
    pub(super) before: u32,
    /// The hub's first coordinate.
    pub(super) hub_start: u32,
    /// The coordinate past the hub's last.
    pub(super) hub_end: u32,
    pub(super) after: u32,
}

impl Axis {
    /// Takes as many blocks as leave `shortest_hub`, and puts before the hub all that end before
    /// `start`. So the hub holds `start`: it begins less than a block earlier, or runs to the edge.
    fn around(side: u32, start: u32, shortest_hub: u32) -> Self {
        let blocks = side.saturating_sub(shortest_hub) / BLOCK;
        let before = blocks.min(start / BLOCK);
        let after = blocks - before;
        Self { before, hub_start: before * BLOCK, hub_end: side - after * BLOCK, after }
    }

    /// Every coordinate that it covers.
    #[inline]
    pub(super) const fn span(self) -> Range<u32> {
        self.hub_start - self.before * BLOCK..self.hub_end + self.after * BLOCK
    }

    /// The end of the stretch from `at` on that repeats with a block's period. The hub does not
    /// repeat, so a stretch there is at most one period long.
    pub(super) fn stretch_end(self, at: u32) -> u32 {
        if at < self.hub_start {
            self.hub_start
        } else if at < self.hub_end {
            self.hub_end.min(at + BLOCK)
        } else {
            self.span().end
        }
    }

    #[inline]
    pub(super) fn folded_hub_start(self) -> usize {
        (self.before.min(1) * BLOCK) as usize
    }

    #[inline]
    pub(super) fn folded_len(self) -> usize {
        self.folded_hub_start()
            + (self.hub_end - self.hub_start + self.after.min(1) * BLOCK) as usize
    }

    /// The folded place of coordinate `at`, and how many blocks lie between its own and the hub.
    #[inline]
    pub(super) fn fold(self, at: u32) -> (usize, u32) {
        if at < self.hub_start {
            let gap = self.hub_start - 1 - at;
            return ((BLOCK - 1 - gap % BLOCK) as usize, gap / BLOCK);
        }
        let between = at.saturating_sub(self.hub_end) / BLOCK;
        (self.folded_hub_start() + (at - self.hub_start - between * BLOCK) as usize, between)
    }
}

/// A board, or a rectangle of it, cut along both axes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tiling {
    pub(super) columns: Axis,
    pub(super) rows: Axis,
}

impl Tiling {
    pub(super) fn around(board: Board, start: Square) -> Self {
        let shortest_hub = if board.short_side() == 3 { SHORTEST_HUB_THREE_WIDE } else { BLOCK };
        Self {
            columns: Axis::around(board.width(), start.x, shortest_hub),
            rows: Axis::around(board.height(), start.y, shortest_hub),
        }
    }

    #[inline]
    pub(super) fn contains(self, square: Square) -> bool {
        self.columns.span().contains(&square.x) && self.rows.span().contains(&square.y)
    }
}
