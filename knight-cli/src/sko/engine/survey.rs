//! Plays every position of a board, on every core, for as long as the budget lasts.

use std::num::NonZero;
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use knight_core::Square;
use knight_core::locate::Arena;
use sko_lib_shim::internal::Game;

use super::agenda::Agenda;
use super::worker::Worker;
use super::{Cost, Engine, Tally};

/// What to play on one board.
pub struct Schedule {
    pub arena: Arena,
    /// Positions that are played however long that takes.
    pub required: Vec<Square>,
    /// Positions to play next.
    pub promising: Vec<Square>,
    /// No other game starts after this long. Those in progress are played to their end.
    pub budget: Option<Duration>,
}

impl Schedule {
    /// Makes the squares that were worst on the board `before` the promising ones. A weakness may
    /// keep its place from the top left, from the nearest corner, or in proportion.
    pub fn learn_from(&mut self, before: Arena, tally: &Tally) {
        let (old, new) = (before.side() - 1, self.arena.side() - 1);
        let placings: [&dyn Fn(u32) -> u32; 3] = [
            &|at| if 2 * at <= old { at } else { new.saturating_sub(old - at) },
            &|at| at * new / old.max(1),
            &|at| at,
        ];
        let images = tally.worst_positions().flat_map(|Square { x, y }| {
            placings.map(|place| Square::new(place(x).min(new), place(y).min(new)))
        });
        self.promising = images.collect();
    }
}

impl Engine {
    /// Plays the schedule, up to the first game that fails. `on_game` is told the count so far.
    pub fn survey(&self, schedule: &Schedule, on_game: &(dyn Fn(u64) + Sync)) -> Result<Tally> {
        let Schedule { arena, ref required, ref promising, budget } = *schedule;
        let deadline = budget.map(|budget| Instant::now() + budget);
        let tally = Mutex::new(Tally::default());
        let record = |knight: Square, cost: Cost| {
            let mut tally = tally.lock().unwrap_or_else(PoisonError::into_inner);
            tally.add(knight, cost);
            on_game(tally.games);
        };

        // The first game is played alone. It shows the first question, and an entry that always
        // hangs or eats memory then does so only once.
        let first = required.iter().chain(promising).next().copied().unwrap_or_default();
        let (cost, opening) = self.play(&Game::fixed(arena, first), None)?;
        record(first, cost);
        let centre = opening.unwrap_or_default();
        let agenda = Agenda::new(arena, centre, first, [required, promising], deadline);

        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let jobs = self.rules.sharing.jobs.map_or(cores, |jobs| jobs.get().into());
        thread::scope(|scope| {
            let work = || Worker { engine: self, arena, agenda: &agenda, record: &record }.run();
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, work);
            let workers: Result<Vec<_>, _> = (0..jobs).map(spawn).collect();
            let workers =
                workers.inspect_err(|_| agenda.cancel()).context("cannot start a thread")?;
            workers.into_iter().try_for_each(|worker| worker.join().expect("no worker panics"))
        })?;
        Ok(tally.into_inner().unwrap_or_else(PoisonError::into_inner))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_worst_squares_of_a_smaller_board_come_first_then_the_largest_rings() {
        let mut tally = Tally::default();
        tally.add(Square::new(2, 8), Cost { questions: 7, ..Cost::default() });
        let (arena, corner) = (Arena::judged(21).unwrap(), Square::new(0, 0));
        let mut schedule = Schedule { arena, required: vec![], promising: vec![], budget: None };
        schedule.learn_from(Arena::judged(11).unwrap(), &tally);
        let agenda = Agenda::new(arena, corner, corner, [&[], &schedule.promising], None);

        let next = || agenda.take().map(|batch| (batch.positions, batch.scouted_radius));
        for (x, y) in [(2, 18), (4, 16), (2, 8)] {
            assert_eq!(next(), Some((vec![Square::new(x, y)], None)));
        }
        let rings: Vec<_> = std::iter::from_fn(next).collect();
        let sizes =
            rings.iter().map(|(_, radius)| arena.ring_around(corner, radius.unwrap()).len());
        assert!(sizes.rev().is_sorted());
        assert_eq!(rings.iter().map(|(positions, _)| positions.len()).sum::<usize>(), 21 * 21 - 4);

        // The ring whose scout took more questions is finished first, though it is the smaller.
        agenda.scouted(8, 50, corner, 5);
        agenda.scouted(1, 2, Square::new(2, 1), 6);
        assert_eq!(next(), Some((vec![Square::new(1, 2)], None)));
    }
}
