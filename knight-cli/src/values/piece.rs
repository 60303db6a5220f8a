//! The options that name a piece.

use anyhow::{Context, Result};
use knight_core::{Board, Leaper, MoveSet};

use super::number;

#[derive(Clone, Default, clap::Args)]
#[group(skip)]
pub struct PieceArgs {
    /// Leap A squares one way and B the other, in place of the knight's 1,2. Repeat it for a piece
    /// with several leaps
    #[arg(id = "piece", long, value_name = "A,B", value_parser = piece)]
    #[arg(allow_hyphen_values = true)]
    leapers: Vec<Leaper>,
    /// Move DX squares right and DY down, in that direction only. Repeat it for more moves. The
    /// piece has only the moves that --piece and --move name
    #[arg(id = "move", long, value_name = "DX,DY", value_parser = step)]
    #[arg(allow_hyphen_values = true)]
    steps: Vec<(i32, i32)>,
}

impl PieceArgs {
    /// The piece, if the command line names one.
    pub fn given(&self) -> Option<MoveSet> {
        let leaps = MoveSet::of_leapers(self.leapers.iter().copied());
        let is_given = !self.leapers.is_empty() || !self.steps.is_empty();
        is_given.then(|| MoveSet::new(leaps.steps().chain(self.steps.iter().copied())))
    }

    /// The piece that the command line names, or else the knight.
    pub fn or_knight(&self) -> MoveSet {
        self.given().unwrap_or_else(|| Leaper::KNIGHT.into())
    }
}

/// `A,B`, the two lengths of a leap.
fn piece(text: &str) -> Result<Leaper> {
    let (a, b) = text.split_once(',').context("a piece is A,B, such as 1,2 for the knight")?;
    let length = |text| number(text, 0, Board::MAX_SIDE.into()).map(|length| length as u32);
    Leaper::new(length(a)?, length(b)?).context("a piece that leaps 0,0 never moves")
}

/// `DX,DY`, one move.
fn step(text: &str) -> Result<(i32, i32)> {
    const MOST: u32 = Board::MAX_SIDE;
    let (dx, dy) =
        text.split_once(',').context("a move is DX,DY, such as 1,-2 for one right and two up")?;
    let length = |text: &str| {
        let length = text.trim().parse().ok().filter(|length: &i32| length.unsigned_abs() <= MOST);
        length.with_context(|| format!("'{text}' is not a whole number from -{MOST} to {MOST}"))
    };
    Ok((length(dx)?, length(dy)?))
}
