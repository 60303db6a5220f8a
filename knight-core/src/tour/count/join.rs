//! Meeting in the middle: the ways to complete the states of one half by those of the other.
//!
//! Two states fit if their patterns give every square two moves, and their paths make one cycle.
//! So each group has one partner group. Within the two, the upper pairings are split by the mate
//! of their last end. That path is then drawn into every lower pairing, where it leaves two ends
//! fewer and makes many of them equal, and so on until few are left.

use alloc::vec::Vec;
use core::{iter, ptr};

use super::layer::{Group, Layer, Merger, State};
use super::pairing::Pairing;
use super::pattern::{Pattern, end_number, ends, members, only};
use super::workers::Workers;
use crate::count::Arithmetic;

/// About how many upper states a job takes.
const JOB_SIZE: usize = 1 << 12;
/// With no more states than this on one side, tracing each pair is quicker than splitting.
const FEW: usize = 6;

/// The number of tours. The square at place `i` of the lower frontier is at `places[i]` of the
/// upper one. `None` if the arithmetic fails.
pub(super) fn count<A>(
    [upper, lower]: [&Layer<A::Number>; 2],
    places: &[usize],
    arithmetic: &A,
    workers: &impl Workers,
) -> Option<A::Number>
where
    A: Arithmetic + Sync,
    A::Number: Send + Sync,
{
    // If the halves are images of each other, two groups give the same count either way round.
    let is_symmetric =
        ptr::eq(upper, lower) && places.iter().enumerate().all(|(i, &place)| places[place] == i);
    let (upper, lower): (Vec<_>, Vec<_>) = (upper.groups().collect(), lower.groups().collect());
    let mut jobs: Vec<_> = batches(&upper).map(|batch| (batch, None)).collect();
    workers.spread(&mut jobs, |(batch, total)| {
        let mut joiner = Joiner::new(arithmetic);
        *total = batch.iter().try_fold(arithmetic.number(0), |mut total, group| {
            let pattern = partner(group.pattern, places);
            if is_symmetric && pattern < group.pattern {
                return Some(total);
            }
            if let Ok(found) = lower.binary_search_by_key(&pattern, |group| group.pattern) {
                let count = joiner.groups(group, &lower[found], places)?;
                arithmetic.add(&mut total, &count)?;
                if is_symmetric && pattern != group.pattern {
                    arithmetic.add(&mut total, &count)?;
                }
            }
            Some(total)
        });
    });
    let mut total = arithmetic.number(0);
    jobs.into_iter().try_for_each(|(_, count)| arithmetic.add(&mut total, &count?))?;
    Some(total)
}

fn batches<'a, N>(mut groups: &'a [Group<'a, N>]) -> impl Iterator<Item = &'a [Group<'a, N>]> {
    iter::from_fn(move || {
        let mut size = 0;
        let last = groups.iter().position(|group| {
            size += group.states.len();
            size >= JOB_SIZE
        });
        let batch;
        (batch, groups) = groups.split_at(last.map_or(groups.len(), |last| last + 1));
        (!batch.is_empty()).then_some(batch)
    })
}

/// The lower pattern that has the moves which `upper` lacks.
fn partner(upper: Pattern, places: &[usize]) -> Pattern {
    places.iter().enumerate().map(|(i, place)| (2 - (upper >> (2 * place) & 3)) * only(i)).sum()
}

struct Joiner<'a, A: Arithmetic> {
    arithmetic: &'a A,
    zero: A::Number,
    merger: Merger,
    /// Lists that are not in use, kept for their memory.
    spare: Vec<Vec<State<A::Number>>>,
}

impl<'a, A: Arithmetic> Joiner<'a, A> {
    fn new(arithmetic: &'a A) -> Self {
        Self {
            arithmetic,
            zero: arithmetic.number(0),
            merger: Merger::default(),
            spare: Vec::new(),
        }
    }

    fn groups(
        &mut self,
        upper: &Group<'_, A::Number>,
        lower: &Group<'_, A::Number>,
        places: &[usize],
    ) -> Option<A::Number> {
        let upper_place = |square: u64| only(places[square.trailing_zeros() as usize / 2]);
        let numbers: Vec<u32> = members(ends(lower.pattern))
            .map(|square| end_number(upper.pattern, upper_place(square)))
            .collect();
        let renumber = |state: &State<A::Number>| (state.0.renumbered(&numbers), state.1.clone());
        let lower: Vec<_> = lower.states.iter().map(renumber).collect();
        let mut upper = upper.states.to_vec();
        upper.sort_unstable_by_key(|state| state.0);
        let mut total = self.zero.clone();
        self.split(&upper, &lower, (1 << numbers.len()) - 1, &mut total)?;
        Some(total)
    }

    /// Adds the ways to make one cycle through the ends that have a bit in `open`. The pairings
    /// of `upper` are sorted and agree on all other ends, and those of `lower` have no others.
    fn split(
        &mut self,
        mut upper: &[State<A::Number>],
        lower: &[State<A::Number>],
        open: u32,
        total: &mut A::Number,
    ) -> Option<()> {
        let (arithmetic, last) = (self.arithmetic, open.ilog2());
        if upper.len().min(lower.len()) <= FEW {
            return self.trace(upper, lower, last, open.count_ones() / 2, total);
        }
        let add = |total: &mut A::Number, term: &A::Number| arithmetic.add(total, term);
        let mut bridged = self.spare.pop().unwrap_or_default();
        while let Some(first) = upper.first() {
            let mate = first.0.mate(last);
            let alike;
            (alike, upper) = upper.split_at(upper.partition_point(|s| s.0.mate(last) == mate));
            bridged.clear();
            self.merger.start(lower.len());
            self.merger.merge(lower, |pairing| pairing.bridged(mate, last), &mut bridged, &add)?;
            self.split(alike, &bridged, open ^ 1 << last ^ 1 << mate, total)?;
        }
        self.spare.push(bridged);
        Some(())
    }

    fn trace(
        &self,
        upper: &[State<A::Number>],
        lower: &[State<A::Number>],
        start: u32,
        paths: u32,
        total: &mut A::Number,
    ) -> Option<()> {
        for (pairing, count) in upper {
            let mut completions = self.zero.clone();
            for (other, ways) in lower {
                // Adding zero is cheaper than a branch that goes either way at random.
                let closes = Pairing::closes_with(*other, *pairing, start, paths);
                self.arithmetic.add(&mut completions, [&self.zero, ways][usize::from(closes)])?;
            }
            self.arithmetic.add(total, &self.arithmetic.multiply(count, &completions)?)?;
        }
        Some(())
    }
}
