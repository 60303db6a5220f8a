//! `knight check tour`. The answer itself tells its format, its board and how it counts.

use std::path::Path;

use knight_core::tour::Kind;
use knight_core::{Board, Square};

use super::rules::Counting;
use super::table::Table;
use super::{Rejection, Verdict, moves};
use crate::input::Text;

pub fn check(path: &Path, kind: Kind) -> Verdict {
    let mut table = Table::new(Text::open(path)?);
    let mut first_line = Vec::new();
    table.append_line(&mut first_line)?;
    let (board, squares, counting) = match first_line[..] {
        [] => return Err(Rejection::Presentation("the answer is empty".to_owned())),
        // No board two wide has a tour, so this is no grid.
        [x, y] => moves::read([x, y], &mut table)?,
        _ => read_grid(first_line, &mut table)?,
    };
    counting.check(board, &squares, kind)?;
    let start = squares[0];
    let closed = if squares[squares.len() - 1].attacks(start) { "a closed" } else { "an open" };
    Ok(format!("{closed} tour of the {board} board from {}", counting.name(start)))
}

fn read_grid(
    mut numbers: Vec<i32>,
    table: &mut Table,
) -> Result<(Board, Vec<Square>, Counting), Rejection> {
    let columns = numbers.len();
    while table.append_line(&mut numbers)? {}
    let board =
        Board::new(columns as u32, (numbers.len() / columns) as u32).map_err(anyhow::Error::new)?;
    // A 0 beside the last step of a count from 1 is a square that the tour missed.
    let from_zero = numbers.contains(&0) && !numbers.contains(&(numbers.len() as i32));
    let counting = Counting { first_step: u64::from(!from_zero), ..Counting::FROM_ONE };
    Ok((board, counting.order(board, &numbers)?, counting))
}
