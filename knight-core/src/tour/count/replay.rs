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
pub(super) const LONGEST_ROUND: usize = 64;
/// Recording a round costs about as much as sweeping this many.
const FEWEST_ROUNDS: usize = 4;
/// A recording takes some hundreds of bytes for each state, so larger layers go without.
pub(super) const MOST_STATES: usize = 1 << 22;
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
    /// What each step does, in the shares that its jobs take.
    steps: Vec<Vec<Sums>>,
    most_states: usize,
}

/// Stands in for a count: the indices of the old counts of which it is the sum.
type Terms = SmallVec<[u32; 4]>;

/// How some new counts follow from the old ones. Two flat lists run without a branch to predict.
struct Sums {
    /// For each new count, the index of its first term.
    first_terms: Vec<u32>,
    /// The index of a new count, and that of a further term.
    further_terms: Vec<(u32, u32)>,
}

impl Sums {
    fn new(counts: &[&Terms]) -> Self {
        // All second terms come before the third, so no addition waits for the one before it.
        let terms_at = |rank: usize| {
            (0..).zip(counts).filter_map(move |(sum, terms)| Some((sum, *terms.get(rank)?)))
        };
        let most = counts.iter().map(|terms| terms.len()).max().unwrap_or(0);
        Self {
            first_terms: counts.iter().map(|terms| terms[0]).collect(),
            further_terms: (1..most).flat_map(terms_at).collect(),
        }
    }

    fn compute<A: Arithmetic>(
        &self,
        old: &[A::Number],
        new: &mut [A::Number],
        arithmetic: &A,
    ) -> Option<()> {
        for (sum, &term) in new.iter_mut().zip(&self.first_terms) {
            // A long number keeps its memory this way.
            sum.clone_from(&old[term as usize]);
        }
        let mut further = self.further_terms.iter();
        further.try_for_each(|&(sum, i)| arithmetic.add(&mut new[sum as usize], &old[i as usize]))
    }
}

impl Recording {
    /// `None` if `round` does not lead back to the states of `layer`, which must be sorted.
    pub(super) fn new<N>(layer: &Layer<N>, round: &[Step], workers: &impl Workers) -> Option<Self> {
        let add = |sum: &mut Terms, terms: &Terms| {
            sum.extend_from_slice(terms);
            Some(())
        };
        let (mut traced, mut steps, mut most_states) = (numbered(layer), Vec::new(), 0);
        // An optional step mostly copies, so it is recorded as one with the step after it.
        for together in round.split_inclusive(|step| !step.is_optional) {
            for step in together {
                traced = step.apply(&traced, add, workers)?;
            }
            traced.sort();
            let counts: Vec<&Terms> = traced.counts_mut().map(|terms| &*terms).collect();
            most_states = most_states.max(counts.len());
            steps.push(counts.chunks(JOB_SIZE).map(Sums::new).collect());
            traced = numbered(&traced);
        }
        traced.keys().eq(layer.keys()).then_some(Self { steps, most_states })
    }

    /// Takes `layer` through `rounds` rounds, and calls `begin_round` before each. `None` if the
    /// arithmetic fails.
    pub(super) fn replay<A>(
        &self,
        layer: &mut Layer<A::Number>,
        rounds: usize,
        arithmetic: &A,
        workers: &impl Workers,
        mut begin_round: impl FnMut(),
    ) -> Option<()>
    where
        A: Arithmetic + Sync,
        A::Number: Send + Sync,
    {
        let mut old = vec![arithmetic.number(0); self.most_states];
        let mut new = old.clone();
        layer.counts_mut().zip(&mut old).for_each(|(count, old)| mem::swap(count, old));
        for _ in 0..rounds {
            begin_round();
            for step in &self.steps {
                let shares = step.iter().zip(new.chunks_mut(JOB_SIZE));
                let mut jobs: Vec<_> = shares.map(|(sums, new)| (sums, new, None)).collect();
                workers.spread(&mut jobs, |(sums, new, done)| {
                    *done = sums.compute(&old, new, arithmetic);
                });
                jobs.into_iter().try_for_each(|(_, _, done)| done)?;
                mem::swap(&mut old, &mut new);
            }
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
