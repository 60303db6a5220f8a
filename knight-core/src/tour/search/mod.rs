//! The search for tours of any shape. `docs/search.md` explains it with pictures.
//!
//! A *cover* chooses two moves, its *links*, at each square, and so is a set of cycles. A tour is a
//! cover with one cycle. An open tour is closed through one or two extra vertices, the *anchors*.
//!
//! | Step | Module | Can prove that there is no tour |
//! | --- | --- | --- |
//! | Make the tour a cycle in a graph | [`graph`] | |
//! | Give it two colours, if it has none | [`halves`] | |
//! | Check connection and colours | [`pockets`], [`colours`] | yes |
//! | Find the moves that are forced | [`deductions`] | yes |
//! | Give each square two moves, which makes cycles | [`matching`] | yes |
//! | Join the cycles | [`cover`], [`shake`] | |
//! | If that stalls, deduce more, and try both ways | [`filter`], [`branch`] | yes |
//! | If that stalls too, weigh the board as a whole | [`tolls`] | yes |

mod branch;
mod colours;
mod cover;
mod deductions;
mod effort;
mod filter;
mod foresight;
mod graph;
mod halves;
mod join;
mod matching;
mod pockets;
mod sequences;
mod shake;
#[cfg(test)]
mod tests;
mod tolls;
mod vertex;

use alloc::vec;
use alloc::vec::Vec;

use super::demand::{Demand, Ending};
use super::noise::Noise;
use super::{Reason, Unsolved};
use crate::Square;
use cover::Cover;
use deductions::Deductions;
use effort::Effort;
pub(super) use foresight::with_foresight;
use graph::CycleGraph;
pub(super) use halves::find_for_any_piece;

/// The largest area that is searched.
pub(super) const MAX_AREA: u64 = 25_000_000;

/// How much a seed may add to a square's count of neighbours in [`matching::link_greedily`]. Half
/// of the eight that a square can have is enough to leave no pattern in a picture of the tour.
const SEED_BLUR: u32 = 4;

/// The squares of a tour in visiting order. `demand` has passed [`Demand::require_sound`].
pub(super) fn find(demand: &Demand) -> Result<Vec<Square>, Unsolved> {
    find_by(demand, |graph, seed| {
        colours::require_balance(graph)?;
        complete(Deductions::new(graph)?, &[], seed)
    })
}

/// Settles the simplest cases, and gives the others to `method` with a seed.
fn find_by(
    demand: &Demand,
    method: fn(&CycleGraph, Option<u64>) -> Result<Vec<Square>, Unsolved>,
) -> Result<Vec<Square>, Unsolved> {
    demand.board.storable(MAX_AREA)?;
    let graph = CycleGraph::new(demand);
    match (graph.free_squares(), &graph.given_ends[..]) {
        (0, _) => return Err(Reason::NoFreeSquare.into()),
        (1, _) if demand.ending != Ending::Closed => return Ok(vec![graph.square(0)]),
        (_, &[first, last]) if first == last => {
            return Err(Reason::SameEnds(graph.square(last)).into());
        }
        _ => {}
    }
    pockets::require_connection(&graph)?;
    if graph.free_squares() == 2 {
        // Two neighbours are a closed tour too, the only one that makes the same move twice.
        return Ok(in_order(demand, vec![graph.square(0), graph.square(1)]));
    }
    let squares = match method(&graph, demand.seed) {
        // A regular start is easier on long narrow boards, and a seed must not cost a tour.
        Err(Unsolved::Undecided) if demand.seed.is_some() => method(&graph, None),
        decided => decided,
    }?;
    Ok(in_order(demand, squares))
}

/// A tour of a board that is known to have one, which keeps most moves of `path`.
pub(super) fn repair(demand: &Demand, path: &[Square]) -> Option<Vec<Square>> {
    let graph = CycleGraph::new(demand);
    Some(in_order(demand, complete(Deductions::new(&graph).ok()?, path, None).ok()?))
}

/// Searches from the moves of `path`, which may be empty. The colours must be in balance.
fn complete(
    mut known: Deductions,
    path: &[Square],
    seed: Option<u64>,
) -> Result<Vec<Square>, Unsolved> {
    let graph = known.graph;
    let mut noise = Noise::new(seed.unwrap_or(0));
    let mut effort = Effort::for_squares(graph.free_squares());

    let mut cover = Cover::empty(graph.len());
    path.windows(2).for_each(|pair| cover.link(graph.vertex(pair[0]), graph.vertex(pair[1])));
    cover.obey(&known);
    matching::link_greedily(&known, &mut cover, seed.map_or(0, |_| SEED_BLUR), &mut noise);
    matching::fill(&known, &mut cover, &mut effort)?;
    let cover = join::join(&mut known, cover, &mut noise, &mut effort)?;

    // The last vertex is an anchor if there is any, so an open tour comes out from end to end.
    let tour = cover.cycle(graph.len() - 1).filter(|&vertex| !graph.is_anchor(vertex));
    Ok(tour.map(|vertex| graph.square(vertex)).collect())
}

/// Turns a tour so that it starts and ends where `demand` asks. With no start given, a closed
/// tour starts on the first free square, and an open one at the end that comes first.
fn in_order(demand: &Demand, mut squares: Vec<Square>) -> Vec<Square> {
    let (first, last) = (squares[0], squares[squares.len() - 1]);
    match (demand.ending, demand.start) {
        (Ending::Closed, start) => {
            let start = start.or_else(|| squares.iter().copied().min());
            let place = squares.iter().position(|&square| Some(square) == start);
            squares.rotate_left(place.unwrap_or(0));
        }
        (Ending::At(end), _) if end == first => squares.reverse(),
        (Ending::Anywhere, start) if start.unwrap_or(first.min(last)) == last => squares.reverse(),
        _ => {}
    }
    squares
}
