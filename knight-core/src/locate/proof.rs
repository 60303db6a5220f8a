//! Plays the strategy against every position of a board.

use core::fmt;
use core::ops::Range;

use super::LocateError;
use super::arena::Arena;
use super::plan::Plan;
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
        let Self { arena } = self;
        let plan = Plan::new(arena, index);
        // In strict order, no square can be counted twice in place of a missing one.
        if plan.ring().windows(2).any(|pair| pair[0] >= pair[1]) {
            return Err(ProofError::Incomplete);
        }
        let mut report = Report::EMPTY;
        for &knight in plan.ring() {
            let (mut questions, mut is_legal) = (0, arena.board().contains(knight));
            let mut oracle = |square| {
                questions += 1;
                is_legal &= arena.board().contains(square);
                if is_legal { arena.distance(knight, square) } else { u32::MAX }
            };
            let is_found =
                arena.ask_opening(&mut oracle) == index && plan.play(&mut oracle) == Some(knight);
            if !(is_found && is_legal) {
                return Err(ProofError::Lost(knight));
            }
            report = report.merge(Report::of_game(knight, questions));
        }
        Ok(Part { arena, index, report })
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
    const EMPTY: Self =
        Self { worst: 0, worst_position: Square::new(0, 0), positions: 0, questions: 0 };

    /// The mean number of questions over all positions.
    #[must_use]
    #[allow(clippy::cast_precision_loss)] // Both counts are far below 2^52.
    pub fn mean(&self) -> f64 {
        self.questions as f64 / self.positions as f64
    }

    fn of_game(knight: Square, questions: u32) -> Self {
        Self { worst: questions, worst_position: knight, positions: 1, questions: questions.into() }
    }

    fn merge(self, other: Self) -> Self {
        Self {
            positions: self.positions + other.positions,
            questions: self.questions + other.questions,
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
