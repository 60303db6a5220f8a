//! What is known of a tour before it is read.

use knight_core::{Board, Leaper, MoveSet, Square};

/// The two numbers of a square, as a text writes them.
pub type Pair = (i32, i32);

/// What rows of numbers are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Each square's step.
    Grid,
    /// The squares in order, each as its column and then its row.
    Moves,
    /// The squares in order, each as its row and then its column.
    RowsFirst,
}

/// What the caller knows. The text must show the rest.
#[derive(Clone, Copy, Debug)]
pub struct Hints<'a> {
    /// The board that is wanted.
    pub board: Option<Board>,
    /// Squares of `board`, in order.
    pub blocked: &'a [Square],
    /// What makes the moves.
    pub piece: &'a MoveSet,
    /// What rows of numbers are.
    pub layout: Option<Layout>,
    /// What the steps of a grid or the coordinates of a list count from.
    pub first_number: Option<u32>,
    /// How many lines at the top to pass over.
    pub skip: u64,
}

impl<'a> Hints<'a> {
    /// Nothing is known but the piece.
    #[must_use]
    pub fn new(piece: &'a MoveSet) -> Self {
        Self { board: None, blocked: &[], piece, layout: None, first_number: None, skip: 0 }
    }

    /// How many squares the tour must have, if the board is known.
    pub(super) fn free(&self) -> Option<usize> {
        Some(self.board?.area() as usize - self.blocked.len())
    }

    #[inline]
    pub(super) fn is_move(&self, from: Pair, to: Pair) -> bool {
        // The shift makes negative numbers into squares too, and keeps their distances.
        let shifted = |at: i32| at.cast_unsigned() ^ (1 << 31);
        let square = |(x, y): Pair| Square::new(shifted(x), shifted(y));
        self.piece.attacks(square(from), square(to))
    }

    /// Whether `square` is known to be a hole of a grid that covers `board`.
    pub(super) fn is_blocked(&self, board: Board, square: Square) -> bool {
        self.board == Some(board) && self.blocked.binary_search(&square).is_ok()
    }

    /// Whether a tour's steps can count up along a row, as labels do. A knight's cannot.
    pub(super) fn may_count_along_row(&self) -> bool {
        self.is_move((0, 0), (1, 0))
    }

    /// Whether a grid may have under three columns. A knight has no tour of so narrow a board,
    /// unless it has holes.
    pub(super) fn allows_narrow_grid(&self) -> bool {
        self.piece.leaper() != Some(Leaper::KNIGHT) || !self.blocked.is_empty()
    }
}
