//! Finds a cluster's [`Endgame`] by exhaustive search over the questions near it.

use alloc::vec;
use alloc::vec::Vec;

use super::arena::Arena;
use super::cluster::Cluster;
use super::endgame::{BRANCHES, Endgame, Node, branch};
use crate::Square;

/// How far outside a cluster's bounding box to look for questions. Most need only the first.
const MARGINS: [u32; 2] = [2, 7];

/// A cluster that is wider or taller than this is not searched.
const MAX_SPAN: u32 = 32;

/// Some of a cluster's squares, one bit for each.
type Subset = u16;

/// The squares that each branch of a question keeps, starting from the anchor's branch.
type Split = [Subset; BRANCHES];

/// A tree that finishes `cluster` within `budget` questions, which is at most 3.
pub(super) fn find_endgame(arena: Arena, cluster: &Cluster, budget: u8) -> Option<Endgame> {
    let everything = ((1_u32 << cluster.len()) - 1) as Subset;
    let anchor = *cluster.first()?;
    MARGINS.iter().find_map(|&margin| {
        let mut search = Search::new(arena, cluster, margin)?;
        let mut endgame = Endgame::default();
        let budget = (1..=budget).find(|&budget| search.can_finish(everything, budget))?;
        search.write(everything, budget, Node::ROOT, anchor, &mut endgame);
        Some(endgame)
    })
}

struct Search {
    /// For each split, a question that makes it and the branch that the anchor takes.
    questions: Vec<(Square, usize)>,
    splits: Vec<Split>,
    /// For each subset, bit `b` says that it was tried with `b` questions, and bit `b + 4` that
    /// they were enough.
    verdicts: Vec<u8>,
}

impl Search {
    /// Collects the different ways in which questions within `margin` split the cluster.
    fn new(arena: Arena, cluster: &Cluster, margin: u32) -> Option<Self> {
        let (mut low, mut high) = (*cluster.first()?, *cluster.last()?);
        for square in cluster.iter() {
            (low.x, high.x) = (low.x.min(square.x), high.x.max(square.x));
        }
        if (high.x - low.x).max(high.y - low.y) > MAX_SPAN {
            return None;
        }
        let around =
            |low: u32, high: u32| low.saturating_sub(margin)..arena.side().min(high + margin + 1);

        let (mut questions, mut splits) = (Vec::new(), Vec::new());
        for y in around(low.y, high.y) {
            for x in around(low.x, high.x) {
                let question = Square::new(x, y);
                let (first_branch, split) = split(arena, cluster, question);
                if !splits.iter().rev().any(|known| *known == split) {
                    questions.push((question, first_branch));
                    splits.push(split);
                }
            }
        }
        Some(Self { questions, splits, verdicts: vec![0; 1 << cluster.len()] })
    }

    fn can_finish(&mut self, left: Subset, budget: u8) -> bool {
        let (tried, enough) = (1 << budget, 16 << budget);
        if self.verdicts[usize::from(left)] & tried == 0 {
            let is_enough = all_but_one(left) == 0 || self.first_step(left, budget).is_some();
            self.verdicts[usize::from(left)] |= if is_enough { tried | enough } else { tried };
        }
        self.verdicts[usize::from(left)] & enough != 0
    }

    /// The index of a split after which the rest of `budget` finishes `left`.
    fn first_step(&mut self, left: Subset, budget: u8) -> Option<usize> {
        if budget == 1 {
            let too_many = (0..BRANCHES).fold(left, |rest, _| all_but_one(rest)) != 0;
            let is_last =
                |split: &Split| split.map(|part| all_but_one(part & left)) == [0; BRANCHES];
            return if too_many { None } else { self.splits.iter().position(is_last) };
        }
        (0..self.splits.len()).find(|&index| {
            let parts = self.splits[index].map(|part| part & left);
            !parts.contains(&left) && parts.iter().all(|&part| self.can_finish(part, budget - 1))
        })
    }

    /// Writes out the tree below `node`, for a subset that `budget` is known to finish.
    fn write(&mut self, left: Subset, budget: u8, node: Node, anchor: Square, into: &mut Endgame) {
        if all_but_one(left) == 0 {
            return;
        }
        if let Some(index) = self.first_step(left, budget) {
            let (question, first_branch) = self.questions[index];
            into.set(node, anchor, question);
            for (branch, part) in (first_branch..).zip(self.splits[index]) {
                self.write(part & left, budget - 1, node.child(branch % BRANCHES), anchor, into);
            }
        }
    }
}

/// The branch that `question` sends the anchor down, and how it splits the cluster.
fn split(arena: Arena, cluster: &Cluster, question: Square) -> (usize, Split) {
    let mut lanes = 0_u64;
    for &square in cluster.iter().rev() {
        lanes = lanes << 1 | 1 << (16 * branch(arena.distance(square, question)));
    }
    let first_branch = (lanes & 0x0001_0001_0001_0001).trailing_zeros() / 16;
    let lanes = lanes.rotate_right(16 * first_branch);
    (first_branch as usize, [0, 16, 32, 48].map(|shift| (lanes >> shift) as Subset))
}

const fn all_but_one(subset: Subset) -> Subset {
    subset & subset.wrapping_sub(1)
}
