//! Everything that follows the first answer, worked out before the second question.

use alloc::vec::Vec;

use super::Oracle;
use super::arena::Arena;
use super::cut::Cut;
use crate::Square;

/// How to find a knight on one ring. Playing does not change it.
pub(super) struct Plan {
    arena: Arena,
    ring: Vec<Square>,
    /// `None` if the ring has at most one square, or if no candidate works.
    cut: Option<Cut>,
}

impl Plan {
    pub(super) fn new(arena: Arena, first_answer: u32) -> Self {
        let ring = arena.ring(first_answer);
        let cut = if ring.len() > 1 { Cut::find(arena, &ring, first_answer) } else { None };
        Self { arena, ring, cut }
    }

    pub(super) fn ring(&self) -> &[Square] {
        &self.ring
    }

    /// Whether several positions are left and no cut was found for them.
    pub(super) fn is_fallback(&self) -> bool {
        self.cut.is_none() && self.ring.len() > 1
    }

    #[cfg(test)]
    pub(super) fn without_cut(self) -> Self {
        Self { cut: None, ..self }
    }

    /// Asks the remaining questions. `None` means that no position fits the answers.
    pub(super) fn play(&self, oracle: &mut impl Oracle) -> Option<Square> {
        match &self.cut {
            Some(cut) => cut.play(self.arena, oracle),
            None => self.eliminate(oracle),
        }
    }

    /// The fallback without a cut. It asks about the first position left, which either finds the
    /// knight there or rules that position out.
    fn eliminate(&self, oracle: &mut impl Oracle) -> Option<Square> {
        let mut left = self.ring.clone();
        while let [question, _, ..] = left[..] {
            let answer = oracle.distance_to(question);
            left.retain(|&square| self.arena.distance(square, question) == answer);
        }
        left.first().copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// No board is known to need this fallback, so no game reaches it.
    #[test]
    fn a_ring_without_a_cut_is_still_searched() {
        let arena = Arena::new(50).unwrap();
        let plan = Plan::new(arena, 20).without_cut();
        assert!(plan.ring().len() > 100);
        for &knight in plan.ring() {
            assert_eq!(plan.play(&mut |square| arena.distance(knight, square)), Some(knight));
        }
        assert_eq!(plan.play(&mut |_| 1000), None);
    }
}
