//! Foretells from a plan how many states each step will hold, and so the memory and the time.
//!
//! The plan bounds the moves that each square of the frontier can have, which gives the number of
//! states that are conceivable. A sweep reaches few of them at first, and about a third in the end.
//! The constants were fitted to the knight's counts on fourteen boards, 5 to 8 wide.

#![allow(clippy::cast_precision_loss)] // Every figure here is rough.

use alloc::vec::Vec;
use core::mem::size_of;

use super::layer::State;
use super::pattern::only;
use super::plan::Plan;
use super::replay::{LONGEST_ROUND, MOST_STATES};
use super::step::Step;
use crate::count::Arithmetic;

/// What a count is likely to take. Either figure may be out by a factor of three.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Estimate {
    /// The most memory at one time.
    pub bytes: f64,
    /// The processor time, summed over all cores of a machine like that of the benchmarks.
    pub seconds: f64,
}

const SHARE_REACHED: f64 = 0.33;
/// For each byte of each state that a step makes. A replayed step takes a fifth of that.
const SECONDS_PER_BYTE: f64 = 3.4e-9;
/// What the planning takes for each step.
const PLANNED_BYTES: f64 = 500.0;
/// What a recording takes for each state.
const RECORDED_BYTES: f64 = 300.0;

/// A sweep so far.
#[derive(Clone, Default)]
struct Sweep {
    /// How many links have offered a move to each square of the frontier, in the order of places.
    offers: Vec<u32>,
    /// The length of a count, in bytes.
    length: f64,
    states: f64,
    bytes: f64,
}

/// `can_cross` says whether two moves of the piece can cross each other.
pub(super) fn of<A: Arithmetic>(plan: &Plan, can_cross: bool) -> Estimate {
    let mut total = Estimate::default();
    let mut run = |mut sweep: Sweep, steps: &[Step], bytes_kept: f64| {
        let mut repeats = 0;
        for (nth, step) in steps.iter().enumerate() {
            let bytes_before = sweep.bytes;
            sweep.take::<A>(step, can_cross);
            let is_repeat = steps[nth.saturating_sub(LONGEST_ROUND)..nth].contains(step);
            repeats = if is_repeat { repeats + 1 } else { 0 };
            let is_replayed = repeats > LONGEST_ROUND && sweep.states < MOST_STATES as f64;
            total.seconds += sweep.bytes * SECONDS_PER_BYTE / if is_replayed { 5.0 } else { 1.0 };
            let recording = if is_replayed { RECORDED_BYTES * sweep.states } else { 0.0 };
            // The lists that hold the states have room for half as many again.
            total.bytes =
                total.bytes.max(1.5 * (bytes_kept + bytes_before + sweep.bytes) + recording);
        }
        sweep
    };
    let shared = run(Sweep { states: 1.0, ..Sweep::default() }, &plan.shared, 0.0);
    let upper = run(shared.clone(), &plan.own[0], 0.0);
    run(shared, &plan.own[1], if plan.own[1].is_empty() { 0.0 } else { upper.bytes });
    // The join takes about as long as three steps.
    total.seconds += 3.0 * upper.bytes * SECONDS_PER_BYTE;
    Estimate { bytes: total.bytes + PLANNED_BYTES * plan.len() as f64, ..total }
}

impl Sweep {
    fn take<A: Arithmetic>(&mut self, step: &Step, can_cross: bool) {
        // The number of patterns that have 0, 1, 2 … squares with just one move.
        let mut patterns = [0.0; 19];
        patterns[0] = 1.0;
        let before = (0..step.entering).map(|_| 0).chain(core::mem::take(&mut self.offers));
        for (place, offers) in before.enumerate().filter(|it| step.leaving & only(it.0) == 0) {
            let offers = offers + u32::from(step.offered & only(place) != 0);
            self.offers.push(offers);
            // A square may have no move unless it is urgent, and both once it was offered two.
            let ways = f64::from(u8::from(step.urgent & only(place) == 0) + u8::from(offers > 1));
            for ends in (0..=self.offers.len()).rev() {
                patterns[ends] =
                    ways * patterns[ends] + if ends > 0 { patterns[ends - 1] } else { 0.0 };
            }
        }
        let (mut conceivable, mut pairings) = (0.0, 1.0);
        for (ends, patterns) in (0..).zip(patterns).step_by(2) {
            conceivable += patterns * pairings;
            // Paths that cannot cross pair their ends as brackets do, in a Catalan number of ways.
            pairings *=
                f64::from(ends + 1) * if can_cross { 1.0 } else { 4.0 / f64::from(ends + 4) };
        }
        // Each step moves the logarithm of the states a fifth of the way to its ceiling. Without
        // `std` there is no logarithm, so the bits of the float stand in for it.
        let (now, most) = (self.states.to_bits(), (SHARE_REACHED * conceivable).max(1.0).to_bits());
        self.states = f64::from_bits(most.min(now / 5 * 4 + most / 5));
        // Each square beyond two that a step can choose adds about half a bit to a count.
        self.length += f64::from(step.offered.count_ones().saturating_sub(2)) / 16.0;
        let block = if A::GROWS { 32.0 + self.length } else { 0.0 };
        self.bytes = self.states * (size_of::<State<A::Number>>() as f64 + block);
    }
}
