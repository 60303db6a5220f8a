//! `knight tour`: from its arguments to a tour, or to the reason that there is none.

mod view;

use std::fmt::Display;

use anyhow::{Error, Result, anyhow, ensure};
use clap::ValueEnum;
use knight_core::tour::{Kind, Problem, Tour, TourError, Unsolved};
use knight_core::{Leaper, Square};

use crate::outcome::Negative;
use crate::progress;
use crate::setting::{self, Setting};
use crate::values::Written;

/// Find a tour. The same arguments always give the same one
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  knight tour 8 --closed
  knight tour 8 --from a1 --to h1 --notation chess
  knight tour 9x5 --from 3,3 -o tour.svg
  knight tour 10 --piece 2,3 --closed --seed 7
  printf 'K..\\n.#.\\n...\\n' | knight tour --blocked -
  knight tour 1000000000 --closed --steps 500000000000000000..500000000000000009

Exit codes: 0 a tour, 1 none exists and stderr has the proof, 2 undecided or a bad request.")]
pub struct Args {
    /// The first square [default: a map's K or S; else one that works, 1,1 on a plain board]
    #[arg(long, value_name = "SQUARE", allow_hyphen_values = true)]
    from: Option<Written>,
    /// The last square
    #[arg(long, value_name = "SQUARE", allow_hyphen_values = true)]
    to: Option<Written>,
    /// End one move from the first square
    #[arg(long, conflicts_with = "to")]
    closed: bool,
    #[command(flatten)]
    setting: setting::Args,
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

/// The first and last square, as far as they are given.
#[derive(Clone, Copy)]
struct Ends {
    first: Option<Square>,
    last: Option<Square>,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let setting =
            self.setting.read([self.from, self.to, self.view.step_of].iter().flatten())?;
        let first = self.from.map(|from| setting.free_square(from, "--from")).transpose()?;
        let last = self.to.map(|to| setting.free_square(to, "--to")).transpose()?;
        let ends = Ends { first: first.or(setting.marked_start), last };
        // Every argument is checked before the search spends any time.
        let view = self.view.choose(&setting)?;
        let tour = {
            let _spinner = progress::beside_stdout("searching", None);
            match self.method {
                Method::Divide => self.solve(&setting, ends)?,
                Method::Warnsdorff => self.follow_warnsdorff(&setting, ends)?,
            }
        };
        self.view.write(view, &setting, &tour)
    }

    fn solve(&self, setting: &Setting, ends: Ends) -> Result<Tour> {
        let mut problem = Problem::new(setting.board)
            .piece(setting.piece)
            .blocked(setting.blocked.iter().copied());
        if let Some(first) = ends.first {
            problem = problem.from(first);
        }
        if let Some(last) = ends.last {
            problem = problem.to(last);
        }
        if self.closed {
            problem = problem.closed();
        }
        if let Some(seed) = self.seed {
            problem = problem.seed(seed);
        }
        problem.solve().map_err(|unsolved| self.explain(unsolved, setting, ends))
    }

    fn explain(&self, unsolved: Unsolved, setting: &Setting, ends: Ends) -> Error {
        match unsolved {
            Unsolved::Impossible(reason) => {
                self.no_tour(setting, ends, reason.naming(|square| setting.name(square)))
            }
            // No other is a `Negative`, since that exit code promises that no tour exists.
            Unsolved::Undecided => {
                anyhow!("undecided: {unsolved}; another --seed makes it search another way")
            }
            Unsolved::Invalid(error @ knight_core::Error::TooLarge { .. }) => anyhow!(
                "this tour takes a search, but {error}; none is needed for a knight on a whole \
                 board, whose sides must be at least 6 for --to"
            ),
            other => other.into(),
        }
    }

    fn follow_warnsdorff(&self, setting: &Setting, ends: Ends) -> Result<Tour> {
        for (is_given, option) in [
            (ends.last.is_some(), "--to"),
            (!setting.blocked.is_empty(), "--blocked"),
            (setting.piece != Leaper::KNIGHT, "--piece"),
            (self.seed.is_some(), "--seed"),
        ] {
            ensure!(!is_given, "--method warnsdorff does not take {option}; leave --method out");
        }
        let kind = if self.closed { Kind::Closed } else { Kind::Open };
        // A corner is a possible start on every board that has a tour at all.
        let found = Tour::warnsdorff(setting.board, ends.first.unwrap_or_default(), kind);
        found.map_err(|error| match error {
            TourError::Impossible(obstacle) => self.no_tour(setting, ends, obstacle),
            other => anyhow!("{other}; --method divide works on every board"),
        })
    }

    fn no_tour(&self, setting: &Setting, ends: Ends, proof: impl Display) -> Error {
        let end = |word: &str, end: Option<Square>| {
            end.map(|end| format!(" {word} {}", setting.name(end))).unwrap_or_default()
        };
        let holes = match setting.blocked.len() {
            0 => String::new(),
            1 => " with 1 blocked square".to_owned(),
            count => format!(" with {count} blocked squares"),
        };
        let piece = match setting.piece {
            Leaper::KNIGHT => String::new(),
            piece => format!(" of the {piece}"),
        };
        // A closed tour passes every square, so its start is never the cause.
        let wanted = if self.closed {
            format!("closed tour{piece}")
        } else {
            format!("tour{piece}{}{}", end("from", ends.first), end("to", ends.last))
        };
        Negative(format!("the {} board{holes} has no {wanted}: {proof}", setting.board)).into()
    }
}

#[cfg(test)]
mod tests {
    use std::process::ExitCode;

    use clap::Parser;

    use super::*;

    /// Any board that defeats the search today may not tomorrow, so the outcome is handed in.
    #[test]
    fn undecided_is_never_reported_as_none() {
        let crate::Command::Tour(args) = crate::Command::parse_from(["knight", "tour", "9"]) else {
            panic!("the arguments are a tour's");
        };
        let (setting, ends) = (args.setting.read([]).unwrap(), Ends { first: None, last: None });
        let error = args.explain(Unsolved::Undecided, &setting, ends);
        assert!(error.to_string().starts_with("undecided: "));
        assert_eq!(crate::outcome::report(Err(error)), ExitCode::from(2));
    }
}
