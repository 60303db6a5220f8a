//! A tree of at most three questions that tells the squares of a cluster apart.
//!
//! Each answer leads down one of four branches. The turns of the game are numbered level by level,
//! so the tree is an array, and a turn without a question is a leaf:
//!
//! ```text
//!                                 0                            first question
//!              1            2            3            4        second
//!           5 6 7 8    9 10 11 12   13 14 15 16  17 18 19 20   third
//!          21 22 …                                     … 84    always leaves
//! ```

use super::Oracle;
use super::arena::Arena;
use super::cluster::{all_but_one, all_of};
use crate::Square;
use crate::moves::Offset;

/// The answers that one question tells apart. A near question seldom gives a cluster more, and
/// four subsets of a cluster fill one `u64`.
pub(super) const BRANCHES: usize = 4;

/// The most questions in an endgame.
pub(super) const MAX_DEPTH: u32 = 3;

/// The turns that can hold a question, and those together with the leaves below them.
const ASKING_TURNS: usize = 1 + BRANCHES + BRANCHES * BRANCHES;
const ALL_TURNS: usize = 1 + BRANCHES * ASKING_TURNS;

/// Which way an answer leads. A cluster has one colour, so its answers go up in twos. Answers
/// eight apart share a branch, which can hide a good question but never passes a bad one.
pub(super) const fn branch(answer: u32) -> usize {
    answer as usize / 2 % BRANCHES
}

/// A place in the tree.
#[derive(Clone, Copy, Debug)]
pub(super) struct Turn(usize);

impl Turn {
    pub(super) const FIRST: Self = Self(0);

    pub(super) const fn after(self, branch: usize) -> Self {
        Self(BRANCHES * self.0 + 1 + branch)
    }
}

/// The questions are offsets from a cluster's first square, its anchor, so that one tree serves
/// all the clusters of one shape along a ring.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Endgame {
    offsets: [Option<(i8, i8)>; ASKING_TURNS],
}

impl Endgame {
    /// Asks about `square` at `turn`. The square is within 127 of `anchor` each way.
    pub(super) fn set(&mut self, turn: Turn, anchor: Square, square: Square) {
        let (dx, dy) = (square.x.wrapping_sub(anchor.x), square.y.wrapping_sub(anchor.y));
        self.offsets[turn.0] = Some((dx as i8, dy as i8));
    }

    fn question(&self, turn: Turn, anchor: Square) -> Option<Square> {
        let (dx, dy) = (*self.offsets.get(turn.0)?)?;
        Some(anchor.shifted(Offset::new(dx.into(), dy.into())))
    }

    /// Whether each square of `cluster` leads to a leaf of its own, by questions on the board.
    pub(super) fn finishes(&self, arena: Arena, cluster: &[Square]) -> bool {
        let mut is_taken = [false; ALL_TURNS];
        cluster.iter().all(|&knight| {
            let mut turn = Turn::FIRST;
            while let Some(question) = self.question(turn, cluster[0]) {
                if !arena.board().contains(question) {
                    return false;
                }
                turn = turn.after(branch(arena.distance(knight, question)));
            }
            !core::mem::replace(&mut is_taken[turn.0], true)
        })
    }

    /// Finds the knight in a cluster that this tree finishes, or `None` if it is not there.
    pub(super) fn play(
        &self,
        arena: Arena,
        cluster: &[Square],
        oracle: &mut impl Oracle,
    ) -> Option<Square> {
        let anchor = *cluster.first()?;
        let (mut left, mut turn) = (all_of(cluster), Turn::FIRST);
        while all_but_one(left) != 0 {
            let question = self.question(turn, anchor)?;
            let answer = oracle.distance_to(question);
            let mut unchecked = left;
            while unchecked != 0 {
                let index = unchecked.trailing_zeros() as usize;
                if arena.distance(cluster[index], question) != answer {
                    left ^= 1 << index;
                }
                unchecked = all_but_one(unchecked);
            }
            turn = turn.after(branch(answer));
        }
        // With no bit left, the index is past every cluster's end.
        cluster.get(left.trailing_zeros() as usize).copied()
    }
}
