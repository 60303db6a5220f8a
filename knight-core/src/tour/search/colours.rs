//! Proofs by counting colours. Every move changes colour, so the colours alternate along a tour.

use super::graph::CycleGraph;
use crate::tour::Reason;

/// Fails unless the two colours can alternate from one end of the tour to the other.
pub(super) fn require_balance(graph: &CycleGraph) -> Result<(), Reason> {
    let [light, dark] = graph.colour_counts;
    let (more, fewer) = (light.max(dark), light.min(dark));
    let is_closed = graph.anchors().is_empty();
    if more - fewer > u32::from(!is_closed) {
        let common =
            (0..graph.free_squares()).find(|&vertex| graph.colour(vertex) == (dark > light));
        return Err(Reason::ColourCounts {
            square: graph.square(common.unwrap_or(0)),
            more,
            fewer,
        });
    }
    if let Some(&end) = graph.given_ends.iter().find(|&&end| graph.ends_of(graph.colour(end)) == 0)
    {
        return Err(Reason::EndOnRarerColour { end: graph.square(end), more, fewer });
    }
    match graph.given_ends[..] {
        [from, to] if more == fewer && graph.colour(from) == graph.colour(to) => {
            Err(Reason::EndsAlike { from: graph.square(from), to: graph.square(to), each: more })
        }
        _ => Ok(()),
    }
}
