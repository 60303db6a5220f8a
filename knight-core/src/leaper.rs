//! Pieces that move as the knight does, by other lengths.

use core::fmt;

use crate::moves::Offset;
use crate::{Board, Square};

/// A piece that leaps `a` squares along one axis and `b` along the other, over whatever lies
/// between. The knight is the (1, 2) leaper, the camel (1, 3) and the zebra (2, 3).
///
/// # Examples
///
/// ```
/// use knight_core::{Board, Leaper, Square};
///
/// // C . . .
/// // . . . 1
/// // . . . .
/// // . 2 . .
/// let camel = Leaper::new(1, 3).unwrap();
/// let moves: Vec<Square> = camel.moves(Board::square(4)?, Square::new(0, 0)).collect();
/// assert_eq!(moves, [Square::new(3, 1), Square::new(1, 3)]);
/// # Ok::<(), knight_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Leaper {
    short: u32,
    long: u32,
}

impl Leaper {
    /// The (1, 2) leaper.
    pub const KNIGHT: Self = Self { short: 1, long: 2 };

    /// The (`a`, `b`) leaper, which is the (`b`, `a`) leaper too. `None` if both are 0, or one is
    /// past [`Board::MAX_SIDE`].
    #[must_use]
    pub const fn new(a: u32, b: u32) -> Option<Self> {
        let (short, long) = if a < b { (a, b) } else { (b, a) };
        if long == 0 || long > Board::MAX_SIDE { None } else { Some(Self { short, long }) }
    }

    /// The two lengths of a leap, the shorter first.
    #[must_use]
    pub const fn lengths(self) -> (u32, u32) {
        (self.short, self.long)
    }

    /// Whether one leap leads from `from` to `to`.
    #[must_use]
    #[inline]
    pub const fn attacks(self, from: Square, to: Square) -> bool {
        let (dx, dy) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
        (dx == self.short && dy == self.long) || (dx == self.long && dy == self.short)
    }

    /// The squares of `board` one leap from `from`, each once, clockwise from the top. A square
    /// off the board has none.
    #[inline]
    pub fn moves(self, board: Board, from: Square) -> impl Iterator<Item = Square> + Clone {
        self.offsets().filter_map(move |leap| from.step(leap.dx, leap.dy, board))
    }

    /// Its different leaps, clockwise from the top.
    #[inline]
    pub(crate) fn offsets(self) -> impl Iterator<Item = Offset> + Clone {
        let (a, b) = (self.short as i32, self.long as i32);
        let leaps = [(a, -b), (b, -a), (b, a), (a, b), (-a, b), (-b, a), (-b, -a), (-a, -b)];
        // A straight or diagonal leap is its own mirror image, so the list has it twice in a row.
        let copies = if a == 0 || a == b { 2 } else { 1 };
        leaps.into_iter().step_by(copies).map(|(dx, dy)| Offset::new(dx, dy))
    }
}

impl fmt::Display for Leaper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::KNIGHT => f.write_str("knight"),
            Self { short, long } => write!(f, "({short}, {long}) leaper"),
        }
    }
}
