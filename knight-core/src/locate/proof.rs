//! Plays the strategy against every position of a board.

use core::fmt;
use core::ops::Range;

use super::LocateError;
use super::arena::Arena;
use super::plan::Plan;
use super::referee::count_questions;
use crate::Square;

/// The whole game tree of [`locate`](super::locate) on one board, in parts that can be checked
/// on separate threads.
///
/// A part is the games that share a first answer. It builds the plan that a real game builds, and
/// plays it once for each knight. The parts must add up to every square of the board, so a
/// position that the strategy overlooks fails the proof.
///
/// # Examples
///
/// ```
/// use knight_core::locate::Proof;
///
/// let proof = Proof::new(100)?;
/// let parts: Result<Vec<_>, _> = proof.parts().map(|index| proof.check(index)).collect();
/// let report = proof.merge(parts?)?;
/// assert_eq!((report.worst, report.positions), (5, 10_000));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Proof {
    arena: Arena,
}

/// One checked part of a [`Proof`], to hand to [`Proof::merge`].
#[derive(Clone, Copy, Debug)]
pub struct Part {
    arena: Arena,
    index: u32,
    report: Report,
}

/// How many questions the strategy needs on one board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The most questions in any game.
    pub worst: u32,
    /// A position that needs that many.
    pub worst_position: Square,
    /// The positions that were played and found.
    pub positions: u64,
    /// The questions in all those games together.
    pub questions: u64,
    /// The games that found no good second question, and asked about positions one by one.
    pub fallback_games: u64,
}

/// Why a [`Proof`] does not hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ProofError {
    /// The game against a knight on this square went wrong.
    Lost(Square),
    /// The parts do not cover every position exactly once.
    Incomplete,
}

impl Proof {
    /// The proof for a board of `side` by `side` squares. No work is done yet.
    ///
    /// # Errors
    ///
    /// [`LocateError::BadSide`] where the game has it.
    pub fn new(side: u32) -> Result<Self, LocateError> {
        Arena::new(side).map(|arena| Self { arena })
    }

    /// The indices of the parts: about two thirds as many as the side.
    #[must_use]
    pub const fn parts(self) -> Range<u32> {
        0..self.arena.distance_bound() + 1
    }

    /// Plays every game whose first answer is `index`. O(side).
    ///
    /// # Errors
    ///
    /// [`ProofError::Lost`] if one names the wrong square or asks about a square off the board.
    pub fn check(self, index: u32) -> Result<Part, ProofError> {
        let plan = Plan::new(self.arena, index);
        self.check_plan(index, &plan)
    }

    fn check_plan(self, index: u32, plan: &Plan) -> Result<Part, ProofError> {
        // In strict order, no square can be counted twice in place of a missing one.
        if !plan.ring().windows(2).all(|pair| pair[0] < pair[1]) {
            return Err(ProofError::Incomplete);
        }
        let mut report = Report::EMPTY;
        for &knight in plan.ring() {
            let questions = count_questions(self.arena, knight, index, |oracle| plan.play(oracle));
            report =
                report.merge(Report::of_game(knight, questions.ok_or(ProofError::Lost(knight))?));
        }
        report.fallback_games = if plan.is_fallback() { report.positions } else { 0 };
        Ok(Part { arena: self.arena, index, report })
    }

    /// Joins the checked parts, given in the order of [`Proof::parts`].
    ///
    /// # Errors
    ///
    /// [`ProofError::Incomplete`] if a part is missing, out of order or from another board, or
    /// if some square of the board was never played.
    pub fn merge(self, parts: impl IntoIterator<Item = Part>) -> Result<Report, ProofError> {
        let mut report = Report::EMPTY;
        for (index, part) in (0..).zip(parts) {
            if (part.arena, part.index) != (self.arena, index) {
                return Err(ProofError::Incomplete);
            }
            report = report.merge(part.report);
        }
        (report.positions == self.arena.board().area())
            .then_some(report)
            .ok_or(ProofError::Incomplete)
    }
}

impl Report {
    const EMPTY: Self = Self {
        worst: 0,
        worst_position: Square::new(0, 0),
        positions: 0,
        questions: 0,
        fallback_games: 0,
    };

    /// The mean number of questions over all positions.
    #[must_use]
    #[allow(clippy::cast_precision_loss)] // Both counts are far below 2^52.
    pub fn mean(&self) -> f64 {
        self.questions as f64 / self.positions as f64
    }

    fn of_game(knight: Square, questions: u32) -> Self {
        Self {
            worst: questions,
            worst_position: knight,
            positions: 1,
            questions: questions.into(),
            fallback_games: 0,
        }
    }

    fn merge(self, other: Self) -> Self {
        Self {
            positions: self.positions + other.positions,
            questions: self.questions + other.questions,
            fallback_games: self.fallback_games + other.fallback_games,
            ..if other.worst > self.worst { other } else { self }
        }
    }
}

impl fmt::Display for ProofError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Lost(knight) => write!(f, "the strategy does not find a knight on {knight}"),
            Self::Incomplete => f.write_str("the parts do not cover every position exactly once"),
        }
    }
}

impl core::error::Error for ProofError {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plan_for_another_ring_fails_the_proof() {
        let proof = Proof::new(20).unwrap();
        let plan = Plan::new(proof.arena, 7);
        assert_eq!(proof.check_plan(6, &plan).err(), Some(ProofError::Lost(plan.ring()[0])));
    }

    #[test]
    fn games_without_a_cut_are_counted() {
        let proof = Proof::new(20).unwrap();
        let uncut = Plan::new(proof.arena, 7).without_cut();
        let parts = proof.parts().map(|index| {
            if index == 7 { proof.check_plan(7, &uncut) } else { proof.check(index) }.unwrap()
        });
        assert_eq!(proof.merge(parts).unwrap().fallback_games, uncut.ring().len() as u64);
    }
}
