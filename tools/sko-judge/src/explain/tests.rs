//! Every claim of an explanation, against minimax as it is defined.

use std::collections::HashMap;

use fastrand::Rng;
use itertools::Itertools;
use knight_core::locate::{fewest_questions, locate};

use super::*;

/// Tries every question of the board on plain lists, and only remembers its results.
struct PlainMinimax {
    arena: Arena,
    known: HashMap<(Vec<Square>, u32), bool>,
}

impl PlainMinimax {
    fn is_enough(&mut self, left: &[Square], questions: u32) -> bool {
        if left.len() <= 1 || questions == 0 {
            return left.len() <= 1;
        }
        if let Some(&known) = self.known.get(&(left.to_vec(), questions)) {
            return known;
        }
        let is_enough = self.arena.board().squares().any(|it| self.is_sound(left, it, questions));
        self.known.insert((left.to_vec(), questions), is_enough);
        is_enough
    }

    /// Whether `questions` are enough if the first is `question`.
    fn is_sound(&mut self, left: &[Square], question: Square, questions: u32) -> bool {
        let arena = self.arena;
        let answers = left.iter().map(|&at| arena.distance(at, question)).sorted().dedup();
        let groups = answers.map(|answer| fitting(arena, left, Turn { question, answer }));
        let mut largest_first = groups.sorted_by_key(Vec::len).rev();
        questions > 0 && largest_first.all(|group| self.is_enough(&group, questions - 1))
    }
}

fn fitting(arena: Arena, left: &[Square], Turn { question, answer }: Turn) -> Vec<Square> {
    left.iter().copied().filter(|&at| arena.distance(at, question) == answer).collect()
}

fn random_game(arena: Arena, questions: usize, random: &mut Rng) -> Vec<Turn> {
    let mut square = || Square::new(random.u32(..arena.side()), random.u32(..arena.side()));
    let knight = square();
    let turn = |question| Turn { question, answer: arena.distance(knight, question) };
    (0..questions).map(|_| turn(square())).collect()
}

/// Panics unless all that `explanation` says is true. Gives whether it left nothing open.
fn check(explanation: &Explanation, plain: &mut PlainMinimax) -> bool {
    let (arena, mistake) = (explanation.arena, explanation.mistake.as_ref());
    let target = least_possible(arena).least;
    let mut before: Vec<_> = arena.board().squares().collect();
    for (index, step) in explanation.steps.iter().enumerate() {
        let (left, Need { least, most }) = (fitting(arena, &before, step.turn), step.need);
        assert_eq!((step.before, &step.left[..]), (before.len() as u64, &left[..]));
        assert!(least == 0 || !plain.is_enough(&left, least - 1));
        assert!(plain.is_enough(&left, most.unwrap()));

        let spare = target.saturating_sub(index as u32);
        match mistake {
            Some(mistake) if mistake.step < index => {}
            Some(&Mistake { step: at, answer, positions, better }) if at == index => {
                let group = fitting(arena, &before, Turn { answer, ..step.turn });
                assert_eq!(group.len(), positions);
                assert!(spare == 0 || !plain.is_enough(&group, spare - 1));
                let is_better = |it| before == [it] || plain.is_sound(&before, it, spare);
                assert!(better.is_none_or(is_better));
            }
            _ if explanation.undecided.contains(&index) => {}
            _ => assert!(plain.is_sound(&before, step.turn.question, spare)),
        }
        before = left;
    }
    explanation.steps.iter().all(|step| step.need.is_exact())
        && explanation.undecided.is_empty()
        && mistake.is_none_or(|mistake| mistake.better.is_some())
}

fn check_small_boards(sides: impl IntoIterator<Item = i64>, games: usize) {
    let (mut random, mut left_open) = (Rng::with_seed(17), 0);
    for side in sides {
        let arena = Arena::judged(side).unwrap();
        let mut plain = PlainMinimax { arena, known: HashMap::new() };
        for _ in 0..games {
            let turns = random_game(arena, 6, &mut random);
            let explanation = Explanation::new(arena, &turns);
            assert!(check(&explanation, &mut plain), "n = {side}: {turns:?}");
            assert!(explanation.mistake.is_some());
            // With little effort it says less, and still nothing false.
            let hurried = Explanation::with_effort(arena, &turns, 1 << random.u32(..20));
            left_open += usize::from(!check(&hurried, &mut plain));
        }
    }
    assert!(left_open > 0);
}

#[test]
fn small_boards_are_explained_exactly() {
    check_small_boards([1, 4, 5, 6, 7], 12);
}

#[test]
#[ignore = "plain minimax is slow on these boards"]
fn boards_of_8_and_9_are_explained_exactly() {
    check_small_boards(8..=9, 8);
}

/// Here the windows are smaller than the board, and some positions lie too far apart for one.
#[test]
#[ignore = "the core's search is slow on these boards"]
fn the_bounds_on_larger_boards_hold_the_cores_exact_figure() {
    let (mut random, mut compared) = (Rng::with_seed(17), 0);
    for side in [30, 70, 150] {
        let arena = Arena::judged(side).unwrap();
        for _ in 0..12 {
            let explanation = Explanation::new(arena, &random_game(arena, 4, &mut random));
            for step in explanation.steps.iter().filter(|step| (3..=20).contains(&step.left.len()))
            {
                let exact = fewest_questions(arena.board(), &step.left).unwrap();
                assert!((step.need.least..=step.need.most.unwrap()).contains(&exact));
                compared += 1;
            }
        }
    }
    assert!(compared > 30);
}

#[test]
fn our_own_strategy_makes_no_mistake() {
    for (side, x, y) in [(4, 3, 3), (5, 2, 2), (16, 11, 7), (60, 44, 9)] {
        let (arena, mut turns) = (Arena::judged(side).unwrap(), Vec::new());
        let mut oracle = |question| {
            let answer = arena.distance(Square::new(x, y), question);
            turns.push(Turn { question, answer });
            answer
        };
        locate(arena.side(), &mut oracle).unwrap();
        assert_eq!(turns[0].question, PROVEN_OPENING);
        let explanation = Explanation::new(arena, &turns);
        assert!(explanation.mistake.is_none() && explanation.undecided.is_empty(), "n = {side}");
    }
}
