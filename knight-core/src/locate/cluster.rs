//! The few positions that are left after two answers.

use core::ops::Deref;

use crate::Square;

/// Up to [`Cluster::CAPACITY`] squares, held inline.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cluster {
    len: usize,
    squares: [Square; Self::CAPACITY],
}

impl Cluster {
    /// Some boards need 13. Larger clusters are slow to search and can seldom be finished, so it
    /// is quicker to try another second question.
    const CAPACITY: usize = 13;

    /// Adds `square`, or gives `None` if the cluster is full.
    pub(super) fn push(&mut self, square: Square) -> Option<()> {
        *self.squares.get_mut(self.len)? = square;
        self.len += 1;
        Some(())
    }

    pub(super) fn retain(&mut self, mut keep: impl FnMut(Square) -> bool) {
        for &square in core::mem::take(self).iter().filter(|&&square| keep(square)) {
            self.push(square);
        }
    }
}

impl Deref for Cluster {
    type Target = [Square];

    fn deref(&self) -> &[Square] {
        &self.squares[..self.len]
    }
}
