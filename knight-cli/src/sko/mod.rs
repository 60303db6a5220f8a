//! `knight sko`: tools for Skoczek, the game of finding a knight by its distances.

mod build;
mod game;
mod judge;
mod prove;
mod table;

use std::ops::RangeInclusive;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use knight_core::locate::Arena;
use knight_core::{Board, distance};

use crate::outcome::{Negative, tell};
use crate::output::Destination;
use crate::values::{self, Place};

/// The longest side that the local judge takes.
const MAX_SIDE: u64 = Arena::MAX_JUDGED_SIDE as u64;

/// Tools for Skoczek, the game of finding a knight by asking for its distances
#[derive(clap::Subcommand)]
#[command(after_help = "Example:\n  knight sko judge sko.cpp")]
pub enum Command {
    Judge(judge::Args),
    Build(build::Args),
    /// Write a knight's distances in the task's board format
    #[command(after_help = "Example:\n  knight sko board 8 8,2 | target/release/sub-sko")]
    Board {
        /// The side: 1, or from 4 to 10000
        #[arg(value_name = "N", value_parser = side)]
        board: Board,
        /// Where the knight stands
        #[arg(value_name = "X,Y")]
        knight: Place,
    },
    Prove(prove::Args),
    /// Play the game of a program from `build`, which starts this itself
    #[command(hide = true)]
    Serve {
        connection: u16,
    },
}

/// The boards of a range of sides, less the two that have no game. There is at least one.
#[derive(Clone)]
pub struct Sizes(Vec<Arena>);

fn playable(range: RangeInclusive<u64>) -> Result<Sizes> {
    let arenas: Vec<_> = range.filter_map(|side| Arena::judged(side as i64).ok()).collect();
    ensure!(!arenas.is_empty(), "on boards of 2 and 3, some squares are unreachable");
    Ok(Sizes(arenas))
}

fn sides(text: &str) -> Result<Sizes> {
    playable(values::range(text, MAX_SIDE)?)
}

/// Sides and ranges with commas between them. Each is taken once, from the smallest.
fn side_list(text: &str) -> Result<Sizes> {
    let mut arenas = Vec::new();
    for part in text.split(',') {
        arenas.extend(sides(part)?.0);
        arenas.sort_by_key(|arena| arena.side());
        arenas.dedup();
    }
    Ok(Sizes(arenas))
}

fn seconds(text: &str) -> Result<Duration> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .context("a time is from 0.001 to 86400 seconds, such as 0.2")
}

fn megabytes(text: &str) -> Result<u64> {
    values::count(text, u32::MAX.into())
}

fn side(text: &str) -> Result<Board> {
    let side = values::count(text, MAX_SIDE)?;
    Ok(playable(side..=side)?.0[0].board())
}

impl Command {
    pub fn run(self) -> Result<()> {
        let result = match self {
            Self::Judge(args) => args.run(),
            Self::Build(args) => args.run(),
            Self::Board { board, knight } => write_board(board, knight),
            Self::Prove(args) => args.run(),
            Self::Serve { connection } => sko_judge::serve(connection).map(drop),
        };
        result.or_else(|error| {
            Err(Negative(error.downcast::<sko_judge::Failure>()?.to_string()).into())
        })
    }
}

fn remark(remarks: impl IntoIterator<Item = String>) {
    remarks.into_iter().for_each(|remark| tell(format_args!("knight: {remark}")));
}

fn write_board(board: Board, knight: Place) -> Result<()> {
    let knight = knight.on(board, "the knight")?;
    Destination::default().write(board.area(), |out| {
        out.numbers([(board.width().into(), b'\n')])?;
        out.numbers(board.squares().map(|square| {
            let moves = distance::between(board, knight, square).ok().flatten();
            let moves = moves.expect("a playable board is connected");
            (moves.into(), if square.x + 1 == board.width() { b'\n' } else { b' ' })
        }))
    })
}
