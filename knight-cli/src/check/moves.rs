//! Reads a tour in the moves format. The board is the smallest that holds every square.

use knight_core::tour::{Fault, Kind, validate};
use knight_core::{Board, Square};

use super::Rejection;
use super::rules::Counting;
use super::table::{Table, push};

/// The squares, starting with the line `first`. Reading stops at the first sure fault, so a
/// solver that loops for ever still gets its verdict.
pub fn read(
    first: [i32; 2],
    table: &mut Table,
) -> Result<(Board, Vec<Square>, Counting), Rejection> {
    let mut written: Vec<Square> = Vec::new();
    let mut far = Square::new(0, 0);
    let mut line = first.to_vec();
    let stop = loop {
        let (step, x, y) = (written.len() + 1, line[0], line[1]);
        if [x, y].iter().any(|at| !(0..Board::MAX_SIDE as i32).contains(at)) {
            break Some(format!("step {step}: {x},{y} is off the board"));
        }
        let square = Square::new(x as u32, y as u32);
        if let Some(from) = written.last().filter(|from| !from.attacks(square)) {
            break Some(format!(
                "step {step}: {},{} to {x},{y} is not a knight's move",
                from.x, from.y
            ));
        }
        push(&mut written, square)?;
        far = Square::new(far.x.max(square.x), far.y.max(square.y));
        if step as u64 > u64::from(far.x + 1) * u64::from(far.y + 1) {
            break Some(format!("step {step}: there are more steps than squares"));
        }
        line.clear();
        if !table.append_line(&mut line)? {
            break None;
        }
    };

    // A whole tour that counts from 0 has a 0 on both axes. The start of one may have it on one.
    let (left, top) = (written.iter().any(|at| at.x == 0), written.iter().any(|at| at.y == 0));
    let from_zero = if stop.is_some() { left || top } else { left && top };
    let base = u32::from(!from_zero);
    let counting = Counting { first_coordinate: base, ..Counting::FROM_ONE };
    let side = |far: u32| (far + 1 - base).max(1);
    let board = Board::new(side(far.x), side(far.y)).map_err(anyhow::Error::new)?;
    for square in &mut written {
        *square = Square::new(square.x.wrapping_sub(base), square.y.wrapping_sub(base));
    }
    let Some(stop) = stop else { return Ok((board, written, counting)) };
    Err(Rejection::Wrong(match validate(board, written, Kind::Open) {
        Err(earlier @ Fault::Revisit { .. }) => counting.tell(board, earlier),
        _ => stop,
    }))
}
