//! Why a [`Problem`](super::Problem) gave no tour.

use core::fmt;

use super::{Reason, TourError};
use crate::Error;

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

impl From<Error> for Unsolved {
    fn from(error: Error) -> Self {
        Self::Invalid(error)
    }
}

impl From<Reason> for Unsolved {
    fn from(reason: Reason) -> Self {
        Self::Impossible(reason)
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
