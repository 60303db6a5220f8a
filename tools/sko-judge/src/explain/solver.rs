//! Decides whether so many questions are enough for some positions, within a limit on its effort.
//!
//! A few positions close together are searched exactly. For others there are two half answers:
//!
//! - *Enough,* if one of a few promising questions leaves only groups for which one fewer is enough.
//! - *Too few,* if they are too few even for a dense clump of the positions, since knowing more
//!   never hurts.

use std::collections::{BTreeSet, HashMap};

use itertools::Itertools;
use knight_core::Square;
use knight_core::locate::Arena;

use super::exact::{Exhausted, Shape, Table, Window, spend};

/// An exact search is the first choice if listing its questions takes no more effort than this.
const CHEAP_TABLE: u64 = 2_000_000;

/// Questions are tried this near to the outermost positions. From the end of an arc or a strip,
/// their rings cut across it.
const REACH: u32 = 4;

/// How many of those questions are followed up, from the one that splits most evenly.
const FOLLOWED_UP: usize = 6;

/// A clump is the positions within so many rows and columns of one of them. The small are quick.
const CLUMP_RADII: [u32; 3] = [3, 6, 12];

/// How many positions are tried as the middle of a clump.
const CLUMP_CENTRES: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Enough,
    TooFew,
    Unknown,
}

pub struct Solver {
    arena: Arena,
    /// What is left to spend. One unit is about the work of one distance.
    pub effort: u64,
    /// Shapes repeat along a ring.
    tables: HashMap<Shape, Table>,
    /// What was found for positions that have no table, and so many questions.
    good_questions: HashMap<(Vec<Square>, u32), Square>,
}

impl Solver {
    pub fn new(arena: Arena, effort: u64) -> Self {
        Self { arena, effort, tables: HashMap::new(), good_questions: HashMap::new() }
    }

    /// Runs `search` with at most one of `parts` equal parts of the effort that is left.
    pub fn with_share<T>(&mut self, parts: u64, search: impl FnOnce(&mut Self) -> T) -> T {
        let held_back = self.effort - self.effort / parts;
        self.effort -= held_back;
        let result = search(self);
        self.effort += held_back;
        result
    }

    /// `positions` are row by row, here and below.
    pub fn decide(&mut self, positions: &[Square], questions: u32) -> Verdict {
        if questions == 0 && positions.len() > 1 {
            return Verdict::TooFew;
        }
        if self.with_share(2, |solver| solver.good_question(positions, questions)).is_some() {
            return Verdict::Enough;
        }
        if self.has_hard_clump(positions, questions) {
            return Verdict::TooFew;
        }
        match self.search(positions, questions, self.effort) {
            Ok(Some(_)) => Verdict::Enough,
            Ok(None) => Verdict::TooFew,
            Err(Exhausted) => Verdict::Unknown,
        }
    }

    /// The first of `questions` that always find the knight, if such a way to play is found.
    pub fn good_question(&mut self, positions: &[Square], questions: u32) -> Option<Square> {
        // Asking about all but one of them, each in turn, always works.
        if positions.len() <= questions as usize + 1 {
            return Some(positions[0]);
        }
        if questions == 0 {
            return None;
        }
        if let Ok(found) = self.with_share(2, |it| it.search(positions, questions, CHEAP_TABLE)) {
            return found;
        }
        let key = (positions.to_vec(), questions);
        if let Some(&known) = self.good_questions.get(&key) {
            return Some(known);
        }
        let found = self.promising_questions(positions).ok()?.into_iter().find(|&question| {
            let groups = split(self.arena, positions, question).into_iter().map(|(_, group)| group);
            let mut largest_first = groups.sorted_by_key(Vec::len).rev();
            largest_first.all(|group| self.good_question(&group, questions - 1).is_some())
        })?;
        self.good_questions.insert(key, found);
        Some(found)
    }

    /// Tries every question. It does not begin if listing them would take more than `most_effort`.
    fn search(
        &mut self,
        positions: &[Square],
        questions: u32,
        most_effort: u64,
    ) -> Result<Option<Square>, Exhausted> {
        let window = Window::around(self.arena, positions).ok_or(Exhausted)?;
        let shape = window.shape(positions);
        if !self.tables.contains_key(&shape) {
            let cost = window.cost_of_table(positions);
            if cost > most_effort.min(self.effort) {
                return Err(Exhausted);
            }
            self.effort -= cost;
            self.tables.insert(shape.clone(), Table::new(self.arena, window, positions));
        }
        let table = self.tables.get_mut(&shape).expect("it was just made");
        Ok(table.first_question(questions, &mut self.effort)?.map(|at| window.on_board(at)))
    }

    fn promising_questions(&mut self, positions: &[Square]) -> Result<Vec<Square>, Exhausted> {
        let (arena, last) = (self.arena, self.arena.side() - 1);
        let mut questions = BTreeSet::from([(0, 0), (last, 0), (0, last), (last, last)]);
        let around = |at: u32| at.saturating_sub(REACH)..=last.min(at + REACH);
        for (dx, dy) in [(1, 0), (0, 1), (1, 1), (1, -1)] {
            let along = |square: &&Square| dx * i64::from(square.x) + dy * i64::from(square.y);
            let ends = [positions.iter().min_by_key(along), positions.iter().max_by_key(along)];
            for end in ends.into_iter().flatten() {
                questions.extend(around(end.x).cartesian_product(around(end.y)));
            }
        }
        spend(&mut self.effort, questions.len() * (positions.len() + arena.side() as usize / 8))?;

        // The greatest distance on any board is its side plus one.
        let mut sizes = vec![0_u32; arena.side() as usize + 2];
        // The fewer pairs of positions give the same answer, the better.
        let mut pairs_alike = |&question: &Square| -> u64 {
            sizes.fill(0);
            let answers = positions.iter().map(|&at| arena.distance(at, question) as usize);
            answers
                .map(|answer| {
                    sizes[answer] += 1;
                    u64::from(sizes[answer] - 1)
                })
                .sum()
        };
        let questions = questions.into_iter().map(|(x, y)| Square::new(x, y));
        let ranked = questions.map(|question| (pairs_alike(&question), question)).sorted();
        // Questions that score the same mostly split the same.
        let different = ranked.dedup_by(|a, b| a.0 == b.0);
        Ok(different.take(FOLLOWED_UP).map(|(_, question)| question).collect())
    }

    fn has_hard_clump(&mut self, positions: &[Square], questions: u32) -> bool {
        CLUMP_RADII.into_iter().any(|radius| {
            if spend(&mut self.effort, CLUMP_CENTRES * positions.len()).is_err() {
                return false;
            }
            let around = |centre: &Square| -> Vec<Square> {
                let gap = |at: &Square| at.x.abs_diff(centre.x).max(at.y.abs_diff(centre.y));
                positions.iter().copied().filter(|at| gap(at) <= radius).collect()
            };
            let centres = positions.iter().step_by(positions.len().div_ceil(CLUMP_CENTRES));
            let clump = centres.map(around).max_by_key(Vec::len).unwrap_or_default();
            self.search(&clump, questions, CHEAP_TABLE) == Ok(None)
        })
    }
}

/// `positions` grouped by their answer to `question`, from the least answer.
pub fn split(arena: Arena, positions: &[Square], question: Square) -> Vec<(u32, Vec<Square>)> {
    let groups = positions.iter().copied().into_group_map_by(|&at| arena.distance(at, question));
    groups.into_iter().sorted().collect()
}
