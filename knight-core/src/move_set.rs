//! Pieces with any moves at all.

use alloc::vec::Vec;
use core::cmp::Ordering;
use core::fmt;

use crate::distinct::distinct;
use crate::moves::Offset;
use crate::{Leaper, Piece, Square};

/// Any finite set of moves, for a piece with several leaps or with moves that it cannot take back.
///
/// A move (dx, dy) goes `dx` columns to the right and `dy` rows down, over whatever lies between.
/// The set may be empty, and the move (0, 0) lets the piece stay where it is.
///
/// # Examples
///
/// ```
/// use knight_core::{Leaper, MoveSet, Square};
///
/// // . 1 . 2
/// // . . . .     The knight of shogi moves only forward.
/// // . . N .
/// let shogi = MoveSet::new([(-1, -2), (1, -2)]);
/// assert!(shogi.attacks(Square::new(2, 2), Square::new(1, 0)));
/// assert!(!shogi.attacks(Square::new(1, 0), Square::new(2, 2)));
///
/// let king = MoveSet::of_leapers([Leaper::new(0, 1).unwrap(), Leaper::new(1, 1).unwrap()]);
/// assert_eq!(king.steps().count(), 8);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveSet {
    /// Each once, clockwise from the top.
    offsets: Vec<Offset>,
    /// The same moves reversed, in that order too.
    back: Vec<Offset>,
    /// The answer of [`MoveSet::leaper`], which inner loops ask for.
    leaper: Option<Leaper>,
}

impl MoveSet {
    /// Exactly these moves (dx, dy), each in its own direction only. A repeated move counts once.
    pub fn new(steps: impl IntoIterator<Item = (i32, i32)>) -> Self {
        let offsets = distinct(steps.into_iter().map(|(dx, dy)| Offset::new(dx, dy)).collect());
        let back = distinct(offsets.iter().map(|step| step.reversed()).collect());
        let leaper = offsets.first().and_then(|&first| leaper_with(first));
        let leaper = leaper.filter(|leaper| leaper.offsets().eq(offsets.iter().copied()));
        Self { offsets, back, leaper }
    }

    /// All the moves of all `leapers`.
    pub fn of_leapers(leapers: impl IntoIterator<Item = Leaper>) -> Self {
        Self::new(leapers.into_iter().flat_map(Leaper::offsets).map(|leap| (leap.dx, leap.dy)))
    }

    /// Every move as (dx, dy), clockwise from the top.
    pub fn steps(&self) -> impl Iterator<Item = (i32, i32)> + Clone + '_ {
        self.offsets.iter().map(|step| (step.dx, step.dy))
    }

    /// The leaper that has exactly these moves, if there is one.
    #[must_use]
    pub const fn leaper(&self) -> Option<Leaper> {
        self.leaper
    }

    /// The leapers all of whose moves are in the set, each once.
    pub fn leapers(&self) -> impl Iterator<Item = Leaper> + '_ {
        self.offsets.iter().filter_map(|&step| {
            self.whole_leaper_with(step).filter(|leaper| leaper.offsets().next() == Some(step))
        })
    }

    /// The moves that belong to none of [`MoveSet::leapers`].
    pub fn other_steps(&self) -> impl Iterator<Item = (i32, i32)> + '_ {
        self.steps().filter(|&(dx, dy)| self.whole_leaper_with(Offset::new(dx, dy)).is_none())
    }

    /// Whether one move leads from `from` to `to`.
    #[must_use]
    #[inline]
    pub fn attacks(&self, from: Square, to: Square) -> bool {
        if let Some(leaper) = self.leaper {
            return leaper.attacks(from, to);
        }
        let along = |from: u32, to: u32| i32::try_from(i64::from(to) - i64::from(from)).ok();
        let step = along(from.x, to.x).zip(along(from.y, to.y));
        step.is_some_and(|(dx, dy)| self.has(Offset::new(dx, dy)))
    }

    /// The piece that walks this one's paths backwards.
    pub(crate) fn reversed(&self) -> Self {
        Self { offsets: self.back.clone(), back: self.offsets.clone(), leaper: self.leaper }
    }

    fn has(&self, step: Offset) -> bool {
        self.offsets.binary_search(&step).is_ok()
    }

    fn whole_leaper_with(&self, step: Offset) -> Option<Leaper> {
        leaper_with(step).filter(|leaper| leaper.offsets().all(|leap| self.has(leap)))
    }
}

const fn leaper_with(step: Offset) -> Option<Leaper> {
    Leaper::new(step.dx.unsigned_abs(), step.dy.unsigned_abs())
}

/// Orders moves as the hand of a clock meets them from twelve on, and the shorter first where they
/// have one direction. A leaper's moves come in this order too, so both give the same paths.
impl Ord for Offset {
    fn cmp(&self, other: &Self) -> Ordering {
        let is_past_six = |step: &Self| (step.dx, -i64::from(step.dy)) < (0, 0);
        // Within one half of the clock, the sign of the cross product tells which comes first.
        let cross = |a: &Self, b: &Self| i64::from(a.dy) * i64::from(b.dx);
        let key = |a, b| (is_past_six(a), cross(a, b), a.length());
        key(self, other).cmp(&key(other, self))
    }
}

impl PartialOrd for Offset {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl From<Leaper> for MoveSet {
    fn from(leaper: Leaper) -> Self {
        Self::of_leapers([leaper])
    }
}

impl Piece for &MoveSet {
    #[inline]
    fn offsets(self) -> impl Iterator<Item = Offset> + Clone {
        self.offsets.iter().copied()
    }

    #[inline]
    fn offsets_back(self) -> impl Iterator<Item = Offset> + Clone {
        self.back.iter().copied()
    }

    #[inline]
    fn as_leaper(self) -> Option<Leaper> {
        self.leaper
    }
}

impl fmt::Display for MoveSet {
    /// A name such as `knight`, `(0, 3) + (2, 2) leaper` or `6-move piece`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(leaper) = self.leaper {
            return leaper.fmt(f);
        }
        if self.offsets.is_empty() || self.other_steps().next().is_some() {
            return write!(f, "{}-move piece", self.offsets.len());
        }
        for (place, (short, long)) in self.leapers().map(Leaper::lengths).enumerate() {
            write!(f, "{}({short}, {long}) ", if place == 0 { "" } else { "+ " })?;
        }
        f.write_str("leaper")
    }
}
