//! A proof by tolls, after Held and Karp, "The traveling-salesman problem and minimum spanning
//! trees" (1970). It sees what no single square or move shows.
//!
//! Give each vertex a toll, which may be negative, and let an edge cost the tolls of its two ends.
//! A tour has two edges at every vertex, so it costs twice the sum of all tolls. A tour is also a
//! *web*: a tree over the squares, with one edge more if it is closed, and two edges at each
//! anchor. So if even the cheapest web costs more than that, there is no tour.
//!
//! ```text
//!   0 ─┐     ┌─ 0      With these tolls a tour would pay twice at the middle square.
//!      ├─ 1 ─┤         But every web has four edges there, and pays four times.
//!   0 ─┘     └─ 0
//! ```
//!
//! The tolls are found by trial. They rise where the cheapest web has more than two edges, and fall
//! where it has fewer. All the arithmetic is in integers, so the proof is exact.

use alloc::vec::Vec;

use super::deductions::Deductions;
use super::effort::Effort;
use super::vertex::{ByVertex, Groups, Vertex};
use crate::tour::sort::merge_sort;

/// A toll goes on changing as it did before, and loses only one part in so many of that drift in
/// each trial. On the hardest known boards, no drift took six times as many trials, and no loss
/// half as many again.
const INERTIA: i64 = 128;

/// Whether `effort` is enough to find tolls that rule out every tour that `known` allows.
pub(super) fn refute(known: &Deductions, effort: &mut Effort) -> bool {
    let vertices = known.graph.len();
    let mut edges = Vec::new();
    for a in 0..vertices {
        edges.extend(known.usable(a).filter(|&b| b > a).map(|b| (a, b)));
    }
    let (mut tolls, mut drifts) = (ByVertex::filled(vertices, 0), ByVertex::filled(vertices, 0));
    while !effort.is_spent() {
        effort.spend(edges.len() as u64);
        // A tour has every forced edge, so those come first at any cost.
        merge_sort(&mut edges, |(a, b)| (!known.forced(a).has(b), tolls[a] + tolls[b]));
        let surplus = surplus_edges(known, &edges);
        let mut cost_over_tour = 0;
        for vertex in 0..vertices {
            cost_over_tour += tolls[vertex] * surplus[vertex];
            drifts[vertex] += INERTIA * surplus[vertex] - drifts[vertex] / INERTIA;
            tolls[vertex] += drifts[vertex];
        }
        if cost_over_tour > 0 {
            return true;
        }
    }
    false
}

/// How many edges more than two each vertex has in the web that takes each of `edges` in turn if it
/// can. With the cheapest edges first, that is the cheapest web, as in Kruskal's method.
fn surplus_edges(known: &Deductions, edges: &[(Vertex, Vertex)]) -> ByVertex<i64> {
    let graph = known.graph;
    let (mut trees, mut surplus) = (Groups::new(graph.len()), ByVertex::filled(graph.len(), -2));
    let mut may_close = graph.anchors().is_empty();
    for &(a, b) in edges {
        let fits = if graph.is_anchor(b) {
            surplus[b] < 0
        } else {
            trees.unite(a, b) || core::mem::take(&mut may_close)
        };
        surplus[a] += i64::from(fits);
        surplus[b] += i64::from(fits);
    }
    surplus
}
