//! `knight distance`.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::ValueEnum;
use itertools::{Itertools, iproduct};
use knight_core::distance::{self, DistanceMap};
use knight_core::{Board, Error, Square};

use crate::outcome::Negative;
use crate::output::Destination;
use crate::printer::width_of;
use crate::values::{self, Place};
use crate::{blocked, progress, svg};

/// Count the fewest moves to one square, or to every square
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  knight distance 8 --from 1,1
  knight distance 1000000000 --from 1,1 --to 999999999,5
  knight distance 20x12 --from 2,2 --to 19,11 --blocked examples/walls.txt -o map.svg")]
pub struct Args {
    /// N or WxH, with sides up to 1000000000
    #[arg(value_parser = values::size)]
    size: Board,
    /// Where the knight stands. Repeat it to measure from the nearest of several
    #[arg(long, value_name = "X,Y", required = true, allow_hyphen_values = true)]
    from: Vec<Place>,
    /// Write only the distance to this square; in a picture, draw a shortest path to it
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    to: Option<Place>,
    /// Write a shortest path instead of its length, one `x y` to a line
    #[arg(long, requires = "to")]
    path: bool,
    /// Squares that the knight may not land on, one `x y` or `x,y` to a line (`-` is stdin)
    #[arg(long, value_name = "FILE")]
    blocked: Option<PathBuf>,
    /// How to write the map [default: grid; svg for a FILE named so]
    #[arg(long)]
    format: Option<Format>,
    #[command(flatten)]
    destination: Destination,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// Each square's distance, one line to a row, with -1 for one out of reach
    Grid,
    /// A heat map
    Svg,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let board = self.size;
        let sources: Vec<Square> =
            self.from.iter().map(|from| from.on(board, "--from")).try_collect()?;
        let target = self.to.map(|to| to.on(board, "--to")).transpose()?;
        let is_picture =
            self.format.map_or(self.destination.is_svg(), |format| format == Format::Svg);
        let canvas =
            is_picture.then(|| svg::Canvas::whole(board, values::Notation::Xy)).transpose()?;
        let blocked = self.blocked.as_deref().map(|path| blocked::read(path, board)).transpose()?;
        let blocked = blocked.unwrap_or_default();
        // The formula pays for each source at each square, so a whole map from several is searched.
        let many_sources =
            sources.len() > 1 && target.is_none() && board.area() <= Board::MAX_STORED_AREA;
        let distances = if blocked.is_empty() && !many_sources {
            Distances::Open { board, sources }
        } else {
            Distances::search(board, &sources, &blocked)?
        };

        let moves = target.map(|to| distances.to(to).ok_or_else(|| no_path(board, to, &blocked)));
        let path = || target.and_then(|to| distances.path_to(to)).into_iter().flatten();
        match (canvas, moves.transpose()?) {
            (Some(canvas), _) => {
                let path: Vec<Square> = path().collect();
                let cells: Vec<Option<u32>> =
                    board.squares().map(|square| distances.to(square)).collect();
                self.destination.write(0, |out| {
                    svg::heat_map(out, canvas, knight_core::Leaper::KNIGHT, &cells, &blocked, &path)
                })
            }
            (None, Some(moves)) if self.path => {
                self.destination.write(moves.into(), |out| out.moves(path()))
            }
            (None, Some(moves)) => {
                self.destination.write(1, |out| out.numbers([(moves.into(), b'\n')]))
            }
            (None, None) => self.destination.write(board.area(), |out| {
                let width = distances.field_width();
                (0..board.height()).try_for_each(|y| {
                    let row = (0..board.width()).map(|x| distances.to(Square::new(x, y)));
                    out.row(row.map(|cell| cell.map(u64::from)), width)
                })
            }),
        }
    }
}

fn no_path(board: Board, target: Square, blocked: &[Square]) -> Negative {
    let why = if blocked.contains(&target) {
        "that square is blocked".to_owned()
    } else if blocked.is_empty() {
        format!("the {board} board is too small or narrow for a knight to reach every square")
    } else {
        "no way leads there around the blocked squares".to_owned()
    };
    Negative(format!("there is no path to {}: {why}", Place::Xy(target)))
}

enum Distances {
    /// Nothing is blocked, so the formula answers and no board is stored.
    Open {
        board: Board,
        sources: Vec<Square>,
    },
    Searched(DistanceMap),
}

impl Distances {
    fn search(board: Board, sources: &[Square], blocked: &[Square]) -> Result<Self> {
        let _spinner = progress::beside_stdout("searching", None);
        match DistanceMap::search(board, sources, blocked) {
            Err(Error::Blocked(source)) => {
                bail!("--from {} is a blocked square", Place::Xy(source))
            }
            map => Ok(Self::Searched(map.context("cannot search the board")?)),
        }
    }

    #[inline]
    fn to(&self, square: Square) -> Option<u32> {
        match self {
            Self::Open { board, sources } => {
                nearest(*board, sources, square).map(|(moves, _)| moves)
            }
            Self::Searched(map) => map.get(square),
        }
    }

    fn path_to(&self, target: Square) -> Option<Box<dyn Iterator<Item = Square>>> {
        Some(match self {
            Self::Open { board, sources } => {
                let (_, source) = nearest(*board, sources, target)?;
                Box::new(distance::path(*board, source, target).ok()??)
            }
            Self::Searched(map) => Box::new(map.path_to(target)?.into_iter()),
        })
    }

    /// The columns that the widest number of the grid needs.
    fn field_width(&self) -> usize {
        let width = |cell: Option<u32>| cell.map_or("-1".len(), |moves| width_of(moves.into()));
        let widest = match self {
            Self::Searched(map) => map.board().squares().map(|square| width(map.get(square))).max(),
            // The farthest squares are near the corners, and a second source brings none farther.
            Self::Open { board, sources } => {
                let ends = |side: u32| (0..side.min(4)).chain(side.saturating_sub(4)..side);
                let corners = iproduct!(sources, ends(board.width()), ends(board.height()));
                corners
                    .map(|(&from, x, y)| {
                        width(nearest(*board, &[from], Square::new(x, y)).map(|(moves, _)| moves))
                    })
                    .max()
            }
        };
        widest.unwrap_or(1)
    }
}

/// The distance to `square` from the nearest of `sources`, and that source.
#[inline]
fn nearest(board: Board, sources: &[Square], square: Square) -> Option<(u32, Square)> {
    sources
        .iter()
        .filter_map(|&from| Some((distance::between(board, from, square).ok()??, from)))
        .min()
}
