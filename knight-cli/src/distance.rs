//! `knight distance`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use itertools::Itertools;
use knight_core::distance::{Distances, Pairs, on_plane, path_on_plane};
use knight_core::{Leaper, MoveSet, Square};
use knight_read::queries::{Entry, Queries};

use crate::input::{self, is_stdin};
use crate::outcome::Negative;
use crate::output::Destination;
use crate::printer::{JsonObject, Placeholder, Printer, width_of};
use crate::setting::{self, Setting};
use crate::values::{Goal, Written};
use crate::{progress, svg};

const MUST_SEARCH: &str = "with --blocked, --piece or --move the board must be searched";

/// Count the fewest moves to one square, or to every square
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  knight distance 8 --from 1,1
  knight distance 8 --from a1 --to h8 --path --notation chess
  knight distance 30 --from 1,1 --to 30,30 --piece 2,3
  knight distance 9 --from 5,9 --move -1,-2 --move 1,-2
  knight distance 1000000000 --from 1,1 --to 999999999,5
  knight distance plane --from 0,0 --to -7,4 --path
  printf 'a1 h8\\ne2 e4\\n' | knight distance 8 --queries -
  knight distance 20x12 --from 2,2 --to 19,11 --blocked examples/walls.txt -o map.svg

SIZE may be `plane`: a board without edges for the knight, with coordinates from -10^18 to 10^18.")]
pub struct Args {
    /// Where the piece stands. Repeat it to measure from the nearest of several [default: a map's
    /// K or S]
    #[arg(long, value_name = "SQUARE", allow_hyphen_values = true)]
    #[arg(required_unless_present_any = ["blocked", "queries"])]
    from: Vec<Written>,
    /// Write only the distance to this square, or to a map's mark such as G; in a picture, draw a
    /// shortest path to it
    #[arg(long, value_name = "SQUARE", allow_hyphen_values = true)]
    to: Option<Goal>,
    /// Write a shortest path instead of its length, one square to a line
    #[arg(long, requires = "to")]
    path: bool,
    /// Answer each line, such as `1 1 8 8` or `a1 h8`, with its distance or -1. A count may stand
    /// above the lines (`-` is stdin)
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to", "path", "format"])]
    queries: Option<PathBuf>,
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
    distances: Distances<'a, &'a MoveSet>,
    as_json: bool,
    destination: &'a Destination,
}

impl Args {
    pub fn run(self) -> Result<()> {
        if let Some(path) = &self.queries {
            return self.answer_queries(path);
        }
        if self.setting.is_plane()? {
            return self.on_plane();
        }
        let (setting, to) = self.setting.read(&self.from, self.to.as_ref())?;
        let (destination, setting) = (&self.destination, &setting);
        let sources = setting.sources(&self.from)?;
        let target = to.map(|to| setting.square(to, "--to")).transpose()?;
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

    fn answer_queries(&self, path: &Path) -> Result<()> {
        ensure!(self.format() == DistanceFormat::Grid, "--queries writes text, not JSON or SVG");
        let both = is_stdin(path) && self.setting.holes.blocked.as_deref().is_some_and(is_stdin);
        ensure!(!both, "--queries and --blocked cannot both read stdin");
        if self.setting.is_plane()? {
            return answer_each(path, &self.destination, |from, to, _| {
                let (from, to) = (point(from)?, point(to)?);
                Ok(Some(on_plane(to.0 - from.0, to.1 - from.1)))
            });
        }
        let (setting, _) = self.setting.read([], None)?;
        let mut pairs = Pairs::new(setting.board, setting.piece.clone(), &setting.blocked)?;
        answer_each(path, &self.destination, |from, to, before_search| {
            let (from, to) = (setting.square(from, "the start")?, setting.square(to, "the goal")?);
            Ok(pairs.between(from, to, before_search).context(MUST_SEARCH)?.map(u64::from))
        })
    }

    fn on_plane(&self) -> Result<()> {
        let Some(Goal::Square(to)) = self.to else {
            bail!("the plane is endless, so give --to X,Y")
        };
        let to = point(to)?;
        let sources: Vec<_> = self.from.iter().map(|&from| point(from)).try_collect()?;
        let reaching = sources.iter().map(|&from| (on_plane(to.0 - from.0, to.1 - from.1), from));
        let (moves, from) = reaching.min().context("--from is needed")?;
        let mut path =
            path_on_plane(to.0 - from.0, to.1 - from.1).map(|(x, y)| (from.0 + x, from.1 + y));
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

/// Writes the `answer` to each query at `path`. It must call its third argument before a search.
fn answer_each(
    path: &Path,
    destination: &Destination,
    mut answer: impl FnMut(Written, Written, &mut dyn FnMut()) -> Result<Option<u64>>,
) -> Result<()> {
    let mut queries = Queries::new(input::open_quietly(path)?);
    destination.try_write(0, |out| {
        while let Some(entry) = queries.next_line().map_err(|why| input::blame(path, why))? {
            if let Entry::Query([from, to]) = entry {
                // A search may take long and be interrupted, so the earlier answers go out first.
                let mut flushed = Ok(());
                let moves = answer(from.into(), to.into(), &mut || flushed = out.flush());
                flushed?;
                match moves
                    .with_context(|| format!("{}, line {}", input::name(path), queries.line()))?
                {
                    Some(moves) => out.numbers([(moves, b'\n')])?,
                    None => out.write_all(b"-1\n")?,
                }
            }
            // Whoever sends the queries may wait for an answer before the next one.
            if queries.is_drained() {
                out.flush()?;
            }
        }
        Ok(())
    })?;
    input::tell_unused(path, queries.unused());
    Ok(())
}

/// A square of the plane, whose numbers are taken as they are.
fn point(square: Written) -> Result<(i64, i64)> {
    match square {
        Written::Numbers(x, y) if x.unsigned_abs().max(y.unsigned_abs()) <= Written::MAX => {
            Ok((x, y))
        }
        Written::Numbers(..) => bail!("{square} has a number of size past 10^18"),
        Written::Chess(name) => bail!("the plane has no chess squares; give X,Y for {name}"),
    }
}

impl Request<'_> {
    fn picture(&self, target: Option<Square>) -> Result<()> {
        let Setting { board, ref piece, notation, ref blocked, .. } = *self.setting;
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
        let Setting { board, ref piece, notation, .. } = *self.setting;
        let mut object = JsonObject::begin(out, board, piece, notation)?;
        object.squares("from", self.sources.iter().copied())?;
        Ok(object)
    }

    /// What was `found` about the way to `target`, or why there is no way.
    fn arrived<T>(&self, target: Square, found: Option<T>) -> Result<T, Negative> {
        let Setting { board, ref piece, ref blocked, .. } = *self.setting;
        found.ok_or_else(|| {
            let why = match piece.leaper() {
                _ if blocked.contains(&target) => "that square is blocked".to_owned(),
                Some(Leaper::KNIGHT) if blocked.is_empty() => format!(
                    "the {board} board is too small or narrow for a knight to reach every square"
                ),
                _ if blocked.is_empty() => format!("the {piece} cannot get there on {board}"),
                _ => format!("no way leads the {piece} there around the blocked squares"),
            };
            Negative(format!("there is no path to {}: {why}", self.setting.name(target)))
        })
    }
}

fn search<T>(work: impl FnOnce() -> Result<T, knight_core::Error>) -> Result<T> {
    let _spinner = progress::beside_stdout("searching", None);
    work().context(MUST_SEARCH)
}
