//! How many moves each square of the frontier has so far, in one word.
//!
//! A square has two bits, which hold 0, 1 or 2. The square that came last has the lowest. A *set*
//! of squares has the lower bit of each member, so adding a set gives each member one more move.
//!
//! ```text
//! square     4   3   2   1   0
//! pattern   10  01  00  01  10
//! ends      00  01  00  01  00
//! full      01  00  00  00  01
//! ```

use core::iter;

pub(super) type Pattern = u64;
pub(super) type Set = u64;

const EVERY_SQUARE: Set = 0x5555_5555_5555_5555;

/// The set of the one square at `place`.
pub(super) const fn only(place: usize) -> Set {
    1 << (2 * place)
}

/// The squares with one move, where a path ends.
#[inline]
pub(super) const fn ends(pattern: Pattern) -> Set {
    pattern & EVERY_SQUARE
}

/// The squares with both moves.
#[inline]
pub(super) const fn full(pattern: Pattern) -> Set {
    pattern >> 1 & EVERY_SQUARE
}

/// The number of moves that all squares have together.
#[inline]
pub(super) const fn moves(pattern: Pattern) -> u32 {
    ends(pattern).count_ones() + 2 * full(pattern).count_ones()
}

/// How many of the ends of `pattern` come before the one square of `square`.
#[inline]
pub(super) const fn end_number(pattern: Pattern, square: Set) -> u32 {
    (ends(pattern) & (square - 1)).count_ones()
}

/// Each member as a set of its own, the lowest first.
#[inline]
pub(super) fn members(mut set: Set) -> impl Iterator<Item = Set> {
    iter::from_fn(move || {
        let lowest = set & set.wrapping_neg();
        set ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}

/// Takes `squares` off the frontier, and closes the gaps.
#[inline]
pub(super) fn without(pattern: Pattern, squares: Set) -> Pattern {
    members(squares).enumerate().fold(pattern, |pattern, (gone, square)| {
        let below = (square >> (2 * gone)) - 1;
        pattern & below | pattern >> 2 & !below
    })
}
