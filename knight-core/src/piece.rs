//! What the searches need to know of a piece.

use core::fmt::Display;

use crate::moves::Offset;
use crate::{Leaper, Square};

/// A [`Leaper`], or a reference to a [`MoveSet`](crate::MoveSet). No other type can be one.
///
/// The searches are generic over it, so a packed program holds only the kind that it uses.
pub trait Piece: Copy + Display {
    /// Its different moves, clockwise from the top.
    #[doc(hidden)]
    fn offsets(self) -> impl Iterator<Item = Offset> + Clone;

    /// Where a square can be reached from: the moves reversed, and again clockwise from the top.
    #[doc(hidden)]
    fn offsets_back(self) -> impl Iterator<Item = Offset> + Clone;

    /// The leaper that has exactly these moves, if there is one.
    #[doc(hidden)]
    fn as_leaper(self) -> Option<Leaper>;

    /// `false` only if no path leads from `from` to `to`, even on a board without edges.
    #[doc(hidden)]
    fn could_join(self, from: Square, to: Square) -> bool;
}

impl Piece for Leaper {
    #[inline]
    fn offsets(self) -> impl Iterator<Item = Offset> + Clone {
        Self::offsets(self)
    }

    #[inline]
    fn offsets_back(self) -> impl Iterator<Item = Offset> + Clone {
        Self::offsets(self)
    }

    #[inline]
    fn as_leaper(self) -> Option<Leaper> {
        Some(self)
    }

    /// A leaper moves in multiples of the greatest common divisor of its lengths. If both are odd
    /// multiples, as the camel's are, it also keeps its colour on that coarser board. See Knuth,
    /// "Leaper graphs" (1994).
    fn could_join(self, from: Square, to: Square) -> bool {
        let (short, long) = self.lengths();
        let (mut unit, mut rest) = (long, short);
        while rest != 0 {
            (unit, rest) = (rest, unit % rest);
        }
        let (dx, dy) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
        let changes_colour = (short + long) / unit % 2 == 1;
        dx % unit == 0 && dy % unit == 0 && (changes_colour || (dx + dy) / unit % 2 == 0)
    }
}

/// Whether the piece can take back each of its moves.
pub(crate) fn is_reversible(piece: impl Piece) -> bool {
    piece.as_leaper().is_some() || piece.offsets().eq(piece.offsets_back())
}

/// The farthest that one move goes along an axis, but at least 1.
pub(crate) fn reach(piece: impl Piece) -> u64 {
    piece.offsets().map(Offset::length).fold(1, u32::max).into()
}
