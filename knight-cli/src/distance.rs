//! `knight distance`.

use std::io::{self, Write};

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use itertools::Itertools;
use knight_core::distance::{Distances, on_plane, path_on_plane};
use knight_core::{Leaper, Square};

use crate::outcome::Negative;
use crate::output::Destination;
use crate::printer::{JsonObject, Placeholder, Printer, width_of};
use crate::setting::{self, Setting};
use crate::values::Written;
use crate::{progress, svg};

/// Count the fewest moves to one square, or to every square
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  knight distance 8 --from 1,1
  knight distance 8 --from a1 --to h8 --path --notation chess
  knight distance 30 --from 1,1 --to 30,30 --piece 2,3
  knight distance 1000000000 --from 1,1 --to 999999999,5
  knight distance plane --from 0,0 --to -7,4 --path
  knight distance 20x12 --from 2,2 --to 19,11 --blocked examples/walls.txt -o map.svg

SIZE may be `plane`: a board without edges for the knight, with coordinates from -10^18 to 10^18.")]
pub struct Args {
    /// Where the piece stands. Repeat it to measure from the nearest of several [default: a map's
    /// K or S]
    #[arg(long, value_name = "SQUARE", allow_hyphen_values = true)]
    #[arg(required_unless_present = "blocked")]
    from: Vec<Written>,
    /// Write only the distance to this square; in a picture, draw a shortest path to it
    #[arg(long, value_name = "SQUARE", allow_hyphen_values = true)]
    to: Option<Written>,
    /// Write a shortest path instead of its length, one square to a line
    #[arg(long, requires = "to")]
    path: bool,
    #[command(flatten)]
    setting: setting::Args,
    /// How to write it [default: svg or json for a FILE named so; else grid]
    #[arg(long)]
    format: Option<DistanceFormat>,
    #[command(flatten)]
    destination: Destination,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum DistanceFormat {
    /// Each square's distance, one line to a row, with -1 for one out of reach
    Grid,
    /// One object, with the grid, the distance or the path
    Json,
    /// A heat map
    Svg,
}

/// The question that the arguments ask, and where its answer goes.
struct Request<'a> {
    setting: &'a Setting,
    sources: &'a [Square],
    distances: Distances<'a>,
    as_json: bool,
    destination: &'a Destination,
}

impl Args {
    pub fn run(self) -> Result<()> {
        if self.setting.is_plane()? {
            return self.on_plane();
        }
        let (destination, setting) =
            (&self.destination, &self.setting.read(self.from.iter().chain(&self.to))?);
        let sources = setting.sources(&self.from)?;
        let target = self.to.map(|to| setting.square(to, "--to")).transpose()?;
        destination.check()?;

        let (format, distances) = (self.format(), setting.distances(&sources));
        let as_json = format == DistanceFormat::Json;
        let request = Request { setting, sources: &sources, distances, as_json, destination };
        match (format, target) {
            (DistanceFormat::Svg, _) => request.picture(target),
            (_, None) => request.grid(),
            (_, Some(target)) if self.path => request.path(target),
            (_, Some(target)) => request.distance(target),
        }
    }

    fn format(&self) -> DistanceFormat {
        self.format.or(self.destination.format()).unwrap_or(DistanceFormat::Grid)
    }

    fn on_plane(&self) -> Result<()> {
        let to = point(self.to.context("the plane has no end to draw a grid to, so give --to")?)?;
        let sources: Vec<_> = self.from.iter().map(|&from| point(from)).try_collect()?;
        let reaching = sources.iter().map(|&from| (on_plane(to.0 - from.0, to.1 - from.1), from));
        let (moves, from) = reaching.min().context("--from is needed")?;
        let mut path = path_on_plane(from, to);
        let format = self.format();
        ensure!(format != DistanceFormat::Svg, "the plane cannot be drawn; give N or WxH");
        self.destination.write(0, |out| match (format, self.path) {
            (DistanceFormat::Json, _) => {
                let pair = |(x, y): (i64, i64)| format!("[{x},{y}]");
                let sources = sources.iter().copied().map(pair).format(", ");
                writeln!(out, "{{\n  \"piece\": [1, 2],\n  \"from\": [{sources}],")?;
                writeln!(out, "  \"to\": {},", pair(to))?;
                if self.path {
                    let path = path.map(pair).format(",\n    ");
                    writeln!(out, "  \"path\": [\n    {path}\n  ],")?;
                }
                writeln!(out, "  \"distance\": {moves}\n}}")
            }
            (_, true) => path.try_for_each(|(x, y)| writeln!(out, "{x} {y}")),
            (_, false) => writeln!(out, "{moves}"),
        })
    }
}

/// A square of the plane, whose numbers are taken as they are.
fn point(square: Written) -> Result<(i64, i64)> {
    match square {
        Written::Numbers(x, y) => Ok((x, y)),
        Written::Chess(name) => bail!("the plane has no chess squares; give X,Y for {name}"),
    }
}

impl Request<'_> {
    fn picture(&self, target: Option<Square>) -> Result<()> {
        let Setting { board, piece, notation, ref blocked, .. } = *self.setting;
        let canvas = svg::Canvas::whole(board, notation)?;
        let map = search(|| self.distances.map())?;
        let cells: Vec<Option<u32>> = board.squares().map(|square| map.get(square)).collect();
        let path: Vec<Square> = match target {
            Some(target) => {
                self.arrived(target, search(|| self.distances.path_to(target))?)?.collect()
            }
            None => Vec::new(),
        };
        self.destination.write(0, |out| svg::heat_map(out, canvas, piece, &cells, blocked, &path))
    }

    fn grid(&self) -> Result<()> {
        let board = self.setting.board;
        let mut rows = search(|| self.distances.rows())?;
        let widen = |cell: Option<u32>| cell.map(u64::from);
        self.destination.write(board.area(), |out| {
            if self.as_json {
                let mut object = self.json(out)?;
                object.grid()?;
                (0..board.height()).try_for_each(|y| object.row(y, rows.row(y).map(widen)))?;
                return object.end();
            }
            let least = if rows.has_unreachable() { "-1".len() } else { 0 };
            let width = width_of(rows.ceiling().into()).max(least);
            (0..board.height())
                .try_for_each(|y| out.row(rows.row(y).map(widen), width, Placeholder::MINUS_ONE))
        })
    }

    fn distance(&self, target: Square) -> Result<()> {
        let moves = self.arrived(target, search(|| self.distances.to(target))?)?;
        self.destination.write(1, |out| {
            if !self.as_json {
                return out.numbers([(moves.into(), b'\n')]);
            }
            let mut object = self.json(out)?;
            object.square("to", target)?;
            object.value("distance", moves)?;
            object.end()
        })
    }

    fn path(&self, target: Square) -> Result<()> {
        let Setting { board, notation, .. } = *self.setting;
        let path = self.arrived(target, search(|| self.distances.path_to(target))?)?;
        self.destination.write(path.size_hint().0 as u64, |out| {
            if !self.as_json {
                return out.moves(path, board, notation);
            }
            let mut object = self.json(out)?;
            let mut squares = 0_u64;
            object.square("to", target)?;
            object.squares("path", path.inspect(|_| squares += 1))?;
            object.value("distance", squares - 1)?;
            object.end()
        })
    }

    fn json<'p, 'a>(&self, out: &'p mut Printer<'a>) -> io::Result<JsonObject<'p, 'a>> {
        let Setting { board, piece, notation, .. } = *self.setting;
        let mut object = JsonObject::begin(out, board, piece, notation)?;
        object.squares("from", self.sources.iter().copied())?;
        Ok(object)
    }

    /// What was `found` about the way to `target`, or why there is no way.
    fn arrived<T>(&self, target: Square, found: Option<T>) -> Result<T, Negative> {
        let Setting { board, piece, ref blocked, .. } = *self.setting;
        found.ok_or_else(|| {
            let why = match piece {
                _ if blocked.contains(&target) => "that square is blocked".to_owned(),
                Leaper::KNIGHT if blocked.is_empty() => format!(
                    "the {board} board is too small or narrow for a knight to reach every square"
                ),
                Leaper::KNIGHT => "no way leads there around the blocked squares".to_owned(),
                _ if blocked.is_empty() => format!("the {piece} cannot get there on {board}"),
                _ => format!("no way leads the {piece} there around the blocked squares"),
            };
            Negative(format!("there is no path to {}: {why}", self.setting.name(target)))
        })
    }
}

fn search<T>(work: impl FnOnce() -> Result<T, knight_core::Error>) -> Result<T> {
    let _spinner = progress::beside_stdout("searching", None);
    work().context("with --blocked or --piece the board must be searched")
}
