//! The tour that `knight tour` and `knight count tours` are asked about, and why there is none.

use std::fmt::Display;
use std::path::PathBuf;

use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use knight_core::tour::{Problem, Puzzle, PuzzleError, Solutions, Tour, Tours, Unsolved};
use knight_core::{Leaper, Square};

use crate::outcome::Negative;
use crate::setting::{self, Setting, with_ends};
use crate::values::{Goal, Size, Written};
use crate::{input, progress};

#[derive(clap::Args)]
#[group(skip)]
#[command(mut_arg("size", |size| size.required_unless_present("given")))]
pub struct Args {
    /// The first square [default: a map's K or S; else any]
    #[arg(long, value_name = "SQUARE", allow_hyphen_values = true)]
    from: Option<Written>,
    /// The last square, or its mark on the map, such as G
    #[arg(long, value_name = "SQUARE", allow_hyphen_values = true)]
    to: Option<Goal>,
    /// End one move from the first square
    #[arg(long, conflicts_with = "to")]
    closed: bool,
    /// A grid with some steps numbered, 0 or . for the rest, and # for a hole. It gives the size
    /// (`-` is stdin)
    #[arg(long, value_name = "FILE")]
    pub given: Option<PathBuf>,
    #[command(flatten)]
    setting: setting::Args,
}

pub struct Wanted {
    pub setting: Setting,
    pub first: Option<Square>,
    pub last: Option<Square>,
    pub closed: bool,
    /// All but the `clues`.
    pub problem: Problem,
    /// The given steps, counted from 0, other than those that became `first` and `last`.
    clues: Vec<(u64, Square)>,
}

impl Args {
    /// `other` is a further square on the command line.
    pub fn read(mut self, other: Option<Written>) -> Result<Wanted> {
        let (mut holes, mut clues) = (Vec::new(), Vec::new());
        if let Some(path) = &self.given {
            let piece = self.setting.piece.or_knight();
            let puzzle = input::puzzle(path, self.setting.first() as u32, &piece)?;
            let (name, board) = (input::name(path), puzzle.grid.board);
            ensure!(
                puzzle.is_size_certain
                    || matches!(self.setting.size, Some(Size::Board(it)) if it == board),
                "{name}: the grid shows {board} squares, but an empty row or column may be padding; \
                 write . in each square still to number, or give SIZE if {board} is right"
            );
            if let Size::Board(size) = *self.setting.size.get_or_insert(Size::Board(board)) {
                ensure!(size == board, "{name}: the grid is {board}, but SIZE is {size}");
            }
            (holes, clues) = (puzzle.grid.holes(), puzzle.grid.numbered());
        }
        let (mut setting, to) =
            self.setting.read(self.from.iter().chain(&other), self.to.as_ref())?;
        if self.given.is_some() {
            setting.blocked.append(&mut holes);
            setting.blocked.sort_unstable();
            setting.blocked.dedup();
        }
        if let Some(&(_, square)) =
            clues.iter().find(|clue| setting.blocked.binary_search(&clue.1).is_ok())
        {
            bail!("a step is given on {}, which is a blocked square", setting.name(square));
        }
        let from = self.from.map(|from| setting.free_square(from, "--from")).transpose()?;
        let mut last = to.map(|to| setting.free_square(to, "--to")).transpose()?;
        let mut first = from.or(setting.marked_start);
        // With only its ends given, a grid is a plain problem, which has wider limits.
        let last_step = setting.free_area().checked_sub(1).filter(|_| !self.closed);
        clues.retain(|&(step, square)| match step {
            0 => *first.get_or_insert(square) != square,
            _ => Some(step) != last_step || *last.get_or_insert(square) != square,
        });
        let problem =
            Problem::new(setting.board).piece(&setting.piece).blocked(setting.blocked.clone());
        let problem = with_ends(problem, first, last, self.closed);
        Ok(Wanted { setting, first, last, closed: self.closed, problem, clues })
    }
}

impl Wanted {
    pub fn solve(&self, seed: Option<u64>) -> Result<Tour> {
        let problem = seed.into_iter().fold(self.problem.clone(), Problem::seed);
        if self.clues.is_empty() {
            return problem.solve().map_err(|unsolved| self.explain(unsolved));
        }
        problem.given(self.clues.clone()).solve().map_err(|error| match error {
            PuzzleError::Clash(clash) => {
                let proof = clash.naming(self.setting.first, |square| self.setting.name(square));
                let board = self.setting.board;
                Negative(format!("no tour of the {board} board has the given steps: {proof}"))
                    .into()
            }
            PuzzleError::Unsolved(Unsolved::Invalid(error)) => anyhow!("--given: {error}"),
            PuzzleError::Unsolved(unsolved) => self.explain(unsolved),
            other => other.into(),
        })
    }

    pub fn tours(&self) -> Result<Tours> {
        let tours = self.puzzle().map_or_else(|| self.problem.tours(), |puzzle| puzzle.tours());
        tours.context("--all")
    }

    /// The number of tours, if steps between the ends are given.
    pub fn count_solutions(&self) -> Result<Option<u64>> {
        let Some(puzzle) = self.puzzle() else { return Ok(None) };
        let _spinner = progress::beside_stdout("counting", None);
        let known = match puzzle.count().context("--given")? {
            Solutions::Exactly(count) => return Ok(Some(count)),
            Solutions::AtLeast(0) => "no solution, and one may exist or not".to_owned(),
            Solutions::AtLeast(1) => "one solution, which may be unique or not".to_owned(),
            Solutions::AtLeast(count) => format!("{count} solutions, and there may be more"),
        };
        bail!("undecided: the search gave up after finding {known}")
    }

    fn puzzle(&self) -> Option<Puzzle> {
        (!self.clues.is_empty()).then(|| self.problem.clone().given(self.clues.clone()))
    }

    fn explain(&self, unsolved: Unsolved) -> Error {
        match unsolved {
            Unsolved::Impossible(reason) => {
                self.no_tour(reason.naming(|square| self.setting.name(square)))
            }
            // No other is a `Negative`, since that exit code promises that no tour exists.
            Unsolved::Undecided if !self.clues.is_empty() => {
                anyhow!("undecided: {unsolved}; with more steps given it has less to try")
            }
            Unsolved::Undecided => {
                anyhow!("undecided: {unsolved}; with --from, --to or --given it has less to try")
            }
            Unsolved::Invalid(error @ knight_core::Error::TooLarge { .. }) => anyhow!(
                "this tour takes a search, but {error}; none is needed for a knight on a whole \
                 board, whose sides must be at least 6 for --to"
            ),
            other => other.into(),
        }
    }

    pub fn no_tour(&self, proof: impl Display) -> Error {
        let setting = &self.setting;
        let end = |word: &str, end: Option<Square>| {
            end.map(|end| format!(" {word} {}", setting.name(end))).unwrap_or_default()
        };
        let holes = match setting.blocked.len() {
            0 => String::new(),
            1 => " with 1 blocked square".to_owned(),
            count => format!(" with {count} blocked squares"),
        };
        let piece = match setting.piece.leaper() {
            Some(Leaper::KNIGHT) => String::new(),
            _ => format!(" of the {}", setting.piece),
        };
        // A closed tour passes every square, so its start is never the cause.
        let wanted = if self.closed {
            format!("closed tour{piece}")
        } else {
            format!("tour{piece}{}{}", end("from", self.first), end("to", self.last))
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
        let error = args.wanted.read(None).unwrap().explain(Unsolved::Undecided);
        assert!(error.to_string().starts_with("undecided: "));
        assert_eq!(crate::outcome::report(Err(error)), ExitCode::from(2));
    }
}
