//! `knight sko stress`: many games against anyone's entry.

use std::ffi::OsString;
use std::time::Duration;

use anyhow::{Context, Result};
use knight_core::{Board, Square};

use super::game::{Ending, Entry};
use super::{Sizes, sides};
use crate::outcome::Negative;
use crate::progress::{self, print_line};

/// Up to this side, every position is played.
const EXHAUSTIVE_SIDE: u32 = 12;

/// Run an entry that is linked with sko-lib-shim against the adversary and against fixed knights
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  knight sko stress --sizes 4..30 -- ./entry
  SKO_MAX_QUESTIONS=5 PYTHONPATH=sko-lib-shim/skolib knight sko stress --sizes 8 -- python3 sko.py

It stops at the first failure, exits 1, and prints the line of input that reproduces it.")]
pub struct Args {
    /// The sides, with both ends included, up to 10000
    #[arg(long, value_name = "A..B", value_parser = sides)]
    sizes: Sizes,
    /// The most that a game may take, the judge's own time included
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    time_limit: Duration,
    /// Random knights on each board over 12x12, besides its corners. Smaller boards get every knight
    #[arg(long, value_name = "COUNT", default_value_t = 16)]
    samples: u16,
    /// Chooses the random knights
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// The entry and its arguments. No shell reads them
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

fn seconds(text: &str) -> Result<Duration> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).context("a time is from 0.001 to 86400 seconds")
}

impl Args {
    pub fn run(self) -> Result<()> {
        let entry = Entry::new(&self.command, self.time_limit)?;
        let total = self.sizes.0.iter().map(|&board| self.knights(board).len() as u64 + 1).sum();
        let bar = progress::beside_stdout("playing", Some(total));
        let play = |input: &str| {
            bar.inc(1);
            match entry.play(input)? {
                Ending::Solved { questions, time } => anyhow::Ok((questions, time)),
                Ending::Failed(why) => {
                    Err(Negative(format!("{why}\nThis input reproduces it:\n{input}")).into())
                }
            }
        };
        print_line(
            &bar,
            "    n  games  worst questions  slowest fixed  against adversary  worst input",
        )?;
        for &board in &self.sizes.0 {
            let (side, knights) = (board.width(), self.knights(board));
            let (mut worst, mut slowest) = (None, Duration::ZERO);
            for knight in &knights {
                let input = format!("{side} at {} {}", knight.x + 1, knight.y + 1);
                let (questions, time) = play(&input)?;
                (worst, slowest) = (worst.max(Some((questions, input))), slowest.max(time));
            }
            let input = format!("{side} adaptive");
            let (questions, time) = play(&input)?;
            let (questions, input) =
                worst.filter(|&(fixed, _)| fixed > questions).unwrap_or((questions, input));
            let games = knights.len() + 1;
            let [fixed, adaptive] = [slowest, time].map(|time| time.as_secs_f64() * 1000.0);
            print_line(
                &bar,
                &format!(
                    "{side:5}  {games:5}  {questions:15}  {fixed:10.1} ms  {adaptive:14.1} ms  {input}"
                ),
            )?;
        }
        Ok(())
    }

    /// A board's sample is the same whatever other sizes are played.
    fn knights(&self, board: Board) -> Vec<Square> {
        let last = board.width() - 1;
        if board.width() <= EXHAUSTIVE_SIDE || board.area() <= self.samples.into() {
            return board.squares().collect();
        }
        let mut random = fastrand::Rng::with_seed(self.seed.rotate_left(32) ^ u64::from(last));
        let samples = (0..self.samples).map(|_| (random.u32(..=last), random.u32(..=last)));
        let corners = [(0, 0), (last, 0), (0, last), (last, last)];
        corners.into_iter().chain(samples).map(|(x, y)| Square::new(x, y)).collect()
    }
}
