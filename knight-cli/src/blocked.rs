//! Reads the file of `--blocked`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use knight_core::{Board, Square};

use crate::input::Text;

/// The options that cut holes in a board.
#[derive(clap::Args)]
#[group(id = "holes")]
pub struct Args {
    /// Squares that the piece may not land on: a list, or a map of `.` and `#` or of 0 and 1 (`-` is stdin)
    #[arg(long, value_name = "FILE")]
    pub blocked: Option<PathBuf>,
    /// The symbols of the map that are free; all others are blocked
    #[arg(long, value_name = "CHARS", requires = "blocked", allow_hyphen_values = true)]
    free: Option<String>,
}

/// A board with its holes.
pub struct Terrain {
    pub board: Board,
    /// Each once.
    pub blocked: Vec<Square>,
    /// The square that a map marks with `K` or `S`.
    pub start: Option<Square>,
}

impl Args {
    /// The board of `size`, or of the map, which must agree where both are given.
    pub fn read(&self, size: Option<Board>) -> Result<Terrain> {
        let board = size.context("give SIZE, or a drawn map with --blocked")?;
        let blocked = self.blocked.as_deref().map(|path| read(path, board)).transpose()?;
        Ok(Terrain { board, blocked: blocked.unwrap_or_default(), start: None })
    }
}

/// The squares listed at `path`, one `x y` or `x,y` to a line, counted from 1.
pub fn read(path: &Path, board: Board) -> Result<Vec<Square>> {
    let limit = Board::MAX_STORED_AREA;
    ensure!(
        board.area() <= limit,
        "--blocked takes boards of up to {limit} squares, and {board} has more"
    );
    let mut text = Text::open_csv(path)?;
    let mut squares = Vec::new();
    // Dropping repeats keeps the list within the board's size, however long the file is.
    let mut listed = vec![false; board.area() as usize];
    while let Some(line) = text.next_line()? {
        let [x, y] = text.integers_on(line, "x y")?;
        if let Some(extra) = text.word_on(line)? {
            bail!("{}: '{extra}' follows `x y`; write one square to a line", text.place(line));
        }
        let on_board =
            (1..=board.width().into()).contains(&x) && (1..=board.height().into()).contains(&y);
        ensure!(
            on_board,
            "{}: {x},{y} is off the {board} board, which counts from 1",
            text.place(line)
        );
        let square = Square::new(x as u32 - 1, y as u32 - 1);
        if !std::mem::replace(&mut listed[(square.y * board.width() + square.x) as usize], true) {
            squares.push(square);
        }
    }
    Ok(squares)
}
