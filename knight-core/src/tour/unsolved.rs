//! Why a [`Problem`](super::Problem) gave no tour.

use core::fmt;

use super::{Obstacle, TourError};
use crate::{Error, Square};

/// Why [`Problem::solve`](super::Problem::solve) returned no tour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unsolved {
    /// No such tour exists, and the reason proves it.
    Impossible(Reason),
    /// The search spent its effort. A tour may exist or not.
    Undecided,
    /// The request is malformed or past a limit.
    Invalid(Error),
}

/// A proof that no tour exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// The board would have no such knight's tour wherever it ended.
    Rectangle(Obstacle),
    /// Every move changes colour, so the number of squares rules out the colours of these ends.
    EndColours {
        /// The first square.
        from: Square,
        /// The last square.
        to: Square,
    },
    /// The tour has more than one square, so it cannot both start and end on this one.
    SameEnds(Square),
}

impl Reason {
    /// The reason in words, with each square written as `name` gives it. `Display` writes them as
    /// the library counts.
    pub fn naming<D: fmt::Display>(self, name: impl Fn(Square) -> D) -> impl fmt::Display {
        Named { reason: self, name }
    }
}

struct Named<F> {
    reason: Reason,
    name: F,
}

impl<D: fmt::Display, F: Fn(Square) -> D> fmt::Display for Named<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = &self.name;
        match self.reason {
            Reason::Rectangle(obstacle) => obstacle.fmt(f),
            Reason::EndColours { from, to } => {
                let (have, need) = if from.is_even() == to.is_even() {
                    ("have the same colour", "an even number of squares has ends of both colours")
                } else {
                    ("differ in colour", "an odd number of squares has ends of one colour")
                };
                let (from, to) = (name(from), name(to));
                write!(
                    f,
                    "{from} and {to} {have}, but every move changes colour, so a tour of {need}"
                )
            }
            Reason::SameEnds(square) => {
                write!(f, "a tour visits {} once, so it cannot start and end there", name(square))
            }
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.naming(|square| square).fmt(f)
    }
}

impl From<Error> for Unsolved {
    fn from(error: Error) -> Self {
        Self::Invalid(error)
    }
}

impl From<TourError> for Unsolved {
    fn from(error: TourError) -> Self {
        match error {
            TourError::Impossible(obstacle) => Self::Impossible(Reason::Rectangle(obstacle)),
            TourError::GaveUp => Self::Undecided,
            TourError::Invalid(error) => Self::Invalid(error),
        }
    }
}

impl fmt::Display for Unsolved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Impossible(reason) => write!(f, "no such tour exists: {reason}"),
            Self::Undecided => f.write_str("the search gave up, and a tour may exist or not"),
            Self::Invalid(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for Unsolved {}
