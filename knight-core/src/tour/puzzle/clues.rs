//! The given steps: whether two of them clash, and how far from them each other step can be.

use alloc::vec;
use alloc::vec::Vec;

use super::error::Clash;
use crate::Square;
use crate::tour::demand::{Demand, Ending};
use crate::tour::list::graph::{MoveGraph, Vertex};
use crate::tour::list::step_sets::StepSets;

/// At least one given step. No two have the same step or the same square.
pub(super) struct Clues {
    pub(super) graph: MoveGraph,
    is_closed: bool,
    /// In the order of their steps.
    given: Vec<(usize, Vertex)>,
    /// The step that the solver calls 0. A cycle is numbered from its first clue, so that closing it
    /// only asks the last step to be near a known square.
    origin: usize,
}

impl Clues {
    /// `given` and the ends of `demand`, all of which are on free squares.
    pub(super) fn new(demand: &Demand, given: &[(u64, Square)]) -> Result<Self, Clash> {
        let graph = MoveGraph::new(demand);
        let squares = graph.len() as u64;
        let mut all = given.to_vec();
        all.extend(demand.start.map(|first| (0, first)));
        if let Ending::At(last) = demand.ending {
            all.push((squares - 1, last));
        }
        all.sort_unstable_by_key(|&(step, square)| (square, step));
        all.dedup();
        require_distinct(&all, |(_, square)| square)?;
        all.sort_unstable();
        require_distinct(&all, |(step, _)| step)?;
        if let Some(&clue) = all.iter().find(|&&(step, _)| step >= squares) {
            return Err(Clash::PastLast { clue, squares });
        }
        let located =
            |&(step, square): &(u64, Square)| Some((step as usize, graph.vertex(square)?));
        let given: Vec<_> = all.iter().filter_map(located).collect();
        let is_closed = demand.ending == Ending::Closed;
        let origin = if is_closed { given[0].0 } else { 0 };
        Ok(Self { graph, is_closed, given, origin })
    }

    /// The tour's own step for the one that the solver calls `step`.
    pub(super) fn true_step(&self, step: usize) -> usize {
        (step + self.origin) % self.graph.len()
    }

    /// The squares of a tour in visiting order, from its vertices in the solver's order.
    pub(super) fn squares(&self, vertices: &[Vertex]) -> Vec<Square> {
        let mut squares: Vec<_> = vertices.iter().map(|&at| self.square(at)).collect();
        squares.rotate_right(self.origin);
        squares
    }

    pub(super) fn square(&self, vertex: Vertex) -> Square {
        self.graph.squares[usize::from(vertex)]
    }

    /// The solver's steps that each square may have, judging only by its distances from the clues
    /// before and after that step.
    pub(super) fn within_reach(&self) -> Result<StepSets, Clash> {
        let len = self.graph.len();
        let mut sets = StepSets::empty(len);
        let mut is_blank = vec![true; len];
        let mut posts: Vec<_> = self.given.iter().map(|&(at, on)| (at - self.origin, on)).collect();
        for &(step, vertex) in &posts {
            is_blank[usize::from(vertex)] = false;
            sets.insert(vertex, step);
        }
        if self.is_closed {
            posts.push((len, posts[0].1));
        }

        // A gap is the steps between two clues, before the first, or after the last.
        for gap in 0..posts.len() + usize::from(!self.is_closed) {
            let (before, after) =
                (gap.checked_sub(1).map(|nth| posts[nth]), posts.get(gap).copied());
            let steps = before.map_or(0, |(step, _)| step + 1)..after.map_or(len, |(step, _)| step);
            let sides = [before, after].map(|post| {
                let passable = |vertex| is_blank[usize::from(vertex)];
                post.map(|(step, on)| (step, self.graph.distances(on, steps.len() + 1, passable)))
            });
            if let (Some(from), Some(to), Some((_, distances))) = (before, after, &sides[0]) {
                self.require_way(from, to, distances[usize::from(to.1)])?;
            }
            for vertex in (0..len).filter(|&vertex| is_blank[vertex]) {
                let reaches = |step: usize| {
                    sides.iter().flatten().all(|(post, distances)| {
                        let moves = step.abs_diff(*post);
                        distances[vertex]
                            .is_some_and(|least| least <= moves && least % 2 == moves % 2)
                    })
                };
                for step in steps.clone().filter(|&step| reaches(step)) {
                    sets.insert(vertex as Vertex, step);
                }
            }
        }
        Ok(sets)
    }

    /// `distance` is that between the two clues, if it is no more than their steps allow.
    fn require_way(
        &self,
        from: (usize, Vertex),
        to: (usize, Vertex),
        distance: Option<usize>,
    ) -> Result<(), Clash> {
        let moves = (to.0 - from.0) as u64;
        let [from, to] = [from, to].map(|(at, on)| (self.true_step(at) as u64, self.square(on)));
        match distance {
            None => Err(Clash::TooFar { from, to, moves }),
            Some(least) if least as u64 % 2 != moves % 2 => Err(Clash::Colours { from, to, moves }),
            Some(_) => Ok(()),
        }
    }
}

/// `clues` are sorted by `key`.
fn require_distinct<K: PartialEq>(
    clues: &[(u64, Square)],
    key: impl Fn((u64, Square)) -> K,
) -> Result<(), Clash> {
    let twins = clues.windows(2).find(|pair| key(pair[0]) == key(pair[1]));
    twins.map_or(Ok(()), |pair| Err(Clash::Overlap { first: pair[0], second: pair[1] }))
}
