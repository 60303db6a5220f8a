//! One tour as a text gives it, right or wrong.

use std::ops::RangeInclusive;

use knight_core::{Board, MoveSet};

use super::{Hints, MoveList, StepGrid};
use crate::report::{ReadError, Unused};

/// A tour or the reason that there is none, with the lines before it that were passed over.
#[derive(Debug)]
pub struct Reading {
    /// What was read.
    pub tour: Result<WrittenTour, ReadError>,
    /// The last reading has the lines after it too.
    pub unused: Vec<Unused>,
}

impl From<Result<WrittenTour, ReadError>> for Reading {
    fn from(tour: Result<WrittenTour, ReadError>) -> Self {
        Self { tour, unused: Vec::new() }
    }
}

/// A tour that was read, and is still to be checked.
#[derive(Debug)]
pub struct WrittenTour {
    /// Its steps.
    pub body: Body,
    /// The lines that hold them, unless they are JSON.
    pub lines: Option<RangeInclusive<u64>>,
    /// What a message adds to "a grid" or "moves", such as " with labels".
    pub manner: &'static str,
    /// What its JSON object says of it.
    pub claims: Option<Claims>,
    /// The line at which reading was given up, because the text seems to have no end.
    pub stopped: Option<u64>,
    /// Why no verdict can be given on it, if the text may mean something else.
    pub doubt: Option<ReadError>,
}

impl WrittenTour {
    pub(super) fn new(body: Body, lines: Option<RangeInclusive<u64>>) -> Self {
        Self { body, lines, manner: "", claims: None, stopped: None, doubt: None }
    }
}

/// What a JSON object says about its tour.
#[derive(Debug)]
pub struct Claims {
    /// Its `"width"` and `"height"`.
    pub board: Board,
    /// Its `"piece"`.
    pub piece: Option<MoveSet>,
    /// Whether it has `"closed": true`.
    pub is_closed: bool,
    /// Its `"moves"`, if it has a `"grid"` too. The two must be one tour.
    pub moves: Option<MoveList<'static>>,
}

/// The steps of a tour.
#[derive(Debug, PartialEq, Eq)]
pub enum Body {
    /// Each square's step.
    Grid(StepGrid),
    /// The squares in order.
    List(MoveList<'static>),
}

impl Body {
    pub(super) fn board(&self, hints: &Hints) -> Board {
        match self {
            Self::Grid(grid) => grid.board,
            Self::List(list) => hints.board.unwrap_or_else(|| list.board(hints.piece)),
        }
    }

    pub(super) fn steps_at_most(&self) -> usize {
        match self {
            Self::Grid(grid) => grid.cells.len(),
            Self::List(list) => list.steps(),
        }
    }

    /// Whether it has as many steps as a tour, be they right or wrong.
    pub(super) fn is_full(&self, hints: &Hints) -> bool {
        match self {
            Self::Grid(grid) => grid.is_full(hints),
            Self::List(list) => list.is_full(hints),
        }
    }

    pub(super) fn evidence(&self, hints: &Hints) -> Evidence {
        let found = match self {
            Self::Grid(grid) => grid.evidence(hints),
            Self::List(list) => list.evidence(hints),
        };
        // One square is a tour only of a board that is known to have no other.
        let is_whole = found.faults + found.gaps == 0
            && self.is_full(hints)
            && (found.moves > 0 || hints.free() == Some(1));
        Evidence { is_whole, ..found }
    }
}

/// How much a reading looks like a tour. Misread text has few moves.
#[derive(Clone, Copy, Debug, Default)]
pub struct Evidence {
    /// The steps that are a move from the one before.
    pub moves: usize,
    /// The steps that are not, or that repeat a square or a number.
    pub faults: usize,
    /// The steps of a grid whose number follows no other.
    pub gaps: usize,
    /// Whether it is a tour, wherever it starts and ends.
    pub is_whole: bool,
}
