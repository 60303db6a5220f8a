//! Reads the file of `--blocked`.

use std::path::Path;

use anyhow::{Result, bail, ensure};
use knight_core::{Board, Square};

use crate::input::Text;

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
