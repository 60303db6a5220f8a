//! The plain description of a tour that is wanted, which every method works from.

use alloc::vec::Vec;

use crate::{Board, Error, Leaper, Square};

/// What is asked of the last square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    Anywhere,
    /// One move from the first square.
    Closed,
    At(Square),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Demand {
    pub(super) board: Board,
    pub(super) start: Option<Square>,
    pub(super) ending: Ending,
    /// In order, and each once.
    pub(super) blocked: Vec<Square>,
    pub(super) piece: Leaper,
    pub(super) seed: Option<u64>,
}

impl Demand {
    /// A knight's tour of the whole of `board`, with its ends anywhere.
    pub(super) const fn new(board: Board) -> Self {
        Self {
            board,
            start: None,
            ending: Ending::Anywhere,
            blocked: Vec::new(),
            piece: Leaper::KNIGHT,
            seed: None,
        }
    }

    /// The first and last square, as far as they are given.
    pub(super) fn given_ends(&self) -> impl Iterator<Item = Square> {
        let last = if let Ending::At(last) = self.ending { Some(last) } else { None };
        self.start.into_iter().chain(last)
    }

    /// Whether a list or a count takes each cycle once, whatever its start and direction.
    pub(super) fn counts_cycles_once(&self) -> bool {
        self.ending == Ending::Closed && self.start.is_none()
    }

    /// Fails unless the piece may stand on `square`.
    pub(super) fn require_free(&self, square: Square) -> Result<(), Error> {
        self.board.require(square)?;
        self.blocked.binary_search(&square).map_or(Ok(()), |_| Err(Error::Blocked(square)))
    }

    /// Fails unless every square named is on the board, and neither end is blocked.
    pub(super) fn require_sound(&self) -> Result<(), Error> {
        for square in self.given_ends().chain(self.blocked.iter().copied()) {
            self.board.require(square)?;
        }
        let blocked_end = self.given_ends().find(|end| self.blocked.binary_search(end).is_ok());
        blocked_end.map_or(Ok(()), |end| Err(Error::Blocked(end)))
    }
}
