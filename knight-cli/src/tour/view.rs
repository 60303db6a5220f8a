//! What `knight tour` writes about its tour.

use std::io;
use std::ops::RangeInclusive;

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use knight_core::tour::Tour;
use knight_core::{Board, Square};

use super::list::Style;
use crate::output::Destination;
use crate::printer::{JsonObject, Placeholder, Printer, width_of};
use crate::setting::Setting;
use crate::svg::{self, Canvas};
use crate::values::{self, Notation, Written};

/// Steps as the user counts them.
type Steps = RangeInclusive<u64>;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// How to write it [default: svg or json for a FILE named so; moves with --steps or --notation
    /// chess; else grid]
    #[arg(long)]
    format: Option<TourFormat>,
    /// Write or draw only these steps, with both ends included
    #[arg(long, value_name = "A..B", value_parser = steps)]
    steps: Option<Steps>,
    /// Write only the step that visits this square
    #[arg(long, value_name = "SQUARE", conflicts_with = "steps", allow_hyphen_values = true)]
    pub step_of: Option<Written>,
    #[command(flatten)]
    pub destination: Destination,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum TourFormat {
    /// Each square's step, one line to a row, with # for a blocked square
    Grid,
    /// One square to a line, in visiting order
    Moves,
    /// One object, with the moves and the grid
    Json,
    /// A picture
    Svg,
}

pub enum View {
    Grid,
    Moves(Steps),
    Json,
    JsonSteps(Steps),
    Picture(Canvas),
    PictureOfSteps(Steps),
    StepOf { square: Square, as_json: bool },
}

fn steps(text: &str) -> Result<Steps> {
    values::range_from(text, 0, u64::from(Board::MAX_SIDE).pow(2))
}

impl Args {
    fn format(&self, setting: &Setting) -> Result<TourFormat> {
        self.destination.check()?;
        // A grid names no squares, so it would leave a notation without effect.
        let lists_squares = self.steps.is_some() || setting.notation == Notation::Chess;
        let plain = if lists_squares { TourFormat::Moves } else { TourFormat::Grid };
        Ok(self.format.or(self.destination.format()).unwrap_or(plain))
    }

    pub fn list_style(&self, setting: &Setting) -> Result<Style> {
        Ok(match self.format(setting)? {
            TourFormat::Grid => Style::Grid,
            TourFormat::Moves => Style::Moves,
            TourFormat::Json => Style::Json,
            TourFormat::Svg => bail!("--all needs --format grid, moves or json"),
        })
    }

    pub fn choose(&self, setting: &Setting) -> Result<View> {
        let format = self.format(setting)?;
        if let Some(place) = self.step_of {
            ensure!(format != TourFormat::Svg, "--step-of writes one number, not a picture");
            let square = setting.free_square(place, "--step-of")?;
            return Ok(View::StepOf { square, as_json: format == TourFormat::Json });
        }
        let (first, last) =
            (setting.first, (setting.free_area() + setting.first).saturating_sub(1));
        if let Some(steps) = &self.steps {
            ensure!(*steps.start() >= first, "--steps count from 1, or from 0 with --count-from 0");
            ensure!(*steps.end() <= last, "--steps goes past the last step, {last}");
        }
        Ok(match (format, self.steps.clone()) {
            (TourFormat::Grid, None) => View::Grid,
            (TourFormat::Grid, Some(_)) => bail!("--steps needs --format moves, json or svg"),
            (TourFormat::Moves, steps) => View::Moves(steps.unwrap_or(first..=last)),
            (TourFormat::Json, None) => View::Json,
            (TourFormat::Json, Some(steps)) => View::JsonSteps(steps),
            (TourFormat::Svg, None) => View::Picture(
                Canvas::whole(setting.board, setting.notation)
                    .or_else(|error| bail!("{error}; --steps A..B draws a part of the tour"))?,
            ),
            (TourFormat::Svg, Some(steps)) => {
                let (count, most) = (count(&steps), Canvas::MAX_AREA);
                ensure!(count <= most, "a picture holds at most {most} squares, not {count} steps");
                View::PictureOfSteps(steps)
            }
        })
    }

    pub fn write(&self, view: View, setting: &Setting, tour: &Tour) -> Result<()> {
        let Setting { board, ref piece, notation, first, .. } = *setting;
        let (destination, all) = (&self.destination, first..=first + tour.steps() - 1);
        let ends = tour.square_at(tour.steps().saturating_sub(1)).zip(tour.square_at(0));
        let closed = ends.is_some_and(|(end, start)| piece.attacks(end, start));
        let json = |items: u64, fill: &dyn Fn(&mut JsonObject) -> io::Result<()>| {
            destination.write(items, |out| {
                let mut object = JsonObject::begin(out, board, piece, notation)?;
                object.value("closed", closed)?;
                fill(&mut object)?;
                object.end()
            })
        };
        let name = format!("{} tour, {} × {}", svg::owner(piece), board.width(), board.height());
        match view {
            View::Grid => destination.write(board.area(), |out| {
                let width = width_of(*all.end());
                rows(tour, first).try_for_each(|row| out.row(row, width, Placeholder::HASH))
            }),
            View::Moves(steps) => destination.write(count(&steps), |out| {
                out.moves(squares(tour, &steps, first), board, notation)
            }),
            View::Json => json(tour.steps() + board.area(), &|object| {
                object.squares("moves", tour.squares())?;
                object.grid()?;
                (0..).zip(rows(tour, first)).try_for_each(|(y, row)| object.row(y, row))
            }),
            View::JsonSteps(steps) => json(count(&steps), &|object| {
                object.value("first_step", steps.start())?;
                object.squares("moves", squares(tour, &steps, first))
            }),
            View::Picture(canvas) => {
                let caption = format!("{} {name}", if closed { "Closed" } else { "Open" });
                destination.write(0, |out| draw(out, canvas, setting, tour, &all, &caption))
            }
            View::PictureOfSteps(steps) => {
                let canvas = Canvas::around(board, squares(tour, &steps, first), notation)
                    .or_else(|error| bail!("{error}; draw fewer steps"))?;
                let kind = if closed { "a closed" } else { "an open" };
                let caption =
                    format!("Steps {} to {} of {kind} {name}", steps.start(), steps.end());
                destination.write(0, |out| draw(out, canvas, setting, tour, &steps, &caption))
            }
            View::StepOf { square, as_json } => {
                let step =
                    tour.step_of(square).context("the tour does not visit --step-of")? + first;
                if as_json {
                    json(1, &|object| {
                        object.square("square", square)?;
                        object.value("step", step)
                    })
                } else {
                    destination.write(1, |out| out.numbers([(step, b'\n')]))
                }
            }
        }
    }
}

fn count(steps: &Steps) -> u64 {
    steps.end() - steps.start() + 1
}

fn squares<'t>(
    tour: &'t Tour,
    steps: &Steps,
    first: u64,
) -> impl Iterator<Item = Square> + Clone + use<'t> {
    // `take` counts in a `usize`, which may be too narrow.
    (0..count(steps)).zip(tour.squares_from(steps.start() - first)).map(|(_, square)| square)
}

/// Each row's steps counted from `first`, with `None` for a blocked square.
fn rows(tour: &Tour, first: u64) -> impl Iterator<Item = impl Iterator<Item = Option<u64>>> {
    tour.rows().map(move |row| row.map(move |step| (step != Tour::BLOCKED).then(|| step + first)))
}

fn draw(
    out: &mut Printer,
    canvas: Canvas,
    setting: &Setting,
    tour: &Tour,
    steps: &Steps,
    caption: &str,
) -> io::Result<()> {
    let Setting { board, ref piece, notation, ref blocked, .. } = *setting;
    let (first_number, steps) =
        (*steps.start(), squares(tour, steps, setting.first).map(svg::point));
    svg::Walk { board, piece, notation, blocked, steps, first_number, fault: None, caption }
        .draw(out, canvas)
}
