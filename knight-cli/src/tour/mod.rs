//! `knight tour`: from its arguments to a tour, or to the reason that there is none.

mod list;
mod view;
pub mod wanted;

use anyhow::{Result, anyhow, ensure};
use clap::ValueEnum;
use knight_core::Leaper;
use knight_core::tour::{Kind, Tour, TourError};

use crate::{progress, values};
use wanted::Wanted;

/// Find a tour, list them all, or complete one. The same arguments always give the same answer
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  knight tour 8 --closed
  knight tour 8 --from a1 --to h1 --notation chess
  knight tour 9x5 --from 3,3 -o tour.svg
  knight tour 10 --piece 2,3 --closed --seed 7
  knight tour 10 --piece 0,3 --piece 2,2
  printf 'K..\\n.#.\\n...\\n' | knight tour --blocked -
  knight tour 5 --from a1 --all --limit 3
  printf '1 . . .\\n. . . .\\n. . . 12\\n' | knight tour --given -
  knight tour 1000000000 --closed --steps 500000000000000000..500000000000000009

Exit codes: 0 a tour, 1 none exists and stderr has the proof, 2 undecided or a bad request.")]
pub struct Args {
    #[command(flatten)]
    wanted: wanted::Args,
    /// Write every tour in the order of their squares, with a blank line between them or one JSON
    /// object to a line. With --closed and no --from, each cycle comes once
    #[arg(long, conflicts_with_all = ["seed", "method", "steps", "step_of"])]
    all: bool,
    /// Stop after N tours
    #[arg(long, value_name = "N", requires = "all")]
    #[arg(value_parser = |text: &str| values::number(text, 1, 10_u64.pow(18)))]
    limit: Option<u64>,
    /// Find another of the tours; the same seed gives the same one
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How to find it
    #[arg(long, default_value = "divide")]
    method: Method,
    #[command(flatten)]
    view: view::Args,
}

#[derive(Clone, Copy, ValueEnum)]
enum Method {
    /// Divide and conquer, at once on any board; a search where holes, a piece or a seed need one
    Divide,
    /// Warnsdorff's rule with repair, for a knight on a plain board of up to 25000000 squares
    Warnsdorff,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let has_grid = self.wanted.given.is_some();
        let wanted = self.wanted.read(self.view.step_of)?;
        // Every argument is checked before the search spends any time.
        let search = || {
            let _spinner = progress::beside_stdout("searching", None);
            match self.method {
                Method::Divide => wanted.solve(self.seed),
                Method::Warnsdorff => follow_warnsdorff(&wanted, has_grid, self.seed),
            }
        };
        if self.all {
            let (style, tours) = (self.view.list_style(&wanted.setting)?, wanted.tours()?);
            // A list never gives up, and has no reason to offer when it is empty.
            search()?;
            return self.view.destination.write(0, |out| {
                list::write(out, style, &wanted.setting, tours, self.limit.unwrap_or(u64::MAX))
            });
        }
        let view = self.view.choose(&wanted.setting)?;
        self.view.write(view, &wanted.setting, &search()?)
    }
}

fn follow_warnsdorff(wanted: &Wanted, has_grid: bool, seed: Option<u64>) -> Result<Tour> {
    let setting = &wanted.setting;
    for (is_given, option) in [
        (has_grid, "--given"),
        (wanted.last.is_some(), "--to"),
        (!setting.blocked.is_empty(), "--blocked"),
        (setting.piece.leaper() != Some(Leaper::KNIGHT), "--piece or --move"),
        (seed.is_some(), "--seed"),
    ] {
        ensure!(!is_given, "--method warnsdorff does not take {option}; leave --method out");
    }
    let kind = if wanted.closed { Kind::Closed } else { Kind::Open };
    // A corner is a possible start on every board that has a tour at all.
    let found = Tour::warnsdorff(setting.board, wanted.first.unwrap_or_default(), kind);
    found.map_err(|error| match error {
        TourError::Impossible(obstacle) => wanted.no_tour(obstacle),
        other => anyhow!("{other}; --method divide works on every board"),
    })
}
