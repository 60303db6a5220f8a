//! The options that cut holes in a board.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use knight_core::Board;

use crate::input;
use crate::reading::holes;
pub use crate::reading::holes::Terrain;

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
    /// The board of `size`, or of the map, which must agree where both are given.
    pub fn read(&self, size: Option<Board>) -> Result<Terrain> {
        let Some(path) = &self.blocked else {
            let board = size.context("give SIZE, or a drawn map with --blocked")?;
            return Ok(Terrain { board, blocked: Vec::new(), start: None });
        };
        self.read_from(path, input::open(path)?, size)
    }

    /// The same for `source`, which came from `path`.
    pub fn read_from(
        &self,
        path: &Path,
        source: impl Read,
        size: Option<Board>,
    ) -> Result<Terrain> {
        input::with_lines(path, source, |lines| holes::read(lines, size, self.free.as_deref()))?
            .map_err(|why| {
                let why = format!("{why:#}");
                anyhow::anyhow!(
                    "{}{} {why}",
                    input::name(path),
                    if why.starts_with("line") { "," } else { ":" }
                )
            })
    }
}
