//! Finds a cluster's [`Endgame`] by exhaustive search over the questions near it.
//!
//! Most of those questions split the cluster just as another does. So the different splits are
//! listed first, [`Minimax`] searches over them, and its verdicts are then written out as a tree.

use alloc::vec;
use alloc::vec::Vec;

use super::arena::Arena;
use super::cluster::{ClusterBits, all_but_one, all_of};
use super::endgame::{BRANCHES, Endgame, Turn, branch};
use super::minimax::{Memo, Minimax};
use crate::Square;

/// How far outside a cluster's bounding box to look for questions, first and then again. The
/// narrow margin is quick, and finds every endgame on sides from 6 to 1000. The wide one is a
/// reserve for other boards.
const MARGINS: [u32; 2] = [2, 7];

/// A cluster that is wider or taller than this is not searched. That bounds the work, and keeps
/// every question within the 127 squares of the anchor that an [`Endgame`] can store. A wider one
/// can still be finished by the tree of another cluster.
const MAX_SPAN: u32 = 32;

/// The squares that each branch of a question keeps, starting from the anchor's branch.
type Split = [ClusterBits; BRANCHES];

/// The shallowest tree that finishes `cluster` within `budget` questions, which is at most 3.
pub(super) fn find_endgame(arena: Arena, cluster: &[Square], budget: u32) -> Option<Endgame> {
    let everything = all_of(cluster);
    let anchor = *cluster.first()?;
    MARGINS.iter().find_map(|&margin| {
        let NearQuestions { questions, splits } = NearQuestions::new(arena, cluster, margin)?;
        let memo = VerdictTable(vec![0; 1 << cluster.len()]);
        let mut minimax = Minimax { splits: &splits, memo };
        let budget = (1..=budget).find(|&tried| minimax.can_finish(everything, tried))?;
        let endgame = Endgame::default();
        let mut writer = EndgameWriter { minimax, questions: &questions, anchor, endgame };
        writer.write(everything, budget, Turn::FIRST);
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
    fn new(arena: Arena, cluster: &[Square], margin: u32) -> Option<Self> {
        // The squares come row by row, so the first and the last give the top and the bottom.
        let (mut low, mut high) = (*cluster.first()?, *cluster.last()?);
        for square in cluster {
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
                let (anchor_branch, split) = split(arena, cluster, question);
                // A split is likeliest to repeat a recent one.
                if !splits.iter().rev().any(|known| *known == split) {
                    questions.push((question, anchor_branch));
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
    type Subset = ClusterBits;

    fn recall(&self, left: ClusterBits, questions: u32) -> Option<bool> {
        let bits = self.0[usize::from(left)] >> questions;
        if bits & Self::TRIED != 0 {
            return Some(bits & Self::ENOUGH != 0);
        }
        // One question cannot tell more squares apart than it has branches.
        let too_many = questions == 1 && (0..BRANCHES).fold(left, |rest, _| all_but_one(rest)) != 0;
        too_many.then_some(false)
    }

    fn remember(&mut self, left: ClusterBits, questions: u32, is_enough: bool) {
        let bits = if is_enough { Self::TRIED | Self::ENOUGH } else { Self::TRIED };
        self.0[usize::from(left)] |= bits << questions;
    }

    fn has_several(subset: ClusterBits) -> bool {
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
    /// Writes out the tree from `turn` on, for a subset that `budget` is known to finish.
    fn write(&mut self, left: ClusterBits, budget: u32, turn: Turn) {
        if all_but_one(left) == 0 {
            return;
        }
        let Some(index) = self.minimax.first_step(left, budget) else { return };
        let (question, anchor_branch) = self.questions[index];
        self.endgame.set(turn, self.anchor, question);
        // A split starts at the anchor's branch, so counting from there undoes its rotation.
        for (branch, group) in (anchor_branch..).zip(self.minimax.splits[index]) {
            self.write(group & left, budget - 1, turn.after(branch % BRANCHES));
        }
    }
}

/// The branch that `question` sends the anchor down, and how it splits the cluster.
///
/// The four subsets are built side by side in one word, a field of 16 bits for each branch. A
/// cluster has fewer squares than that, so no bit is shifted into the next field. For four
/// squares that take the branches 2, 0, 2 and 3, the fields are:
///
/// ```text
///               branch 3    branch 2    branch 1    branch 0
///     built     … 1000      … 0101      … 0000      … 0010      bit 0 is the anchor
///     rotated   … 0000      … 0010      … 1000      … 0101
/// ```
///
/// The word is then rotated until the anchor's field is the lowest. Two questions whose answers
/// differ by a constant tell the same, and so they get equal splits.
fn split(arena: Arena, cluster: &[Square], question: Square) -> (usize, Split) {
    const FIELD: u32 = ClusterBits::BITS;
    const ANCHOR_IN_EACH_FIELD: u64 = 0x0001_0001_0001_0001;
    let mut fields = 0_u64;
    // Each square enters at bit 0 and those before it move up, so the last one goes in first.
    for &square in cluster.iter().rev() {
        fields = fields << 1 | 1 << (FIELD * branch(arena.distance(square, question)) as u32);
    }
    let anchor_branch = (fields & ANCHOR_IN_EACH_FIELD).trailing_zeros() / FIELD;
    let fields = fields.rotate_right(FIELD * anchor_branch);
    (anchor_branch as usize, [0, 1, 2, 3].map(|field| (fields >> (FIELD * field)) as ClusterBits))
}
