//! Finds a cluster's [`Endgame`] by exhaustive search over the questions near it.

use alloc::vec;
use alloc::vec::Vec;

use super::arena::Arena;
use super::cluster::Cluster;
use super::endgame::{BRANCHES, Endgame, Node, branch};
use super::minimax::{Memo, Minimax};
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
        let NearQuestions { questions, splits } = NearQuestions::new(arena, cluster, margin)?;
        let memo = VerdictTable(vec![0; 1 << cluster.len()]);
        let mut minimax = Minimax { splits: &splits, memo };
        let budget = (1..=budget.into()).find(|&tried| minimax.can_finish(everything, tried))?;
        let endgame = Endgame::default();
        let mut writer = EndgameWriter { minimax, questions: &questions, anchor, endgame };
        writer.write(everything, budget, Node::ROOT);
        Some(writer.endgame)
    })
}

/// The different ways in which the questions near a cluster split it.
struct NearQuestions {
    /// For each split, a question that makes it and the branch that the anchor takes.
    questions: Vec<(Square, usize)>,
    splits: Vec<Split>,
}

impl NearQuestions {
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
        Some(Self { questions, splits })
    }
}

/// One byte for each subset of a cluster, with two bits for each number of questions:
///
/// ```text
/// bit        7 6 5 4     3 2 1 0
/// questions  3 2 1 0     3 2 1 0
///            are enough  were tried
/// ```
struct VerdictTable(Vec<u8>);

impl VerdictTable {
    const TRIED: u8 = 0x01;
    const ENOUGH: u8 = 0x10;
}

impl Memo for VerdictTable {
    type Subset = Subset;

    fn recall(&self, left: Subset, questions: u32) -> Option<bool> {
        let bits = self.0[usize::from(left)] >> questions;
        if bits & Self::TRIED != 0 {
            return Some(bits & Self::ENOUGH != 0);
        }
        // One question cannot tell more squares apart than it has branches.
        let too_many = questions == 1 && (0..BRANCHES).fold(left, |rest, _| all_but_one(rest)) != 0;
        too_many.then_some(false)
    }

    fn remember(&mut self, left: Subset, questions: u32, is_enough: bool) {
        let bits = if is_enough { Self::TRIED | Self::ENOUGH } else { Self::TRIED };
        self.0[usize::from(left)] |= bits << questions;
    }

    fn has_several(subset: Subset) -> bool {
        all_but_one(subset) != 0
    }
}

/// Turns the verdicts of a search that succeeded into a tree of questions.
struct EndgameWriter<'a> {
    minimax: Minimax<'a, Split, VerdictTable>,
    questions: &'a [(Square, usize)],
    anchor: Square,
    endgame: Endgame,
}

impl EndgameWriter<'_> {
    /// Writes out the tree below `node`, for a subset that `budget` is known to finish.
    fn write(&mut self, left: Subset, budget: u32, node: Node) {
        if all_but_one(left) == 0 {
            return;
        }
        let Some(index) = self.minimax.first_step(left, budget) else { return };
        let (question, first_branch) = self.questions[index];
        self.endgame.set(node, self.anchor, question);
        for (branch, part) in (first_branch..).zip(self.minimax.splits[index]) {
            self.write(part & left, budget - 1, node.child(branch % BRANCHES));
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
