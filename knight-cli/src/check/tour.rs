//! `knight check tour`. The answer itself tells its format, its board and how it counts.

use std::path::Path;

use anyhow::anyhow;
use knight_core::tour::Kind;
use knight_core::{Board, Square};

use super::rules::{Counting, number};
use super::{Rejection, Verdict};
use crate::input::Text;

/// A line of this many numbers is a move: no board two wide has a tour.
const MOVE: usize = 2;

pub fn check(path: &Path, kind: Kind) -> Verdict {
    let (numbers, columns) = read_table(&mut Text::open(path)?)?;
    let (board, squares, counting) =
        if columns == MOVE { moves(&numbers)? } else { grid(&numbers, columns)? };
    counting.check(board, &squares, kind)?;
    let start = squares[0];
    let closed = if squares[squares.len() - 1].attacks(start) { "a closed" } else { "an open" };
    Ok(format!("{closed} tour of the {board} board from {}", counting.name(start)))
}

/// Every number, and how many each line has.
fn read_table(text: &mut Text) -> Result<(Vec<i64>, usize), Rejection> {
    let mut numbers = Vec::new();
    let mut columns = None;
    while let Some(line) = text.next_line()? {
        let before = numbers.len();
        let limit = Board::MAX_STORED_AREA;
        let most_numbers = limit as usize * if columns == Some(MOVE) { MOVE } else { 1 };
        while let Some(word) = text.word_on(line)? {
            if numbers.len() == most_numbers {
                return Err(
                    anyhow!("line {line}: the tour is past the limit of {limit} squares").into()
                );
            }
            numbers.push(number(&word)?);
        }
        let found = numbers.len() - before;
        let expected = *columns.get_or_insert(found);
        if found != expected {
            let why = format!(
                "line {line}: the first line has {expected} numbers, but this one has {found}"
            );
            return Err(Rejection::Presentation(why));
        }
    }
    let columns =
        columns.ok_or_else(|| Rejection::Presentation("the answer is empty".to_owned()))?;
    Ok((numbers, columns))
}

fn grid(numbers: &[i64], columns: usize) -> Result<(Board, Vec<Square>, Counting), Rejection> {
    let board =
        Board::new(columns as u32, (numbers.len() / columns) as u32).map_err(anyhow::Error::new)?;
    // A 0 beside the last step of a count from 1 is a square that the tour missed.
    let from_zero = numbers.contains(&0) && !numbers.contains(&(numbers.len() as i64));
    let counting = Counting { first_step: u64::from(!from_zero), ..Counting::FROM_ONE };
    Ok((board, counting.order(board, numbers)?, counting))
}

/// The board is the smallest that holds every square.
fn moves(numbers: &[i64]) -> Result<(Board, Vec<Square>, Counting), Rejection> {
    let (pairs, _) = numbers.as_chunks::<MOVE>();
    let from_zero = (0..MOVE).all(|axis| pairs.iter().any(|pair| pair[axis] == 0));
    let counting = Counting { first_coordinate: u32::from(!from_zero), ..Counting::FROM_ONE };
    let first = i64::from(counting.first_coordinate);
    let coordinates = first..first + i64::from(Board::MAX_SIDE);

    let (mut width, mut height) = (1, 1);
    let mut squares = Vec::with_capacity(pairs.len());
    for (step, &[x, y]) in (1_u64..).zip(pairs) {
        if !coordinates.contains(&x) || !coordinates.contains(&y) {
            return Err(Rejection::Wrong(format!("step {step}: {x},{y} is off the board")));
        }
        let square = Square::new((x - first) as u32, (y - first) as u32);
        (width, height) = (width.max(square.x + 1), height.max(square.y + 1));
        squares.push(square);
    }
    Ok((Board::new(width, height).map_err(anyhow::Error::new)?, squares, counting))
}
