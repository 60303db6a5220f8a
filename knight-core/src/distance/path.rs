//! Shortest paths, by always moving to a square that is one nearer.

use core::iter::successors;

use super::formula::{between, on_board, on_plane};
use crate::moves::JUMPS;
use crate::{Board, Error, Square};

/// A shortest path with both its ends, or `None` where there is no path. O(1) for each square.
///
/// # Errors
///
/// [`Error::OffBoard`] if either end is.
///
/// # Examples
///
/// ```
/// use knight_core::{Board, Square, distance};
///
/// // 0 . . . 2
/// // . . 1 . .
/// let path = distance::path(Board::new(5, 2)?, Square::new(0, 0), Square::new(4, 0))?;
/// assert!(path.unwrap().eq([Square::new(0, 0), Square::new(2, 1), Square::new(4, 0)]));
/// # Ok::<(), knight_core::Error>(())
/// ```
pub fn path(
    board: Board,
    from: Square,
    to: Square,
) -> Result<Option<impl Iterator<Item = Square>>, Error> {
    let joined = between(board, from, to)?.is_some();
    let one_nearer = move |&at: &Square| {
        let nearer = on_board(board, at, to)?.checked_sub(1)?;
        board.moves(at).find(|&next| on_board(board, next, to) == Some(nearer))
    };
    Ok(joined.then(|| successors(Some(from), one_nearer)))
}

/// A shortest path from (0, 0) to (`dx`, `dy`) with both its ends, on a board without edges. O(1) for
/// each square.
///
/// # Examples
///
/// ```
/// use knight_core::distance::path_on_plane;
///
/// assert!(path_on_plane(-4, 2).eq([(0, 0), (-2, 1), (-4, 2)]));
/// ```
pub fn path_on_plane(dx: i64, dy: i64) -> impl Iterator<Item = (i64, i64)> {
    let left = move |(x, y): (i64, i64)| Some(on_plane(dx.checked_sub(x)?, dy.checked_sub(y)?));
    successors(Some((0, 0)), move |&(x, y)| {
        let nearer = left((x, y))?.checked_sub(1)?;
        let mut moves = JUMPS.iter().map(|jump| (x + i64::from(jump.dx), y + i64::from(jump.dy)));
        moves.find(|&next| left(next) == Some(nearer))
    })
}
