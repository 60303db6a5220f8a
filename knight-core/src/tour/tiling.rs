//! Cuts a board into a hub that holds the start, and equal blocks on either side of it.

use crate::{Board, Square};

/// A block's length. It is even, so that all copies are coloured alike.
pub(super) const BLOCK: u32 = 8;

/// The least length of a hub that has blocks beside it. The shortest closed tour of three rows has
/// ten columns.
const MIN_HUB: u32 = 10;

/// One side of the board: `before` blocks, the hub's length in squares, and `after` blocks.
#[derive(Clone, Copy, Debug)]
pub(super) struct Axis {
    pub(super) before: u32,
    pub(super) hub: u32,
    pub(super) after: u32,
}

impl Axis {
    fn around(side: u32, start: u32) -> Self {
        let blocks = side.saturating_sub(MIN_HUB) / BLOCK;
        let before = blocks.min(start / BLOCK);
        Self { before, hub: side - blocks * BLOCK, after: blocks - before }
    }

    const fn undivided(side: u32) -> Self {
        Self { before: 0, hub: side, after: 0 }
    }

    pub(super) const fn hub_start(self) -> u32 {
        self.before * BLOCK
    }

    pub(super) const fn len(self) -> u32 {
        (self.before + self.after) * BLOCK + self.hub
    }

    /// The end of the stretch from `at` on that repeats with a block's period. In the hub, that is
    /// at most one period.
    pub(super) fn stretch_end(self, at: u32) -> u32 {
        let hub = self.hub_start()..self.hub_start() + self.hub;
        if at < hub.start {
            hub.start
        } else if at < hub.end {
            hub.end.min(at + BLOCK)
        } else {
            self.len()
        }
    }

    /// Where the hub starts once the blocks on each side are folded onto the one next to it.
    pub(super) fn folded_hub_start(self) -> usize {
        (self.before.min(1) * BLOCK) as usize
    }

    pub(super) fn folded_len(self) -> usize {
        self.folded_hub_start() + (self.hub + self.after.min(1) * BLOCK) as usize
    }

    /// The folded place of coordinate `at`, and how many blocks lie between its own and the hub.
    #[inline]
    pub(super) fn fold(self, at: u32) -> (usize, u32) {
        let Some(past_start) = at.checked_sub(self.hub_start()) else {
            return ((at % BLOCK) as usize, self.before - 1 - at / BLOCK);
        };
        let between = past_start.saturating_sub(self.hub) / BLOCK;
        (self.folded_hub_start() + (past_start - between * BLOCK) as usize, between)
    }
}

/// Both sides of the board.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tiling {
    pub(super) columns: Axis,
    pub(super) rows: Axis,
}

impl Tiling {
    pub(super) fn around(board: Board, start: Square) -> Self {
        Self {
            columns: Axis::around(board.width(), start.x),
            rows: Axis::around(board.height(), start.y),
        }
    }

    /// The whole board as one hub.
    pub(super) const fn undivided(board: Board) -> Self {
        Self { columns: Axis::undivided(board.width()), rows: Axis::undivided(board.height()) }
    }
}
