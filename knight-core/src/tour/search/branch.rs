//! The exhaustive search: pick a link, and try first without it and then with it.
//!
//! A tour either lacks the link or has it, so no tour is missed. After each assumption [`tighten`]
//! deduces what follows, and mends the cover or shows that no full cover is left. The link comes
//! from the cycle with the fewest loose links, since that one is soonest broken or shown to be
//! unbreakable, however large the rest of the board is.

use alloc::vec;
use alloc::vec::Vec;

use super::cover::{Cover, CycleLabels};
use super::deductions::Deductions;
use super::effort::Effort;
use super::filter::tighten;
use super::vertex::Vertex;
use crate::tour::{Reason, Unsolved};

/// A cover with one cycle, searched for from the full `cover`. Leaves `known` as it was.
pub(super) fn exhaust(
    known: &mut Deductions,
    mut cover: Cover,
    effort: &mut Effort,
) -> Result<Cover, Unsolved> {
    let start = known.checkpoint();
    // The links that are assumed absent and have yet to be tried present.
    let mut untried: Vec<(usize, Vertex, Vertex)> = Vec::new();
    let mut is_viable = true;
    let outcome = loop {
        if effort.is_spent() {
            break Err(Unsolved::Undecided);
        }
        if is_viable {
            let cycles = cover.splice(known);
            let Some((a, b)) = choose_link(known, &cover, &cycles) else { break Ok(cover) };
            untried.push((known.checkpoint(), a, b));
            known.ban(a, b);
            is_viable = tighten(known, &mut cover, effort).is_ok();
        } else if let Some((checkpoint, a, b)) = untried.pop() {
            known.undo_to(checkpoint);
            is_viable = known.force(a, b).is_ok() && tighten(known, &mut cover, effort).is_ok();
        } else {
            break Err(Reason::Exhausted { squares: known.graph.free_squares() }.into());
        }
    };
    known.undo_to(start);
    outcome
}

/// The link to branch on, or `None` if the cover is one cycle. Every shorter cycle has a loose
/// link, because the rules never let forced edges close one.
fn choose_link(
    known: &Deductions,
    cover: &Cover,
    cycles: &CycleLabels,
) -> Option<(Vertex, Vertex)> {
    if cycles.count == 1 {
        return None;
    }
    let links = || (0..cover.len()).flat_map(|a| cover.loose(known, a).map(move |b| (a, b)));
    let mut loose_links = vec![0_u32; cycles.count as usize];
    links().for_each(|(a, _)| loose_links[cycles.labels[a] as usize] += 1);
    // Where there are few other edges, each assumption forces the most.
    links().min_by_key(|&(a, b)| {
        (loose_links[cycles.labels[a] as usize], known.degree(a) + known.degree(b))
    })
}
