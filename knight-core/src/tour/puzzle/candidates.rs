//! The steps that each square may still have.
//!
//! Four rules are applied until none has anything to add:
//!
//! 1. A square may have a step only if one neighbour may have the step before, and another the step
//!    after.
//! 2. A square that has one step left takes it from all other squares.
//! 3. A step that has one square left takes that square from all other steps.
//! 4. A square that is no end, and has only two neighbours that fit its steps, is *tied* to both.
//!    In rule 1 a square must use its ties, and one with two is of no use to its other neighbours.

use alloc::collections::VecDeque;
use alloc::vec;
use alloc::vec::Vec;

use crate::tour::list::graph::{MoveGraph, Neighbours, Vertex};
use crate::tour::list::step_sets::{StepSets, steps_in};

/// What has no candidate left.
#[derive(Clone, Copy)]
pub(super) enum DeadEnd {
    Square(Vertex),
    Step(usize),
}

/// One deduction, with what it takes to undo it.
#[derive(Clone, Copy)]
enum Change {
    /// These bits left the `nth` word of a square's set.
    Struck {
        vertex: Vertex,
        nth: u16,
        bits: u64,
    },
    Tied(Vertex, Vertex),
}

pub(super) struct Candidates<'a> {
    pub(super) graph: &'a MoveGraph,
    pub(super) sets: StepSets,
    /// For each square, the size of its set.
    pub(super) step_counts: Vec<u16>,
    /// For each step, how many squares may have it.
    pub(super) square_counts: Vec<u16>,
    /// For each step, the exclusive or of those squares. Once one is left, it is that square.
    pub(super) homes: Vec<Vertex>,
    /// For each square, the neighbours that it is tied to.
    ties: Vec<Neighbours>,
    /// The squares at which rule 1, 2 or 4 may have something to add, each once.
    pending_squares: VecDeque<Vertex>,
    is_pending: Vec<bool>,
    /// The steps at which rule 3 may.
    pending_steps: Vec<usize>,
    history: Vec<Change>,
    /// The work done so far, in units of about one addition.
    pub(super) work: u64,
}

impl<'a> Candidates<'a> {
    /// All that follows from `sets`.
    pub(super) fn new(graph: &'a MoveGraph, sets: &StepSets) -> Result<Self, DeadEnd> {
        let len = graph.len();
        let mut this = Self {
            graph,
            sets: StepSets::empty(len),
            step_counts: vec![0; len],
            square_counts: vec![0; len],
            homes: vec![0; len],
            ties: vec![Neighbours::default(); len],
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
            match self.history[entry] {
                Change::Struck { vertex, nth, bits } => self.restore(vertex, nth.into(), bits),
                Change::Tied(a, b) => {
                    self.ties[usize::from(a)].pop();
                    self.ties[usize::from(b)].pop();
                }
            }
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

    /// Rule 1, for 64 steps at a time, and rule 4.
    fn follow_neighbours(&mut self, vertex: Vertex) {
        let last = self.graph.len() - 1;
        let mut partners = self.ties[usize::from(vertex)];
        let ties = partners.len();
        if ties < 2 {
            for &neighbour in self.graph.neighbours(vertex) {
                let theirs = &self.ties[usize::from(neighbour)];
                if theirs.is_empty() || (theirs.len() == 1 && theirs[0] != vertex) {
                    partners.push(neighbour);
                }
            }
        }
        let mut fitting = 0_u8;
        for (nth, word) in self.sets.span(vertex).enumerate() {
            let own = self.sets.words[word];
            self.work += if own == 0 { 1 } else { 48 };
            if own == 0 {
                continue;
            }
            // The steps for which the partners so far offer a way in, a way out, and both. The
            // first step needs no way in, and the last no way out.
            let mut way_in = u64::from(nth == 0 && ties < 2);
            let mut way_out = u64::from(nth == last / 64 && ties < 2) << (last % 64);
            let mut both = way_in & way_out;
            for (place, &partner) in partners.iter().enumerate() {
                let at = self.sets.span(partner).start + nth;
                let words = &self.sets.words[at - 1..at + 2];
                let from = words[1] << 1 | words[0] >> 63;
                let to = words[1] >> 1 | words[2] << 63;
                both |= way_in & to | from & way_out;
                fitting |= u8::from((from | to) & own != 0) << place;
                if ties == 0 {
                    (way_in, way_out) = (way_in | from, way_out | to);
                } else if place == 0 {
                    // A tie comes first, and every later partner must pair with it.
                    (way_in, way_out) = (from, to);
                }
            }
            self.strike(vertex, nth, !both);
        }
        let is_open = self.step_counts[usize::from(vertex)] > 1;
        let may_end = self.sets.has(vertex, 0) || self.sets.has(vertex, last);
        if fitting.count_ones() == 2 && is_open && !may_end {
            for place in (ties..partners.len()).filter(|place| fitting >> place & 1 != 0) {
                let partner = partners[place];
                self.ties[usize::from(vertex)].push(partner);
                self.ties[usize::from(partner)].push(vertex);
                self.history.push(Change::Tied(vertex, partner));
                self.revisit_around(partner);
            }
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
        self.history.push(Change::Struck { vertex, nth: nth as u16, bits });
        for step in steps_in(nth, bits) {
            self.step_counts[usize::from(vertex)] -= 1;
            self.square_counts[step] -= 1;
            self.homes[step] ^= vertex;
            if self.square_counts[step] <= 1 {
                self.pending_steps.push(step);
            }
        }
        self.revisit_around(vertex);
    }

    #[inline]
    fn revisit_around(&mut self, vertex: Vertex) {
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
