//! All the states of the frontier between two steps, each with the number of ways to reach it.

use alloc::vec;
use alloc::vec::Vec;

use super::pairing::Pairing;
use super::pattern::Pattern;

/// The states in groups, one for each pattern, in rising order of the patterns.
#[derive(Clone)]
pub(super) struct Layer<N> {
    pub(super) parts: Vec<Part<N>>,
}

/// The groups that one job made.
#[derive(Clone)]
pub(super) struct Part<N> {
    /// Each pattern, and where its states end.
    pub(super) groups: Vec<(Pattern, usize)>,
    pub(super) states: Vec<State<N>>,
}

/// A pairing and its count. The pattern is that of its group.
pub(super) type State<N> = (Pairing, N);

pub(super) struct Group<'a, N> {
    pub(super) pattern: Pattern,
    pub(super) states: &'a [State<N>],
}

impl<N> Layer<N> {
    /// The empty frontier before the first step, which is reached in `one` way.
    pub(super) fn first(one: N) -> Self {
        Self { parts: vec![Part { groups: vec![(0, 1)], states: vec![(Pairing::NO_PATHS, one)] }] }
    }

    pub(super) fn len(&self) -> usize {
        self.parts.iter().map(|part| part.states.len()).sum()
    }

    pub(super) fn groups(&self) -> impl Iterator<Item = Group<'_, N>> {
        self.parts.iter().flat_map(|part| {
            let mut start = 0;
            part.groups.iter().map(move |&(pattern, end)| {
                let states = &part.states[start..end];
                start = end;
                Group { pattern, states }
            })
        })
    }

    /// The states without their counts.
    pub(super) fn keys(&self) -> impl Iterator<Item = (Pattern, Pairing)> + '_ {
        self.groups()
            .flat_map(|group| group.states.iter().map(move |state| (group.pattern, state.0)))
    }

    pub(super) fn counts_mut(&mut self) -> impl Iterator<Item = &mut N> {
        self.parts.iter_mut().flat_map(|part| &mut part.states).map(|state| &mut state.1)
    }

    /// The same states, each with `count()` in turn.
    pub(super) fn with_counts<M>(&self, mut count: impl FnMut() -> M) -> Layer<M> {
        let parts = self.parts.iter().map(|part| Part {
            groups: part.groups.clone(),
            states: part.states.iter().map(|state| (state.0, count())).collect(),
        });
        Layer { parts: parts.collect() }
    }

    /// Orders each group, so that layers with the same states list them alike.
    pub(super) fn sort(&mut self) {
        for part in &mut self.parts {
            let mut start = 0;
            for &(_, end) in &part.groups {
                part.states[start..end].sort_unstable_by_key(|state| state.0);
                start = end;
            }
        }
    }
}

/// A hash table that merges equal pairings while one group is appended to a list. Groups are
/// small, so it stays in the cache however large the layer is.
#[derive(Default)]
pub(super) struct Merger {
    /// Indices into the list.
    slots: Vec<u32>,
    shift: u32,
}

impl Merger {
    const VACANT: u32 = u32::MAX;

    /// Starts a group of up to `most` states.
    #[inline]
    pub(super) fn start(&mut self, most: usize) {
        let size = (4 * most).next_power_of_two().max(2);
        self.slots.clear();
        self.slots.resize(size, Self::VACANT);
        self.shift = u64::BITS - size.trailing_zeros();
    }

    /// Adds to the group at the end of `list` what `change` makes of `states`. `None` if `add`
    /// fails.
    #[inline]
    pub(super) fn merge<N: Clone>(
        &mut self,
        states: &[State<N>],
        change: impl Fn(Pairing) -> Option<Pairing>,
        list: &mut Vec<State<N>>,
        add: &impl Fn(&mut N, &N) -> Option<()>,
    ) -> Option<()> {
        let (slots, shift) = (&mut self.slots[..], self.shift);
        for (pairing, count) in states {
            let Some(pairing) = change(*pairing) else { continue };
            let mut slot = (pairing.scrambled() >> shift) as usize;
            loop {
                match list.get_mut(slots[slot] as usize) {
                    Some((found, total)) if *found == pairing => break add(total, count)?,
                    Some(_) => slot = (slot + 1) & (slots.len() - 1),
                    None => {
                        slots[slot] = list.len() as u32;
                        break list.push((pairing, count.clone()));
                    }
                }
            }
        }
        Some(())
    }
}
