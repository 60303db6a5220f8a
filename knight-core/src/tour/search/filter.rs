//! Decides the edges on which all full covers agree, as Régin does for matchings in "A filtering
//! algorithm for constraints of difference in CSPs" (1994).
//!
//! A *full* cover has two chosen edges, its *links*, at every vertex. A link is *loose* unless it
//! is forced. An edge is *spare* if it is neither a link nor banned.
//!
//! Two full covers differ by closed chains that alternate between links and spare edges. Point each
//! spare edge from dark to light and each loose link from light to dark, and those chains are the
//! directed cycles. So an edge between two strongly connected components is on no chain: as a link
//! it is in every full cover, and as a spare edge in none.
//!
//! This finds by itself why a board four wide has no closed tour. The outer rows take every link of
//! the inner rows, so the moves between inner rows are banned, and the board falls in two.

use alloc::vec;
use alloc::vec::Vec;

use super::cover::Cover;
use super::deductions::Deductions;
use super::effort::Effort;
use super::matching;
use super::vertex::{ByVertex, Footprints, NONE, Vertex};
use crate::tour::Reason;

/// The effort of one round, for each vertex: it makes about this many passes over the graph.
const PASSES: u64 = 4;

/// Deduces all that the rules and the full covers show, and leaves `cover` full and true to it.
pub(super) fn tighten(
    known: &mut Deductions,
    cover: &mut Cover,
    effort: &mut Effort,
) -> Result<(), Reason> {
    let graph = known.graph;
    known.propagate()?;
    loop {
        effort.spend(PASSES * u64::from(graph.len()));
        cover.obey(known);
        matching::fill(known, cover, effort)?;
        let components = components(known, cover);
        let mut to_force = Vec::new();
        for a in 0..graph.len() {
            for &b in
                graph.neighbours(a).iter().filter(|&&b| b > a && components[a] != components[b])
            {
                if cover.links(a).has(b) { to_force.push((a, b)) } else { known.ban(a, b) }
            }
        }
        require_one_piece(known)?;
        to_force.into_iter().try_for_each(|(a, b)| known.force(a, b))?;
        known.propagate()?;
        // Going round again pays only if the rules have banned one of the links. If none is, all
        // that they forced are links already: they force only at a vertex with two edges left.
        let holds = |a| cover.links(a).iter().all(|b| known.is_usable(a, b));
        if (0..graph.len()).all(holds) {
            return Ok(());
        }
        if effort.is_spent() {
            cover.obey(known);
            return matching::fill(known, cover, effort);
        }
    }
}

/// Fails unless the edges that are not banned connect all squares.
fn require_one_piece(known: &Deductions) -> Result<(), Reason> {
    let graph = known.graph;
    let mut footprints = Footprints::new(graph.len());
    footprints.reach(0, 0);
    let mut next = 0;
    while let Some(&from) = footprints.reached().get(next) {
        next += 1;
        // A tour is in one piece without its anchors too.
        for to in known.usable(from).filter(|&to| !graph.is_anchor(to)) {
            footprints.reach(to, from);
        }
    }
    let lost = (0..graph.free_squares()).find(|&vertex| footprints.reach(vertex, vertex));
    lost.map_or(Ok(()), |to| Err(Reason::Separated { from: graph.square(0), to: graph.square(to) }))
}

/// A label for each strongly connected component, by Kosaraju's two searches.
fn components(known: &Deductions, cover: &Cover) -> ByVertex<Vertex> {
    let graph = known.graph;
    // The arrows out of a vertex, or with `forward` false, those into it.
    let push_arrows = |vertex, forward: bool, onto: &mut Vec<Vertex>| {
        if graph.colour(vertex) == forward {
            onto.extend(cover.spare(known, vertex));
        } else {
            onto.extend(cover.loose(known, vertex));
        }
    };

    // Depth first along the arrows. A vertex is finished once the stack is back at its height.
    let mut is_seen = ByVertex::filled(graph.len(), false);
    let (mut finished, mut unfinished) = (Vec::new(), Vec::new());
    let mut stack: Vec<Vertex> = (0..graph.len()).collect();
    while let Some(vertex) = stack.pop() {
        if !core::mem::replace(&mut is_seen[vertex], true) {
            unfinished.push((vertex, stack.len() as u32));
            push_arrows(vertex, true, &mut stack);
        }
        while let Some(&(done, _)) = unfinished.last().filter(|last| last.1 as usize == stack.len())
        {
            unfinished.pop();
            finished.push(done);
        }
    }

    // Against the arrows, from the last one finished, each search reaches one component.
    let mut labels = ByVertex(vec![NONE; finished.len()]);
    for &root in finished.iter().rev() {
        stack.push(root);
        while let Some(vertex) = stack.pop() {
            if labels[vertex] == NONE {
                labels[vertex] = root;
                push_arrows(vertex, false, &mut stack);
            }
        }
    }
    labels
}
