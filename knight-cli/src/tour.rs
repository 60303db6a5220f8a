//! `knight tour`.

use std::ops::RangeInclusive;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::ValueEnum;
use knight_core::tour::{Kind, Tour, TourError};
use knight_core::{Board, Square};

use crate::outcome::Negative;
use crate::output::Destination;
use crate::printer::width_of;
use crate::values::{self, Place};
use crate::{progress, svg};

/// Find a tour. The same arguments always give the same one
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  knight tour 8 --closed
  knight tour 9x5 --from 3,3 --format svg -o tour.svg
  knight tour 1000000000 --closed --steps 500000000000000000..500000000000000009")]
pub struct Args {
    /// N or WxH, with sides up to 1000000000
    #[arg(value_parser = values::size)]
    size: Board,
    /// The first square
    #[arg(long, value_name = "X,Y", default_value = "1,1", allow_hyphen_values = true)]
    from: Place,
    /// End a knight's move from the first square
    #[arg(long)]
    closed: bool,
    /// How to find it
    #[arg(long, default_value = "divide")]
    method: Method,
    /// How to write it [default: grid; moves with --steps; svg for a FILE named so]
    #[arg(long)]
    format: Option<Format>,
    /// Write only these moves, counted from 1 with both ends included
    #[arg(long, value_name = "A..B", value_parser = steps)]
    steps: Option<RangeInclusive<u64>>,
    /// Write only the step that visits this square
    #[arg(long, value_name = "X,Y", conflicts_with = "steps", allow_hyphen_values = true)]
    step_of: Option<Place>,
    #[command(flatten)]
    destination: Destination,
}

#[derive(Clone, Copy, ValueEnum)]
enum Method {
    /// Divide and conquer: any board, at once
    Divide,
    /// Warnsdorff's rule with repair: up to 25000000 squares, and may give up on narrow boards
    Warnsdorff,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// Each square's step, one line to a row
    Grid,
    /// One `x y` to a line, in visiting order
    Moves,
    /// A picture
    Svg,
}

/// What to write about the tour.
enum View {
    Grid,
    Moves(RangeInclusive<u64>),
    Picture(svg::Canvas),
    StepOf(Square),
}

fn steps(text: &str) -> Result<RangeInclusive<u64>> {
    values::range(text, u64::from(Board::MAX_SIDE).pow(2))
}

impl Args {
    pub fn run(self) -> Result<()> {
        let view = self.view()?;
        let tour = self.find()?;
        let (board, destination) = (self.size, self.destination);
        match view {
            View::Grid => destination.write(board.area(), |out| {
                let mut rows = (0..).map_while(|y| tour.row(y));
                rows.try_for_each(|row| {
                    out.row(row.map(|step| Some(step + 1)), width_of(board.area()))
                })
            }),
            View::Moves(steps) => destination.write(steps.end() - steps.start() + 1, |out| {
                out.moves(tour.squares_from(steps.start() - 1).zip(steps).map(|(square, _)| square))
            }),
            View::Picture(canvas) => destination.write(0, |out| {
                svg::Walk {
                    board,
                    piece: knight_core::Leaper::KNIGHT,
                    notation: values::Notation::Xy,
                    blocked: &[],
                    steps: tour.squares().map(svg::point),
                    first_number: 1,
                    fault: None,
                    caption: &format!(
                        "{} knight's tour, {} × {}",
                        if tour
                            .square_at(board.area() - 1)
                            .zip(tour.square_at(0))
                            .is_some_and(|(a, b)| a.attacks(b))
                        {
                            "Closed"
                        } else {
                            "Open"
                        },
                        board.width(),
                        board.height()
                    ),
                }
                .draw(out, canvas)
            }),
            View::StepOf(square) => {
                let step = tour.step_of(square).context("--step-of is off the board")?;
                destination.write(1, |out| out.numbers([(step + 1, b'\n')]))
            }
        }
    }

    /// Checks every argument before the search spends any time.
    fn view(&self) -> Result<View> {
        let (board, area) = (self.size, self.size.area());
        let format = self.format.or(self.destination.is_svg().then_some(Format::Svg));
        Ok(match (format, &self.steps, self.step_of) {
            (Some(Format::Svg), _, Some(_)) => bail!("--step-of writes one number, not a picture"),
            (_, _, Some(place)) => View::StepOf(place.on(board, "--step-of")?),
            (None | Some(Format::Moves), Some(steps), _) => {
                ensure!(*steps.end() <= area, "--steps goes past the last step, {area}");
                View::Moves(steps.clone())
            }
            (_, Some(_), _) => bail!("--steps needs --format moves"),
            (None | Some(Format::Grid), ..) => View::Grid,
            (Some(Format::Moves), ..) => View::Moves(1..=area),
            (Some(Format::Svg), ..) => {
                View::Picture(svg::Canvas::whole(board, values::Notation::Xy)?)
            }
        })
    }

    fn find(&self) -> Result<Tour> {
        let (board, start) = (self.size, self.from.on(self.size, "--from")?);
        let kind = if self.closed { Kind::Closed } else { Kind::Open };
        let _spinner = progress::beside_stdout("searching", None);
        let found = match self.method {
            Method::Divide => Tour::divide(board, start, kind),
            Method::Warnsdorff => Tour::warnsdorff(board, start, kind),
        };
        found.map_err(|error| match error {
            TourError::Impossible(why) if self.closed => {
                Negative(format!("the {board} board has no closed tour: {why}")).into()
            }
            TourError::Impossible(why) => {
                Negative(format!("the {board} board has no tour from {}: {why}", self.from)).into()
            }
            // Not a `Negative`: that exit code promises that no tour exists.
            other => anyhow!("{other}; --method divide works on every board"),
        })
    }
}
