//! `knight check tour8`: 128 raw bytes, the column and row of each step, from 0.

use std::io::Read;
use std::path::Path;

use anyhow::Context;
use knight_core::tour::Problem;
use knight_core::{Board, Square};

use super::rules::{Naming, Wording};
use super::{Rejection, Verdict};
use crate::input;

const LENGTH: usize = 128;

pub fn check(path: &Path) -> Verdict {
    let mut bytes = Vec::new();
    let read = input::open(path)?.take(LENGTH as u64 + 1).read_to_end(&mut bytes);
    let length = read.with_context(|| format!("cannot read {}", input::name(path)))?;
    if length != LENGTH {
        let found = if length > LENGTH { "more".to_owned() } else { length.to_string() };
        return Err(Rejection::Presentation(format!(
            "the answer must be {LENGTH} raw bytes, but has {found}"
        )));
    }
    let squares: Vec<Square> =
        bytes.chunks(2).map(|xy| Square::new(xy[0].into(), xy[1].into())).collect();
    let board = Board::square(8).map_err(anyhow::Error::new)?;
    let wording = Wording::new(board, Naming::Xy { first: 0 });
    let checked = Problem::new(board).check(squares.iter().copied());
    checked.map_err(|fault| Rejection::Wrong(wording.fault(fault, squares.last().copied())))?;
    Ok(format!("a tour of the 8x8 board from {}", wording.name(squares[0])))
}
