//! A set of steps for each square.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use super::graph::Vertex;

/// One bit for each pair of a square and a step. A square's words end in at least one bit that is
/// no step, and the table has a spare word at each end. So a set can be shifted by one step either
/// way, carrying from the words beside it, without a test for its edges.
///
/// ```text
/// | spare | square 0: steps 0, 1, … then 0s | square 1: steps 0, 1, … then 0s | … | spare |
/// ```
pub(in crate::tour) struct StepSets {
    pub(in crate::tour) words: Vec<u64>,
    words_per_square: usize,
}

impl StepSets {
    pub(in crate::tour) fn empty(squares: usize) -> Self {
        let words_per_square = squares / 64 + 1;
        Self { words: vec![0; squares * words_per_square + 2], words_per_square }
    }

    /// Where the set of `vertex` is in `words`.
    #[inline]
    pub(in crate::tour) fn span(&self, vertex: Vertex) -> Range<usize> {
        let start = 1 + usize::from(vertex) * self.words_per_square;
        start..start + self.words_per_square
    }

    #[inline]
    pub(in crate::tour) fn has(&self, vertex: Vertex, step: usize) -> bool {
        self.words[self.span(vertex).start + step / 64] >> (step % 64) & 1 != 0
    }

    pub(in crate::tour) fn insert(&mut self, vertex: Vertex, step: usize) {
        let word = self.span(vertex).start + step / 64;
        self.words[word] |= 1 << (step % 64);
    }

    /// The steps of `vertex`, in order.
    #[inline]
    pub(in crate::tour) fn steps(&self, vertex: Vertex) -> impl Iterator<Item = usize> + '_ {
        self.words[self.span(vertex)]
            .iter()
            .enumerate()
            .flat_map(|(nth, &word)| steps_in(nth, word))
    }
}

/// The steps that the `nth` word of a set holds.
#[inline]
pub(in crate::tour) fn steps_in(nth: usize, mut word: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let step = (word != 0).then(|| nth * 64 + word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        step
    })
}
