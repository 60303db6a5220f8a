//! The free squares of a small board, and the moves between them.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Deref;

use crate::Square;
use crate::tour::demand::Demand;

/// A free square's place in the order of squares.
pub(in crate::tour) type Vertex = u16;

/// Some neighbours of one square. It is `Copy`, which a `SmallVec` is not.
#[derive(Clone, Copy, Default)]
pub(in crate::tour) struct Neighbours {
    list: [Vertex; 8],
    len: u8,
}

impl Neighbours {
    #[inline]
    pub(in crate::tour) fn push(&mut self, vertex: Vertex) {
        self.list[usize::from(self.len)] = vertex;
        self.len += 1;
    }

    pub(in crate::tour) fn pop(&mut self) {
        self.len -= 1;
    }
}

impl Deref for Neighbours {
    type Target = [Vertex];

    #[inline]
    fn deref(&self) -> &[Vertex] {
        &self.list[..usize::from(self.len)]
    }
}

pub(in crate::tour) struct MoveGraph {
    pub(in crate::tour) squares: Vec<Square>,
    neighbours: Vec<Neighbours>,
}

impl MoveGraph {
    /// The board's area must fit in a [`Vertex`], and the piece must be one leaper.
    pub(in crate::tour) fn new(demand: &Demand) -> Self {
        let mut graph = Self { squares: demand.free_squares(), neighbours: Vec::new() };
        let mut leaps = demand.leaps();
        leaps.sort_unstable_by_key(|leap| (leap.dy, leap.dx));
        for &square in &graph.squares {
            let mut found = Neighbours::default();
            for to in leaps.iter().filter_map(|&leap| graph.vertex(square.shifted(leap))) {
                found.push(to);
            }
            graph.neighbours.push(found);
        }
        graph
    }

    pub(in crate::tour) fn len(&self) -> usize {
        self.squares.len()
    }

    pub(in crate::tour) fn vertex(&self, square: Square) -> Option<Vertex> {
        self.squares.binary_search(&square).ok().map(|place| place as Vertex)
    }

    /// In the order of their squares.
    #[inline]
    pub(in crate::tour) fn neighbours(&self, vertex: Vertex) -> &[Vertex] {
        &self.neighbours[usize::from(vertex)]
    }

    /// The fewest moves from `source` to each vertex, by ways of up to `most` moves whose inner
    /// vertices are all `passable`.
    pub(in crate::tour) fn distances(
        &self,
        source: Vertex,
        most: usize,
        passable: impl Fn(Vertex) -> bool,
    ) -> Vec<Option<usize>> {
        let mut distances = vec![None; self.len()];
        distances[usize::from(source)] = Some(0);
        let mut level = vec![source];
        for distance in 1..=most {
            for from in core::mem::take(&mut level) {
                for &to in self.neighbours(from) {
                    if distances[usize::from(to)].is_none() {
                        distances[usize::from(to)] = Some(distance);
                        level.extend(passable(to).then_some(to));
                    }
                }
            }
        }
        distances
    }
}
