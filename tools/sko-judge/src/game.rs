//! One game: how the user names it, and what was said in it.

use std::fmt;
use std::fs::File;
use std::path::Path;

use anyhow::{Context, Error, Result, anyhow};
use knight_core::Square;
use sko_lib_shim::internal::{FromOne, Game, read_game};

/// A question and its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    /// The square that was asked about.
    pub question: Square,
    /// The knight's distance to it.
    pub answer: u32,
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "pytanie{} -> {}", FromOne(self.question), self.answer)
    }
}

/// The calls of one game, as far as it got.
#[derive(Clone, Debug, Default)]
pub struct Record {
    /// The questions that were answered.
    pub turns: Vec<Turn>,
    /// The square that the entry named.
    pub guess: Option<Square>,
}

/// The game in the file `argument`, or else the one that it spells out.
pub fn game_of(argument: &Path) -> Result<Game> {
    let text = argument.to_string_lossy();
    let starts_with_side =
        text.split_whitespace().next().is_none_or(|it| it.parse::<i64>().is_ok());
    if starts_with_side && !argument.exists() {
        return read_game(text.as_bytes(), "it")
            .map_err(|cause| anyhow!("{cause}. A game is written like '13 at 7 10', in quotes"))
            .context(format!("--game '{text}'"));
    }
    let file =
        File::open(argument).with_context(|| format!("cannot read the board file {text}"))?;
    read_game(file, "the file").map_err(Error::msg).context(text.into_owned())
}
