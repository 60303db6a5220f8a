//! Long narrow boards, where the same steps meet the same states again and again.
//!
//! One round of those steps is recorded as a list of additions. Every further round just replays
//! that list on the counts, and never looks at a state.

use alloc::vec;
use alloc::vec::Vec;
use core::mem;

use smallvec::{SmallVec, smallvec};

use super::layer::Layer;
use super::step::Step;
use super::workers::Workers;
use crate::count::Arithmetic;

/// The most steps in a round. Two rows of the widest board have fewer.
const LONGEST_ROUND: usize = 64;
/// Recording a round costs about as much as sweeping this many.
const FEWEST_ROUNDS: usize = 4;
/// A recording takes some hundreds of bytes for each state, so larger layers go without.
const MOST_STATES: usize = 1 << 22;
/// How many new counts a job makes.
const JOB_SIZE: usize = 1 << 13;

/// Notices when a sweep comes back to the same states.
#[derive(Default)]
pub(super) struct Watch {
    /// A hash of the states before each of the latest steps, the newest last.
    fingerprints: Vec<u64>,
}

impl Watch {
    /// To be called before each step, with `steps` from that one on. Gives the length of a round
    /// that is likely to keep the states of `layer`, and how often `steps` repeats it.
    pub(super) fn rounds<N>(&mut self, layer: &Layer<N>, steps: &[Step]) -> Option<(usize, usize)> {
        if steps.len() < 4 * FEWEST_ROUNDS || layer.len() > MOST_STATES {
            self.fingerprints.clear();
            return None;
        }
        let hashes = layer.keys().map(|(pattern, pairing)| pairing.scrambled() ^ pattern);
        let fingerprint = hashes.fold(0, u64::wrapping_add);
        let earlier = (1..=LONGEST_ROUND.min(steps.len())).zip(self.fingerprints.iter().rev());
        let found = earlier.filter(|&(_, &then)| then == fingerprint).find_map(|(length, _)| {
            let rounds =
                steps.chunks(length).take_while(|round| *round == &steps[..length]).count();
            (rounds >= FEWEST_ROUNDS).then_some((length, rounds))
        });
        match found {
            Some(_) => self.fingerprints.clear(),
            None => self.fingerprints.push(fingerprint),
        }
        found
    }
}

/// A round of steps that leads from the states of a layer back to the same.
pub(super) struct Recording {
    steps: Vec<Additions>,
}

/// What one step does to the counts.
struct Additions {
    new_counts: usize,
    /// For each job, the index of a new count within its share, and that of an old one to add.
    jobs: Vec<Vec<(u32, u32)>>,
}

/// Stands in for a count: the indices of the old counts of which it is the sum.
type Terms = SmallVec<[u32; 4]>;

impl Recording {
    /// `None` if `round` does not lead back to the states of `layer`, which must be sorted.
    pub(super) fn new<N>(layer: &Layer<N>, round: &[Step], workers: &impl Workers) -> Option<Self> {
        let (mut traced, mut steps) = (numbered(layer), Vec::new());
        for step in round {
            let add = |sum: &mut Terms, terms: &Terms| {
                sum.extend_from_slice(terms);
                Some(())
            };
            let mut sums = step.apply(&traced, add, workers)?;
            sums.sort();
            let mut jobs = vec![Vec::new(); sums.len().div_ceil(JOB_SIZE)];
            for (new, terms) in sums.counts_mut().enumerate() {
                jobs[new / JOB_SIZE]
                    .extend(terms.iter().map(|&old| ((new % JOB_SIZE) as u32, old)));
            }
            steps.push(Additions { new_counts: sums.len(), jobs });
            traced = numbered(&sums);
        }
        traced.keys().eq(layer.keys()).then_some(Self { steps })
    }

    /// Takes `layer` through `rounds` rounds, and calls `begin_step` before each step. `None` if
    /// the arithmetic fails.
    pub(super) fn replay<A>(
        &self,
        layer: &mut Layer<A::Number>,
        rounds: usize,
        arithmetic: &A,
        workers: &impl Workers,
        mut begin_step: impl FnMut(),
    ) -> Option<()>
    where
        A: Arithmetic + Sync,
        A::Number: Send + Sync,
    {
        let zero = arithmetic.number(0);
        let most = self.steps.iter().map(|step| step.new_counts).max().unwrap_or(0);
        let (mut old, mut new) = (vec![zero.clone(); most], vec![zero.clone(); most]);
        layer.counts_mut().zip(&mut old).for_each(|(count, old)| mem::swap(count, old));
        for step in (0..rounds).flat_map(|_| &self.steps) {
            begin_step();
            let shares = new[..step.new_counts].chunks_mut(JOB_SIZE).zip(&step.jobs);
            let mut jobs: Vec<_> = shares.map(|(share, list)| (share, list, None)).collect();
            workers.spread(&mut jobs, |(share, list, done)| {
                // A long number keeps its memory this way.
                share.iter_mut().for_each(|count| count.clone_from(&zero));
                let (share, old) = (&mut share[..], &old[..]);
                *done = list.iter().try_for_each(|&(sum, term)| {
                    arithmetic.add(&mut share[sum as usize], &old[term as usize])
                });
            });
            jobs.into_iter().try_for_each(|(_, _, done)| done)?;
            mem::swap(&mut old, &mut new);
        }
        layer.counts_mut().zip(old).for_each(|(count, old)| *count = old);
        Some(())
    }
}

/// The states of `layer`, each with its own index as its only term.
fn numbered<N>(layer: &Layer<N>) -> Layer<Terms> {
    let mut next = 0;
    layer.with_counts(|| {
        next += 1;
        smallvec![next - 1]
    })
}
