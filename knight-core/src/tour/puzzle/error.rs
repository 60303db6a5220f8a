//! Why a [`Puzzle`](super::Puzzle) gave no tour.

use core::fmt;

use crate::tour::Unsolved;
use crate::tour::validate::Worded;
use crate::{Error, Square};

/// Why [`Puzzle::solve`](super::Puzzle::solve) returned no tour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PuzzleError {
    /// No tour has the given steps.
    Clash(Clash),
    /// The board has no tour with the ends that are given, whatever lies between them. Or the puzzle
    /// is undecided or malformed.
    Unsolved(Unsolved),
}

/// A proof that no tour has the given steps. A pair is a step and its square. The problem's own
/// ends count as given steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)] // Each variant's sentence names its fields.
pub enum Clash {
    /// The step of `clue` is past the last, since there are only so many free `squares`.
    PastLast { clue: (u64, Square), squares: u64 },
    /// `first` and `second` have one step or one square, but not both.
    Overlap { first: (u64, Square), second: (u64, Square) },
    /// Every move changes colour, so no way of so many `moves` leads `from` one clue `to` the next.
    /// A closed tour goes on from its last clue to its first.
    Colours { from: (u64, Square), to: (u64, Square), moves: u64 },
    /// Every way `from` one clue `to` the next that avoids the others takes more than `moves`.
    TooFar { from: (u64, Square), to: (u64, Square), moves: u64 },
    /// Ruling out what the clues forbid leaves no step for this square.
    NoStep(Square),
    /// Ruling out what the clues forbid leaves no square for this step.
    NoSquare(u64),
    /// An exhaustive search found no tour.
    Exhausted,
}

impl Clash {
    /// The proof in words, with steps counted from `first_step` and each square written as `name`
    /// gives it. `Display` writes both as the library counts.
    pub fn naming<D: fmt::Display>(
        self,
        first_step: u64,
        name: impl Fn(Square) -> D,
    ) -> impl fmt::Display {
        Worded(move |f: &mut fmt::Formatter<'_>| {
            let number = |step: u64| u128::from(step) + u128::from(first_step);
            let clue = |(step, square): (u64, Square)| {
                let (step, square) = (number(step), name(square));
                Worded(move |f: &mut fmt::Formatter<'_>| write!(f, "step {step} on {square}"))
            };
            let plural = |moves| if moves == 1 { "move" } else { "moves" };
            match self {
                Self::PastLast { clue: late, squares } => {
                    write!(f, "{} is past the last, as {squares} squares are free", clue(late))
                }
                Self::Overlap { first, second } => {
                    write!(f, "{} and {} cannot both hold", clue(first), clue(second))
                }
                Self::Colours { from, to, moves } => write!(
                    f,
                    "{} and {} are {moves} {} apart, but every move changes colour, and their \
                     squares {}",
                    clue(from),
                    clue(to),
                    plural(moves),
                    if moves % 2 == 0 { "differ in colour" } else { "have the same colour" }
                ),
                Self::TooFar { from, to, moves } => write!(
                    f,
                    "{} and {} are {moves} {} apart, but no way that short joins their squares{}",
                    clue(from),
                    clue(to),
                    plural(moves),
                    if moves == 1 { "" } else { " over those still to number" }
                ),
                Self::NoStep(square) => write!(f, "they leave no step for {}", name(square)),
                Self::NoSquare(step) => write!(f, "they leave no square for step {}", number(step)),
                Self::Exhausted => f.write_str("an exhaustive search found none"),
            }
        })
    }
}

impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.naming(0, |square| square).fmt(f)
    }
}

impl From<Clash> for PuzzleError {
    fn from(clash: Clash) -> Self {
        Self::Clash(clash)
    }
}

impl From<Error> for PuzzleError {
    fn from(error: Error) -> Self {
        Self::Unsolved(error.into())
    }
}

impl fmt::Display for PuzzleError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Clash(clash) => write!(f, "no tour has the given steps: {clash}"),
            Self::Unsolved(unsolved) => unsolved.fmt(f),
        }
    }
}

impl core::error::Error for PuzzleError {}
