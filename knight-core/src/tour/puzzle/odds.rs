//! Estimates how likely each step is to be on each square, by belief propagation (Pearl,
//! "Reverend Bayes on inference engines", 1982).
//!
//! The unsettled steps fall into *gaps* between settled ones. Taken alone, a gap is easy: one pass
//! forward and one back count the walks across it that put a step on a square. Those counts are the
//! step's *bids* for the squares. The gaps compete, so each weighs a square by one over all other
//! bids for it. A square that others want is avoided, and one that nobody wants draws the walks in.
//! After a few rounds the bids reflect the whole board.
//!
//! The estimates only choose what the solver tries first, so no verdict rests on them.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use super::candidates::Candidates;
use crate::tour::list::graph::Vertex;

/// Keeps every ratio finite.
const TINY: f64 = 1e-6;
/// The share of its way that a bid moves in a round. Bids that go the whole way swing to and fro.
const DAMPING: f64 = 0.8;

/// A step on a square.
#[derive(Clone, Copy, Default)]
struct Placing {
    vertex: Vertex,
    bid: f64,
    weight: f64,
    /// The weight of the walks from the start of the gap to here, and later of those through here.
    walks: f64,
}

pub(super) struct Odds {
    /// The bids of the last estimate, from which the next starts, for each step and square.
    old_bids: Vec<f32>,
    /// Those that are possible, step by step.
    placings: Vec<Placing>,
    /// Where each step's placings start, and one more entry for the end.
    starts: Vec<usize>,
    /// For each square, all bids for it.
    totals: Vec<f64>,
    /// For each square, the weight of the walks that arrive from the step just handled.
    arriving: Vec<f64>,
}

impl Odds {
    pub(super) fn new(squares: usize) -> Self {
        Self {
            old_bids: vec![0.0; squares * squares],
            placings: Vec::new(),
            starts: Vec::new(),
            totals: vec![0.0; squares],
            arriving: vec![0.0; squares],
        }
    }

    /// Runs so many `rounds`, and returns about how much work that was.
    pub(super) fn estimate(&mut self, candidates: &Candidates, rounds: u32) -> u64 {
        let len = candidates.graph.len();
        self.gather(candidates);
        for _ in 0..rounds {
            let mut step = 0;
            while step < len {
                let end = (step..len).find(|&end| self.of_step(end).is_empty()).unwrap_or(len);
                self.bid(candidates, step..end);
                step = end + 1;
            }
        }
        for step in 0..len {
            for placing in &self.placings[self.of_step(step)] {
                self.old_bids[step * len + usize::from(placing.vertex)] = placing.bid as f32;
            }
        }
        u64::from(rounds + 1) * (16 * self.placings.len() + len) as u64
    }

    /// Each possible placing of an unsettled step, with its chance by the last estimate.
    pub(super) fn chances(&self) -> impl Iterator<Item = (Vertex, usize, f64)> + '_ {
        (0..self.totals.len()).flat_map(move |step| {
            let placings = &self.placings[self.of_step(step)];
            placings.iter().map(move |placing| (placing.vertex, step, placing.walks))
        })
    }

    fn of_step(&self, step: usize) -> Range<usize> {
        self.starts[step]..self.starts[step + 1]
    }

    /// Lists the placings of the steps that are not settled.
    fn gather(&mut self, candidates: &Candidates) {
        let len = candidates.graph.len();
        // Each entry begins as the end of its step's placings, and moves down as they are filled.
        let mut end = 0;
        self.starts.clear();
        self.starts.extend(candidates.square_counts.iter().chain([&0]).map(|&count| {
            end += if count > 1 { usize::from(count) } else { 0 };
            end
        }));
        self.placings.resize(end, Placing::default());
        for square in (0..len).filter(|&square| candidates.step_counts[square] > 1) {
            let vertex = square as Vertex;
            self.totals[square] = 0.0;
            for step in candidates.sets.steps(vertex) {
                let old = f64::from(self.old_bids[step * len + square]);
                let bid =
                    if old > 0.0 { old } else { 1.0 / f64::from(candidates.square_counts[step]) };
                self.totals[square] += bid;
                self.starts[step] -= 1;
                self.placings[self.starts[step]] = Placing { vertex, bid, weight: 0.0, walks: 0.0 };
            }
        }
    }

    /// Renews the bids of one gap. Every placing at either edge of it is next to the settled step
    /// beyond, so the walks may start and end on any.
    fn bid(&mut self, candidates: &Candidates, gap: Range<usize>) {
        let graph = candidates.graph;
        let arrivals = |arriving: &[f64], vertex| -> f64 {
            graph.neighbours(vertex).iter().map(|&from| arriving[usize::from(from)]).sum()
        };
        // Neighbours differ in colour, and so do successive steps. So a step writes to `arriving`
        // without disturbing what it reads, and the step before it is wiped afterwards.
        let mut previous = 0..0;
        let mut scale = 1.0;
        for step in gap.clone() {
            let (own, mut sum) = (self.of_step(step), 0.0);
            for placing in &mut self.placings[own.clone()] {
                let square = usize::from(placing.vertex);
                placing.weight = 1.0 / ((self.totals[square] - placing.bid).max(0.0) + TINY);
                let ways_in = if previous.is_empty() {
                    1.0
                } else {
                    arrivals(&self.arriving, placing.vertex)
                };
                placing.walks = ways_in * scale * placing.weight + f64::EPSILON;
                self.arriving[square] = placing.walks;
                sum += placing.walks;
            }
            scale = 1.0 / sum;
            self.wipe(core::mem::replace(&mut previous, own));
        }
        self.wipe(core::mem::take(&mut previous));

        scale = 1.0;
        for step in gap.rev() {
            let (own, mut sum, mut through) = (self.of_step(step), 0.0, 0.0);
            for placing in &mut self.placings[own.clone()] {
                let ways_out = if previous.is_empty() {
                    1.0
                } else {
                    arrivals(&self.arriving, placing.vertex)
                };
                let ways_out = ways_out * scale + f64::EPSILON;
                self.arriving[usize::from(placing.vertex)] = ways_out * placing.weight;
                sum += ways_out * placing.weight;
                placing.walks *= ways_out;
                through += placing.walks;
            }
            scale = 1.0 / sum;
            for placing in &mut self.placings[own.clone()] {
                placing.walks /= through;
                // The odds of the placing, with the square's own weight taken out again.
                let bid = placing.walks / ((1.0 + TINY - placing.walks) * placing.weight);
                let change = DAMPING * (bid.min(1.0 / TINY) - placing.bid);
                placing.bid += change;
                self.totals[usize::from(placing.vertex)] += change;
            }
            self.wipe(core::mem::replace(&mut previous, own));
        }
        self.wipe(previous);
    }

    fn wipe(&mut self, placings: Range<usize>) {
        for placing in &self.placings[placings] {
            self.arriving[usize::from(placing.vertex)] = 0.0;
        }
    }
}
