//! The options that cut holes in a board.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use knight_core::Board;
pub use knight_read::holes::Terrain;
use knight_read::holes::{self, Key};

use crate::input;
use crate::outcome::tell;

#[derive(clap::Args)]
#[group(id = "holes")]
pub struct Args {
    /// Squares that the piece may not land on: a list, or a map of `.` and `#` or of 0 and 1 (`-`
    /// is stdin)
    #[arg(long, value_name = "FILE")]
    pub blocked: Option<PathBuf>,
    /// The symbols of the map that are free; all others are blocked
    #[arg(long, value_name = "CHARS", requires = "blocked", allow_hyphen_values = true)]
    pub free: Option<String>,
}

impl Args {
    /// The board of `size`, or of the map, which must agree where both are given. A map marks the
    /// `goal` with that symbol, and a list counts from `first`. Remarks go to stderr.
    pub fn read(&self, size: Option<Board>, goal: Option<&str>, first: u32) -> Result<Terrain> {
        let terrain = self.read_quietly(size, goal, first)?;
        if let Some(remarks) = self.blocked.as_ref().and_then(|path| input::remarks(path, &terrain))
        {
            tell(format_args!("knight: {remarks}"));
        }
        Ok(terrain)
    }

    /// The same for a checker, whose verdict must come first on stderr.
    pub fn read_quietly(
        &self,
        size: Option<Board>,
        goal: Option<&str>,
        first: u32,
    ) -> Result<Terrain> {
        let Some(path) = &self.blocked else {
            ensure!(goal.is_none(), "a goal's mark needs a drawn map: give --blocked");
            return Ok(Terrain::open(size.context("give SIZE, or a drawn map with --blocked")?));
        };
        let key = Key { size, free: self.free.as_deref(), goal, first };
        holes::read(input::open(path)?, key).map_err(|why| input::blame(path, why))
    }
}
