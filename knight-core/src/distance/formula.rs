//! Exact distances in O(1).
//!
//! On the plane a move gains at most 2 along one axis and at most 3 along both together, and it
//! changes the colour. The least count that respects all three is the distance, but for two near
//! offsets. A board at least five wide adds one exception. A board three or four wide adds more,
//! all between close squares, and a search of one 64-bit window settles those.
//!
//! The plane's formula is that of Das and Chatterji, "Knight's distance in digital geometry" (1988).

use crate::{Board, Error, Square};

/// What a stored map holds for a square that has no distance.
pub(super) const UNREACHABLE: u32 = u32::MAX;

/// The most that a move gains along one axis, and along both together.
const GAINS: (u64, u64) = (2, 3);

/// The same two bounds as linear functions, one for each side of an octagon: the factors of dx and
/// dy, in sixths of a move. The first five are those that can be the greatest where dy ≥ 0.
pub(super) const SIDES: [(i64, i64); 8] = {
    let (one, both) = (6 / GAINS.0 as i64, 6 / GAINS.1 as i64);
    [
        (one, 0),
        (-one, 0),
        (0, one),
        (both, both),
        (-both, both),
        (0, -one),
        (both, -both),
        (-both, -both),
    ]
};

/// On a board whose sides are at least this long, distances are those of the plane, except between
/// a corner and its diagonal neighbour.
pub(super) const WIDE: u32 = 5;

/// The distance across an offset of (`dx`, `dy`) on a board without edges.
///
/// # Examples
///
/// ```
/// use knight_core::distance::on_plane;
///
/// assert_eq!(on_plane(1, 0), 3);
/// assert_eq!(on_plane(-300, 300), 200);
/// ```
#[must_use]
pub fn on_plane(dx: i64, dy: i64) -> u64 {
    let (dx, dy) = (dx.unsigned_abs(), dy.unsigned_abs());
    // The sum overflows only if it is 2⁶⁴, and a sum of 2⁶⁴ - 2 gives the same distance.
    plane(dx.max(dy), dx.checked_add(dy).unwrap_or(u64::MAX - 1))
}

/// The formula, for an offset given by the longer of its two lengths and by their sum.
#[inline]
fn plane(longer: u64, sum: u64) -> u64 {
    match (longer, sum) {
        (1, 1) => 3,
        (2, 4) => 4,
        _ => {
            let least = longer.div_ceil(GAINS.0).max(sum.div_ceil(GAINS.1));
            // One more move if the count's parity is not that of the sum.
            least + ((least ^ sum) & 1)
        }
    }
}

/// The distance between two squares of `board`, or `None` where no path joins them. O(1).
///
/// # Errors
///
/// [`Error::OffBoard`] if either square is.
///
/// # Examples
///
/// ```
/// use knight_core::{Board, Square, distance};
///
/// let (corner, diagonal) = (Square::new(0, 0), Square::new(1, 1));
/// assert_eq!(distance::between(Board::square(8)?, corner, diagonal)?, Some(4));
/// assert_eq!(distance::between(Board::square(3)?, corner, diagonal)?, None);
/// # Ok::<(), knight_core::Error>(())
/// ```
#[inline]
pub fn between(board: Board, from: Square, to: Square) -> Result<Option<u32>, Error> {
    board.require(from)?;
    board.require(to)?;
    Ok(on_board(board, from, to))
}

/// [`between`] for squares that are known to be on the board.
#[inline]
pub(crate) fn on_board(board: Board, from: Square, to: Square) -> Option<u32> {
    if board.short_side() >= WIDE {
        Some(on_wide_board(board, from, to))
    } else if board.width() >= board.height() {
        on_strip(board, from, to)
    } else {
        on_strip(board.transposed(), from.transposed(), to.transposed())
    }
}

/// The distance on a board whose sides are both at least [`WIDE`].
///
/// Both two-move ways from a corner to its diagonal neighbour leave the board.
#[inline]
fn on_wide_board(board: Board, from: Square, to: Square) -> u32 {
    let (dx, dy) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
    if dx == 1 && dy == 1 && (board.is_corner(from) || board.is_corner(to)) {
        4
    } else {
        across(dx, dy)
    }
}

/// [`on_plane`] for offsets that fit on a board. The sum then fits in 32 bits, and so does the rest.
#[inline]
fn across(dx: u32, dy: u32) -> u32 {
    plane(dx.max(dy).into(), (dx + dy).into()) as u32
}

/// Squares that are further apart than this along an axis have no exception, on any board at least
/// three wide. The tests compare every pair of squares on such boards with a plain search.
pub(super) const NEAR: u32 = 4;

/// The distance on a board of at most four rows and at least as many columns.
fn on_strip(board: Board, from: Square, to: Square) -> Option<u32> {
    let (dx, dy) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
    match board.height() {
        1 => (dx == 0).then_some(0),
        // Every move goes two columns along and changes the row. So dx is a multiple of 4 within a
        // row, and 2 more than one between the rows.
        2 => (dx % 4 == 2 * dy).then_some(dx / 2),
        _ if dx > NEAR => Some(across(dx, dy)),
        _ => search_nearby(board, from, to),
    }
}

/// Breadth-first search on a bitboard of at most 12 columns, which start [`NEAR`] left of the pair.
/// The pair is at most as far apart, so three or more lie on its right. No detour needs more.
///
/// A row has 16 bits, so a move past its end lands in the four spare bits, outside the mask:
///
/// ```text
///     bit  0   . . . . F . . . . . . .  x x x x      one column: a shift by 1
///     bit 16   . . . . . . . . . . . .  x x x x      one row: a shift by 16
///     bit 32   . . . . . . . T . . . .  x x x x
///     bit 48   . . . . . . . . . . . .  x x x x
/// ```
fn search_nearby(board: Board, from: Square, to: Square) -> Option<u32> {
    let left = from.x.min(to.x).saturating_sub(NEAR);
    let columns = (board.width() - left).min(3 * NEAR);
    // The first bit of each row that the board has.
    let rows = 0x0001_0001_0001_0001_u64 >> (16 * (4 - board.height()));
    let bit = |square: Square| 1_u64 << (16 * square.y + square.x - left);

    let mut unseen = rows * ((1 << columns) - 1);
    let mut frontier = bit(from);
    let mut distance = 0;
    while frontier != 0 {
        if frontier & bit(to) != 0 {
            return Some(distance);
        }
        unseen &= !frontier;
        // What went one column sideways goes two rows up or down, and what went two goes one.
        let (one, two) = (frontier << 1 | frontier >> 1, frontier << 2 | frontier >> 2);
        frontier = (two << 16 | two >> 16 | one << 32 | one >> 32) & unseen;
        distance += 1;
    }
    None
}
