//! Tries a likely placing of a step, and then its absence, so that it misses no tour.
//!
//! One bad early guess can hide every tour behind a long refutation. So the search for the first
//! tour starts again and again, with more patience each time, and takes three ways of guessing in turn.

use alloc::vec;
use alloc::vec::Vec;

use super::candidates::{Candidates, DeadEnd};
use super::odds::Odds;
use crate::tour::list::graph::Vertex;
use crate::tour::noise::Noise;

/// The work allowed: a few seconds. It is not counted in time, so every run ends the same way.
const EFFORT: u64 = 3_000_000_000;
/// The dead ends that the first try may meet. Each later one may meet a tenth more.
const FIRST_PATIENCE: u64 = 30;
/// The rounds of [`Odds::estimate`] before the first guess, and after each that changes little.
const FIRST_ROUNDS: u32 = 20;
const LATER_ROUNDS: u32 = 2;
/// How many thousandths a placing's score may gain by chance, so that tries and seeds differ.
const BLUR: u32 = 200;

/// Why the solver came back.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Halt {
    AtTour,
    Tired,
    Finished,
}

/// Which placing to try.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Guessing {
    /// The likeliest, which soon finds one tour among many.
    Hopeful,
    /// A likely one of a step that has few squares and has often failed.
    Wary,
    /// Any one of the step or square that has the fewest choices for its failures. That needs no
    /// estimate, and is the quickest way to try everything.
    Thorough,
}

/// A placing that is assumed.
struct Guess {
    checkpoint: usize,
    vertex: Vertex,
    step: usize,
}

pub(super) struct Solver<'a> {
    candidates: Candidates<'a>,
    odds: Odds,
    noise: Noise,
    /// For each step and then each square, one more than the dead ends that it had a part in.
    failures: Vec<u32>,
    guesses: Vec<Guess>,
}

impl<'a> Solver<'a> {
    pub(super) fn new(candidates: Candidates<'a>, seed: Option<u64>) -> Self {
        let len = candidates.graph.len();
        let noise = Noise::new(seed.unwrap_or(0));
        Self {
            candidates,
            odds: Odds::new(len),
            noise,
            failures: vec![1; 2 * len],
            guesses: Vec::new(),
        }
    }

    /// Each step's square, after [`Halt::AtTour`].
    pub(super) fn tour(&self) -> &[Vertex] {
        &self.candidates.homes
    }

    pub(super) fn first_tour(&mut self) -> Halt {
        let (mut patience, mut turns) =
            (FIRST_PATIENCE, [Guessing::Wary, Guessing::Hopeful, Guessing::Thorough]);
        loop {
            let halt = self.search(turns[0], patience);
            if halt != Halt::Tired || self.is_spent() {
                return halt;
            }
            // What was ruled out under no guess at all stays ruled out.
            if let Some(first) = self.guesses.drain(..).next() {
                self.candidates.undo_to(first.checkpoint);
            }
            patience += patience / 10;
            turns.rotate_left(1);
        }
    }

    /// Goes on from a tour to another. It never starts again, so it meets none twice.
    pub(super) fn next_tour(&mut self) -> Halt {
        if self.take_back().is_some() {
            self.search(Guessing::Thorough, u64::MAX)
        } else {
            Halt::Finished
        }
    }

    fn is_spent(&self) -> bool {
        self.candidates.work > EFFORT
    }

    /// Searches until it has met more dead ends than it has `patience` for.
    fn search(&mut self, guessing: Guessing, mut patience: u64) -> Halt {
        while let Some((vertex, step)) = self.choose(guessing) {
            if patience == 0 || self.is_spent() {
                return Halt::Tired;
            }
            self.guesses.push(Guess { checkpoint: self.candidates.checkpoint(), vertex, step });
            if let Err(dead_end) = self.candidates.assume(vertex, step) {
                self.blame(dead_end);
                let Some(taken_back) = self.take_back() else { return Halt::Finished };
                patience = patience.saturating_sub(taken_back);
            }
        }
        Halt::AtTour
    }

    /// Rules out the last guess, and earlier ones while that is a dead end too. Returns how many
    /// that were, or `None` if nothing is left to try.
    fn take_back(&mut self) -> Option<u64> {
        let before = self.guesses.len();
        loop {
            let Guess { checkpoint, vertex, step } = self.guesses.pop()?;
            self.failures[step] += 1;
            self.candidates.undo_to(checkpoint);
            match self.candidates.rule_out(vertex, step) {
                Ok(()) => return Some((before - self.guesses.len()) as u64),
                Err(dead_end) => self.blame(dead_end),
            }
        }
    }

    fn blame(&mut self, dead_end: DeadEnd) {
        self.failures[match dead_end {
            DeadEnd::Step(step) => step,
            DeadEnd::Square(vertex) => self.candidates.graph.len() + usize::from(vertex),
        }] += 1;
    }

    /// The placing to try, or `None` if every step is settled.
    fn choose(&mut self, guessing: Guessing) -> Option<(Vertex, usize)> {
        if guessing == Guessing::Thorough {
            return self.tightest();
        }
        let rounds = if self.guesses.is_empty() { FIRST_ROUNDS } else { LATER_ROUNDS };
        self.candidates.work += self.odds.estimate(&self.candidates, rounds);
        let scored = self.odds.chances().map(|(vertex, step, chance)| {
            let mut score = chance * f64::from(1000 + self.noise.below(BLUR));
            if guessing == Guessing::Wary {
                score *=
                    f64::from(self.failures[step]) / f64::from(self.candidates.square_counts[step]);
            }
            (score, (vertex, step))
        });
        best(scored)
    }

    fn tightest(&mut self) -> Option<(Vertex, usize)> {
        let len = self.candidates.graph.len();
        self.candidates.work += 4 * len as u64;
        let Candidates { sets, square_counts, step_counts, .. } = &self.candidates;
        let choices = square_counts.iter().chain(step_counts).zip(&self.failures).enumerate();
        let open = choices.filter(|(_, (count, _))| **count > 1);
        let score = |count: u16, failures: u32| f64::from(failures) / f64::from(count);
        let which = best(open.map(|(which, (&count, &failures))| (score(count, failures), which)))?;
        if which < len {
            Some(((0..len as Vertex).find(|&vertex| sets.has(vertex, which))?, which))
        } else {
            let vertex = (which - len) as Vertex;
            Some((vertex, sets.steps(vertex).next()?))
        }
    }
}

/// The first item that has the highest score.
fn best<T>(scored: impl Iterator<Item = (f64, T)>) -> Option<T> {
    scored.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|best| best.1)
}
