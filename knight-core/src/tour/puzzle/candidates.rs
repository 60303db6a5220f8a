//! The steps that each square may still have.
//!
//! Three rules are applied until none has anything to add:
//!
//! 1. A square may have a step only if one neighbour may have the step before, and another the step
//!    after.
//! 2. A square that has one step left takes it from all other squares.
//! 3. A step that has one square left takes that square from all other steps.

use alloc::collections::VecDeque;
use alloc::vec;
use alloc::vec::Vec;

use crate::tour::list::graph::{Graph, Vertex};
use crate::tour::list::step_sets::{StepSets, steps_in};

/// What has no candidate left.
#[derive(Clone, Copy)]
pub(super) enum DeadEnd {
    Square(Vertex),
    Step(usize),
}

pub(super) struct Candidates<'a> {
    pub(super) graph: &'a Graph,
    pub(super) sets: StepSets,
    /// For each square, the size of its set.
    pub(super) step_counts: Vec<u16>,
    /// For each step, how many squares may have it.
    pub(super) square_counts: Vec<u16>,
    /// For each step, the exclusive or of those squares. Once one is left, it is that square.
    pub(super) homes: Vec<Vertex>,
    /// The squares at which rule 1 or 2 may have something to add, each once.
    pending_squares: VecDeque<Vertex>,
    is_pending: Vec<bool>,
    /// The steps at which rule 3 may.
    pending_steps: Vec<usize>,
    /// What was struck out: the square, which word of its set, and the bits.
    history: Vec<(Vertex, u16, u64)>,
    /// About how many words have been looked at.
    pub(super) work: u64,
}

impl<'a> Candidates<'a> {
    /// All that follows from `sets`.
    pub(super) fn new(graph: &'a Graph, sets: &StepSets) -> Result<Self, DeadEnd> {
        let len = graph.len();
        let mut this = Self {
            graph,
            sets: StepSets::empty(len),
            step_counts: vec![0; len],
            square_counts: vec![0; len],
            homes: vec![0; len],
            pending_squares: (0..len as Vertex).collect(),
            is_pending: vec![true; len],
            pending_steps: Vec::new(),
            history: Vec::new(),
            work: 0,
        };
        for vertex in 0..len as Vertex {
            for (nth, word) in sets.span(vertex).enumerate() {
                this.restore(vertex, nth, sets.words[word]);
            }
        }
        this.pending_steps.extend((0..len).filter(|&step| this.square_counts[step] <= 1));
        this.propagate()?;
        Ok(this)
    }

    /// Puts `step` on `vertex`, and applies the rules.
    pub(super) fn assume(&mut self, vertex: Vertex, step: usize) -> Result<(), DeadEnd> {
        self.keep_only(vertex, step);
        self.propagate()
    }

    /// Keeps `step` off `vertex`, and applies the rules.
    pub(super) fn rule_out(&mut self, vertex: Vertex, step: usize) -> Result<(), DeadEnd> {
        self.strike(vertex, step / 64, 1 << (step % 64));
        self.propagate()
    }

    /// A mark for [`Candidates::undo_to`].
    pub(super) fn checkpoint(&self) -> usize {
        self.history.len()
    }

    /// Forgets all that was assumed or deduced after `checkpoint`.
    pub(super) fn undo_to(&mut self, checkpoint: usize) {
        self.pending_steps.clear();
        for vertex in self.pending_squares.drain(..) {
            self.is_pending[usize::from(vertex)] = false;
        }
        for entry in checkpoint..self.history.len() {
            let (vertex, nth, bits) = self.history[entry];
            self.restore(vertex, nth.into(), bits);
        }
        self.history.truncate(checkpoint);
    }

    fn propagate(&mut self) -> Result<(), DeadEnd> {
        loop {
            if let Some(step) = self.pending_steps.pop() {
                if self.square_counts[step] == 0 {
                    return Err(DeadEnd::Step(step));
                }
                self.keep_only(self.homes[step], step);
            } else if let Some(vertex) = self.pending_squares.pop_front() {
                self.follow_neighbours(vertex);
                self.is_pending[usize::from(vertex)] = false;
                if self.step_counts[usize::from(vertex)] <= 1 {
                    let step = self.sets.steps(vertex).next().ok_or(DeadEnd::Square(vertex))?;
                    self.take_from_others(vertex, step);
                }
            } else {
                return Ok(());
            }
        }
    }

    /// Rule 1, for 64 steps at a time.
    fn follow_neighbours(&mut self, vertex: Vertex) {
        let last = self.graph.len() - 1;
        for (nth, word) in self.sets.span(vertex).enumerate() {
            self.work += 1;
            if self.sets.words[word] == 0 {
                continue;
            }
            // The steps for which the neighbours so far offer a way in, a way out, and both. The
            // first step needs no way in, and the last no way out.
            let mut way_in = u64::from(nth == 0);
            let mut way_out = u64::from(nth == last / 64) << (last % 64);
            let mut both = way_in & way_out;
            for &neighbour in self.graph.neighbours(vertex) {
                let at = self.sets.span(neighbour).start + nth;
                let words = &self.sets.words[at - 1..at + 2];
                let from = words[1] << 1 | words[0] >> 63;
                let to = words[1] >> 1 | words[2] << 63;
                both |= way_in & to | from & way_out;
                way_in |= from;
                way_out |= to;
            }
            self.work += 8;
            self.strike(vertex, nth, !both);
        }
    }

    /// Rule 2.
    fn take_from_others(&mut self, owner: Vertex, step: usize) {
        if self.square_counts[step] > 1 {
            self.work += self.graph.len() as u64;
            for other in (0..self.graph.len() as Vertex).filter(|&other| other != owner) {
                self.strike(other, step / 64, 1 << (step % 64));
            }
        }
    }

    fn keep_only(&mut self, vertex: Vertex, step: usize) {
        for nth in 0..self.sets.span(vertex).len() {
            self.strike(vertex, nth, !(u64::from(nth == step / 64) << (step % 64)));
        }
    }

    /// Takes `bits` out of the `nth` word of a square's set, and notes what that may affect.
    #[inline]
    fn strike(&mut self, vertex: Vertex, nth: usize, bits: u64) {
        let word = self.sets.span(vertex).start + nth;
        let bits = bits & self.sets.words[word];
        if bits == 0 {
            return;
        }
        self.sets.words[word] ^= bits;
        self.history.push((vertex, nth as u16, bits));
        for step in steps_in(nth, bits) {
            self.step_counts[usize::from(vertex)] -= 1;
            self.square_counts[step] -= 1;
            self.homes[step] ^= vertex;
            if self.square_counts[step] <= 1 {
                self.pending_steps.push(step);
            }
        }
        for &affected in self.graph.neighbours(vertex).iter().chain([&vertex]) {
            if !core::mem::replace(&mut self.is_pending[usize::from(affected)], true) {
                self.pending_squares.push_back(affected);
            }
        }
    }

    fn restore(&mut self, vertex: Vertex, nth: usize, bits: u64) {
        let word = self.sets.span(vertex).start + nth;
        self.sets.words[word] |= bits;
        for step in steps_in(nth, bits) {
            self.step_counts[usize::from(vertex)] += 1;
            self.square_counts[step] += 1;
            self.homes[step] ^= vertex;
        }
    }
}
