//! One step of a sweep: from a layer to the next.
//!
//! Every state of a group has the same choices, and a choice changes them all in the same way. So
//! the choices are weighed once for each group. Each new group then pulls its states from the few
//! old groups that lead to it, and no two jobs ever write to the same place.

use alloc::vec;
use alloc::vec::Vec;

use super::layer::{Group, Layer, Merger, Part, State};
use super::pattern::{self, Pattern, Set, end_number, ends, full, members};
use super::workers::Workers;

/// About how many states a job reads.
const JOB_SIZE: usize = 1 << 14;

/// A link from the frontier's point of view. It names no square of the board, so steps that do the
/// same are equal.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Step {
    /// How many squares come onto the frontier. The sets below include them.
    pub(super) entering: u32,
    /// The step joins two of these,
    pub(super) offered: Set,
    /// among them all of these,
    pub(super) required: Set,
    /// or, if it is optional, none.
    pub(super) is_optional: bool,
    /// No later link offers these a move, so they must have both by now.
    pub(super) leaving: Set,
    /// Only one does, so they must have one by now.
    pub(super) urgent: Set,
    /// A later link is sure to give these a move, so they must not have both.
    pub(super) awaited: Set,
    pub(super) balance: Option<Balance>,
}

/// Where a tour has a free end on each colour, this drops the states with both on one. They never
/// lead to a tour, but would last until the join.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Balance {
    pub(super) anchor: Set,
    /// The moves that the other squares would have with no end chosen. An end on a joiner takes
    /// one away, and an end on the other colour adds one.
    pub(super) moves: i32,
}

impl Balance {
    fn holds(self, pattern: Pattern) -> bool {
        (pattern::moves(pattern & !(3 * self.anchor)) as i32).abs_diff(self.moves) < 2
    }
}

/// An old group, and the choice that leads from it to the pattern `target`.
struct Source {
    /// It still has the squares that leave.
    target: Pattern,
    group: usize,
}

impl Step {
    /// The layer after this step, or `None` if `add` fails.
    pub(super) fn apply<N: Clone + Send + Sync>(
        &self,
        layer: &Layer<N>,
        add: impl Fn(&mut N, &N) -> Option<()> + Sync,
        workers: &impl Workers,
    ) -> Option<Layer<N>> {
        let groups: Vec<Group<'_, N>> = layer
            .groups()
            .map(|group| Group { pattern: group.pattern << (2 * self.entering), ..group })
            .collect();
        let choices = self.choices();
        let bounds = self.job_bounds(&groups, &choices);
        let mut jobs: Vec<_> = bounds.windows(2).map(|pair| (pair[0], pair[1], None)).collect();
        workers.spread(&mut jobs, |(low, high, part)| {
            *part = self.gather(&groups, &self.sources(&groups, &choices, *low, *high), &add);
        });
        let parts = jobs.into_iter().map(|(_, _, part)| part).collect::<Option<_>>()?;
        Some(Layer { parts })
    }

    /// The sets of squares to which it may give a move.
    fn choices(&self) -> Vec<Set> {
        let pairs = members(self.offered)
            .flat_map(|high| members(self.offered & (high - 1)).map(move |low| low | high))
            .filter(|pair| pair & self.required == self.required);
        pairs.chain(self.is_optional.then_some(0)).collect()
    }

    #[inline]
    fn allows(&self, pattern: Pattern, choice: Set) -> bool {
        let target = pattern + choice;
        let too_many = full(pattern) & choice | full(target) & self.awaited;
        let too_few = self.leaving & !full(target) | self.urgent & !(ends(target) | full(target));
        too_many | too_few == 0 && self.balance.map_or(true, |balance| balance.holds(target))
    }

    /// Cuts the new patterns into ranges of about equal work, by a sample of the old states.
    fn job_bounds<N>(&self, groups: &[Group<'_, N>], choices: &[Set]) -> Vec<Pattern> {
        let (mut bounds, mut unsampled) = (vec![0, Pattern::MAX], 0);
        for group in groups {
            unsampled += group.states.len();
            if unsampled >= JOB_SIZE {
                unsampled = 0;
                let allowed = choices.iter().filter(|&&choice| self.allows(group.pattern, choice));
                bounds.extend(allowed.map(|choice| group.pattern + choice));
            }
        }
        bounds.sort_unstable();
        bounds.dedup();
        bounds
    }

    /// All that leads to the patterns from `low` to below `high`, in their order.
    fn sources<N>(
        &self,
        groups: &[Group<'_, N>],
        choices: &[Set],
        low: Pattern,
        high: Pattern,
    ) -> Vec<Source> {
        let mut sources = Vec::new();
        for &choice in choices {
            // A choice adds a constant to the pattern, so it keeps the groups in order.
            let first_at = |bound| groups.partition_point(|group| group.pattern + choice < bound);
            let allowed = (first_at(low)..first_at(high))
                .filter(|&group| self.allows(groups[group].pattern, choice));
            sources.extend(
                allowed.map(|group| Source { target: groups[group].pattern + choice, group }),
            );
        }
        sources.sort_by_key(|source| source.target);
        sources
    }

    fn gather<N: Clone>(
        &self,
        groups: &[Group<'_, N>],
        mut sources: &[Source],
        add: &impl Fn(&mut N, &N) -> Option<()>,
    ) -> Option<Part<N>> {
        let size = |sources: &[Source]| sources.iter().map(|s| groups[s.group].states.len()).sum();
        let mut part = Part { groups: Vec::new(), states: Vec::with_capacity(size(sources)) };
        let mut merger = Merger::default();
        while let Some(&Source { target, .. }) = sources.first() {
            let alike = sources.iter().take_while(|source| source.target == target).count();
            let start = part.states.len();
            merger.start(size(&sources[..alike]));
            for source in &sources[..alike] {
                pour(&groups[source.group], target, &mut merger, &mut part.states, add)?;
            }
            if part.states.len() > start {
                part.groups.push((pattern::without(target, self.leaving), part.states.len()));
            }
            sources = &sources[alike..];
        }
        part.groups.shrink_to_fit();
        part.states.shrink_to_fit();
        Some(part)
    }
}

/// Merges into `states` what those of `group` become when its pattern becomes `target`.
#[inline]
fn pour<N: Clone>(
    group: &Group<'_, N>,
    target: Pattern,
    merger: &mut Merger,
    states: &mut Vec<State<N>>,
    add: &impl Fn(&mut N, &N) -> Option<()>,
) -> Option<()> {
    let choice = target - group.pattern;
    let (mut old_ends, mut new_ends) = (
        members(choice & ends(group.pattern)).map(|square| end_number(group.pattern, square)),
        members(choice & ends(target)).map(|square| end_number(target, square)),
    );
    let old = group.states;
    match (old_ends.next(), old_ends.next(), new_ends.next(), new_ends.next()) {
        (Some(a), Some(b), ..) => merger.merge(old, |p| p.joined(a, b), states, add),
        (.., Some(a), Some(b)) => merger.merge(old, |p| Some(p.with_path(a, b)), states, add),
        (Some(from), _, Some(to), _) => merger.merge(old, |p| Some(p.moved(from, to)), states, add),
        _ => merger.merge(old, Some, states, add),
    }
}
