//! One line of UVa 10255's input: `N row col`.

use anyhow::{Context, Result, ensure};
use knight_core::tour::{Kind, obstacle};
use knight_core::{Board, Square};

use crate::input::{self, Text};

/// Past this, the numbers fill their columns and run together.
const MAX_SIDE: i64 = 99;

pub struct Case {
    pub numbers: [i64; 3],
    /// The board and the start, where a tour is due.
    pub tour: Option<(Board, Square)>,
}

impl Case {
    pub fn read(text: &mut Text, line: u64) -> Result<Self> {
        let mut numbers = [0; 3];
        for number in &mut numbers {
            let word = text.word_on(line).context("too few numbers for `N row col`")?;
            *number = input::integer(&word).map_err(anyhow::Error::msg)?;
        }
        let [n, row, col] = numbers;
        ensure!((1..=MAX_SIDE).contains(&n), "N is {n}, but must be from 1 to {MAX_SIDE}");
        let board = Board::square(n as u32)?;
        // The statement excludes N = 1, for which an accepted solution prints the one square.
        if n > 1 && obstacle(board, Square::default(), Kind::Closed)?.is_some() {
            return Ok(Self { numbers, tour: None });
        }
        ensure!((1..=n).contains(&row) && (1..=n).contains(&col), "the start is off the board");
        Ok(Self { numbers, tour: Some((board, Square::new(col as u32 - 1, row as u32 - 1))) })
    }
}
