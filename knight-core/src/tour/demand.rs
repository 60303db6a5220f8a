//! The plain description of a tour that is wanted, which every method works from.

use alloc::vec::Vec;

use super::Unsolved;
use crate::moves::Offset;
use crate::{Board, Error, Leaper, Square};

/// What is asked of the last square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    Anywhere,
    /// One move from the first square.
    Closed,
    At(Square),
}

/// The piece that makes the tour.
#[derive(Clone, Debug)]
pub(super) enum Mover {
    Leaper(Leaper),
    /// Any other set of moves. It brings its own search, so that a program which never makes such a
    /// piece is packed without that search.
    Other(Vec<Offset>, fn(&Demand) -> Result<Vec<Square>, Unsolved>),
}

impl Mover {
    #[inline]
    pub(super) fn attacks(&self, from: Square, to: Square) -> bool {
        match self {
            Self::Leaper(leaper) => leaper.attacks(from, to),
            Self::Other(leaps, _) => leaps.iter().any(|&leap| from.shifted(leap) == to),
        }
    }

    fn leaps(&self) -> Vec<Offset> {
        match self {
            Self::Leaper(leaper) => leaper.offsets().collect(),
            Self::Other(leaps, _) => leaps.clone(),
        }
    }
}

impl PartialEq for Mover {
    fn eq(&self, other: &Self) -> bool {
        self.leaps() == other.leaps()
    }
}

impl Eq for Mover {}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Demand {
    pub(super) board: Board,
    pub(super) start: Option<Square>,
    pub(super) ending: Ending,
    /// In order, and each once.
    pub(super) blocked: Vec<Square>,
    pub(super) mover: Mover,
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
            mover: Mover::Leaper(Leaper::KNIGHT),
            seed: None,
        }
    }

    /// The first and last square, as far as they are given.
    pub(super) fn given_ends(&self) -> impl Iterator<Item = Square> {
        let last = if let Ending::At(last) = self.ending { Some(last) } else { None };
        self.start.into_iter().chain(last)
    }

    /// The squares that are not blocked, row by row.
    pub(super) fn free_squares(&self) -> Vec<Square> {
        self.board.squares().filter(|&square| self.require_free(square).is_ok()).collect()
    }

    /// The moves that are short enough for the board.
    pub(super) fn leaps(&self) -> Vec<Offset> {
        let (width, height) = (self.board.width(), self.board.height());
        let mut leaps = self.mover.leaps();
        leaps.retain(|leap| leap.dx.unsigned_abs() < width && leap.dy.unsigned_abs() < height);
        leaps
    }

    /// Fails unless the piece is one leaper. Lists, counts and puzzles all rely on its colours.
    pub(super) fn require_leaper(&self) -> Result<Leaper, Error> {
        let why = "lists, counts and puzzles of tours take one leaper, not several leaps or \
                   one-way moves";
        let Mover::Leaper(leaper) = self.mover else { return Err(Error::Unsupported(why)) };
        Ok(leaper)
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
        self.given_ends().try_for_each(|end| self.require_free(end))
    }
}
