//! Plays every position of a board, on every core, for as long as the budget lasts.

use std::num::NonZero;
use std::panic::resume_unwind;
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use knight_core::Square;
use knight_core::locate::Arena;
use sko_lib_shim::internal::Game;

use super::agenda::{Agenda, Batch};
use super::driver::{Driver, Scorer};
use super::tally::Win;
use super::{Engine, Failure, Tally};

impl Engine {
    /// Plays every position, but starts no game once `budget` is spent. `on_game` is told the count
    /// so far.
    pub fn survey(
        &self,
        arena: Arena,
        budget: Duration,
        on_game: &(dyn Fn(u64) + Sync),
    ) -> Result<Tally> {
        let deadline = Instant::now() + budget;

        // The first game is played alone. It shows the first question, and an entry that always
        // hangs or eats memory then does so only once.
        let first = Square::new(0, 0);
        let (mut tally, mut opening) = (Tally::new(arena), None);
        match self.play_alone(&Game::fixed(arena, first)) {
            Ok(win) => {
                tally.add_win(first, win);
                opening = win.opening;
            }
            Err(error) => {
                self.put_up_with(error.downcast()?)?;
                tally.add_loss(first);
            }
        }
        let centre = opening.unwrap_or_default();
        let agenda = Agenda::new(arena, centre, first, deadline);
        let survey = Survey { engine: self, arena, agenda, tally: Mutex::new(tally), on_game };

        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let jobs = self.launcher.rules.jobs.map_or(cores, |jobs| jobs.get().into());
        thread::scope(|scope| {
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, || survey.work());
            let workers: Result<Vec<_>, _> = (0..jobs).map(spawn).collect();
            let workers =
                workers.inspect_err(|_| survey.agenda.cancel()).context("cannot start a thread")?;
            workers.into_iter().try_for_each(|it| it.join().unwrap_or_else(|it| resume_unwind(it)))
        })?;
        Ok(survey.tally.into_inner().unwrap_or_else(PoisonError::into_inner))
    }
}

/// What the workers on one board share.
struct Survey<'a> {
    engine: &'a Engine,
    arena: Arena,
    agenda: Agenda,
    tally: Mutex<Tally>,
    on_game: &'a (dyn Fn(u64) + Sync),
}

impl Survey<'_> {
    fn work(&self) -> Result<()> {
        let mut driver = Driver::for_many_games(&self.engine.launcher);
        while let Some(Batch { positions, scouted_radius, lease: _lease }) = self.agenda.take() {
            let scouting = scouted_radius.map(|radius| Scouting { radius, size: positions.len() });
            let mut scorer = BatchScorer { survey: self, scouting };
            let games: Vec<_> = positions.iter().map(|&at| Game::fixed(self.arena, at)).collect();
            if !games.is_empty() {
                driver.play(games, &mut scorer).inspect_err(|_| self.agenda.cancel())?;
            }
        }
        Ok(())
    }
}

/// A ring that gets a single game for now. All the rest of it goes back on the agenda after that.
#[derive(Clone, Copy)]
struct Scouting {
    radius: u32,
    size: usize,
}

struct BatchScorer<'a> {
    survey: &'a Survey<'a>,
    scouting: Option<Scouting>,
}

impl BatchScorer<'_> {
    /// Enters the game of `knight`, which was lost if there is no `win`.
    fn enter(&self, knight: Square, win: Option<Win>) {
        let mut tally = self.survey.tally.lock().unwrap_or_else(PoisonError::into_inner);
        match win {
            Some(win) => tally.add_win(knight, win),
            None => tally.add_loss(knight),
        }
        (self.survey.on_game)(tally.played());
        if let Some(Scouting { radius, size }) = self.scouting {
            let questions = win.map_or(0, |win| win.cost.questions);
            self.survey.agenda.scouted(radius, size, knight, questions);
        }
    }
}

impl Scorer for BatchScorer<'_> {
    fn won(&mut self, game: &Game, win: Win) {
        self.enter(knight_of(game), Some(win));
    }

    fn lost(&mut self, games: &[Game], failure: Failure) -> Result<()> {
        self.survey.engine.put_up_with(failure)?;
        let entered = if self.is_scouting() { &games[..1] } else { games };
        for game in entered {
            self.enter(knight_of(game), None);
        }
        Ok(())
    }

    fn put_off(&mut self, games: &[Game]) {
        if !self.is_scouting() {
            self.survey.agenda.put_off(games.iter().map(knight_of).collect());
        }
    }

    fn is_scouting(&self) -> bool {
        self.scouting.is_some()
    }

    fn is_closed(&self) -> bool {
        self.survey.agenda.is_closed()
    }
}

fn knight_of(game: &Game) -> Square {
    game.position().expect("a survey has no adversary")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_largest_rings_are_scouted_first() {
        let (arena, corner) = (Arena::judged(21).unwrap(), Square::new(0, 0));
        let agenda = Agenda::new(arena, corner, corner, Instant::now() + Duration::from_secs(3600));
        let next = || agenda.take().map(|batch| (batch.positions, batch.scouted_radius));
        let rings: Vec<_> = std::iter::from_fn(next).collect();
        let sizes =
            rings.iter().map(|(_, radius)| arena.ring_around(corner, radius.unwrap()).len());
        assert!(sizes.rev().is_sorted());
        assert_eq!(rings.iter().map(|(positions, _)| positions.len()).sum::<usize>(), 21 * 21 - 1);

        // The ring whose scout took more questions is finished first, though it is the smaller.
        agenda.scouted(8, 50, corner, 5);
        agenda.scouted(1, 2, Square::new(2, 1), 6);
        assert_eq!(next(), Some((vec![Square::new(1, 2)], None)));
    }
}
