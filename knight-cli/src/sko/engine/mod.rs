//! Plays an entry, for both `judge` and `stress`: one game, or every position of a board.

mod agenda;
mod contestant;
mod scraped;
mod survey;
mod tally;
mod worker;

use std::num::NonZero;
use std::time::Duration;

use anyhow::{Error, Result};
use contestant::{Call, Contestant};
use knight_core::Square;
use knight_core::locate::Arena;
use sko_lib_shim::internal::{FromOne, Game};
pub use survey::Schedule;
pub use tally::{Cost, Tally};

use super::entry::Entry;
use super::process::{Event, Foul, OrphanGuard, Process, StderrLog};
use crate::outcome::Negative;

/// What one game may take.
pub struct Rules {
    pub max_questions: Option<u64>,
    /// The limit on the entry's own CPU time.
    pub time_limit: Duration,
    /// How long the judge waits for the entry, in all.
    pub patience: Duration,
    pub max_megabytes: u64,
    pub sharing: Sharing,
}

/// How far games may share a process, and the machine.
#[derive(clap::Args, Clone, Copy)]
pub struct Sharing {
    /// Start the entry anew for each game, as on Windows, and never copy its process
    #[arg(long)]
    no_fork: bool,
    /// The most games to play at once [default: one for each core]
    #[arg(long, value_name = "COUNT")]
    jobs: Option<NonZero<u8>>,
}

/// Takes each line of a game's transcript.
pub type Transcript<'a> = Option<&'a dyn Fn(&str) -> Result<()>>;

pub struct Engine {
    entry: Entry,
    rules: Rules,
    pub contact: Contact,
    _orphans: OrphanGuard,
}

/// How an entry's games are played.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Contact {
    /// The process that is started calls the judge, and games can share it.
    Direct,
    /// The calls come from behind a wrapper. That may time the entry or look at how it ends, so
    /// each game has its own process.
    Wrapped,
    /// No calls reach the judge. See [`scraped`].
    Scraped,
}

impl Engine {
    /// Starts the entry on `arena`, if that is needed to learn how it plays.
    pub fn new(entry: Entry, rules: Rules, arena: Arena) -> Result<Self> {
        let mut engine =
            Self { entry, rules, contact: Contact::Direct, _orphans: OrphanGuard::new() };
        if !engine.entry.has_our_skolib {
            engine.contact = engine.find_contact(Game::fixed(arena, Square::new(0, 0)))?;
        }
        Ok(engine)
    }

    /// A foul is let pass here. It will come again in the first game, which reports it.
    fn find_contact(&self, game: Game) -> Result<Contact> {
        let mut process = self.start(&game, StderrLog::default())?;
        match process.wait(self.rules.patience) {
            // A wrapper that has read the game may act on it, so it must be given each one.
            Ok(Event::Said(_)) if process.has_read_stdin() => return Ok(Contact::Scraped),
            Ok(Event::Said(hello)) if hello.process == process.id() => return Ok(Contact::Direct),
            Ok(Event::Said(_)) => drop(process),
            Err(error) if !error.is::<Foul>() => return Err(error),
            _ => return Ok(Contact::Scraped),
        }
        // A wrapper that objects to a game that was won is missing the shim's own verdict.
        let process = self.start(&game, StderrLog::default())?;
        let mut contestant = Contestant::new(process, &self.rules, game.arena);
        let objects = converse(&mut contestant, game, &|_| Ok(())).is_err() && contestant.has_won;
        Ok(if objects { Contact::Scraped } else { Contact::Wrapped })
    }

    /// Plays one game in a process of its own, and gives its cost and its first question.
    /// With a transcript, the entry's stderr is shown too.
    pub fn play(&self, game: &Game, transcript: Transcript) -> Result<(Cost, Option<Square>)> {
        let stderr = StderrLog::new(transcript.is_some());
        if self.contact == Contact::Scraped {
            return Ok((scraped::play(self, game, stderr)?, None));
        }
        let mut contestant = Contestant::new(self.start(game, stderr)?, &self.rules, game.arena);
        let played = converse(&mut contestant, game.clone(), transcript.unwrap_or(&|_| Ok(())));
        played.map_err(|error| contestant.blame(error, game))
    }

    fn start(&self, game: &Game, stderr: StderrLog) -> Result<Process> {
        let mut command = self.entry.command();
        // The judge counts the questions, and writes the transcript of a game that it shows.
        command.env_remove("SKO_MAX_QUESTIONS");
        if stderr.is_shown() {
            command.env_remove("SKO_TRANSCRIPT");
        }
        Process::start(command, &game.to_string(), true, self.rules.max_megabytes, stderr)
    }
}

fn converse(
    contestant: &mut Contestant,
    mut game: Game,
    record: &dyn Fn(&str) -> Result<()>,
) -> Result<(Cost, Option<Square>)> {
    record(&format!("daj_n() -> {}", game.arena.side()))?;
    let (mut call, mut opening) = (contestant.first_call()?, None);
    loop {
        match call {
            Call::Question(question) => {
                opening.get_or_insert(question);
                let answer = game.answer(question);
                record(&format!("pytanie{} -> {answer}", FromOne(question)))?;
                call = contestant.answer(answer)?;
            }
            Call::Guess(guess) => {
                record(&format!("odpowiedz{}", FromOne(guess)))?;
                return Ok((contestant.finish(guess, &game)?, opening));
            }
        }
    }
}

/// Turns a [`Foul`] into the command's verdict, whose last line is the game. Other errors pass.
fn failure(error: Error, stderr: &StderrLog, game: &Game) -> Error {
    match error.downcast::<Foul>() {
        Ok(foul) => {
            Negative(format!("{foul}{}\nThis input reproduces it:\n{game}", stderr.quoted())).into()
        }
        Err(other) => other,
    }
}

fn past_time_limit(rules: &Rules) -> String {
    format!("ran past the time limit of {} s", rules.time_limit.as_secs_f64())
}
