//! `knight count paths`.

use std::fmt::Display;
use std::io::Write;

use anyhow::{Result, anyhow};
use knight_core::count::{Arithmetic, Modulo};
use knight_core::{Error, Square};

use super::arithmetic::{Exact, modulus};
use crate::output::Destination;
use crate::progress;
use crate::setting::{self, Setting};
use crate::values::{self, Goal, Written};

/// Count the shortest paths, or the walks of exactly K moves
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  knight count paths 8 --from a1 --to h8
  knight count paths 8 --from a1
  knight count paths 8 --from a1 --moves 100
  knight count paths 8 --from a1 --to a1 --moves 1000000000000000000 --modulo 1000000007

Without --to and --moves it writes a grid: the number of shortest paths to each square.
A count that could take over 10^10 operations is refused.")]
pub struct Args {
    /// Where the piece stands. Repeat it to start from any of several [default: a map's K or S]
    #[arg(long, value_name = "SQUARE", allow_hyphen_values = true)]
    #[arg(required_unless_present = "blocked")]
    from: Vec<Written>,
    /// Count only those that end here: a square, or its mark on the map, such as G
    #[arg(long, value_name = "SQUARE", allow_hyphen_values = true)]
    to: Option<Goal>,
    /// Count the walks of exactly K moves, which may come back to a square
    #[arg(long, value_name = "K", allow_hyphen_values = true)]
    #[arg(value_parser = |text: &str| values::number(text, 0, u64::MAX))]
    moves: Option<u64>,
    /// Write the remainder after division by M
    #[arg(long, value_name = "M", value_parser = modulus, allow_hyphen_values = true)]
    modulo: Option<Modulo>,
    #[command(flatten)]
    setting: setting::Args,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let (setting, to) = self.setting.read(&self.from, self.to.as_ref())?;
        let sources = setting.sources(&self.from)?;
        let goal = to.map(|to| setting.square(to, "--to")).transpose()?;
        match self.modulo {
            Some(modulo) => self.count(&setting, &sources, goal, modulo),
            None => self.count(&setting, &sources, goal, Exact),
        }
    }

    fn count(
        &self,
        setting: &Setting,
        sources: &[Square],
        goal: Option<Square>,
        arithmetic: impl Arithmetic<Number: Display + Ord>,
    ) -> Result<()> {
        let (distances, stdout) = (setting.distances(sources), Destination::default());
        let spinner = progress::beside_stdout("counting", None);
        let count = match (goal, self.moves) {
            (Some(goal), Some(moves)) => distances.count_walks_to(goal, moves, arithmetic),
            (None, Some(moves)) => distances.count_walks(moves, arithmetic),
            (Some(goal), None) => distances.count_paths_to(goal, arithmetic),
            (None, None) => {
                let counts = distances.path_counts(arithmetic).map_err(|why| self.refusal(why))?;
                drop(spinner);
                let columns = setting.board.width() as usize;
                let width = counts.values().max().map_or(0, |most| most.to_string().len());
                return stdout.write(0, |out| {
                    (1..).zip(counts.values()).try_for_each(|(cell, count)| {
                        write!(out, "{count:>width$}")?;
                        out.write_all(if cell % columns == 0 { b"\n" } else { b" " })
                    })
                });
            }
        };
        drop(spinner);
        let count = count.map_err(|why| self.refusal(why))?;
        stdout.write(0, |out| writeln!(out, "{count}"))
    }

    fn refusal(&self, why: Error) -> anyhow::Error {
        match why {
            Error::TooManyDigits => anyhow!("{why}; --modulo M gives its remainder"),
            Error::TooMuchWork
                if self.moves.is_some() && self.to.is_none() && self.from.len() > 1 =>
            {
                anyhow!("{why}; it takes fewer --moves, or each --from counted alone")
            }
            Error::TooMuchWork if self.moves.is_some() => anyhow!(
                "{why}, even with --modulo; it takes fewer --moves, or at most 500 free squares"
            ),
            Error::TooMuchWork => anyhow!("{why}, even with --modulo; --to must be nearer"),
            _ => anyhow!("this count must store the squares in reach, but {why}"),
        }
    }
}
