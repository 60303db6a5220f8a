//! The second question, which cuts a ring into clusters that can all be finished.

use alloc::vec::Vec;

use super::Oracle;
use super::arena::Arena;
use super::cluster::Cluster;
use super::endgame::Endgame;
use super::search::find_endgame;
use crate::Square;

/// How far along the edge from a ring's end to look for the second question.
const REACH: u32 = 32;

/// The largest board that takes fewer than five questions.
const TINY: u32 = 5;

pub(super) struct Cut {
    question: Square,
    /// By half the answer, since a ring has one colour and so its answers have one parity.
    clusters: Vec<(Cluster, Endgame)>,
}

impl Cut {
    /// The first candidate that works for `ring`, the squares at `radius` from the opening.
    pub(super) fn find(arena: Arena, ring: &[Square], radius: u32) -> Option<Self> {
        let side = arena.side();
        let (budget, attempts) =
            if side <= TINY { (side - 3, side * side) } else { (3, 4 * REACH) };
        let mut known = Vec::new();
        (0..attempts).find_map(|attempt| {
            let question = if side <= TINY {
                Square::new(attempt % side, attempt / side)
            } else {
                near_ring_end(arena, radius, attempt)?
            };
            Self::new(arena, ring, question, budget as u8, &mut known)
        })
    }

    /// The cut by `question`, if `budget` more questions finish each of its clusters.
    ///
    /// `known` holds the endgames found so far. Shapes repeat, so most clusters can reuse one.
    fn new(
        arena: Arena,
        ring: &[Square],
        question: Square,
        budget: u8,
        known: &mut Vec<Endgame>,
    ) -> Option<Self> {
        let mut clusters: Vec<(Cluster, Endgame)> = Vec::new();
        for &square in ring {
            let index = arena.distance(square, question) as usize / 2;
            while clusters.len() <= index {
                clusters.push(Default::default());
            }
            clusters[index].0.push(square)?;
        }
        for (cluster, endgame) in clusters.iter_mut().filter(|(cluster, _)| cluster.len() > 1) {
            if let Some(old) = known.iter().rfind(|old| old.finishes(arena, cluster)) {
                *endgame = *old;
            } else {
                *endgame = find_endgame(arena, cluster, budget)?;
                known.push(*endgame);
            }
        }
        Some(Self { question, clusters })
    }

    /// Asks this question and those that follow. `None` means that no position fits the answers.
    pub(super) fn play(&self, arena: Arena, oracle: &mut impl Oracle) -> Option<Square> {
        let answer = oracle.distance_to(self.question);
        let (cluster, endgame) = self.clusters.get(answer as usize / 2)?;
        if arena.distance(*cluster.first()?, self.question) != answer {
            return None;
        }
        endgame.play(arena, *cluster, oracle)
    }
}

/// A square on the board's edge. The attempts spread both ways from both ends of the ring.
///
/// The rings around such a square cross the first ring, where others may run along it.
fn near_ring_end(arena: Arena, radius: u32, attempt: u32) -> Option<Square> {
    let last = arena.side() - 1;
    // Places count along the top edge and then down the right one, or the mirror image of that.
    let end = if 2 * radius <= last { 2 * radius } else { 3 * radius };
    let (steps, is_back, is_mirrored) = ((attempt + 2) / 4, attempt & 2 != 0, attempt & 1 != 0);
    let place = if is_back { end.checked_sub(steps)? } else { end + steps };
    let square = Square::new(place.min(last), place.saturating_sub(last));
    (square.y <= last).then(|| if is_mirrored { square.transposed() } else { square })
}
