//! `knight check tour`. The answer tells its own layout, and its board unless the options do.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use knight_core::{Board, Leaper};
use same_file::is_same_file;

use super::task::Task;
use super::{Rejection, Verdict, account, picture};
use crate::output::Destination;
use crate::reading::tours::{Hints, Layout, Page};
use crate::values::{self, Place};
use crate::{blocked, input};

/// Check the tours in a text, as grids or as lists of moves, in most layouts that programs print
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  knight tour 8 --closed | knight check tour --closed
  ./solver | knight check tour --size 8 --from e2 --draw answer.svg
  knight check tour --blocked map.txt answer.txt")]
pub struct Args {
    /// The text; `-` is stdin
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Require this board, N or WxH
    #[arg(long, value_parser = values::size)]
    size: Option<Board>,
    /// Require this first square [default: any, or the K or S of a map]
    #[arg(long, value_name = "SQUARE", allow_hyphen_values = true)]
    from: Option<Place>,
    /// Require this last square
    #[arg(long, value_name = "SQUARE", allow_hyphen_values = true, conflicts_with = "closed")]
    to: Option<Place>,
    /// Require the last square to be a move from the first
    #[arg(long)]
    closed: bool,
    #[command(flatten)]
    holes: blocked::Args,
    /// The leaper that makes the tour [default: 1,2, the knight]
    #[arg(long, value_name = "A,B", value_parser = values::piece)]
    piece: Option<Leaper>,
    /// Draw the first wrong tour with its faulty step marked, or else the first tour
    #[arg(long, value_name = "FILE.svg")]
    draw: Option<PathBuf>,
    /// Take only one tour, in the plain grid or moves format
    #[arg(long, help_heading = "Reading")]
    strict: bool,
    /// What rows of numbers are [default: by their look]
    #[arg(long, help_heading = "Reading")]
    layout: Option<Layout>,
    /// What a grid's steps or a list's coordinates count from [default: by their look]
    #[arg(long, value_name = "0|1", value_parser = clap::value_parser!(u32).range(0..=1), help_heading = "Reading")]
    count_from: Option<u32>,
    /// Pass over the first N lines, whatever they hold
    #[arg(
        long,
        value_name = "N",
        default_value_t = 0,
        hide_default_value = true,
        help_heading = "Reading"
    )]
    skip: u64,
}

impl Args {
    /// A verdict for each tour.
    pub(super) fn check(&self) -> Vec<Verdict> {
        let mut verdicts = Vec::new();
        if let Err(error) = self.check_into(&mut verdicts) {
            verdicts.insert(0, Err(error.into()));
        }
        verdicts
    }

    fn task(&self) -> Result<Task> {
        let stdin = Path::new("-");
        ensure!(
            self.file != stdin || self.holes.blocked.as_deref() != Some(stdin),
            "the tour and --blocked cannot both be stdin"
        );
        let has_holes = self.holes.blocked.is_some();
        let terrain =
            (self.size.is_some() || has_holes).then(|| self.holes.read(self.size)).transpose()?;
        if let Some(terrain) = &terrain {
            let (board, limit) = (terrain.board, Board::MAX_STORED_AREA);
            ensure!(
                board.area() <= limit,
                "tours of up to {limit} squares can be checked, and {board} has more"
            );
            for (name, place) in [("--from", self.from), ("--to", self.to)] {
                let Some(place) = place else { continue };
                let is_free = terrain.blocked.binary_search(&place.on(board, name)?).is_err();
                ensure!(is_free, "{name} {place} is a blocked square");
            }
        }
        Ok(Task {
            from: self.from.or(terrain.as_ref().and_then(|terrain| terrain.start).map(Place::Xy)),
            to: self.to,
            closed: self.closed,
            piece: self.piece,
            takes_answers_word: terrain.is_none() && !self.strict,
            may_return: !self.strict,
            terrain,
        })
    }

    fn check_into(&self, verdicts: &mut Vec<Verdict>) -> Result<()> {
        if let Some(path) = &self.draw {
            Destination::file(path).check()?;
            let mut inputs = self.holes.blocked.iter().chain([&self.file]);
            ensure!(
                !inputs.any(|input| is_same_file(input, path).unwrap_or(false)),
                "--draw {} would replace a file that is being read",
                path.display()
            );
        }
        let task = self.task()?;
        let hints = Hints {
            board: task.terrain.as_ref().map(|terrain| terrain.board),
            blocked: task.terrain.as_ref().map_or(&[], |terrain| &terrain.blocked),
            piece: self.piece.unwrap_or(Leaper::KNIGHT),
            layout: self.layout,
            first_number: self.count_from,
            skip: self.skip,
            strict: self.strict,
        };
        let page = input::with_lines(&self.file, |lines| Page::read(lines, &hints))?;
        let mut to_draw = None;
        for (index, tour) in page.tours(&hints).enumerate() {
            let skipped = account::skipped(&page, index, tour.as_ref().ok());
            verdicts.push(match tour {
                Ok(tour) => {
                    let finding = task.judge(&tour);
                    let verdict = account::verdict(&task, &hints, &tour, &finding, page.count());
                    if self.draw.is_some()
                        && to_draw.as_ref().is_none_or(|&(_, _, passed)| passed && verdict.is_err())
                    {
                        to_draw = Some((tour, finding, verdict.is_ok()));
                    }
                    verdict
                        .map(|text| text + &skipped)
                        .map_err(|why| why.reworded(|why| why + &skipped))
                }
                Err(why) => Err(Rejection::from(why).reworded(|why| why + &skipped)),
            });
        }
        if let (Some(path), Some((tour, finding, _))) = (&self.draw, to_draw) {
            picture::save(&tour, &finding, path).context("--draw")?;
        }
        Ok(())
    }
}
