//! A choice of up to two edges at each vertex. The chosen edges are called *links*.
//!
//! With two links at every vertex, the cover is a set of cycles that visit each vertex once. A tour
//! is a cover with only one cycle.

use super::deductions::Deductions;
use super::vertex::{ByVertex, Groups, NONE, Partners, Vertex};

#[derive(Clone)]
pub(super) struct Cover {
    links: ByVertex<Partners>,
}

/// The cycles of a full cover, numbered from 0.
pub(super) struct CycleLabels {
    pub(super) labels: ByVertex<u32>,
    pub(super) count: u32,
}

impl Cover {
    pub(super) fn empty(vertices: u32) -> Self {
        Self { links: ByVertex::filled(vertices, Partners::EMPTY) }
    }

    pub(super) fn len(&self) -> u32 {
        self.links.0.len() as u32
    }

    pub(super) fn links(&self, vertex: Vertex) -> Partners {
        self.links[vertex]
    }

    pub(super) fn link(&mut self, a: Vertex, b: Vertex) {
        self.links[a].add(b);
        self.links[b].add(a);
    }

    pub(super) fn unlink(&mut self, a: Vertex, b: Vertex) {
        self.links[a].remove(b);
        self.links[b].remove(a);
    }

    /// Drops the links `chain[0]`–`chain[1]`, `chain[2]`–`chain[3]` and so on, and links
    /// `chain[1]`–`chain[2]`, `chain[3]`–`chain[4]` and so on, round to `chain[0]`. Every vertex
    /// keeps its number of links.
    pub(super) fn exchange(&mut self, chain: &[Vertex]) {
        for pair in chain.chunks_exact(2) {
            self.unlink(pair[0], pair[1]);
        }
        for pair in chain[1..].chunks(2) {
            self.link(pair[0], *pair.get(1).unwrap_or(&chain[0]));
        }
    }

    /// The links of `vertex` that may be dropped, as they are not forced.
    pub(super) fn loose(&self, known: &Deductions, vertex: Vertex) -> impl Iterator<Item = Vertex> {
        let forced = known.forced(vertex);
        self.links[vertex].iter().filter(move |&partner| !forced.has(partner))
    }

    /// The neighbours that `vertex` may be linked to, but is not.
    pub(super) fn spare<'a>(
        &self,
        known: &'a Deductions,
        vertex: Vertex,
    ) -> impl Iterator<Item = Vertex> + 'a {
        let links = self.links[vertex];
        known.usable(vertex).filter(move |&neighbour| !links.has(neighbour))
    }

    /// Drops the banned links and adds the forced ones, which may push others out.
    pub(super) fn obey(&mut self, known: &Deductions) {
        for vertex in 0..self.len() {
            for partner in self.links[vertex].iter().filter(|&partner| partner > vertex) {
                if !known.is_usable(vertex, partner) {
                    self.unlink(vertex, partner);
                }
            }
            for partner in known.forced(vertex).iter() {
                if !self.links[vertex].has(partner) {
                    self.make_room(known, vertex);
                    self.make_room(known, partner);
                    self.link(vertex, partner);
                }
            }
        }
    }

    fn make_room(&mut self, known: &Deductions, vertex: Vertex) {
        let loose = self.loose(known, vertex).next();
        if let (true, Some(partner)) = (self.links[vertex].is_full(), loose) {
            self.unlink(vertex, partner);
        }
    }

    /// The vertices of the cycle through `first`, in order. The cover must be full.
    pub(super) fn cycle(&self, first: Vertex) -> impl Iterator<Item = Vertex> + '_ {
        let mut previous = NONE;
        core::iter::successors(Some(first), move |&at| {
            let next = self.links[at].other_than(previous);
            previous = at;
            (next != first).then_some(next)
        })
    }

    pub(super) fn label_cycles(&self) -> CycleLabels {
        let (mut labels, mut count) = (ByVertex::filled(self.len(), NONE), 0);
        for first in 0..self.len() {
            if labels[first] == NONE {
                self.cycle(first).for_each(|vertex| labels[vertex] = count);
                count += 1;
            }
        }
        CycleLabels { labels, count }
    }

    /// Joins cycles wherever two of them run side by side, and labels those that are left.
    ///
    /// ```text
    ///   … - a - b - …          … - a   b - …
    ///                    →         |   |
    ///   … - c - d - …          … - c   d - …
    /// ```
    pub(super) fn splice(&mut self, known: &Deductions) -> CycleLabels {
        let CycleLabels { mut labels, mut count } = self.label_cycles();
        let mut joined = Groups::new(count);
        for a in 0..known.graph.free_squares() {
            if count == 1 {
                break;
            }
            for c in known.usable(a).filter(|&c| c > a) {
                if joined.leader(labels[a]) == joined.leader(labels[c]) {
                    continue;
                }
                let parallel = self.loose(known, a).find_map(|b| {
                    self.loose(known, c).find(|&d| known.is_usable(b, d)).map(|d| [b, a, c, d])
                });
                if let Some(chain) = parallel {
                    self.exchange(&chain);
                    joined.unite(labels[a], labels[c]);
                    count -= 1;
                }
            }
        }
        let numbers = joined.into_numbers();
        for label in &mut labels.0 {
            *label = numbers[*label as usize];
        }
        CycleLabels { labels, count }
    }
}
