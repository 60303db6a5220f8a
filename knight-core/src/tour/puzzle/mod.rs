//! Completes a tour of which some steps are given.
//!
//! [`clues`] finds two that clash, and [`candidates`] keeps the steps that each square may have.
//! Where its rules stall, [`solver`] guesses, and [`odds`] tells it what to guess.

mod candidates;
mod clues;
mod error;
mod odds;
mod solver;

use alloc::boxed::Box;
use alloc::vec::Vec;

pub use error::{Clash, PuzzleError};

use super::count::{self, Alone};
use super::demand::{Demand, Ending};
use super::list::graph::Vertex;
use super::list::step_sets::StepSets;
use super::{Tour, Tours, Unsolved, search};
use crate::count::U64;
use crate::{Error, Square};
use candidates::{Candidates, DeadEnd};
use clues::Clues;
use solver::{Halt, Solver};

/// Up to so many free squares, those of 6 × 6, solutions are few enough to be counted by listing.
const ALWAYS_COUNTED: usize = 36;

/// A [`Problem`](super::Problem) of which some steps are given.
/// [`Problem::given`](super::Problem::given) makes one.
///
/// # Examples
///
/// ```
/// use knight_core::tour::{Problem, Solutions};
/// use knight_core::{Board, Square};
///
/// // 0 . . .
/// // . . 1 .
/// // . . . 11
/// let clues = [(0, Square::new(0, 0)), (1, Square::new(2, 1)), (11, Square::new(3, 2))];
/// let puzzle = Problem::new(Board::new(4, 3)?).given(clues);
/// assert_eq!(puzzle.solve()?.square_at(2), Some(Square::new(0, 2)));
/// assert_eq!(puzzle.count()?, Solutions::Exactly(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Puzzle {
    demand: Demand,
    given: Vec<(u64, Square)>,
}

/// How many tours complete a [`Puzzle`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Solutions {
    /// There are this many.
    Exactly(u64),
    /// The search had found this many when its effort was spent.
    AtLeast(u64),
}

impl Puzzle {
    /// The largest area of a puzzle, 50 × 50. Holes count too.
    pub const MAX_AREA: u64 = 2500;

    pub(super) const fn new(demand: Demand, given: Vec<(u64, Square)>) -> Self {
        Self { demand, given }
    }

    /// Finds a tour that has the given steps. In one version, the same puzzle gives the same tour.
    ///
    /// # Errors
    ///
    /// If no tour has them: [`Unsolved::Impossible`] where the board and the ends show that, and
    /// otherwise [`PuzzleError::Clash`]. The rest is as for
    /// [`Problem::solve`](super::Problem::solve), with [`Puzzle::MAX_AREA`] for the limit. A step
    /// that is given off the board or on a blocked square is [`Unsolved::Invalid`].
    pub fn solve(&self) -> Result<Tour, PuzzleError> {
        self.require_sound()?;
        let tour = |squares| Tour::of_walk(self.demand.board, squares);
        if self.given.is_empty() {
            return search::find(&self.demand).map(tour).map_err(PuzzleError::Unsolved);
        }
        let clues = Clues::new(&self.demand, &self.given)?;
        let candidates = deduce(&clues)?;
        // The general search knows proofs about the board's shape, and is all that is needed where
        // only the ends are given.
        match search::find(&self.ends_only()) {
            Ok(squares) if self.given.iter().all(|&(step, on)| squares[step as usize] == on) => {
                return Ok(tour(squares));
            }
            Err(none @ Unsolved::Impossible(_)) => return Err(PuzzleError::Unsolved(none)),
            _ => {}
        }
        if let Some(squares) = self.renumbered_cycle() {
            return Ok(tour(squares));
        }
        let found = complete(&clues, candidates, self.demand.seed)?;
        found.map(tour).ok_or(PuzzleError::Unsolved(Unsolved::Undecided))
    }

    /// Every tour that has the given steps, in order. They fix where a closed tour starts and which
    /// way it goes, so one cycle may be listed in both directions.
    ///
    /// # Errors
    ///
    /// A square off the board, a blocked end or clue, or a board past [`Puzzle::MAX_AREA`].
    pub fn tours(&self) -> Result<Tours, Error> {
        self.require_sound()?;
        if self.given.is_empty() {
            return Tours::new(&self.demand);
        }
        let Self { demand, given } = self.clone();
        // A beginning of the last tour that was found can be completed, so it needs no search.
        let mut known = Vec::new();
        let may_begin = move |squares: &[Square]| {
            if !known.is_empty() && known.starts_with(squares) {
                return true;
            }
            let beginning = (0..).zip(squares.iter().copied());
            let given: Vec<_> = beginning.chain(given.iter().copied()).collect();
            let found = Clues::new(&demand, &given)
                .and_then(|clues| complete(&clues, deduce(&clues)?, None));
            found.map(|found| known = found.unwrap_or_default()).is_ok()
        };
        Ok(Tours::guided(&self.demand, Some(self.allowed_steps()), Box::new(may_begin)))
    }

    /// Counts the tours that [`Puzzle::tours`] lists, one by one. Up to 36 free squares the count is
    /// always exact. On a larger board it stops after some seconds' effort.
    ///
    /// # Errors
    ///
    /// As [`Puzzle::tours`]. With no step given, as [`Problem::count`](super::Problem::count) too.
    pub fn count(&self) -> Result<Solutions, Error> {
        const NONE: Solutions = Solutions::Exactly(0);
        self.require_sound()?;
        if self.given.is_empty() {
            return count::tours(&self.demand, &U64, &Alone).map(Solutions::Exactly);
        }
        if self.free_squares() <= ALWAYS_COUNTED {
            return Ok(Solutions::Exactly(self.tours()?.count() as u64));
        }
        let Ok(clues) = Clues::new(&self.demand, &self.given) else { return Ok(NONE) };
        let Ok(candidates) = deduce(&clues) else { return Ok(NONE) };
        if let Err(Unsolved::Impossible(_)) = search::find(&self.ends_only()) {
            return Ok(NONE);
        }
        let mut solver = Solver::new(candidates, None);
        let (mut halt, mut count) = (solver.first_tour(), 0);
        while halt == Halt::AtTour {
            (halt, count) = (solver.next_tour(), count + 1);
        }
        Ok(if halt == Halt::Finished {
            Solutions::Exactly(count)
        } else {
            Solutions::AtLeast(count)
        })
    }

    /// A closed tour can be renumbered to fit any single clue.
    fn renumbered_cycle(&self) -> Option<Vec<Square>> {
        let (&[(step, square)], None, Ending::Anywhere | Ending::Closed) =
            (&self.given[..], self.demand.start, self.demand.ending)
        else {
            return None;
        };
        let cycle = Demand { start: Some(square), ending: Ending::Closed, ..self.demand.clone() };
        let mut squares = search::find(&cycle).ok()?;
        squares.rotate_right(step as usize);
        Some(squares)
    }

    fn free_squares(&self) -> usize {
        self.demand.board.area() as usize - self.demand.blocked.len()
    }

    /// The problem with the clues for its first and last step, and no others.
    fn ends_only(&self) -> Demand {
        let mut demand = self.demand.clone();
        for &(step, square) in &self.given {
            if step == 0 {
                demand.start = Some(square);
            } else if step + 1 == self.free_squares() as u64 && demand.ending == Ending::Anywhere {
                demand.ending = Ending::At(square);
            }
        }
        demand
    }

    /// The steps that each square may have, by the rules alone. It has none if they show a clash.
    fn allowed_steps(&self) -> StepSets {
        let len = self.free_squares();
        let mut allowed = StepSets::empty(len);
        let Ok(clues) = Clues::new(&self.demand, &self.given) else { return allowed };
        let Ok(candidates) = deduce(&clues) else { return allowed };
        for vertex in 0..len as Vertex {
            for step in candidates.sets.steps(vertex) {
                allowed.insert(vertex, clues.true_step(step));
            }
        }
        allowed
    }

    fn require_sound(&self) -> Result<(), Error> {
        self.demand.require_sound()?;
        self.demand.require_leaper()?;
        self.given.iter().try_for_each(|&(_, square)| self.demand.require_free(square))?;
        self.demand.board.storable(Self::MAX_AREA).map(drop)
    }
}

/// What the rules alone make of the clues.
fn deduce(clues: &Clues) -> Result<Candidates<'_>, Clash> {
    Candidates::new(&clues.graph, &clues.within_reach()?).map_err(|dead_end| match dead_end {
        DeadEnd::Square(vertex) => Clash::NoStep(clues.square(vertex)),
        DeadEnd::Step(step) => Clash::NoSquare(clues.true_step(step) as u64),
    })
}

/// The squares of a tour that has the steps of `clues`, or `None` if that is undecided.
fn complete(
    clues: &Clues,
    candidates: Candidates,
    seed: Option<u64>,
) -> Result<Option<Vec<Square>>, Clash> {
    let mut solver = Solver::new(candidates, seed);
    match solver.first_tour() {
        Halt::AtTour => Ok(Some(clues.squares(solver.tour()))),
        Halt::Tired => Ok(None),
        Halt::Finished => Err(Clash::Exhausted),
    }
}
