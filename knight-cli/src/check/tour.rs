//! `knight check tour`. The answer tells its own layout, and its board unless the options do.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::builder::Resettable;
use knight_core::{Board, MoveSet};
use knight_read::ErrorKind;
use knight_read::tours::{self, Hints, Reading, plain};
use same_file::is_same_file;

use super::grading;
use super::protocol::{self, Files};
use super::task::Task;
use super::{Verdict, account, picture};
use crate::blocked::Terrain;
use crate::output::Destination;
use crate::values::{self, PieceArgs, Place};
use crate::{blocked, input};

/// Past so many tours, one verdict stands for them all.
const MAX_VERDICTS: u64 = 10_000;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Layout {
    /// Each square's step
    Grid,
    /// The squares in order, each as its column and then its row
    Moves,
    /// The squares in order, each as its row and then its column
    RowsFirst,
}

#[derive(clap::Args)]
// The map may be INPUT.
#[command(mut_arg("free", |free| free.requires(Resettable::Reset)))]
pub struct Args {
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
    #[command(flatten)]
    piece: PieceArgs,
    /// Draw the first wrong tour with its faulty step marked, or else the first tour
    #[arg(long, value_name = "FILE.svg")]
    draw: Option<PathBuf>,
    /// Take only one tour, in the plain grid or moves format, counted from 1
    #[arg(long, help_heading = "Reading")]
    strict: bool,
    /// What rows of numbers are [default: what makes them a tour]
    #[arg(long, help_heading = "Reading")]
    layout: Option<Layout>,
    /// What a grid's steps or a list's coordinates count from [default: what makes them a tour]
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
    /// With INPUT: the answer that says there is no tour. It is right where we prove that
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, help_heading = "Grading")]
    none: Option<String>,
}

impl Args {
    /// A verdict for each tour.
    pub(super) fn check(&self, files: Files) -> Vec<Verdict> {
        let mut verdicts = Vec::new();
        if let Err(error) = self.check_files(files, &mut verdicts) {
            verdicts.insert(0, Err(error.into()));
        }
        verdicts
    }

    fn check_files(&self, files: Files, verdicts: &mut Vec<Verdict>) -> Result<()> {
        let (Files { input, output }, piece) = (files, self.piece.or_knight());
        let read = [input, Some(output), self.holes.blocked.as_deref()].into_iter().flatten();
        ensure!(
            read.clone().filter(|path| input::is_stdin(path)).count() <= 1,
            "two of the files cannot both be stdin"
        );
        if let Some(path) = &self.draw {
            Destination::file(path).check()?;
            ensure!(
                !read.clone().any(|file| is_same_file(file, path).unwrap_or(false)),
                "--draw {} would replace a file that is being read",
                path.display()
            );
        }
        let Some(input) = input else {
            let has_holes = self.holes.blocked.is_some();
            ensure!(self.none.is_none(), "--none is for grading: give INPUT and OUTPUT");
            ensure!(has_holes || self.holes.free.is_none(), "--free needs a map: give --blocked");
            let terrain = (self.size.is_some() || has_holes)
                .then(|| self.holes.read_quietly(self.size, None, 1));
            let task = self.task(terrain.transpose()?, self.strict)?;
            let (hints, text) = (self.hints(&task, &piece), input::open(output)?);
            return if self.strict {
                self.check_all(&task, &hints, files, [plain::read(text, hints)], verdicts)
            } else {
                self.check_all(&task, &hints, files, tours::read(text, hints), verdicts)
            };
        };
        let terrain = grading::read_input(input, self.size, self.from, &self.holes)?;
        let task = self.task(Some(terrain), true)?;
        let answer = grading::peek(output)?;
        if self.none.as_ref().is_some_and(|none| answer.says(none)) {
            verdicts.push(grading::judge_no_tour(&task));
            return Ok(());
        }
        let asked = self.hints(&task, &piece);
        let hints = Hints { layout: asked.layout.or(Some(tours::Layout::Grid)), ..asked };
        self.check_all(&task, &hints, files, [plain::read(answer.whole(), hints)], verdicts)
    }

    fn task(&self, terrain: Option<Terrain>, strict: bool) -> Result<Task> {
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
            count_from: self.count_from,
            piece: self.piece.given(),
            takes_answers_word: terrain.is_none() && !strict,
            is_strict: strict,
            terrain,
        })
    }

    fn hints<'a>(&self, task: &'a Task, piece: &'a MoveSet) -> Hints<'a> {
        Hints {
            board: task.terrain.as_ref().map(|terrain| terrain.board),
            blocked: task.terrain.as_ref().map_or(&[], |terrain| &terrain.blocked),
            piece,
            layout: self.layout.map(|layout| match layout {
                Layout::Grid => tours::Layout::Grid,
                Layout::Moves => tours::Layout::Moves,
                Layout::RowsFirst => tours::Layout::RowsFirst,
            }),
            first_number: self.count_from,
            skip: self.skip,
        }
    }

    fn check_all(
        &self,
        task: &Task,
        hints: &Hints,
        files: Files,
        readings: impl IntoIterator<Item = Reading>,
        verdicts: &mut Vec<Verdict>,
    ) -> Result<()> {
        let map = self.holes.blocked.as_deref().or(files.input).zip(task.terrain.as_ref());
        let mut of_map = map.and_then(|(path, terrain)| input::remarks(path, terrain));
        let (mut to_draw, mut count) = (None, 0);
        for reading in readings {
            count += 1;
            let mut end = account::skipped(&reading);
            end.extend(of_map.take().map(|unused| format!("; {unused}")));
            let verdict = match reading.tour {
                Ok(mut tour) => {
                    let finding = task.judge(&mut tour);
                    let verdict = account::verdict(task, hints, &tour, &finding);
                    if count > MAX_VERDICTS && verdict.is_ok() {
                        continue;
                    }
                    if self.draw.is_some()
                        && to_draw.as_ref().is_none_or(|&(_, _, passed)| passed && verdict.is_err())
                    {
                        to_draw = Some((tour, finding, verdict.is_ok()));
                    }
                    verdict
                }
                Err(why) if why.kind == ErrorKind::Source => {
                    return Err(input::blame(files.output, why));
                }
                Err(why) => Err(why.into()),
            };
            let place =
                if count > MAX_VERDICTS { format!("tour {count}: ") } else { String::new() };
            verdicts.push(
                verdict
                    .map(|text| text + &end)
                    .map_err(|why| why.reworded(|why| place + &why + &end)),
            );
            if count > MAX_VERDICTS {
                break;
            }
        }
        if count > MAX_VERDICTS {
            let worst = protocol::take_worst(verdicts);
            *verdicts = Vec::from_iter(
                worst.map(|it| it.map(|first| format!("all {count} tours; the first is {first}"))),
            );
        }
        if let (Some(path), Some((tour, finding, _))) = (&self.draw, to_draw) {
            picture::save(&tour, &finding, path).context("--draw")?;
        }
        Ok(())
    }
}
