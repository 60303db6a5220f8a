//! Why no tour was returned.

use core::fmt;

use super::Obstacle;
use crate::Error;

/// Why no tour was returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TourError {
    /// No such tour exists.
    Impossible(Obstacle),
    /// A tour exists, but the method spent its effort without finding one.
    GaveUp,
    /// The request is malformed or past a limit.
    Invalid(Error),
}

impl From<Error> for TourError {
    fn from(error: Error) -> Self {
        Self::Invalid(error)
    }
}

impl fmt::Display for TourError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Impossible(obstacle) => write!(f, "no such tour exists: {obstacle}"),
            Self::GaveUp => f.write_str("a tour exists, but the search gave up"),
            Self::Invalid(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for TourError {}
