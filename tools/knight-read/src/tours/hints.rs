//! What is known of a tour before it is read.

use knight_core::{Board, Leaper, Square};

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

/// What the caller knows. The rest is told by the look of the text.
#[derive(Clone, Copy, Debug)]
pub struct Hints<'a> {
    /// The board that is wanted.
    pub board: Option<Board>,
    /// Squares of `board`, in order.
    pub blocked: &'a [Square],
    /// What makes the moves.
    pub piece: Leaper,
    /// What rows of numbers are.
    pub layout: Option<Layout>,
    /// What the steps of a grid or the coordinates of a list count from.
    pub first_number: Option<u32>,
    /// How many lines at the top to pass over.
    pub skip: u64,
    /// Whether the text must be one plain grid, or one list with a square to a line.
    pub strict: bool,
}

impl Default for Hints<'_> {
    fn default() -> Self {
        let (board, layout, first_number) = (None, None, None);
        Self {
            board,
            blocked: &[],
            piece: Leaper::KNIGHT,
            layout,
            first_number,
            skip: 0,
            strict: false,
        }
    }
}

impl Hints<'_> {
    /// How many squares a tour of `board` has.
    pub(super) fn free(&self, board: Board) -> u64 {
        board.area().saturating_sub(self.blocked.len() as u64)
    }

    /// Whether two squares, as a text numbers them, are a move apart.
    pub(super) fn is_move(&self, from: (i32, i32), to: (i32, i32)) -> bool {
        let distance = Square::new(from.0.abs_diff(to.0), from.1.abs_diff(to.1));
        self.piece.attacks(Square::new(0, 0), distance)
    }

    pub(super) fn is_blocked(&self, square: Square) -> bool {
        self.blocked.binary_search(&square).is_ok()
    }
}

/// What a JSON object says about its tour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Claims {
    /// Its `"width"` and `"height"`.
    pub board: Option<Board>,
    /// Its `"piece"`.
    pub piece: Option<Leaper>,
    /// Whether it has `"closed": true`.
    pub is_closed: bool,
}
