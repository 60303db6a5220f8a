//! The board that the game is played on, its opening question and the rings that answers leave.
//!
//! A *ring* is the squares at one distance, its radius, from a centre. A move gains at most 2
//! along one axis, and at most 3 along both together. So `r` moves stay within the octagon
//!
//! ```text
//! dx <= 2r,    dy <= 2r,    dx + dy <= 3r
//! ```
//!
//! They reach every square of the right colour in it, if `r` is at least 4. That colour comes up
//! at every second radius, so the ring is the octagon of `r` less the octagon of `r - 2`: a rim
//! that is 4 squares thick along the straight sides, and 6 columns wide along the slanted ones.
//! Here is a quarter of the ring of radius 6 (`#`) around `C`, and what 4 moves reach (`+`):
//!
//! ```text
//!    dx 0 1 2 3 4 5 6 7 8 9 . . 12
//! dy  0 C . + . + . + . + . # . #      straight side: the last column is 2r
//!     1 . + . + . + . + . # . # .
//!     2 + . + . + . + . + . # . #
//!     3 . + . + . + . + . # . # .
//!     4 + . + . + . + . + . # . #
//!     5 . + . + . + . + . # . # .
//!     6 + . + . + . + . # . # . #      slanted side: the last column is 3r - dy,
//!     7 . + . + . + . # . # . #        and the ring is within the last six columns
//!     8 + . + . + . # . # . #
//!     9 . # . # . # . # . #            bottom: the last four rows are below the
//!    10 # . # . # . # . #              smaller octagon, so the ring spans them
//!    11 . # . # . # . #
//!    12 # . # . # . #
//! ```
//!
//! A ring is listed by trying those few columns of each row with the exact distance.

use alloc::vec::Vec;
use core::fmt;
use core::ops::Range;

use super::{LocateError, MAX_SIDE, Oracle};
use crate::distance::on_board;
use crate::{Board, Square};

/// How many columns of a row the slanted side of a ring can take up.
const RIM_COLUMNS: u32 = 6;

/// How many rows the bottom of a ring takes up.
const RIM_ROWS: u32 = 4;

/// No distance that the octagons get wrong is greater. Such squares lie next to the centre, or on
/// the 4x4 board, and so a ring this small may have squares anywhere inside its octagon.
const LARGEST_IRREGULAR_RADIUS: u32 = 5;

/// The game's board: a square one, on which every square can reach every other.
///
/// # Examples
///
/// ```
/// use knight_core::{Square, locate::Arena};
///
/// let (arena, corner) = (Arena::judged(8)?, Square::new(0, 0));
/// assert_eq!(arena.distance(corner, Square::new(7, 7)), 6);
/// assert_eq!(arena.ring_around(corner, 1), [Square::new(2, 1), Square::new(1, 2)]);
/// assert!(Arena::judged(3).is_err());
/// # Ok::<(), knight_core::locate::RefusedSide>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arena(Board);

/// The side that [`Arena::judged`] refused. Its message gives the reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RefusedSide(i64);

impl Arena {
    /// The longest side for a judge, which must go through every position. It is ten times the
    /// task's, and one pass over that board still takes under a second.
    pub const MAX_JUDGED_SIDE: u32 = 10_000;

    /// The board for a judge. `side` is the number as it was read, so it may be anything.
    ///
    /// # Errors
    ///
    /// Unless `side` is 1 or from 4 to [`Arena::MAX_JUDGED_SIDE`].
    pub fn judged(side: i64) -> Result<Self, RefusedSide> {
        let within_limit = u32::try_from(side).ok().filter(|&side| side <= Self::MAX_JUDGED_SIDE);
        within_limit.and_then(|side| Self::new(side).ok()).ok_or(RefusedSide(side))
    }

    /// The board for a player, who looks at one ring only and so can go up to [`MAX_SIDE`].
    pub(super) fn new(side: u32) -> Result<Self, LocateError> {
        match Board::square(side) {
            Ok(board) if matches!(side, 1 | 4..=MAX_SIDE) => Ok(Self(board)),
            _ => Err(LocateError::BadSide(side)),
        }
    }

    /// The same board, as the rest of the crate takes it.
    #[must_use]
    pub const fn board(self) -> Board {
        self.0
    }

    /// The number of columns, and of rows.
    #[must_use]
    pub const fn side(self) -> u32 {
        self.0.width()
    }

    /// The fewest moves between two squares. O(1).
    ///
    /// # Panics
    ///
    /// Both must be on the board. If not, it may panic or give any number.
    #[must_use]
    // One shared copy is as fast as inlining, and keeps a submission a quarter smaller.
    #[inline(never)]
    pub fn distance(self, from: Square, to: Square) -> u32 {
        on_board(self.0, from, to).unwrap_or(u32::MAX)
    }

    /// The squares at distance `radius` from `centre`, row by row. O(side).
    ///
    /// # Panics
    ///
    /// If `centre` is off the board.
    #[must_use]
    pub fn ring_around(self, centre: Square, radius: u32) -> Vec<Square> {
        assert!(self.0.contains(centre), "the centre is off the board");
        let mut ring = Vec::new();
        if radius > self.distance_bound() {
            return ring;
        }
        for y in centre.y.saturating_sub(2 * radius)..self.side().min(centre.y + 2 * radius + 1) {
            let offsets = rim(radius, y.abs_diff(centre.y));
            // The centre's own column belongs to the right half.
            let left = offsets.clone().rev().filter(|&dx| dx > 0 && dx <= centre.x);
            let columns = left.map(|dx| centre.x - dx).chain(offsets.map(|dx| centre.x + dx));
            let squares = columns.take_while(|&x| x < self.side()).map(|x| Square::new(x, y));
            ring.extend(squares.filter(|&square| self.distance(centre, square) == radius));
        }
        ring
    }

    /// No distance on the board is greater than this. Opposite corners are about 2 * side apart
    /// along both axes together, and a move gains 3.
    pub(super) const fn distance_bound(self) -> u32 {
        2 * self.side() / 3 + 3
    }

    /// The first question. Near a corner its rings are mere arcs. From either square above it,
    /// the ring that grazes the far edges often has no good second question.
    fn opening(self) -> Square {
        Square::new(0, 2.min(self.side() - 1))
    }

    /// Asks the first question, unless the board's only square makes the answer known.
    pub(super) fn ask_opening(self, oracle: &mut impl Oracle) -> u32 {
        if self.side() == 1 { 0 } else { oracle.distance_to(self.opening()) }
    }

    /// [`Arena::ring_around`] the opening. That is in column 0 and near the top, so only the
    /// ring's right half exists, and a submission needs much less code for it.
    pub(super) fn ring(self, radius: u32) -> Vec<Square> {
        let mut ring = Vec::new();
        if radius > self.distance_bound() {
            return ring;
        }
        let opening = self.opening();
        for y in 0..self.side().min(opening.y + 2 * radius + 1) {
            let columns = rim(radius, y.abs_diff(opening.y));
            for x in columns.start..self.side().min(columns.end) {
                if self.distance(opening, Square::new(x, y)) == radius {
                    ring.push(Square::new(x, y));
                }
            }
        }
        ring
    }
}

/// How far to the side of its centre a ring's squares can be, in the row that is `dy` away.
fn rim(radius: u32, dy: u32) -> Range<u32> {
    let end = (2 * radius).min((3 * radius).saturating_sub(dy)) + 1;
    let spans_the_row = radius <= LARGEST_IRREGULAR_RADIUS || dy + RIM_ROWS > 2 * radius;
    if spans_the_row { 0..end } else { end - RIM_COLUMNS..end }
}

impl fmt::Display for RefusedSide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            side @ (2 | 3) => {
                write!(f, "n = {side} is refused, because some squares are unreachable")
            }
            side => write!(f, "n must be 1 or from 4 to {}, not {side}", Arena::MAX_JUDGED_SIDE),
        }
    }
}

impl core::error::Error for RefusedSide {}
