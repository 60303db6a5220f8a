//! `knight check tour8`: 128 raw bytes, the column and row of each step, from 0.

use std::io::Read;
use std::path::Path;

use anyhow::Context;
use knight_core::tour::Kind;
use knight_core::{Board, Square};

use super::rules::Counting;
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
    let counting = Counting { first_coordinate: 0, ..Counting::FROM_ONE };
    counting.check(Board::square(8).map_err(anyhow::Error::new)?, &squares, Kind::Open)?;
    Ok(format!("a tour of the 8x8 board from {}", counting.name(squares[0])))
}
