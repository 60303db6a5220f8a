//! The limits of a game.

use std::num::NonZero;
use std::time::Duration;

use anyhow::{Error, Result};
use sko_lib_shim::internal::Settings;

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
    /// Whether a survey plays on after a failure. [`crate::Engine::verdict`] then gives the first.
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

    /// The bytes of stack that an entry should get.
    pub(super) fn stack(&self) -> u64 {
        self.max_megabytes.min(MAX_STACK_MEGABYTES) << 20
    }

    pub(super) fn past_time_limit(&self) -> String {
        format!("ran past the time limit of {} s", self.time_limit.as_secs_f64())
    }
}
