//! `knight sko stress`: the judge's engine for any command, with a game against the adversary.

use std::ffi::OsString;
use std::time::Duration;

use anyhow::Result;
use knight_core::Square;
use sko_judge::signals::with_signals_held;
use sko_judge::{Engine, Entry, Game, Schedule};

use super::boards::{Sharing, play_all, remark, share_played};
use super::{Sizes, megabytes, seconds, sides};

const HEADING: &str =
    "    n  games  worst questions  slowest fixed  against adversary  worst input";

/// Run a command that is linked with sko-lib-shim against every position and against the adversary
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  knight sko stress --sizes 4..30 -- ./entry
  SKO_MAX_QUESTIONS=5 PYTHONPATH=sko-lib-shim/skolib knight sko stress --sizes 8 -- python3 sko.py

It stops at the first failure, exits 1, and prints the line of input that reproduces it.
`knight sko judge` does the same straight from a source file.")]
pub struct Args {
    /// The sides, with both ends included, up to 10000
    #[arg(long, value_name = "A..B", value_parser = sides)]
    sizes: Sizes,
    /// The most that a game may take
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    time_limit: Duration,
    /// The most memory that the entry may take, and the size of its stack
    #[arg(long, value_name = "MB", default_value = "2048", value_parser = megabytes)]
    memory_limit: u64,
    /// The time for each size over 12 [default: 10, or an equal share of 180 if that is less]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    budget: Option<Duration>,
    /// Random knights that are played whatever the budget, as the corners are
    #[arg(long, value_name = "COUNT", default_value_t = 16)]
    samples: u16,
    /// Chooses the random knights
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    sharing: Sharing,
    /// The entry and its arguments. No shell reads them
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let rules = self.sharing.rules(self.time_limit, self.memory_limit)?;
        let Sizes(arenas) = &self.sizes;
        let schedules = Schedule::sampling(arenas, self.budget, self.samples, self.seed);
        let mut unfinished = Vec::new();
        let played = with_signals_held(|| {
            let first = Game::fixed(arenas[0], Square::new(0, 0));
            let engine = Engine::new(Entry::of_words(&self.command)?, rules, &first)?;
            remark(engine.stack_remark());
            play_all(&engine, schedules, HEADING, |tally| {
                let (arena, side, fixed) = (tally.arena, tally.arena.side(), tally.most);
                let adaptive = engine.play(&Game::adaptive(arena))?;
                unfinished.extend(share_played(tally).map(|it| format!("{side} ({it})")));
                let (questions, input) = if fixed.questions > adaptive.questions {
                    (fixed.questions, tally.worst_game())
                } else {
                    (adaptive.questions, Game::adaptive(arena))
                };
                let games = tally.won + 1;
                let [fixed, adaptive] =
                    [fixed, adaptive].map(|it| it.wall_time.as_secs_f64() * 1e3);
                Ok(format!(
                    "{side:5}  {games:5}  {questions:15}  {fixed:10.1} ms  {adaptive:14.1} ms  {input}"
                ))
            }).map(drop)
        });
        if !unfinished.is_empty() {
            remark([format!(
                "these sizes have only a lower bound, from the share of their positions that \
                 --budget allowed: {}",
                unfinished.join(", ")
            )]);
        }
        played
    }
}
