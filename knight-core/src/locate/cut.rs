//! The second question, which cuts a ring into clusters that can all be finished.
//!
//! The first answer leaves a ring around the opening `A`, near the top left corner. It is an arc
//! from one edge of the board to another, a few squares thick. The second question `B` has rings
//! of its own. Where one of those runs along the first ring, one answer leaves a long strip. Where
//! it crosses, the answer leaves a small patch: a cluster. Seen from an end of the arc, every
//! further piece of the arc is further away, so the rings of a `B` near that end cross it:
//!
//! ```text
//!     . . . . . . . . . . 2 . B . . .
//!     . . . . . . . . . 2 . 2 . . . .
//!     A . . . . . . . . . 4 . 2 . . .      The ring of radius 6 around A on 16x16. Each
//!     . . . . . . . . . 2 . 2 . . . .      of its squares shows its distance from B, so
//!     . . . . . . . . . . 2 . 2 . . .      equal numbers form a cluster.
//!     . . . . . . . . . 4 . 4 . . . .
//!     . . . . . . . . . . 4 . 4 . . .
//!     . . . . . . . . . 4 . 4 . . . .
//!     . . . . . . . . 4 . 4 . 4 . . .
//!     . . . . . . . 6 . 6 . 6 . . . .
//!     . . . . . . 6 . 6 . 6 . . . . .
//!     . 8 . 8 . 6 . 6 . 6 . . . . . .
//!     8 . 8 . 8 . 6 . 6 . . . . . . .
//!       and so on
//! ```
//!
//! That is only a way to guess well. A candidate is accepted when each of its clusters has an
//! [`Endgame`], a tree of questions that tells its squares apart. So a bad guess costs time and
//! never a question.

use alloc::vec::Vec;

use super::Oracle;
use super::arena::Arena;
use super::cluster::{Cluster, MAX_CLUSTER};
use super::endgame::{Endgame, MAX_DEPTH};
use super::search::find_endgame;
use crate::Square;

/// How far along the edge from a ring's end to look for the second question. No side up to 1000
/// needs more than 4 steps. The rest is spare for larger boards, and is free until it is used.
const MAX_STEPS_FROM_END: u32 = 32;

/// The largest board that takes fewer than five questions. There every square is a candidate.
const LARGEST_TINY_SIDE: u32 = 5;

pub(super) struct Cut {
    question: Square,
    /// By half the answer, since a ring has one colour and so its answers have one parity.
    clusters: Vec<(Cluster, Endgame)>,
}

impl Cut {
    /// The first candidate that works for `ring`, the squares at `radius` from the opening.
    pub(super) fn find(arena: Arena, ring: &[Square], radius: u32) -> Option<Self> {
        let side = arena.side();
        let is_tiny = side <= LARGEST_TINY_SIDE;
        // Sides of 4 and 5 take 3 and 4 questions in all, which leaves 1 and 2 for the endgame.
        let (budget, attempts) =
            if is_tiny { (side - 3, side * side) } else { (MAX_DEPTH, 4 * MAX_STEPS_FROM_END) };
        let mut known = Vec::new();
        (0..attempts).find_map(|attempt| {
            let question = if is_tiny {
                Square::new(attempt % side, attempt / side)
            } else {
                near_ring_end(arena, radius, attempt)?
            };
            Self::new(arena, ring, question, budget, &mut known)
        })
    }

    /// The cut by `question`, if `budget` more questions finish each of its clusters.
    ///
    /// `known` holds the endgames found so far. Shapes repeat, so most clusters can reuse one.
    fn new(
        arena: Arena,
        ring: &[Square],
        question: Square,
        budget: u32,
        known: &mut Vec<Endgame>,
    ) -> Option<Self> {
        let mut clusters: Vec<(Cluster, Endgame)> = Vec::new();
        for &square in ring {
            let index = arena.distance(square, question) as usize / 2;
            while clusters.len() <= index {
                clusters.push(Default::default());
            }
            let (cluster, _) = &mut clusters[index];
            if cluster.len() == MAX_CLUSTER {
                return None;
            }
            cluster.push(square);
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
        // An answer of the wrong parity finds a cluster too, but does not fit it.
        if arena.distance(*cluster.first()?, self.question) != answer {
            return None;
        }
        endgame.play(arena, cluster, oracle)
    }
}

/// A square on the board's edge, or `None` where this attempt falls off it.
///
/// A **place** counts along the top edge and then down the right one, so it is always x + y. A
/// small ring ends on the top edge, where 2r columns are the most that r moves cover. A large one
/// ends on the right edge, on its slanted side, where x + y is about 3r:
///
/// ```text
///     0 1 2 3 4 5 6        . . . . E . .        . . . . . . .
///     . . . . . . 7        . . . . # . .        . . . . . . .
///     . . . . . . 8        . . . . # . .        . . . . . . .
///     . . . . . . 9        . . . # . . .        . . . . . . E
///     . . . . . . 10       E # # . . . .        . . . . . # .
///     . . . . . . 11       . . . . . . .        . . . . # . .
///     . . . . . . 12       . . . . . . .        . . . E . . .
///        places            a small ring         a large ring
/// ```
///
/// `E` marks a ring's ends. Each is about the other's mirror image in the main diagonal. Attempts 0
/// and 1 are the ends. Each next four go a step farther: back from each end, then on from each.
fn near_ring_end(arena: Arena, radius: u32, attempt: u32) -> Option<Square> {
    let last = arena.side() - 1;
    let end = if 2 * radius <= last { 2 * radius } else { 3 * radius };
    let (steps, is_back, is_mirrored) = ((attempt + 2) / 4, attempt % 4 >= 2, attempt % 2 == 1);
    let place = if is_back { end.checked_sub(steps)? } else { end + steps };
    let square = Square::new(place.min(last), place.saturating_sub(last));
    (square.y <= last).then(|| if is_mirrored { square.transposed() } else { square })
}
