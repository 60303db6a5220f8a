//! The free squares of a small board, and the moves between them.

use alloc::vec;
use alloc::vec::Vec;

use crate::Square;
use crate::tour::demand::Demand;

/// A free square's place in the order of squares.
pub(in crate::tour) type Vertex = u16;

#[derive(Clone, Copy, Default)]
struct Neighbours {
    list: [Vertex; 8],
    len: u8,
}

pub(in crate::tour) struct Graph {
    pub(in crate::tour) squares: Vec<Square>,
    neighbours: Vec<Neighbours>,
}

impl Graph {
    /// The board's area must fit in a [`Vertex`].
    pub(in crate::tour) fn new(demand: &Demand) -> Self {
        let is_free = |square: &Square| demand.blocked.binary_search(square).is_err();
        let squares = demand.board.squares().filter(is_free).collect();
        let mut graph = Self { squares, neighbours: Vec::new() };
        for &square in &graph.squares {
            let mut found = Neighbours::default();
            for to in demand.piece.moves(demand.board, square).filter_map(|to| graph.vertex(to)) {
                found.list[usize::from(found.len)] = to;
                found.len += 1;
            }
            found.list[..found.len.into()].sort_unstable();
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
        let Neighbours { list, len } = &self.neighbours[usize::from(vertex)];
        &list[..usize::from(*len)]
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
