//! Proofs by connection: a square out of reach, or a pocket too many. Pockets are found as in
//! Hopcroft and Tarjan, "Efficient algorithms for graph manipulation" (1973).
//!
//! A *pocket* is a part of the board that only one square, its *entrance*, leads to. A tour visits
//! the entrance once, so it cannot both enter and leave the pocket: one of its ends lies inside.
//!
//! ```text
//!   ○ - ○ - ○   p - p
//!   |   |   |   |   |      the three squares p are a pocket,
//!   ○ - ○ - ○ - E - p      and E is its entrance
//! ```

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use super::graph::CycleGraph;
use super::vertex::{ByVertex, NONE, Vertex};
use crate::tour::Reason;

struct Pocket {
    entrance: Vertex,
    inside: Vertex,
    /// The times at which the depth-first search arrived at its squares.
    times: Range<u32>,
}

/// Fails unless all free squares are connected, and the tour has an end for each pocket.
pub(super) fn require_connection(graph: &CycleGraph) -> Result<(), Reason> {
    let root = graph.given_ends.first().copied().unwrap_or(0);
    let (mut pockets, arrivals) = innermost_pockets(graph, root);
    if let Some(lost) = arrivals.0.iter().position(|&time| time == NONE) {
        return Err(Reason::Unreachable {
            from: graph.square(root),
            to: graph.square(lost as Vertex),
        });
    }
    let is_closed = graph.anchors().is_empty();
    // How many pockets can still be given an end. None in the list holds the root, so a tour that
    // starts there has only its other end for them.
    let spare_ends = match graph.given_ends[..] {
        _ if is_closed => 0,
        [_, last] => {
            pockets.retain(|pocket| !pocket.times.contains(&arrivals[last]));
            0
        }
        [_] => 1,
        _ => {
            // With no end given, the root need not be an end. So the search starts again inside a
            // pocket, which takes one end, and lists the others.
            if let Some(pocket) = pockets.first() {
                pockets = innermost_pockets(graph, pocket.inside).0;
            }
            1
        }
    };
    // Any of them proves it, and a person sees the smallest most easily.
    let smallest = pockets.iter().min_by_key(|pocket| pocket.times.len());
    let Some(pocket) = smallest.filter(|_| pockets.len() > spare_ends) else { return Ok(()) };
    // For a closed tour the root's side of the entrance proves it too.
    let is_large = pocket.times.len() > graph.free_squares() as usize / 2;
    let names_root = is_closed && is_large && root != pocket.entrance;
    Err(Reason::Pocket {
        inside: graph.square(if names_root { root } else { pocket.inside }),
        entrance: graph.square(pocket.entrance),
    })
}

/// The pockets that hold neither `root` nor a smaller pocket, and so share no square. With them,
/// the time at which a depth-first search from `root` arrives at each square.
///
/// This is Hopcroft and Tarjan's method: the squares found below a square are a pocket behind its
/// parent if none of them has a move to a square that was found before that parent.
fn innermost_pockets(graph: &CycleGraph, root: Vertex) -> (Vec<Pocket>, ByVertex<u32>) {
    let mut arrivals = ByVertex::filled(graph.free_squares(), NONE);
    let mut pockets: Vec<Pocket> = Vec::new();
    let mut clock = 1;
    arrivals[root] = 0;
    // Each square on the way down, the neighbours tried, and the earliest time seen below it.
    let mut stack = vec![(root, 0_u32, 0)];
    'descend: while let Some((vertex, mut tried, mut earliest)) = stack.pop() {
        for &next in &graph.neighbours(vertex)[tried as usize..] {
            tried += 1;
            if graph.is_anchor(next) {
                continue;
            }
            if arrivals[next] == NONE {
                arrivals[next] = clock;
                stack.extend([(vertex, tried, earliest), (next, 0, clock)]);
                clock += 1;
                continue 'descend;
            }
            earliest = earliest.min(arrivals[next]);
        }
        if let Some((parent, _, parents_earliest)) = stack.last_mut() {
            *parents_earliest = earliest.min(*parents_earliest);
            let times = arrivals[vertex]..clock;
            // The root is no entrance if nothing lies on its other side.
            let is_all_but_root = times == (1..graph.free_squares());
            let is_innermost =
                !pockets.last().is_some_and(|last| times.contains(&last.times.start));
            if earliest >= arrivals[*parent] && is_innermost && !is_all_but_root {
                pockets.push(Pocket { entrance: *parent, inside: vertex, times });
            }
        }
    }
    (pockets, arrivals)
}
