//! Gives every vertex two links, or proves that this cannot be done.
//!
//! A *link* is an edge that the [`Cover`] has chosen, and a *spare* edge one that it could choose.
//! Every edge joins the two colours, so this is a bipartite matching. A greedy pass makes most of
//! the links. The rest come from paths that alternate between spare edges and links, from a vertex
//! that lacks a link to another:
//!
//! ```text
//!   ○ ··· ● ─── ○ ··· ● ─── ○ ··· ●      →      ○ ─── ● ··· ○ ─── ● ··· ○ ─── ●
//! ```
//!
//! If no such path is left, no cover has more links (Berge, "Two theorems in graph theory", 1957),
//! and so there is no tour.

use alloc::vec;
use alloc::vec::Vec;

use super::cover::Cover;
use super::deductions::Deductions;
use super::effort::Effort;
use super::vertex::{ByVertex, Footprints, Vertex};
use crate::tour::Reason;
use crate::tour::noise::Noise;

/// Links each square in turn to those later squares that have the fewest chances to spare.
///
/// A square's *chances* are its neighbours whose turn is still to come. Each link that it has frees
/// one of them. Up to `blur` are added at random, so that seeds give different covers.
pub(super) fn link_greedily(known: &Deductions, cover: &mut Cover, blur: u32, noise: &mut Noise) {
    let squares = known.graph.free_squares();
    let mut chances = ByVertex((0..known.graph.len()).map(|at| known.degree(at)).collect());
    for vertex in 0..squares {
        while !cover.links(vertex).is_full() {
            let best = cover
                .spare(known, vertex)
                .filter(|&to| to < squares && !cover.links(to).is_full())
                .min_by_key(|&to| chances[to] + cover.links(to).count() + noise.below(blur + 1));
            let Some(to) = best else { break };
            cover.link(vertex, to);
        }
        known.usable(vertex).for_each(|to| chances[to] -= 1);
    }
}

/// Makes the cover full.
///
/// Each round grows a tree of alternating paths from every dark vertex that lacks a link, all at
/// once. The trees share no vertex, so each can take the first path that it finds. With the
/// anchors, the two colours are equally many, so the light vertices are full once the dark are.
pub(super) fn fill(
    known: &Deductions,
    cover: &mut Cover,
    effort: &mut Effort,
) -> Result<(), Reason> {
    let graph = known.graph;
    let mut roots: Vec<Vertex> = (0..graph.len()).filter(|&at| graph.colour(at)).collect();
    let mut footprints = Footprints::new(graph.len());
    let (mut queue, mut path) = (Vec::new(), Vec::new());
    loop {
        roots.retain(|&root| !cover.links(root).is_full());
        if roots.is_empty() {
            return Ok(());
        }
        footprints.clear();
        queue.clear();
        for (tree, &root) in (0_u32..).zip(&roots) {
            footprints.reach(root, root);
            queue.push((root, tree));
        }
        let mut is_served = vec![false; roots.len()];
        let mut next = 0;
        while let Some(&(dark, tree)) = queue.get(next) {
            next += 1;
            if is_served[tree as usize] {
                continue;
            }
            for light in cover.spare(known, dark) {
                if !footprints.reach(light, dark) {
                    continue;
                }
                if !cover.links(light).is_full() {
                    path.clear();
                    path.extend(footprints.back_from(light));
                    path[1..].chunks_exact(2).for_each(|pair| cover.unlink(pair[0], pair[1]));
                    path.chunks_exact(2).for_each(|pair| cover.link(pair[0], pair[1]));
                    is_served[tree as usize] = true;
                    break;
                }
                let onward = cover.loose(known, light).filter(|&to| footprints.reach(to, light));
                queue.extend(onward.map(|to| (to, tree)));
            }
        }
        effort.spend(footprints.reached().len() as u64);
        if !is_served.contains(&true) {
            return Err(crowding(known, cover, &footprints));
        }
    }
}

/// The proof that a fruitless round gives: the dark vertices that it reached already have every
/// link that their neighbours can give them, and still lack some.
fn crowding(known: &Deductions, cover: &Cover, footprints: &Footprints) -> Reason {
    let graph = known.graph;
    let crowd = || footprints.reached().iter().copied().filter(|&at| graph.colour(at));
    let squares = || crowd().filter(|&at| !graph.is_anchor(at));
    Reason::Crowded {
        square: graph.square(squares().next().unwrap_or(0)),
        squares: squares().count() as u32,
        missing: crowd().map(|at| 2 - cover.links(at).count()).sum(),
    }
}
