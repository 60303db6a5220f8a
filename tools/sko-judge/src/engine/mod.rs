//! Plays an entry, for both `judge` and `stress`: one game, or every position of a board.

mod agenda;
mod contestant;
mod driver;
mod launcher;
mod replay;
mod rules;
mod scraped;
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
pub use survey::Schedule;
use tally::Win;
pub use tally::{Cost, Tally};

use crate::entry::Entry;
use crate::game::{Record, Turn};
use crate::process::{Event, Foul, OrphanGuard, StderrLog};

/// The CPU time that the task allows for a game on QOJ.
const TASK_TIME_LIMIT: Duration = Duration::from_millis(200);

/// An entry under some rules. Dropping it ends every process that the entry started.
pub struct Engine {
    launcher: Launcher,
    contact: Contact,
    first_failure: OnceLock<Failure>,
    _orphans: OrphanGuard,
}

/// How an entry's games are played.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Contact {
    /// The process that is started calls the judge, and games can share it.
    Direct,
    /// The calls come from behind a wrapper. That may time the entry or look at how it ends, so
    /// each game has its own process.
    Wrapped,
    /// No calls reach the judge. See [`scraped`].
    Scraped,
}

impl Engine {
    /// Starts the entry on `first`, if that is needed to learn how it plays.
    pub fn new(entry: Entry, rules: Rules, first: &Game) -> Result<Self> {
        let mut engine = Self {
            launcher: Launcher::new(entry, rules),
            contact: Contact::Direct,
            first_failure: OnceLock::new(),
            _orphans: OrphanGuard::new(),
        };
        if !engine.launcher.entry.has_our_skolib() {
            // A first start can be slow, as `cargo run` is. If the second is too, the game is lost.
            engine.contact = match engine.find_contact(first) {
                Err(error) if error.is::<Failure>() => engine.find_contact(first),
                found => found,
            }?;
        }
        Ok(engine)
    }

    /// A [`Failure`] means that the entry was stopped before it showed how it plays.
    fn find_contact(&self, game: &Game) -> Result<Contact> {
        let mut process = self.launcher.start(game, StderrLog::default())?;
        let greeting = process.wait(self.launcher.rules.patience).and_then(|event| match event {
            Event::Said(hello) => Ok(Some(hello)),
            Event::Exited(_) => Ok(None),
            Event::TimedOut => Err(Foul(self.launcher.rules.past_time_limit()).into()),
        });
        match greeting {
            Err(error) if !error.is::<Foul>() => return Err(error),
            // A wrapper that has read the game may act on it, so it must be given each one.
            _ if process.has_read_stdin() => return Ok(Contact::Scraped),
            Err(foul) => {
                return Err(self.launcher.failure(foul, None, &process.stderr, game)?.into());
            }
            Ok(None) => return Ok(Contact::Scraped),
            Ok(Some(hello)) if hello.process == process.id() => return Ok(Contact::Direct),
            Ok(Some(_)) => drop(process),
        }
        // A wrapper that objects to a game that was won is missing the shim's own verdict. Any
        // other failure will come again in the first game, which reports it.
        let mut record = Record::default();
        let is_lost = self.drive(game, &mut record, None).is_err();
        let mut answered = game.clone();
        record.turns.iter().for_each(|turn| _ = answered.answer(turn.question));
        let is_right = record.guess.is_some_and(|guess| answered.objection(guess).is_none());
        Ok(if is_lost && is_right { Contact::Scraped } else { Contact::Wrapped })
    }

    /// Whether the entry's calls reach the judge. If not, only its output tells of its games.
    pub fn hears_calls(&self) -> bool {
        self.contact != Contact::Scraped
    }

    /// Plays one game in a process of its own.
    pub fn play(&self, game: &Game) -> Result<Cost> {
        Ok(self.play_alone(game)?.cost)
    }

    /// The same, with the entry's stderr shown. `on_call` sees `record` each time that it grows.
    pub fn show(&self, game: &Game, record: &mut Record, on_call: Watcher) -> Result<Cost> {
        if !self.hears_calls() {
            return scraped::play(&self.launcher, game, StderrLog::new(true)).map(|win| win.cost);
        }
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
        let (mut remarks, limit) = (Vec::new(), self.launcher.rules.max_megabytes);
        let past_limit = |bytes: Option<u64>| bytes.filter(|&bytes| bytes > limit << 20);
        if most.cpu_time > Some(TASK_TIME_LIMIT) {
            remarks.push(format!(
                "a game took longer than the task's {0} s; --time-limit {0} makes that a failure",
                TASK_TIME_LIMIT.as_secs_f64()
            ));
        }
        if self.launcher.entry.has_shadow_memory() {
            remarks.extend(past_limit(most.memory).map(|_| {
                "the memory shown includes the sanitizer's; judge without it to check the limit"
                    .to_owned()
            }));
        } else if let Some(bytes) = past_limit(most.address_space) {
            remarks.push(format!(
                "a game took {} MB of address space; Szkopuł holds all of that against the limit \
                 of {limit} MB, and QOJ only the part that is used",
                bytes.div_ceil(1 << 20)
            ));
        }
        if !self.hears_calls() {
            remarks.push(
                "the entry has an older shim or a wrapper, so each game had its own process and \
                 its verdict came from the entry's output"
                    .to_owned(),
            );
        }
        remarks
    }

    fn play_alone(&self, game: &Game) -> Result<Win> {
        if !self.hears_calls() {
            return scraped::play(&self.launcher, game, StderrLog::default());
        }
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
