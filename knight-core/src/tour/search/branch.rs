//! The exhaustive search: pick a link, and try first without it and then with it.
//!
//! A *link* is an edge that the [`Cover`] has chosen, and it is *loose* unless it is forced.
//!
//! A tour either lacks the link or has it, so no tour is missed. After each assumption [`tighten`]
//! deduces what follows, and mends the cover or shows that no full cover is left.

use alloc::vec;
use alloc::vec::Vec;

use super::cover::{Cover, CycleLabels};
use super::deductions::Deductions;
use super::effort::Effort;
use super::filter::tighten;
use super::vertex::{ByVertex, Vertex};
use crate::tour::{Reason, Unsolved};

/// A cover with one cycle, searched for from the full `cover`. Leaves `known` as it was.
///
/// `failures` counts the assumptions that have failed at each vertex, in all calls so far.
pub(super) fn exhaust(
    known: &mut Deductions,
    mut cover: Cover,
    failures: &mut ByVertex<u32>,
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
        let link = if is_viable {
            let cycles = cover.splice(known);
            let Some((a, b)) = choose_link(known, &cover, &cycles, failures) else {
                break Ok(cover);
            };
            untried.push((known.checkpoint(), a, b));
            known.ban(a, b);
            is_viable = tighten(known, &mut cover, effort).is_ok();
            [a, b]
        } else if let Some((checkpoint, a, b)) = untried.pop() {
            known.undo_to(checkpoint);
            is_viable = known.force(a, b).is_ok() && tighten(known, &mut cover, effort).is_ok();
            [a, b]
        } else {
            break Err(Reason::Exhausted { squares: known.graph.free_squares() }.into());
        };
        for vertex in link {
            failures[vertex] += u32::from(!is_viable);
        }
    };
    known.undo_to(start);
    outcome
}

/// The link to branch on, or `None` if the cover is one cycle. Every shorter cycle has a loose
/// link, because the rules never let forced edges close one.
///
/// Any link would be right, but a good choice keeps the search at the spot that is hard:
///
/// 1. A link of the longest cycle comes last, unless something has failed there. On a large board
///    that cycle is all that is already solved.
/// 2. Then comes the fewest edges for each failure. An assumption forces most where there are few
///    other edges, and is likeliest to fail where others have.
/// 3. Then comes the shortest cycle, counted in loose links.
fn choose_link(
    known: &Deductions,
    cover: &Cover,
    cycles: &CycleLabels,
    failures: &ByVertex<u32>,
) -> Option<(Vertex, Vertex)> {
    if cycles.count == 1 {
        return None;
    }
    let links = || (0..cover.len()).flat_map(|a| cover.loose(known, a).map(move |b| (a, b)));
    let mut lengths = vec![0_u32; cycles.count as usize];
    links().for_each(|(a, _)| lengths[cycles.labels[a] as usize] += 1);
    let longest = *lengths.iter().max()?;
    links().min_by_key(|&(a, b)| {
        let length = lengths[cycles.labels[a] as usize];
        let failed = u64::from(failures[a]) + u64::from(failures[b]);
        // The shift keeps the fraction of the quotient.
        let edges_per_failure = (u64::from(known.degree(a) + known.degree(b)) << 32) / (1 + failed);
        (length == longest && failed == 0, edges_per_failure, length)
    })
}
