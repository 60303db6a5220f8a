//! What a check remembers of a walk: one bit for each square, and one byte for each move.

use alloc::collections::BTreeSet;
use alloc::vec;
use alloc::vec::Vec;

use crate::{Leaper, Square};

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

/// The moves of a walk. The piece fixes the two lengths of a move, so three bits tell the rest.
#[derive(Default)]
pub(super) struct MoveLog(Vec<u8>);

const LEFT: u8 = 1;
const UP: u8 = 2;
/// The longer length is the one across.
const FLAT: u8 = 4;

impl MoveLog {
    #[inline]
    pub(super) fn push(&mut self, from: Square, to: Square) {
        let bit = |bit: u8, is_set: bool| bit * u8::from(is_set);
        let is_flat = from.x.abs_diff(to.x) > from.y.abs_diff(to.y);
        self.0.push(bit(LEFT, to.x < from.x) | bit(UP, to.y < from.y) | bit(FLAT, is_flat));
    }

    /// The first step at which `piece`, walking it from `start`, stands on `square`, which it does.
    pub(super) fn step_of(&self, square: Square, start: Square, piece: Leaper) -> u64 {
        let (short, long) = piece.lengths();
        let (mut at, mut step) = (start, 0);
        while at != square {
            let has = |bit: u8| self.0[step] & bit != 0;
            let (dx, dy) = if has(FLAT) { (long, short) } else { (short, long) };
            at.x = if has(LEFT) { at.x - dx } else { at.x + dx };
            at.y = if has(UP) { at.y - dy } else { at.y + dy };
            step += 1;
        }
        step as u64
    }
}
