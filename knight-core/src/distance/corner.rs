//! Distances on a quarter of the plane: a board that has a top and a left edge, and no other.

use super::formula::on_plane;
use crate::Square;

/// The distance from `square` to (0, 0), on a board without a right or a bottom edge. O(1).
///
/// # Examples
///
/// ```
/// use knight_core::{Square, distance};
///
/// // 0 3 2 3 …
/// // 3 4 1 2 …
/// assert_eq!(distance::to_corner(Square::new(1, 1)), 4);
/// assert_eq!(distance::to_corner(Square::new(3, 1)), 2);
/// assert_eq!(distance::to_corner(Square::new(u32::MAX, u32::MAX)), u32::MAX / 3 * 2);
/// ```
#[must_use]
pub fn to_corner(square: Square) -> u32 {
    match (square.x, square.y) {
        // Both of the plane's paths of two moves cross an edge. No other distance feels the edges.
        (1, 1) => 4,
        // A far square needs fewer moves than its larger coordinate, so the count fits.
        (x, y) => on_plane(x.into(), y.into()) as u32,
    }
}
