//! The part of a board that a picture shows.

use knight_core::Board;

use super::Point;

/// A rectangle of squares. Its edges belong to it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Viewport {
    pub left: i64,
    pub top: i64,
    pub right: i64,
    pub bottom: i64,
}

impl Viewport {
    pub fn of(board: Board) -> Self {
        let (right, bottom) = (i64::from(board.width()) - 1, i64::from(board.height()) - 1);
        Self { left: 0, top: 0, right, bottom }
    }

    /// The squares of `board` within `reach` of the box that holds `points`.
    pub fn around(board: Board, points: impl Iterator<Item = Point>, reach: i64) -> Self {
        let whole = Self::of(board);
        let near = points.map(|point| {
            let (x, y) = whole.nearest(point);
            let (left, top) = whole.nearest((x - reach, y - reach));
            let (right, bottom) = whole.nearest((x + reach, y + reach));
            Self { left, top, right, bottom }
        });
        let union = near.reduce(|a, b| Self {
            left: a.left.min(b.left),
            top: a.top.min(b.top),
            right: a.right.max(b.right),
            bottom: a.bottom.max(b.bottom),
        });
        union.unwrap_or(whole)
    }

    pub fn width(self) -> i64 {
        self.right - self.left + 1
    }

    pub fn height(self) -> i64 {
        self.bottom - self.top + 1
    }

    pub fn area(self) -> u64 {
        (self.width() * self.height()) as u64
    }

    /// The point of the viewport that is nearest to `(x, y)`.
    pub fn nearest(self, (x, y): Point) -> Point {
        (x.clamp(self.left, self.right), y.clamp(self.top, self.bottom))
    }

    pub fn contains(self, point: Point) -> bool {
        self.nearest(point) == point
    }
}
