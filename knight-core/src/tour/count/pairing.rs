//! Which ends of the paths so far belong together, in one word.

/// The lowest bit of every group of four.
const ONES: u64 = 0x1111_1111_1111_1111;

/// For each end of a path on the frontier, the other end of that path, its *mate*.
///
/// The ends are numbered in the frontier's order and have four bits each. A number that no end has
/// is its own mate. So equal pairings are equal words, and nothing needs renaming to compare them.
///
/// ```text
///                 ┌───────┐
///             ┌───┼───┐   │
/// end    … 4  3   2   1   0
/// mate   … 4  1   0   3   2      0xfedc_ba98_7654_1032
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Pairing(u64);

impl Pairing {
    pub(super) const MAX_ENDS: u32 = 16;
    pub(super) const NO_PATHS: Self = Self(0xfedc_ba98_7654_3210);

    /// A word whose high bits depend on the whole pairing.
    #[inline]
    pub(super) const fn scrambled(self) -> u64 {
        (self.0 ^ self.0 >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }

    #[inline]
    pub(super) const fn mate(self, end: u32) -> u32 {
        (self.0 >> (4 * end)) as u32 & 15
    }

    /// Adds a path whose ends get the numbers `low` and `high`. There must be room for it.
    #[inline]
    pub(super) fn with_path(self, low: u32, high: u32) -> Self {
        // The unused numbers 14 and 15 are their own mates. Flipping the lowest bit of both makes
        // each the other's mate, and then they move to their places.
        Self(self.0 ^ 0x11 << 56).lowered(14, low).lowered(15, high)
    }

    /// Gives the end `from` the number `to`. The ends between them move along by one.
    #[inline]
    pub(super) fn moved(self, from: u32, to: u32) -> Self {
        if from < to { self.raised(from, to) } else { self.lowered(from, to) }
    }

    /// Makes one path of the two that end at `a` and `b`, and leaves those numbers unused. `None`
    /// if they are one path already, which would become a cycle.
    #[inline]
    pub(super) fn bridged(self, a: u32, b: u32) -> Option<Self> {
        let (far_a, far_b) = (self.mate(a), self.mate(b));
        let change = |end: u32, old: u32, new: u32| u64::from(old ^ new) << (4 * end);
        let far = change(far_a, a, far_b) ^ change(far_b, b, far_a);
        (far_a != b).then_some(Self(self.0 ^ far ^ change(a, far_a, a) ^ change(b, far_b, b)))
    }

    /// As [`Pairing::bridged`], and the other ends close the gaps in the numbers.
    #[inline]
    pub(super) fn joined(self, low: u32, high: u32) -> Option<Self> {
        Some(self.bridged(low, high)?.raised(high, 15).raised(low, 15))
    }

    /// Gives each end `i` the number `numbers[i]`.
    #[inline]
    pub(super) fn renumbered(self, numbers: &[u32]) -> Self {
        let unused = Self::NO_PATHS.0 & u64::MAX.checked_shl(4 * numbers.len() as u32).unwrap_or(0);
        Self((0..).zip(numbers).fold(unused, |word, (end, number)| {
            word | u64::from(numbers[self.mate(end) as usize]) << (4 * number)
        }))
    }

    /// Whether the path from the end `start` makes, with those of `other`, a cycle through all of
    /// this pairing's `paths`.
    #[inline]
    pub(super) fn closes_with(self, other: Self, start: u32, paths: u32) -> bool {
        // No early exit: it would be mispredicted too often to pay.
        let (mut end, mut is_open) = (start, true);
        for _ in 1..paths {
            end = self.mate(other.mate(end));
            is_open &= end != start;
        }
        is_open
    }

    /// [`Pairing::moved`] to a higher number. First the mates are renumbered: those in `from + 1..=to`
    /// go down by one, and `from` becomes `to`. Then the groups of four bits move in the same way.
    #[inline]
    fn raised(self, from: u32, to: u32) -> Self {
        let passed = ones_above(self.0, from) ^ ones_above(self.0, to);
        let word = self.0 - passed + (u64::from(to - from) << (4 * self.mate(from)));
        let span = span(from, to);
        Self(word & !span | (word & span) >> 4 & span | (word >> (4 * from) & 15) << (4 * to))
    }

    /// The mirror image of [`Pairing::raised`]: the numbers in `to..from` go up by one.
    #[inline]
    fn lowered(self, from: u32, to: u32) -> Self {
        let passed = ones_above(!self.0, 15 - from) ^ ones_above(!self.0, 15 - to);
        let word = self.0 - (u64::from(from - to) << (4 * self.mate(from))) + passed;
        let span = span(to, from);
        Self(word & !span | (word & span) << 4 & span | (word >> (4 * from) & 15) << (4 * to))
    }
}

/// The bits of the ends from `low` to `high`, both included.
#[inline]
const fn span(low: u32, high: u32) -> u64 {
    u64::MAX << (4 * low) & u64::MAX >> (60 - 4 * high)
}

/// 1 in each group of four bits that is above `bound`: adding `15 - bound` carries out of it.
#[inline]
fn ones_above(word: u64, bound: u32) -> u64 {
    let addend = ONES * u64::from(15 - bound);
    let low_sum = (word & (7 * ONES)) + (addend & (7 * ONES));
    (word & addend | (word | addend) & low_sum) >> 3 & ONES
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::*;

    /// The pairing of ends that are each marked with the name of their path.
    fn of_names(names: &[u32]) -> Pairing {
        let mate = |end: usize| {
            (0..names.len()).find(|&other| other != end && names.get(end) == Some(&names[other]))
        };
        Pairing((0..16).map(|end| (mate(end).unwrap_or(end) as u64) << (4 * end)).sum())
    }

    /// Boards that are small enough for a test never have sixteen ends.
    #[test]
    fn word_operations_match_edits_of_a_list() {
        let mut random = fastrand::Rng::with_seed(1);
        for ends in (2..=16).step_by(2).cycle().take(40) {
            let mut names: Vec<u32> = (0..ends).map(|end| end / 2).collect();
            random.shuffle(&mut names);
            let pairing = of_names(&names);
            for (a, b) in (0..ends).flat_map(|a| (0..ends).map(move |b| (a, b))) {
                let mut moved = names.clone();
                let name = moved.remove(a as usize);
                moved.insert(b as usize, name);
                assert!(pairing.moved(a, b) == of_names(&moved));
                if a >= b {
                    continue;
                }
                let mut rest = names.clone();
                let (high, low) = (rest.remove(b as usize), rest.remove(a as usize));
                rest.iter_mut().filter(|name| **name == high).for_each(|name| *name = low);
                assert!(pairing.joined(a, b) == (low != high).then(|| of_names(&rest)));
                let shorter = of_names(&rest);
                rest.insert(a as usize, 99);
                rest.insert(b as usize, 99);
                assert!(shorter.with_path(a, b) == of_names(&rest));
            }
        }
    }
}
