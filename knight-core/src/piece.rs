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
}

/// Whether the piece can take back each of its moves.
pub(crate) fn is_reversible(piece: impl Piece) -> bool {
    piece.as_leaper().is_some() || piece.offsets().eq(piece.offsets_back())
}

/// The farthest that one move goes along an axis, but at least 1.
pub(crate) fn reach(piece: impl Piece) -> u64 {
    piece.offsets().map(Offset::length).fold(1, u32::max).into()
}

/// A quick test of two squares, which is `false` only if no path leads from the first to the second.
///
/// A piece moves in multiples of the greatest common divisor of its lengths, and may keep its colour
/// on that coarser board, as the camel does. See Knuth, "Leaper graphs" (1994). A piece with one-way
/// moves may also have none that goes up, say.
pub(crate) fn could_join(piece: impl Piece) -> impl Fn(Square, Square) -> bool {
    let gcd = |mut a: u32, mut b: u32| {
        while b != 0 {
            (a, b) = (b, a % b);
        }
        a
    };
    let lengths = |step: Offset| [step.dx.unsigned_abs(), step.dy.unsigned_abs()];
    let unit = piece.offsets().flat_map(lengths).fold(0, gcd).max(1);
    let changes_colour = move |[x, y]: [u32; 2]| x / unit % 2 != y / unit % 2;
    let keeps_colour = !piece.offsets().map(lengths).any(changes_colour);
    move |from, to| {
        let gap = Offset::new(to.x as i32 - from.x as i32, to.y as i32 - from.y as i32);
        let is_towards = |step: i32, gap: i32| step.signum() == gap.signum();
        lengths(gap).iter().all(|length| length % unit == 0)
            && !(keeps_colour && changes_colour(lengths(gap)))
            && (gap.dx == 0 || piece.offsets().any(|step| is_towards(step.dx, gap.dx)))
            && (gap.dy == 0 || piece.offsets().any(|step| is_towards(step.dy, gap.dy)))
    }
}
