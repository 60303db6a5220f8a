//! The search for tours of any shape.

mod branch;
mod colours;
mod cover;
mod deductions;
mod effort;
mod filter;
mod graph;
mod matching;
mod pockets;
mod sequences;
mod shake;
mod vertex;

use alloc::vec::Vec;

use super::noise::Noise;
use super::problem::Ending;
use super::{Problem, Reason, Unsolved};
use crate::Square;
use cover::Cover;
use deductions::Deductions;
use effort::Effort;
use graph::Graph;

impl Problem {
    /// The largest area that the general search takes.
    pub const MAX_SEARCH_AREA: u64 = 25_000_000;
}

const SHAKE_EFFORT: u32 = 16;
const BRANCH_EFFORT: u32 = 8;
const ALWAYS_DECIDED: u32 = 56;
const BASE_EFFORT: u64 = 50_000_000;
const EFFORT_PER_VERTEX: u64 = 500;

/// The squares of a tour in visiting order. `problem` has passed [`Problem::require_sound`].
pub(super) fn find(problem: &Problem) -> Result<Vec<Square>, Unsolved> {
    problem.board.storable(Problem::MAX_SEARCH_AREA)?;
    let graph = Graph::new(problem);
    match (graph.free_squares(), &graph.given_ends[..]) {
        (0, _) => return Err(Reason::NoFreeSquare.into()),
        (1, _) if problem.ending != Ending::Closed => return Ok(alloc::vec![graph.square(0)]),
        (_, &[first, last]) if first == last => {
            return Err(Reason::SameEnds(graph.square(last)).into());
        }
        _ => {}
    }
    pockets::require_connection(&graph)?;
    colours::require_balance(&graph)?;
    if graph.free_squares() == 2 {
        return Ok(in_order(problem, alloc::vec![graph.square(0), graph.square(1)]));
    }
    let mut known = Deductions::new(&graph)?;
    let mut noise = Noise::new(problem.seed.unwrap_or(0));
    let mut cover = Cover::empty(graph.len());
    cover.obey(&known);
    matching::link_greedily(
        &known,
        &mut cover,
        if problem.seed.is_some() { 4 } else { 0 },
        &mut noise,
    );
    let cover = join(&mut known, cover, &mut noise)?;
    let squares = cover.cycle(graph.len() - 1).filter(|&vertex| !graph.is_anchor(vertex));
    Ok(in_order(problem, squares.map(|vertex| graph.square(vertex)).collect()))
}

fn join(known: &mut Deductions, mut cover: Cover, noise: &mut Noise) -> Result<Cover, Unsolved> {
    let vertices = u64::from(cover.len());
    let is_small = known.graph.free_squares() <= ALWAYS_DECIDED;
    let mut effort =
        Effort::new(if is_small { u64::MAX } else { BASE_EFFORT + EFFORT_PER_VERTEX * vertices });
    matching::fill(known, &mut cover, &mut effort)?;
    let mut rounds = 1_u64;
    while !effort.is_spent() {
        for _ in 0..rounds {
            let cycles = cover.splice(known);
            effort.spend(2 * vertices);
            if cycles.count == 1
                || shake::shake(
                    known,
                    &mut cover,
                    &cycles,
                    noise,
                    &mut effort.share(u64::from(SHAKE_EFFORT) * vertices),
                )
            {
                return Ok(cover);
            }
            if effort.is_spent() {
                break;
            }
        }
        filter::tighten(known, &mut cover, &mut effort)?;
        if rounds >= 4 {
            match branch::exhaust(
                known,
                cover.clone(),
                &mut effort.share(rounds * vertices * u64::from(BRANCH_EFFORT)),
            ) {
                Err(Unsolved::Undecided) => {}
                decided => return decided,
            }
        }
        rounds *= 2;
    }
    Err(Unsolved::Undecided)
}

/// Turns a tour so that it starts and ends where `problem` asks.
fn in_order(problem: &Problem, mut squares: Vec<Square>) -> Vec<Square> {
    let first = problem.start.or_else(|| squares.iter().copied().min());
    let is_backwards = match problem.ending {
        Ending::Closed => {
            let place = squares.iter().position(|&square| Some(square) == first);
            squares.rotate_left(place.unwrap_or(0));
            false
        }
        Ending::At(last) => squares[0] == last,
        Ending::Anywhere => squares.last().copied() == first,
    };
    if is_backwards {
        squares.reverse();
    }
    squares
}
