//! Minimax over every question of the board, for up to 128 positions.
//!
//! It does not share the minimax of `knight_core::locate`, because it must stop when its effort runs
//! out and pare each failure down to its cause, and code for either would be submitted with our own
//! entry, whose size the judges limit.

use std::cmp::Reverse;
use std::collections::HashMap;

use itertools::Itertools;
use knight_core::Square;
use knight_core::locate::Arena;

/// Some of a table's positions, one bit for each.
type Subset = u128;

/// A subset that fails with up to this many questions is pared down to the part that makes it fail.
/// With more, that costs more than it saves.
const PARED_QUESTIONS: u32 = 2;

/// The search ran out of effort, or would have.
#[derive(Debug, PartialEq, Eq)]
pub struct Exhausted;

pub fn spend(effort: &mut u64, amount: usize) -> Result<(), Exhausted> {
    *effort = effort.checked_sub(amount as u64).ok_or(Exhausted)?;
    Ok(())
}

/// The part of the board whose questions split some positions in every way that any question does.
///
/// Let the positions be within `r` rows and columns of their centre. A question that is `3r + 5` or
/// more from it can make a knight's move towards it, which lowers every answer by 1 and so tells the
/// same. docs/skoczek.md proves that. The move stays on the board, as the centre is on it.
///
/// ```text
///     +-------------------+
///     |                   |        Q     each move from Q gives the same split,
///     |       # #         |    q         until it is inside the window
///     |      # # #      q |
///     |       # #         |
///     |                   |
///     +-------------------+
///      2r + 5 | 2r | 2r + 5
/// ```
#[derive(Clone, Copy)]
pub struct Window {
    corner: Square,
    width: u32,
    height: u32,
}

/// A window's size, and the positions as seen from its top left. Equal shapes play alike: the only
/// distance that depends on the place is at a corner of the board, where the window is cut short.
pub type Shape = (u32, u32, Vec<Square>);

impl Window {
    /// `None` for more positions than a table holds.
    pub fn around(arena: Arena, positions: &[Square]) -> Option<Self> {
        if positions.len() > Subset::BITS as usize {
            return None;
        }
        let (left, right) = positions.iter().map(|at| at.x).minmax().into_option()?;
        let (top, bottom) = positions.iter().map(|at| at.y).minmax().into_option()?;
        let reach = 3 * (right - left).max(bottom - top).div_ceil(2) + 5;
        let span = |low: u32, high: u32| {
            let start = low.midpoint(high).saturating_sub(reach);
            (start, arena.side().min(low.midpoint(high) + reach + 1) - start)
        };
        let ((x, width), (y, height)) = (span(left, right), span(top, bottom));
        Some(Self { corner: Square::new(x, y), width, height })
    }

    pub fn shape(self, positions: &[Square]) -> Shape {
        let inside = |at: &Square| Square::new(at.x - self.corner.x, at.y - self.corner.y);
        (self.width, self.height, positions.iter().map(inside).collect())
    }

    pub fn on_board(self, inside: Square) -> Square {
        Square::new(self.corner.x + inside.x, self.corner.y + inside.y)
    }

    /// The effort of [`Table::new`]: for each question its distances, their grouping and a look-up.
    pub fn cost_of_table(self, positions: &[Square]) -> u64 {
        u64::from(self.width) * u64::from(self.height) * (3 * positions.len() as u64 + 15)
    }
}

/// A question, as seen from the window's top left, and the groups of several positions that it leaves.
struct Split {
    question: Square,
    groups: Vec<Subset>,
}

/// The different ways to split some positions, and what is known of their subsets.
pub struct Table {
    everything: Subset,
    /// The most even come first.
    splits: Vec<Split>,
    /// The subsets for which so many questions are enough, with the index of the first.
    easy: HashMap<(Subset, u32), usize>,
    /// For each number of questions, subsets for which it is too few. It is then too few for every
    /// subset that holds one of them.
    hard: Vec<Vec<Subset>>,
}

impl Table {
    pub fn new(arena: Arena, window: Window, positions: &[Square]) -> Self {
        let mut questions: HashMap<Vec<Subset>, Square> = HashMap::new();
        let (mut by_answer, mut groups) = (Vec::<(u32, Subset)>::new(), Vec::new());
        for (y, x) in (0..window.height).cartesian_product(0..window.width) {
            let question = window.on_board(Square::new(x, y));
            by_answer.clear();
            for (index, &position) in positions.iter().enumerate() {
                let answer = arena.distance(position, question);
                match by_answer.iter_mut().find(|(known, _)| *known == answer) {
                    Some((_, group)) => *group |= 1 << index,
                    None => by_answer.push((answer, 1 << index)),
                }
            }
            // The groups are in the order of their first positions, so equal splits are equal lists.
            groups.clear();
            groups.extend(by_answer.iter().map(|&(_, it)| it).filter(|&it| has_several(it)));
            if !questions.contains_key(&groups) {
                questions.insert(groups.clone(), Square::new(x, y));
            }
        }
        let unevenness = |split: &Split| -> u32 {
            split.groups.iter().map(|it| it.count_ones() * (it.count_ones() - 1)).sum()
        };
        let splits = questions.into_iter().map(|(groups, question)| Split { question, groups });
        Self {
            everything: Subset::MAX >> (Subset::BITS - positions.len() as u32),
            splits: splits.sorted_by_cached_key(|it| (unevenness(it), it.question)).collect(),
            easy: HashMap::new(),
            hard: Vec::new(),
        }
    }

    /// The first of `questions`, at least 1, that always find the knight. `None` if none do.
    pub fn first_question(
        &mut self,
        questions: u32,
        effort: &mut u64,
    ) -> Result<Option<Square>, Exhausted> {
        self.hard.resize(self.hard.len().max(questions as usize + 1), Vec::new());
        let index = self.first_split(self.everything, questions, effort)?;
        Ok(index.map(|index| self.splits[index].question))
    }

    fn first_split(
        &mut self,
        left: Subset,
        questions: u32,
        effort: &mut u64,
    ) -> Result<Option<usize>, Exhausted> {
        let hard = &mut self.hard[questions as usize];
        let found = hard.iter().position(|&part| part & !left == 0);
        spend(effort, 4 + found.unwrap_or(hard.len()) / 2)?;
        if let Some(index) = found {
            // One that has served is likely to serve again, so it moves towards the front.
            hard.swap(index, index / 2);
            return Ok(None);
        }
        if let Some(&index) = self.easy.get(&(left, questions)) {
            return Ok(Some(index));
        }
        if let Some(index) = self.try_splits(left, questions, effort)? {
            self.easy.insert((left, questions), index);
            return Ok(Some(index));
        }
        let mut part = left;
        if questions <= PARED_QUESTIONS {
            for bit in (0..Subset::BITS).map(|index| 1 << index).filter(|bit| left & bit != 0) {
                if self.try_splits(part ^ bit, questions, effort)?.is_none() {
                    part ^= bit;
                }
            }
        }
        self.hard[questions as usize].push(part);
        Ok(None)
    }

    fn try_splits(
        &mut self,
        left: Subset,
        questions: u32,
        effort: &mut u64,
    ) -> Result<Option<usize>, Exhausted> {
        if questions == 1 {
            let tells_all = |split: &Split| !split.groups.iter().any(|&it| has_several(it & left));
            let found = self.splits.iter().position(tells_all);
            spend(effort, 2 * found.unwrap_or(self.splits.len()))?;
            return Ok(found);
        }
        // Asking about all but one of a group, each in turn, always works.
        let needs_search = |group: &Subset| group.count_ones() > questions;
        let mut groups = Vec::new();
        'splits: for index in 0..self.splits.len() {
            spend(effort, 4 + 2 * self.splits[index].groups.len())?;
            groups.clear();
            groups
                .extend(self.splits[index].groups.iter().map(|it| it & left).filter(needs_search));
            // A question that tells nothing is never needed.
            if groups == [left] {
                continue;
            }
            groups.sort_unstable_by_key(|group| Reverse(group.count_ones()));
            for &group in &groups {
                if self.first_split(group, questions - 1, effort)?.is_none() {
                    continue 'splits;
                }
            }
            return Ok(Some(index));
        }
        Ok(None)
    }
}

fn has_several(subset: Subset) -> bool {
    subset & subset.wrapping_sub(1) != 0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_window_has_every_split_that_the_whole_board_has() {
        let arena = Arena::judged(40).unwrap();
        let whole = Window { corner: Square::new(0, 0), width: 40, height: 40 };
        let splits = |window, positions: &[Square]| -> Vec<Vec<Subset>> {
            let table = Table::new(arena, window, positions);
            table.splits.into_iter().map(|split| split.groups).sorted().collect()
        };
        // A full block has every split of its parts. These lie in a corner, on edges and inside.
        for (width, height) in [(1, 2), (2, 2), (5, 1), (1, 6), (3, 4), (6, 6), (7, 3)] {
            for (left, top) in [(0, 0), (1, 17), (17, 0), (8, 9), (40 - width, 40 - height)] {
                let block = (top..top + height).cartesian_product(left..left + width);
                let positions: Vec<_> = block.map(|(y, x)| Square::new(x, y)).collect();
                let window = Window::around(arena, &positions).unwrap();
                assert_eq!(splits(window, &positions), splits(whole, &positions), "{positions:?}");
            }
        }
    }
}
