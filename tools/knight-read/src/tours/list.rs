//! A tour as a list of squares.

use std::borrow::Cow;

use itertools::Itertools;
use knight_core::{Board, MoveSet, Square};

use super::hints::{Hints, Layout, Pair};
use super::written::Evidence;

/// How a list writes a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coordinates {
    /// Two numbers.
    Numbers {
        /// What the top row and the left column are called.
        first: u32,
        /// Whether the row comes before the column.
        rows_first: bool,
    },
    /// Such as `e2`.
    Chess,
}

/// The squares in visiting order, as a text gives them.
#[derive(Debug, PartialEq, Eq)]
pub struct MoveList<'a> {
    /// Two numbers for each square. Those of `e2` are 5 and 2.
    pub(super) cells: Cow<'a, [i32]>,
    /// How they are to be taken.
    pub coordinates: Coordinates,
    /// The greatest of the first numbers, and of the second.
    far: Pair,
}

fn farthest(pairs: impl Iterator<Item = Pair>) -> Option<Pair> {
    pairs.reduce(|far, pair| (far.0.max(pair.0), far.1.max(pair.1)))
}

impl MoveList<'static> {
    pub(super) fn new(cells: Vec<i32>, is_chess: bool, hints: &Hints) -> Self {
        // Every tour of a whole board that counts from 0 has several zeros, so one alone in a long
        // list is more likely a step off the board.
        let counts_from_zero = || match cells.iter().filter(|&&number| number == 0).count() {
            0 => false,
            1 => cells.len() < 12 || !hints.blocked.is_empty(),
            _ => true,
        };
        let first = hints.first_number.unwrap_or_else(|| u32::from(!counts_from_zero()));
        let rows_first = hints.layout == Some(Layout::RowsFirst);
        let coordinates =
            if is_chess { Coordinates::Chess } else { Coordinates::Numbers { first, rows_first } };
        let far = farthest(cells.chunks_exact(2).map(|it| (it[0], it[1]))).unwrap_or_default();
        Self { cells: cells.into(), coordinates, far }
    }
}

impl MoveList<'_> {
    /// The same numbers, taken in another way.
    #[must_use]
    pub fn read_as(&self, coordinates: Coordinates) -> MoveList<'_> {
        MoveList { cells: Cow::Borrowed(&self.cells), coordinates, far: self.far }
    }

    /// How many squares it lists.
    #[must_use]
    pub fn steps(&self) -> usize {
        self.cells.len() / 2
    }

    /// The squares on `board`. A coordinate before the first wraps around, and so is off the board.
    #[inline]
    #[must_use]
    pub fn squares(
        &self,
        board: Board,
    ) -> impl ExactSizeIterator<Item = Square> + DoubleEndedIterator + Clone {
        let from = |first: u32, number: i32| number.cast_unsigned().wrapping_sub(first);
        self.pairs().map(move |(a, b)| match self.coordinates {
            Coordinates::Numbers { first, rows_first } => {
                let (x, y) = if rows_first { (b, a) } else { (a, b) };
                Square::new(from(first, x), from(first, y))
            }
            Coordinates::Chess => {
                Square::new(from(1, a), board.height().wrapping_sub(b.cast_unsigned()))
            }
        })
    }

    /// The smallest board that holds the list. A stray square, which no move of `piece` joins to
    /// the others, does not make it larger.
    #[must_use]
    pub fn board(&self, piece: &MoveSet) -> Board {
        let whole = self.board_up_to(self.far);
        if whole.area() <= self.steps() as u64 {
            return whole;
        }
        let hints = Hints::new(piece);
        let moves = self.pairs().tuple_windows().filter(|&(from, to)| hints.is_move(from, to));
        farthest(moves.flat_map(<[Pair; 2]>::from)).map_or(whole, |far| self.board_up_to(far))
    }

    fn board_up_to(&self, (a, b): Pair) -> Board {
        let (first, rows_first) = match self.coordinates {
            Coordinates::Numbers { first, rows_first } => (first, rows_first),
            Coordinates::Chess => (1, false),
        };
        let side = |far: i32| (far.max(0) as u32 + 1 - first).clamp(1, Board::MAX_SIDE);
        let (x, y) = if rows_first { (b, a) } else { (a, b) };
        Board::new(side(x), side(y)).expect("the sides are in range")
    }

    #[inline]
    pub(super) fn pairs(
        &self,
    ) -> impl ExactSizeIterator<Item = Pair> + DoubleEndedIterator + Clone {
        self.cells.chunks_exact(2).map(|pair| (pair[0], pair[1]))
    }

    /// The squares, without a last one that only returns to the start.
    fn visits(&self) -> impl ExactSizeIterator<Item = Pair> {
        let returns = self.steps() > 2 && self.pairs().next() == self.pairs().next_back();
        self.pairs().take(self.steps() - usize::from(returns))
    }

    pub(super) fn is_full(&self, hints: &Hints) -> bool {
        let wanted = hints.free().unwrap_or(self.board_up_to(self.far).area() as usize);
        self.visits().len() == wanted
    }

    pub(super) fn evidence(&self, hints: &Hints) -> Evidence {
        let steps = self.pairs().tuple_windows();
        let illegal = steps.filter(|&(from, to)| !hints.is_move(from, to)).count();
        let revisits = self.visits().len() - self.visits().sorted_unstable().dedup().count();
        let faults = illegal + revisits;
        Evidence { moves: self.steps().saturating_sub(1 + faults), faults, ..Evidence::default() }
    }
}
