//! What the searches need to know of a piece.

use core::fmt::Display;

use crate::Leaper;
use crate::moves::Offset;

/// A [`Leaper`], or a reference to a [`MoveSet`](crate::MoveSet). No other type can be one.
///
/// The searches are generic over it, so a packed program holds only the kind that it uses.
pub trait Piece: Copy + Display {
    /// Its different moves, clockwise from the top.
    #[doc(hidden)]
    fn offsets(self) -> impl Iterator<Item = Offset> + Clone;

    /// The leaper that has exactly these moves, if there is one.
    #[doc(hidden)]
    fn as_leaper(self) -> Option<Leaper>;
}

impl Piece for Leaper {
    #[inline]
    fn offsets(self) -> impl Iterator<Item = Offset> + Clone {
        Self::offsets(self)
    }

    #[inline]
    fn as_leaper(self) -> Option<Leaper> {
        Some(self)
    }
}
