//! The search for a piece that need not change colour.
//!
//! The search relies on a graph in which every edge joins two colours. Any graph can be given that
//! form: split each vertex into a half for arriving and a half for leaving, and force the edge
//! between them. A move then joins a leaving half to an arriving one, so the halves are the colours.
//!
//! ```text
//!   a ─── b ─── c      →      ○a ═══ ●a ─── ○b ═══ ●b ─── ○c ═══ ●c      ○ arrive   ● leave
//! ```
//!
//! The cycles through all halves are exactly the tours, so every proof still holds.

use alloc::vec::Vec;

use super::deductions::Deductions;
use super::graph::{CycleGraph, colouring};
use super::{MAX_AREA, complete, find, find_by};
use crate::tour::demand::Demand;
use crate::tour::{Reason, Unsolved};
use crate::{Error, Square};

/// As [`find`], for a piece that is not one leaper.
pub(in crate::tour) fn find_for_any_piece(demand: &Demand) -> Result<Vec<Square>, Unsolved> {
    let leaps = demand.leaps();
    if !leaps.iter().all(|&leap| leaps.contains(&(leap * -1))) {
        let why = "tours by one-way moves are not supported: each move needs its reverse";
        return Err(Error::Unsupported(why).into());
    }
    // This keeps the edges as few as a knight has on the largest board.
    demand.board.storable(MAX_AREA * 4 / leaps.len().max(4) as u64)?;
    if colouring(&leaps).is_some() { find(demand) } else { find_by(demand, through_halves) }
}

fn through_halves(whole: &CycleGraph, seed: Option<u64>) -> Result<Vec<Square>, Unsolved> {
    // The forced moves are deduced first, since the halves hide that a square has only two moves.
    let known = Deductions::new(whole)?;
    let halves = whole.split(|a, b| known.is_usable(a, b));
    let mut known = Deductions::new(&halves)?;
    (0..whole.len()).try_for_each(|vertex| known.force(2 * vertex, 2 * vertex + 1))?;
    known.propagate()?;
    let mut squares = complete(known, &[], seed).map_err(|unsolved| match unsolved {
        Unsolved::Impossible(Reason::Exhausted { .. }) => {
            Reason::Exhausted { squares: whole.free_squares() }.into()
        }
        other => other,
    })?;
    // Each square comes twice in a row, but a closed tour may begin between the halves of one.
    squares.dedup();
    squares.truncate(whole.free_squares() as usize);
    Ok(squares)
}
