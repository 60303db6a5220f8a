//! One row of the numbered grid, at one addition for each square.

use core::ops::Range;

use super::numbering::Numbering;
use super::tiling::BLOCK;
use crate::Square;

pub(super) struct Row<'a> {
    numbering: &'a Numbering,
    y: u32,
    /// The columns that `steps` and `gains` are good for.
    stretch: Range<u32>,
    /// For each column of a block: the next step there, and what the one after gains on it.
    steps: [u64; BLOCK as usize],
    gains: [u64; BLOCK as usize],
}

impl<'a> Row<'a> {
    pub(super) fn new(numbering: &'a Numbering, y: u32) -> Self {
        Self { numbering, y, stretch: 0..0, steps: Default::default(), gains: Default::default() }
    }

    #[cold]
    fn begin_stretch(&mut self) {
        let start = self.stretch.end;
        self.stretch = start..self.numbering.columns().stretch_end(start);
        let step = |x: u32| self.numbering.step_of(Square::new(x, self.y));
        for x in self.stretch.clone().take(BLOCK as usize) {
            let lane = (x % BLOCK) as usize;
            self.steps[lane] = step(x);
            if self.stretch.contains(&(x + BLOCK)) {
                self.gains[lane] = step(x + BLOCK).wrapping_sub(self.steps[lane]);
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
        let lane = (self.stretch.next()? % BLOCK) as usize;
        let step = self.steps[lane];
        self.steps[lane] = step.wrapping_add(self.gains[lane]);
        Some(step)
    }

    fn nth(&mut self, skipped: usize) -> Option<u64> {
        let x = self.stretch.start + skipped.min(self.len()) as u32;
        self.stretch = x..x;
        self.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = (self.numbering.columns().len() - self.stretch.start) as usize;
        (left, Some(left))
    }
}

impl ExactSizeIterator for Row<'_> {}
