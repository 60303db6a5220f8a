//! Which edges every tour must use, and which none can.
//!
//! An edge is *forced*, *banned*, or else *undecided*. Three rules are applied until none has
//! anything to add:
//!
//! 1. A vertex with only two edges left needs both.
//! 2. A vertex with two forced edges can use no other.
//! 3. The edge between the two ends of a forced path is banned, unless that path holds every
//!    vertex: it would close a cycle too early.

use alloc::vec;
use alloc::vec::Vec;

use super::graph::CycleGraph;
use super::vertex::{ByVertex, Partners, Vertex};
use crate::tour::Reason;

/// One deduction, with what it takes to undo it.
enum Change {
    Banned(Vertex, Vertex),
    /// The edge's two vertices, each with the far end that its forced path had.
    Forced([(Vertex, Vertex); 2]),
}

pub(super) struct Deductions<'a> {
    pub(super) graph: &'a CycleGraph,
    /// For each slot of the graph.
    banned: Vec<bool>,
    /// The number of edges that are not banned.
    degrees: ByVertex<u32>,
    forced: ByVertex<Partners>,
    forced_edges: u32,
    /// For an end of a forced path, its other end. A lone vertex is its own.
    far_ends: ByVertex<Vertex>,
    /// The vertices at which rule 1 or 2 may have something to add.
    pending: Vec<Vertex>,
    history: Vec<Change>,
}

impl<'a> Deductions<'a> {
    /// All that follows from the shape of the board and the given ends.
    pub(super) fn new(graph: &'a CycleGraph) -> Result<Self, Reason> {
        let degrees = ByVertex((0..graph.len()).map(|at| graph.slots(at).len() as u32).collect());
        let mut this = Self {
            graph,
            banned: vec![false; graph.slot_count()],
            pending: (0..graph.len()).filter(|&vertex| degrees[vertex] <= 2).collect(),
            degrees,
            forced: ByVertex::filled(graph.len(), Partners::EMPTY),
            forced_edges: 0,
            far_ends: ByVertex((0..graph.len()).collect()),
            history: Vec::new(),
        };
        // An open tour is closed through its anchors: from one end, through both, to the other.
        if graph.anchors().len() == 2 {
            this.force(graph.len() - 2, graph.len() - 1)?;
        }
        for &end in &graph.given_ends {
            for anchor in graph.anchors().filter(|&anchor| graph.slot(end, anchor).is_some()) {
                this.force(end, anchor)?;
            }
        }
        this.propagate()?;
        Ok(this)
    }

    /// The neighbours of `vertex` by edges that are not banned.
    pub(super) fn usable(&self, vertex: Vertex) -> impl Iterator<Item = Vertex> + '_ {
        let edges =
            self.graph.neighbours(vertex).iter().zip(&self.banned[self.graph.slots(vertex)]);
        edges.filter(|(_, banned)| !**banned).map(|(&neighbour, _)| neighbour)
    }

    /// Whether an edge joins `a` and `b`, and is not banned.
    pub(super) fn is_usable(&self, a: Vertex, b: Vertex) -> bool {
        // An anchor has a long list and a high number, so this looks in the short list.
        self.graph.slot(a.min(b), a.max(b)).is_some_and(|slot| !self.banned[slot])
    }

    pub(super) fn degree(&self, vertex: Vertex) -> u32 {
        self.degrees[vertex]
    }

    pub(super) fn forced(&self, vertex: Vertex) -> Partners {
        self.forced[vertex]
    }

    /// Bans the edge, if there is one and it is undecided.
    pub(super) fn ban(&mut self, a: Vertex, b: Vertex) {
        if self.is_usable(a, b) && !self.forced[a].has(b) {
            self.set_banned(a, b, true);
            self.history.push(Change::Banned(a, b));
            self.pending.extend([a, b].into_iter().filter(|&end| self.degrees[end] <= 2));
        }
    }

    /// Forces the edge, and applies rule 3.
    pub(super) fn force(&mut self, a: Vertex, b: Vertex) -> Result<(), Reason> {
        if self.forced[a].has(b) {
            return Ok(());
        }
        if let Some(full) = [a, b].into_iter().find(|&end| self.forced[end].is_full()) {
            return Err(self.clash_at(full));
        }
        if !self.is_usable(a, b) {
            return Err(self.clash_at(a.min(b)));
        }
        let (far_a, far_b) = (self.far_ends[a], self.far_ends[b]);
        self.history.push(Change::Forced([(a, far_a), (b, far_b)]));
        self.forced[a].add(b);
        self.forced[b].add(a);
        self.forced_edges += 1;
        self.far_ends[far_a] = far_b;
        self.far_ends[far_b] = far_a;
        // The forced edges form paths, so with one edge fewer than vertices they are a single one.
        if self.forced_edges + 1 < self.graph.len() {
            self.ban(far_a, far_b);
        }
        self.pending.extend([a, b].into_iter().filter(|&end| self.forced[end].is_full()));
        Ok(())
    }

    /// Applies the rules until they add nothing, or show that there is no tour.
    pub(super) fn propagate(&mut self) -> Result<(), Reason> {
        let graph = self.graph;
        while let Some(vertex) = self.pending.pop() {
            match (self.degrees[vertex], self.forced[vertex].is_full()) {
                (0 | 1, _) => return Err(self.clash_at(vertex)),
                (2, false) => {
                    let mut both = Partners::EMPTY;
                    self.usable(vertex).for_each(|neighbour| both.add(neighbour));
                    both.iter().try_for_each(|neighbour| self.force(vertex, neighbour))?;
                }
                (3.., true) => graph.neighbours(vertex).iter().for_each(|&to| self.ban(vertex, to)),
                _ => {}
            }
        }
        Ok(())
    }

    /// A mark for [`Deductions::undo_to`]. It grows with each deduction.
    pub(super) fn checkpoint(&self) -> usize {
        self.history.len()
    }

    /// Forgets all that was assumed or deduced after `checkpoint`.
    pub(super) fn undo_to(&mut self, checkpoint: usize) {
        self.pending.clear();
        for change in self.history.split_off(checkpoint).into_iter().rev() {
            match change {
                Change::Banned(a, b) => self.set_banned(a, b, false),
                Change::Forced([(a, far_a), (b, far_b)]) => {
                    self.forced[a].remove(b);
                    self.forced[b].remove(a);
                    self.forced_edges -= 1;
                    self.far_ends[far_a] = a;
                    self.far_ends[far_b] = b;
                }
            }
        }
    }

    fn set_banned(&mut self, a: Vertex, b: Vertex, banned: bool) {
        for (from, to) in [(a, b), (b, a)] {
            if let Some(slot) = self.graph.slot(from, to) {
                self.banned[slot] = banned;
                self.degrees[from] =
                    if banned { self.degrees[from] - 1 } else { self.degrees[from] + 1 };
            }
        }
    }

    fn clash_at(&self, vertex: Vertex) -> Reason {
        // An anchor has no square to name, so a square that is or could be tied to it stands in.
        let nearby =
            self.forced[vertex].iter().chain(self.graph.neighbours(vertex).iter().copied());
        let named = [vertex].into_iter().chain(nearby).find(|&at| !self.graph.is_anchor(at));
        Reason::ForcedMoves(self.graph.square(named.unwrap_or(0)))
    }
}
