//! Starts an entry under its rules, and says how it failed.

use std::fmt;
use std::process::ExitStatus;

use anyhow::{Error, Result};
use sko_lib_shim::internal::Game;

use super::rules::Rules;
use crate::entry::Entry;
use crate::process::{Foul, MemoryLimit, Process, StderrLog, raise_stack};

/// The error for a game that the entry lost. Its last line is that game.
#[derive(Clone, Debug)]
pub struct Failure(String);

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Failure {}

pub struct Launcher {
    pub entry: Entry,
    pub rules: Rules,
    /// The bytes that the entry's stack may take, where this process decides that.
    pub stack: Option<u64>,
}

impl Launcher {
    pub fn new(entry: Entry, rules: Rules) -> Self {
        Self { stack: raise_stack(rules.stack()), entry, rules }
    }

    pub fn start(&self, game: &Game, stderr: StderrLog) -> Result<Process> {
        let mut command = self.entry.command();
        // The judge counts the questions, and writes the transcript of a game that it shows.
        command.env_remove("SKO_MAX_QUESTIONS");
        if stderr.is_shown() {
            command.env_remove("SKO_TRANSCRIPT");
        }
        let limit =
            MemoryLimit { megabytes: self.rules.max_megabytes, measure: self.entry.measure() };
        Process::start(command, &game.to_string(), limit, stderr)
    }

    /// Turns a [`Foul`] into its verdict. Other errors pass. `crash` is how the entry ended, if that
    /// was the foul.
    pub fn failure(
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
        Ok(Failure(format!(
            "{foul}{meaning}{stderr}{advice}\nTo see where the game went wrong, give it to --game and \
             add --explain. This input reproduces it:\n{game}"
        )))
    }
}
