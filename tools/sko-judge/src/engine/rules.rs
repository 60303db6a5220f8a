//! The limits of a game.

use std::num::NonZero;
use std::time::Duration;

/// The most stack that an entry gets. A huge memory limit must not give a huge stack, since the C
/// library reserves as much for each thread.
const MAX_STACK_MEGABYTES: u64 = 2048;

/// What one game may take, and how the games are played.
pub struct Rules {
    /// The next question after so many fails.
    pub max_questions: Option<u64>,
    /// The limit on the entry's own CPU time.
    pub time_limit: Duration,
    /// The limit on its memory, and the size of its stack.
    pub max_megabytes: u64,
    /// Whether games may share a process up to the answer at which they part.
    pub may_fork: bool,
    /// The most games at once, if not one for each core.
    pub jobs: Option<NonZero<u8>>,
    /// Whether a survey plays on after a failure. [`crate::Engine::verdict`] then gives the first.
    pub keeps_going: bool,
}

impl Rules {
    /// How long the judge waits for the entry in one game. An entry that hangs reports no CPU time,
    /// so the clock must stop it. The margin is for one that shares its core.
    pub(super) fn patience(&self) -> Duration {
        self.time_limit * 3 / 2 + Duration::from_secs(1)
    }

    /// The bytes of stack that an entry should get.
    pub(super) fn stack(&self) -> u64 {
        self.max_megabytes.min(MAX_STACK_MEGABYTES) << 20
    }
}
