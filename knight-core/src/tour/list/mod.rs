//! Lists tours in the order of their squares.
//!
//! A [`walk`] backtracks, and meets tours quickly where they are dense. But an early move can doom
//! it in a way that it would take years to find out. So when it has gone long without a tour, a
//! solver is asked which beginnings of the walk can still be finished, and the walk jumps back.
//! Until the next tour it then walks *with care*: it checks each move by the moves that this forces.

pub(super) mod graph;
pub(super) mod step_sets;
mod walk;

use alloc::boxed::Box;
use core::fmt;
use core::iter::FusedIterator;

use super::demand::{Demand, Ending};
use super::{Tour, Unsolved, search};
use crate::{Error, Square};
use step_sets::StepSets;
use walk::{Halt, Walk};

/// The walk may make this many moves for each free square before the solver is asked. That takes
/// about as long as a few calls of the solver.
const PATIENCE: usize = 100;
/// The same for a walk with care, whose moves take far longer.
const CAREFUL_PATIENCE: usize = 4;

/// Says whether a tour may begin with some squares. It says `false` only with a proof.
type Solver = dyn FnMut(&[Square]) -> bool + Send + Sync;

/// Every tour of a [`Problem`](super::Problem) or a [`Puzzle`](super::Puzzle), ordered by first
/// square, then by second, and so on. Squares are ordered row by row.
///
/// It never gives up, so the wait for a tour has no bound. Where there may be none, call `solve`
/// first: its effort is bounded, and it says why.
#[must_use]
pub struct Tours {
    demand: Demand,
    walk: Walk,
    may_begin: Box<Solver>,
    /// Beginnings of the walk that are shorter than this have passed the solver already.
    trusted: usize,
}

impl Tours {
    /// The largest area whose tours are listed, 100 × 100. Holes count too.
    pub const MAX_AREA: u64 = 10_000;

    pub(super) fn new(demand: &Demand) -> Result<Self, Error> {
        demand.require_sound()?;
        demand.require_leaper()?;
        demand.board.storable(Self::MAX_AREA)?;
        let own = Demand { seed: None, ..demand.clone() };
        Ok(Self::guided(demand, None, Box::new(move |squares| may_begin(&own, squares))))
    }

    /// The tours that give each square one of its `allowed` steps.
    pub(super) fn guided(demand: &Demand, allowed: Option<StepSets>, solver: Box<Solver>) -> Self {
        Self {
            demand: demand.clone(),
            walk: Walk::new(demand, allowed),
            may_begin: solver,
            trusted: 0,
        }
    }

    /// The squares of the next tour in visiting order. This is [`Iterator::next`] without the cost
    /// of making a [`Tour`].
    pub fn next_squares(&mut self) -> Option<&[Square]> {
        let free_squares = self.walk.free_squares().max(1);
        let mut halt = self.walk.advance(PATIENCE * free_squares, |_, _| true);
        loop {
            match halt {
                Halt::AtTour => {
                    self.trust(usize::MAX);
                    return Some(self.walk.squares());
                }
                Halt::Tired => self.jump_back(),
                Halt::Finished => return None,
            }
            halt = self.advance_with_care(CAREFUL_PATIENCE * free_squares);
        }
    }

    /// On a long strip the walk can doom itself every few moves. This notices most such moves at
    /// once, where a question to the solver would take a pass over the whole board.
    fn advance_with_care(&mut self, moves: usize) -> Halt {
        let walk = &mut self.walk;
        let Some(&start) = walk.squares().first() else { return walk.advance(moves, |_, _| true) };
        search::with_foresight(&Demand { start: Some(start), ..self.demand.clone() }, |may_enter| {
            let squares = walk.squares();
            if let Some(bad) =
                (1..squares.len()).find(|&at| !may_enter(&squares[..at], squares[at]))
            {
                walk.abandon(bad + 1);
            }
            walk.advance(moves, may_enter)
        })
    }

    /// Finds the shortest beginning of the walk that is doomed, if any is, and abandons it.
    fn jump_back(&mut self) {
        let squares = self.walk.squares();
        let (mut low, mut doomed) = (self.trusted.min(self.walk.shortest + 1), squares.len() + 1);
        while low < doomed {
            let len = low + (doomed - low) / 2;
            if (self.may_begin)(&squares[..len]) {
                low = len + 1;
            } else {
                doomed = len;
            }
        }
        self.walk.abandon(doomed);
        self.trust(doomed);
    }

    fn trust(&mut self, shorter_than: usize) {
        self.trusted = shorter_than;
        self.walk.shortest = self.walk.squares().len();
    }
}

impl Iterator for Tours {
    type Item = Tour;

    fn next(&mut self) -> Option<Tour> {
        let board = self.demand.board;
        self.next_squares().map(|squares| Tour::of_walk(board, squares.to_vec()))
    }

    fn count(mut self) -> usize {
        core::iter::from_fn(|| self.next_squares().map(drop)).count()
    }
}

impl FusedIterator for Tours {}

impl fmt::Debug for Tours {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tours").field("board", &self.demand.board).finish_non_exhaustive()
    }
}

/// Searches for the rest of the tour, with the visited squares as holes.
fn may_begin(demand: &Demand, squares: &[Square]) -> bool {
    let may_exist = |demand: &Demand| !matches!(search::find(demand), Err(Unsolved::Impossible(_)));
    let [left @ .., head] = squares else { return may_exist(demand) };
    if left.is_empty() && demand.ending == Ending::Closed {
        return may_exist(demand);
    }
    let mut rest = Demand { start: Some(*head), ..demand.clone() };
    rest.blocked.extend(left);
    rest.blocked.sort_unstable();
    let mut may_end = |ending| {
        rest.ending = ending;
        rest.require_sound().is_ok() && may_exist(&rest)
    };
    if demand.ending != Ending::Closed {
        return may_end(demand.ending);
    }
    let mut ends = demand.leaps().into_iter().map(|leap| squares[0].shifted(leap));
    ends.any(|end| (end >= squares[1] || !demand.counts_cycles_once()) && may_end(Ending::At(end)))
}
