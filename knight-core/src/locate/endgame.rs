//! A tree of at most three questions that tells the squares of a cluster apart.

use super::Oracle;
use super::arena::Arena;
use super::cluster::Cluster;
use crate::Square;
use crate::moves::Offset;

/// The answers that one question tells apart.
pub(super) const BRANCHES: usize = 4;

/// Which way an answer leads. A cluster has one colour, so its answers go up in twos. Answers
/// eight apart share a branch, which can hide a good question but never passes a bad one.
pub(super) const fn branch(answer: u32) -> usize {
    answer as usize / 2 % BRANCHES
}

/// A place in the tree, numbered level by level.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node(usize);

impl Node {
    pub(super) const ROOT: Self = Self(0);

    pub(super) const fn child(self, branch: usize) -> Self {
        Self(BRANCHES * self.0 + 1 + branch)
    }
}

/// The questions are offsets from a cluster's first square, its anchor, so that one tree serves
/// all the clusters of one shape along a ring.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Endgame {
    offsets: [Option<(i8, i8)>; 1 + BRANCHES + BRANCHES * BRANCHES],
}

impl Endgame {
    /// Asks about `square` at `node`. The square is within 127 of `anchor` each way.
    pub(super) fn set(&mut self, node: Node, anchor: Square, square: Square) {
        let (dx, dy) = (square.x.wrapping_sub(anchor.x), square.y.wrapping_sub(anchor.y));
        self.offsets[node.0] = Some((dx as i8, dy as i8));
    }

    fn question(&self, node: Node, anchor: Square) -> Option<Square> {
        let (dx, dy) = (*self.offsets.get(node.0)?)?;
        Some(anchor.shifted(Offset::new(dx.into(), dy.into())))
    }

    /// Whether each square of `cluster` leads to a leaf of its own, by questions on the board.
    pub(super) fn finishes(&self, arena: Arena, cluster: &Cluster) -> bool {
        let mut is_taken = [false; 1 + BRANCHES + BRANCHES.pow(2) + BRANCHES.pow(3)];
        cluster.iter().all(|&knight| {
            let mut node = Node::ROOT;
            while let Some(question) = self.question(node, cluster[0]) {
                if !arena.board().contains(question) {
                    return false;
                }
                node = node.child(branch(arena.distance(knight, question)));
            }
            !core::mem::replace(&mut is_taken[node.0], true)
        })
    }

    /// Finds the knight in a cluster that this tree finishes, or `None` if it is not there.
    pub(super) fn play(
        &self,
        arena: Arena,
        mut left: Cluster,
        oracle: &mut impl Oracle,
    ) -> Option<Square> {
        let anchor = *left.first()?;
        let mut node = Node::ROOT;
        while left.len() > 1 {
            let question = self.question(node, anchor)?;
            let answer = oracle.distance_to(question);
            left.retain(|square| arena.distance(square, question) == answer);
            node = node.child(branch(answer));
        }
        left.first().copied()
    }
}
