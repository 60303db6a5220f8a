//! The search behind both the exact value of the game and the strategy's last questions.
//!
//! The positions that still fit are a subset, with one bit for each. A question is known only by
//! its *split*: the positions grouped by the answer that they give. Then `q` questions are enough
//! for a subset if it has at most one position, or if some split cuts it into groups for each of
//! which `q - 1` are enough. The same subsets come up again and again, so verdicts are remembered.

use core::ops::BitAnd;

/// Where a search keeps its verdicts. That decides how many positions a subset can have.
pub(super) trait Memo {
    type Subset: Copy + PartialEq + BitAnd<Output = Self::Subset>;

    /// Whether `questions` are enough for `left`, if that is known without a search.
    fn recall(&self, left: Self::Subset, questions: u32) -> Option<bool>;

    fn remember(&mut self, left: Self::Subset, questions: u32, is_enough: bool);

    /// Whether `subset` has two positions or more.
    fn has_several(subset: Self::Subset) -> bool;

    /// Called for each split that is tried, so that the effort can be bounded.
    fn count_attempt(&mut self) {}

    /// The group to search first, where choosing costs less than searching the wrong one.
    fn likeliest_to_fail(_groups: impl Iterator<Item = Self::Subset>) -> Option<Self::Subset> {
        None
    }
}

pub(super) struct Minimax<'a, Split, M> {
    pub(super) splits: &'a [Split],
    pub(super) memo: M,
}

impl<Split: AsRef<[M::Subset]>, M: Memo> Minimax<'_, Split, M> {
    /// Whether `questions` always find a knight that is on one of `left`.
    pub(super) fn can_finish(&mut self, left: M::Subset, questions: u32) -> bool {
        if !M::has_several(left) {
            return true;
        }
        if let Some(is_enough) = self.memo.recall(left, questions) {
            return is_enough;
        }
        let is_enough = questions > 0 && self.first_step(left, questions).is_some();
        self.memo.remember(left, questions, is_enough);
        is_enough
    }

    /// The index of the first split after which the rest of `questions`, at least 1, finish `left`.
    pub(super) fn first_step(&mut self, left: M::Subset, questions: u32) -> Option<usize> {
        let splits = self.splits;
        splits.iter().position(|split| {
            self.memo.count_attempt();
            let mut groups = split.as_ref().iter().map(|&group| group & left);
            if questions == 1 {
                // Most of the time goes here, and it is faster without a branch for each group.
                return !groups.fold(false, |is_any, group| is_any | M::has_several(group));
            }
            // A question that tells nothing is never needed.
            if groups.clone().any(|group| group == left) {
                return false;
            }
            // If this group passes, `all` meets it again and as a rule recalls the verdict.
            let first = M::likeliest_to_fail(groups.clone());
            let mut finishes = |group| self.can_finish(group, questions - 1);
            match first {
                Some(group) if !finishes(group) => false,
                _ => groups.all(finishes),
            }
        })
    }
}
