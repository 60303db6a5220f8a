//! Plays an entry, for both `judge` and `stress`: one game, or every position of a board.

mod agenda;
mod contestant;
mod driver;
mod replay;
mod scraped;
mod survey;
mod tally;

use std::fmt;
use std::num::NonZero;
use std::process::ExitStatus;
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{Context, Error, Result, ensure};
use driver::{Driver, Scorer};
use knight_core::Square;
pub use replay::Replays;
use sko_lib_shim::internal::{Game, Settings};
pub use survey::Schedule;
use tally::Win;
pub use tally::{Cost, Tally};

use crate::entry::Entry;
use crate::game::{Record, Turn};
use crate::process::{Event, Foul, MemoryLimit, OrphanGuard, Process, StderrLog, raise_stack};

/// The CPU time that the task allows for a game on QOJ.
const TASK_TIME_LIMIT: Duration = Duration::from_millis(200);

/// The most stack that an entry gets. Each of its threads reserves as much, which the system would
/// refuse under a huge memory limit.
const MAX_STACK_MEGABYTES: u64 = 2048;

/// What one game may take, and how the games are played.
pub struct Rules {
    /// The next question after so many fails.
    pub max_questions: Option<u64>,
    /// The limit on the entry's own CPU time.
    pub time_limit: Duration,
    /// How long the judge waits for the entry, in all.
    pub patience: Duration,
    /// The limit on its resident memory, and the size of its stack.
    pub max_megabytes: u64,
    /// Whether games may share a process up to the answer at which they part.
    pub may_fork: bool,
    /// The most games at once, if not one for each core.
    pub jobs: Option<NonZero<u8>>,
    /// Whether a survey plays on after a failure. [`Engine::verdict`] then gives the first.
    pub keeps_going: bool,
}

impl Rules {
    /// These limits, and the one on questions that the environment sets.
    pub fn new(time_limit: Duration, max_megabytes: u64) -> Result<Self> {
        Ok(Self {
            max_questions: Settings::from_environment().map_err(Error::msg)?.max_questions,
            time_limit,
            patience: time_limit,
            max_megabytes,
            may_fork: true,
            jobs: None,
            keeps_going: false,
        })
    }
}

/// The error for a game that the entry lost. Its last line is that game.
#[derive(Clone, Debug)]
pub struct Failure(String);

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Failure {}

/// An entry under some rules. Dropping it ends every process that the entry started.
pub struct Engine {
    entry: Entry,
    rules: Rules,
    contact: Contact,
    /// The bytes that the entry's stack may take, where this process decides that.
    stack: Option<u64>,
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
            stack: raise_stack(wanted_stack(&rules)),
            entry,
            rules,
            contact: Contact::Direct,
            first_failure: OnceLock::new(),
            _orphans: OrphanGuard::new(),
        };
        if !engine.entry.has_our_skolib() {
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
        let mut process = self.start(game, StderrLog::default())?;
        let greeting = process.wait(self.rules.patience).and_then(|event| match event {
            Event::Said(hello) => Ok(Some(hello)),
            Event::Exited(_) => Ok(None),
            Event::TimedOut => Err(Foul(past_time_limit(&self.rules)).into()),
        });
        match greeting {
            Err(error) if !error.is::<Foul>() => return Err(error),
            // A wrapper that has read the game may act on it, so it must be given each one.
            _ if process.has_read_stdin() => return Ok(Contact::Scraped),
            Err(foul) => return Err(self.failure(foul, None, &process.stderr, game)?.into()),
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
            return scraped::play(self, game, StderrLog::new(true)).map(|win| win.cost);
        }
        Ok(self.drive(game, record, Some(on_call))?.cost)
    }

    /// The first failure that [`Rules::keeps_going`] let pass.
    pub fn verdict(&self) -> Result<()> {
        self.first_failure.get().map_or(Ok(()), |failure| Err(failure.clone().into()))
    }

    /// A warning, if the entry gets less stack than it should.
    pub fn stack_remark(&self) -> Option<String> {
        let stack = self.stack.filter(|&stack| stack < wanted_stack(&self.rules))?;
        Some(format!(
            "the stack has only {} MB, as this system's hard limit allows no more (ulimit -Hs); \
             the real judges give it as much as the memory limit",
            stack >> 20
        ))
    }

    /// Where the real judges may disagree about games that passed here, and took up to `most`.
    pub fn remarks(&self, most: Cost) -> Vec<String> {
        let (mut remarks, limit) = (Vec::new(), self.rules.max_megabytes);
        let past_limit = |bytes: Option<u64>| bytes.filter(|&bytes| bytes > limit << 20);
        if most.cpu_time > Some(TASK_TIME_LIMIT) {
            remarks.push(format!(
                "a game took longer than the task's {0} s; --time-limit {0} makes that a failure",
                TASK_TIME_LIMIT.as_secs_f64()
            ));
        }
        if self.entry.has_shadow_memory() {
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
            return scraped::play(self, game, StderrLog::default());
        }
        self.drive(game, &mut Record::default(), None)
    }

    fn drive(&self, game: &Game, record: &mut Record, watcher: Option<Watcher>) -> Result<Win> {
        let mut alone = LoneGame { record, watcher, win: None };
        Driver::for_one_game(self, watcher.is_some()).play(vec![game.clone()], &mut alone)?;
        alone.win.context("the game did not end")
    }

    fn start(&self, game: &Game, stderr: StderrLog) -> Result<Process> {
        let mut command = self.entry.command();
        // The judge counts the questions, and writes the transcript of a game that it shows.
        command.env_remove("SKO_MAX_QUESTIONS");
        if stderr.is_shown() {
            command.env_remove("SKO_TRANSCRIPT");
        }
        Process::start(command, &game.to_string(), true, self.memory_limit(), stderr)
    }

    fn memory_limit(&self) -> MemoryLimit {
        let has_shadow = self.entry.has_shadow_memory();
        MemoryLimit { megabytes: self.rules.max_megabytes, has_shadow }
    }

    /// Turns a [`Foul`] into its verdict. Other errors pass. `crash` is how the entry ended, if that
    /// was the foul.
    fn failure(
        &self,
        error: Error,
        crash: Option<ExitStatus>,
        stderr: &StderrLog,
        game: &Game,
    ) -> Result<Failure> {
        let foul = error.downcast::<Foul>()?;
        let meaning = crash.map_or("", |status| self.entry.meaning_of(status));
        let advice = crash.and_then(|status| self.entry.debugging(status, game, self.stack));
        let (stderr, advice) = (stderr.quoted(), advice.unwrap_or_default());
        Ok(Failure(format!("{foul}{meaning}{stderr}{advice}\nThis input reproduces it:\n{game}")))
    }

    /// Gives `failure` back as an error, unless the rules say to play on.
    fn put_up_with(&self, failure: Failure) -> Result<()> {
        ensure!(self.rules.keeps_going, failure);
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

fn wanted_stack(rules: &Rules) -> u64 {
    rules.max_megabytes.min(MAX_STACK_MEGABYTES) << 20
}

fn past_time_limit(rules: &Rules) -> String {
    format!("ran past the time limit of {} s", rules.time_limit.as_secs_f64())
}
