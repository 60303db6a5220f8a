//! One row of the numbered grid, at one addition for each square.
//!
//! A row falls into a few stretches. Within one, a square's step is that of the square a block to
//! its left plus a constant, which depends only on the column within the block.

use core::ops::Range;

use super::numbering::Numbering;
use super::tiling::BLOCK;
use crate::Square;

pub(super) struct Row<'a> {
    numbering: &'a Numbering,
    y: u32,
    width: u32,
    /// The columns that are left of the current stretch.
    stretch: Range<u32>,
    /// By column modulo a block: the next step there, and what the one after gains on it.
    steps: [u64; BLOCK as usize],
    gains: [u64; BLOCK as usize],
}

impl<'a> Row<'a> {
    pub(super) fn new(numbering: &'a Numbering, y: u32, width: u32) -> Self {
        let zeros = [0; BLOCK as usize];
        Self { numbering, y, width, stretch: 0..0, steps: zeros, gains: zeros }
    }

    #[cold]
    fn begin_stretch(&mut self) {
        let start = self.stretch.end;
        if start == self.width {
            return;
        }
        self.stretch = start..self.numbering.stretch_end(Square::new(start, self.y));
        let step = |x: u32| self.numbering.step_of(Square::new(x, self.y));
        for x in self.stretch.clone().take(BLOCK as usize) {
            let column = (x % BLOCK) as usize;
            self.steps[column] = step(x);
            if self.stretch.contains(&(x + BLOCK)) {
                self.gains[column] = step(x + BLOCK).wrapping_sub(self.steps[column]);
            }
        }
    }
}

impl Iterator for Row<'_> {
    type Item = u64;

    #[inline]
    fn next(&mut self) -> Option<u64> {
        if self.stretch.is_empty() {
            self.begin_stretch();
        }
        let column = (self.stretch.next()? % BLOCK) as usize;
        let step = self.steps[column];
        self.steps[column] = step.wrapping_add(self.gains[column]);
        Some(step)
    }

    fn nth(&mut self, skipped: usize) -> Option<u64> {
        let x = self.stretch.start + skipped.min(self.len()) as u32;
        self.stretch = x..x;
        self.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = (self.width - self.stretch.start) as usize;
        (left, Some(left))
    }
}

impl ExactSizeIterator for Row<'_> {}
