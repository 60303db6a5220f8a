//! Plays an entry: one game, or every position of a board.

mod agenda;
mod contestant;
mod driver;
mod launcher;
mod replay;
mod rules;
mod survey;
mod tally;

use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use driver::{Driver, Scorer};
use knight_core::Square;
pub use launcher::Failure;
use launcher::Launcher;
pub use replay::Replays;
pub use rules::Rules;
use sko_lib_shim::internal::Game;
use tally::Win;
pub use tally::{Cost, Tally};

use crate::entry::Entry;
use crate::game::{Record, Turn};
use crate::process::Measure;

/// The task's score begins to shrink at this CPU time, which is half of QOJ's limit.
const FULL_SCORE_TIME: Duration = Duration::from_millis(100);

/// An entry under some rules.
pub struct Engine {
    launcher: Launcher,
    first_failure: OnceLock<Failure>,
}

impl Engine {
    /// Starts no process yet.
    pub fn new(entry: Entry, rules: Rules) -> Self {
        Self { launcher: Launcher::new(entry, rules), first_failure: OnceLock::new() }
    }

    /// Plays one game, with the entry's stderr shown. `on_call` sees `record` each time that it grows.
    pub fn show(&self, game: &Game, record: &mut Record, on_call: Watcher) -> Result<Cost> {
        Ok(self.drive(game, record, Some(on_call))?.cost)
    }

    /// The first failure that [`Rules::keeps_going`] let pass.
    pub fn verdict(&self) -> Result<()> {
        self.first_failure.get().map_or(Ok(()), |failure| Err(failure.clone().into()))
    }

    /// A warning, if the entry gets less stack than it should.
    pub fn stack_remark(&self) -> Option<String> {
        let stack = self.launcher.stack.filter(|&stack| stack < self.launcher.rules.stack())?;
        Some(format!(
            "the stack has only {} MB, as this system's hard limit allows no more (ulimit -Hs); \
             the real judges give it as much as the memory limit",
            stack >> 20
        ))
    }

    /// Where the real judges may disagree about games that passed here, and took up to `most`.
    pub fn remarks(&self, most: Cost) -> Vec<String> {
        let Launcher { entry, rules, .. } = &self.launcher;
        let (mut remarks, limit, advice) =
            (Vec::new(), rules.max_megabytes, entry.way_to_be_watched());
        let past_limit = |bytes: Option<u64>| bytes.filter(|&bytes| bytes > limit << 20);
        if most.cpu_time > Some(FULL_SCORE_TIME) {
            let half = FULL_SCORE_TIME.as_secs_f64();
            remarks.push(format!(
                "a game took longer than {half} s on this machine. The task's score shrinks from \
                 there, and its limit is {} s; --time-limit {half} makes that a failure",
                2.0 * half
            ));
        }
        if entry.measure() == Measure::ResidentWithShadow {
            remarks.extend(past_limit(most.memory).map(|_| {
                "the memory shown includes the sanitizer's; judge without it to check the limit"
                    .to_owned()
            }));
        } else if let Some(bytes) = past_limit(most.address_space) {
            remarks.push(format!(
                "a game took {} MB of address space, and Szkopuł holds all of it against the limit \
                 of {limit} MB{advice}",
                bytes.div_ceil(1 << 20)
            ));
        }
        if most.is_unwatched {
            remarks.push(format!(
                "the real judges forbid files, threads and processes, and this entry's were not \
                 watched{advice}"
            ));
        }
        remarks
    }

    fn play_alone(&self, game: &Game) -> Result<Win> {
        self.drive(game, &mut Record::default(), None)
    }

    fn drive(&self, game: &Game, record: &mut Record, watcher: Option<Watcher>) -> Result<Win> {
        let mut alone = LoneGame { record, watcher, win: None };
        Driver::for_one_game(&self.launcher, watcher.is_some())
            .play(vec![game.clone()], &mut alone)?;
        alone.win.context("the game did not end")
    }

    /// Gives `failure` back as an error, unless the rules say to play on.
    fn put_up_with(&self, failure: Failure) -> Result<()> {
        ensure!(self.launcher.rules.keeps_going, failure);
        self.first_failure.get_or_init(|| failure);
        Ok(())
    }
}

/// Sees a game's record after each call.
pub type Watcher<'a> = &'a dyn Fn(&Record) -> Result<()>;

/// Keeps the score of a game that has a process to itself.
struct LoneGame<'a, 'b> {
    record: &'a mut Record,
    watcher: Option<Watcher<'b>>,
    win: Option<Win>,
}

impl Scorer for LoneGame<'_, '_> {
    fn answered(&mut self, turn: Turn) -> Result<()> {
        self.record.turns.push(turn);
        self.watcher.map_or(Ok(()), |watch| watch(self.record))
    }

    fn guessed(&mut self, guess: Square) -> Result<()> {
        self.record.guess = Some(guess);
        self.watcher.map_or(Ok(()), |watch| watch(self.record))
    }

    fn won(&mut self, _: &Game, win: Win) {
        self.win = Some(win);
    }

    fn lost(&mut self, _: &[Game], failure: Failure) -> Result<()> {
        Err(failure.into())
    }
}
