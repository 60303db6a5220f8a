//! How well one game was played: what each answer left, and which question was a mistake.
//!
//! The measure is the worst case under perfect play. A question is a mistake if some answer to it,
//! given or not, leaves positions that cannot be finished within the board's least possible worst
//! case. Nothing here is a guess: what the search cannot settle stays a bound, or stays open.

mod ending;
mod exact;
mod solver;

use std::cmp::Reverse;
use std::collections::HashSet;
use std::fmt;
use std::rc::Rc;

use knight_core::Square;
use knight_core::locate::Arena;

use crate::game::Turn;
pub use ending::Ending;
use solver::{Solver, Verdict, split};

/// Up to this side, our own strategy is proven to need no more than the lower bound.
const PROVEN_SIDE: u32 = 2000;

/// That strategy's first question.
const PROVEN_OPENING: Square = Square::new(0, 2);

/// Past this side, a first question has too many answers to weigh any but the one that it got.
const WEIGHED_OPENING_SIDE: u32 = 100;

/// The search's effort for all the figures together, and again for finding a mistake. Counting it,
/// in place of time, makes the result the same on every machine.
const EFFORT: u64 = 250_000_000;

/// How many questions some positions need in the worst case, under perfect play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Need {
    /// No way of playing needs fewer.
    pub least: u32,
    /// Some way needs no more, if one is known.
    pub most: Option<u32>,
}

impl Need {
    /// Whether the two bounds meet.
    pub fn is_exact(self) -> bool {
        self.most == Some(self.least)
    }
}

impl fmt::Display for Need {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let least = self.least;
        match self.most {
            Some(0) => f.write_str("found"),
            Some(most) if most == least => write!(f, "needing exactly {least} more"),
            Some(most) => write!(f, "needing at least {least} more and at most {most}"),
            None => write!(f, "needing at least {least} more"),
        }
    }
}

/// What the whole board needs. docs/skoczek.md has the proof.
pub fn least_possible(arena: Arena) -> Need {
    let least = match arena.side() {
        1 => 0,
        4 => 3,
        5 => 4,
        _ => 5,
    };
    Need { least, most: (arena.side() <= PROVEN_SIDE).then_some(least) }
}

/// One question, and what it left.
pub struct Step {
    /// The question and its answer.
    pub turn: Turn,
    /// How many positions fitted before it.
    pub before: u64,
    /// The positions that fit after it, row by row.
    pub left: Rc<[Square]>,
    /// How many more questions those need.
    pub need: Need,
}

/// The first question after which the least possible worst case is shown to be out of reach.
#[derive(Debug)]
pub struct Mistake {
    /// The index of its step.
    pub step: usize,
    /// An answer to it after which more questions are needed than that worst case allows.
    pub answer: u32,
    /// How many positions that answer leaves.
    pub positions: usize,
    /// A question that would have kept it in reach, or with one position left the square to name.
    /// If none was found, an earlier question may be to blame.
    pub better: Option<Square>,
}

/// One game, question by question.
pub struct Explanation {
    /// The board.
    pub arena: Arena,
    /// One for each question.
    pub steps: Vec<Step>,
    /// None is looked for where the least possible worst case is only a bound.
    pub mistake: Option<Mistake>,
    /// The indices of the steps, before any mistake, that were too hard to weigh.
    pub undecided: Vec<usize>,
}

impl Explanation {
    /// Explains `turns`, whose answers must all fit one position.
    pub fn new(arena: Arena, turns: &[Turn]) -> Self {
        Self::with_effort(arena, turns, EFFORT)
    }

    fn with_effort(arena: Arena, turns: &[Turn], effort: u64) -> Self {
        let mut solver = Solver::new(arena, effort);
        let steps = steps(&mut solver, arena, turns);
        let mut explanation = Self { arena, steps, mistake: None, undecided: Vec::new() };
        if let Some(target) = least_possible(arena).most {
            solver.effort = effort;
            explanation.find_mistake(&mut solver, target);
        }
        explanation
    }

    /// The index of the first step whose answer does not fit a knight on `square`.
    pub fn step_that_rules_out(&self, square: Square) -> Option<usize> {
        let misfits = |turn: Turn| self.arena.distance(square, turn.question) != turn.answer;
        self.steps.iter().position(|step| misfits(step.turn))
    }

    /// A position other than `square` that fits every answer.
    pub fn alternative_to(&self, square: Square) -> Option<Square> {
        match self.steps.last() {
            Some(last) => last.left.iter().copied().find(|&other| other != square),
            None => self.arena.board().squares().find(|&other| other != square),
        }
    }

    fn find_mistake(&mut self, solver: &mut Solver, target: u32) {
        for (index, step) in self.steps.iter().enumerate() {
            let before = index.checked_sub(1).map(|previous| &self.steps[previous].left[..]);
            let (answer, positions) = match self.weigh(solver, before, step, target, index as u32) {
                Weight::Sound => continue,
                Weight::Undecided => {
                    self.undecided.push(index);
                    continue;
                }
                Weight::Costly { answer, positions } => (answer, positions),
            };
            let better = match before {
                None if target == 0 => Some(Square::new(0, 0)),
                None => Some(PROVEN_OPENING),
                Some(before) => solver.good_question(before, target - index as u32),
            };
            self.mistake = Some(Mistake { step: index, answer, positions, better });
            return;
        }
    }

    /// Weighs the question of `step`, which came after `asked` others had left `before`.
    fn weigh(
        &self,
        solver: &mut Solver,
        before: Option<&[Square]>,
        step: &Step,
        target: u32,
        asked: u32,
    ) -> Weight {
        let (arena, Turn { question, answer }) = (self.arena, step.turn);
        let Some(spare) = target.checked_sub(asked + 1).filter(|&it| step.need.least <= it) else {
            return Weight::Costly { answer, positions: step.left.len() };
        };
        let mut groups = match before {
            Some(before) => split(arena, before, question),
            None if is_proven_opening(arena, question) => return Weight::Sound,
            None if arena.side() > WEIGHED_OPENING_SIDE => return Weight::Undecided,
            None => split(arena, &arena.board().squares().collect::<Vec<_>>(), question),
        };
        groups.sort_by_key(|(_, group)| Reverse(group.len()));
        solver.with_share(2, |solver| {
            let mut weight = Weight::Sound;
            for (answer, group) in groups {
                match solver.with_share(2, |solver| solver.decide(&group, spare)) {
                    Verdict::Enough => {}
                    Verdict::TooFew => return Weight::Costly { answer, positions: group.len() },
                    Verdict::Unknown => weight = Weight::Undecided,
                }
            }
            weight
        })
    }
}

/// What a question does to the least possible worst case.
enum Weight {
    /// Every answer keeps it in reach.
    Sound,
    /// This answer, which leaves so many positions, does not.
    Costly {
        answer: u32,
        positions: usize,
    },
    Undecided,
}

fn steps(solver: &mut Solver, arena: Arena, turns: &[Turn]) -> Vec<Step> {
    let (mut steps, mut asked) = (Vec::<Step>::new(), HashSet::new());
    for &turn in turns {
        let Turn { question, answer } = turn;
        let fits = |&square: &Square| arena.distance(square, question) == answer;
        let previous = steps.last();
        let before = previous.map_or(arena.board().area(), |step| step.left.len() as u64);
        // An endless game mostly repeats itself, and that is not worth a look at each position.
        let is_new = before > 1 && asked.insert(question);
        let (left, need) = match previous {
            Some(step) if !is_new || step.left.iter().all(fits) => (step.left.clone(), step.need),
            Some(step) => {
                let left: Rc<[_]> = step.left.iter().copied().filter(fits).collect();
                (left.clone(), need_of(solver, &left, step.need.most))
            }
            None => {
                let ring: Rc<[_]> = arena.ring_around(question, answer).into();
                let saved = is_proven_opening(arena, question).into();
                let most = least_possible(arena).most.map(|most| most.saturating_sub(saved));
                (ring.clone(), need_of(solver, &ring, most))
            }
        };
        steps.push(Step { turn, before, left, need });
    }
    // Some positions need at least what any part of them does.
    let mut least = 0;
    for step in steps.iter_mut().rev() {
        least = least.max(step.need.least);
        step.need.least = least;
    }
    steps
}

/// What `positions` need, given that `most` questions are enough.
fn need_of(solver: &mut Solver, positions: &[Square], most: Option<u32>) -> Need {
    /// Past the proven sides there is no known bound to stop at.
    const DEEPEST: u32 = 5;
    let mut least = (positions.len() > 1).into();
    let one_by_one = positions.len() as u32 - 1;
    let most = most.into_iter().chain((one_by_one <= DEEPEST).then_some(one_by_one)).min();
    for questions in 1..most.unwrap_or(DEEPEST + 1) {
        match solver.with_share(3, |solver| solver.decide(positions, questions)) {
            Verdict::Enough => return Need { least, most: Some(questions) },
            Verdict::TooFew => least = questions + 1,
            Verdict::Unknown => {}
        }
    }
    Need { least, most }
}

/// Whether `question` is [`PROVEN_OPENING`], on the board turned or mirrored.
fn is_proven_opening(arena: Arena, question: Square) -> bool {
    let from_edge = |at: u32| at.min(arena.side() - 1 - at);
    let folded = |Square { x, y }| (from_edge(x).min(from_edge(y)), from_edge(x).max(from_edge(y)));
    arena.side() > 1 && folded(question) == folded(PROVEN_OPENING)
}

#[cfg(test)]
mod tests;
