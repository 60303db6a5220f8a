//! What a check remembers of a walk: one bit for each square, and one byte for each move.

use alloc::collections::BTreeSet;
use alloc::vec;
use alloc::vec::Vec;

use crate::Square;
use crate::moves::Offset;

/// A set of squares, by their indices.
pub(super) enum Taken {
    Bits(Vec<u64>),
    /// For a walk that is far too short for its board.
    Tree(BTreeSet<usize>),
}

impl Taken {
    /// Room for `squares` of `area`, or for all if that is not known.
    pub(super) fn new(area: usize, squares: Option<usize>) -> Self {
        /// An entry of the tree takes about 16 bytes, and so as much as this many bits.
        const TREE_COST: usize = 128;
        match squares {
            Some(squares) if squares < area / TREE_COST => Self::Tree(BTreeSet::new()),
            _ => Self::Bits(vec![0; area.div_ceil(64)]),
        }
    }

    /// Adds `index`, and says whether it is new.
    #[inline]
    pub(super) fn insert(&mut self, index: usize) -> bool {
        match self {
            Self::Bits(words) => {
                let (word, bit) = (&mut words[index / 64], 1 << (index % 64));
                let is_new = *word & bit == 0;
                *word |= bit;
                is_new
            }
            Self::Tree(tree) => insert_in_tree(tree, index),
        }
    }
}

/// Out of line, so that [`Taken::insert`] is small enough to be inlined.
#[inline(never)]
fn insert_in_tree(tree: &mut BTreeSet<usize>, index: usize) -> bool {
    tree.insert(index)
}

/// The moves of a walk. A short move takes one byte, with dx + 8 in its high four bits and dy + 8 in
/// the low four. Any other is a zero there, and its square goes in a second list.
#[derive(Default)]
pub(super) struct MoveLog {
    bytes: Vec<u8>,
    far_squares: Vec<Square>,
}

impl MoveLog {
    #[inline]
    pub(super) fn push(&mut self, from: Square, to: Square) {
        let (x, y) = ((to.x + 8).wrapping_sub(from.x), (to.y + 8).wrapping_sub(from.y));
        let byte = if x | y < 16 { (x << 4 | y) as u8 } else { 0 };
        self.bytes.push(byte);
        if byte == 0 {
            self.far_squares.push(to);
        }
    }

    /// The first step at which the walk from `start` stands on `square`. It must do so at some step.
    pub(super) fn step_of(&self, square: Square, start: Square) -> u64 {
        let (mut at, mut step, mut far) = (start, 0, 0);
        while at != square {
            let byte = i32::from(self.bytes[step]);
            if byte == 0 {
                (at, far) = (self.far_squares[far], far + 1);
            } else {
                at = at.shifted(Offset::new(byte / 16 - 8, byte % 16 - 8));
            }
            step += 1;
        }
        step as u64
    }
}
