//! The adaptive judge is hard, and honest.

mod common;

use std::collections::BTreeSet;

use common::{Run, SCRIPTED, distances, entry, script};

/// Asks the adversary `questions`, and gives the positions that fit its answers.
fn fitting(n: i32, questions: &[(i32, i32)]) -> BTreeSet<(i32, i32)> {
    let run = play(n, questions, (1, 1));
    let mut left: BTreeSet<_> = distances(n, (1, 1)).into_keys().collect();
    for (&question, answer) in questions.iter().zip(run.stdout.lines()) {
        let (map, answer) = (distances(n, question), answer.parse::<usize>().unwrap());
        left.retain(|square| map[square] == answer);
    }
    left
}

fn play(n: i32, questions: &[(i32, i32)], (x, y): (i32, i32)) -> Run {
    let calls = questions.iter().map(|(x, y)| format!("ask {x} {y}"));
    Run::of(entry(SCRIPTED).args(calls).arg(format!("answer {x} {y}")), format!("{n} adaptive"))
}

#[test]
fn a_guess_is_right_only_when_nothing_else_fits() {
    for n in [4, 7, 10, 11, 30, 101] {
        let mut questions = vec![(n / 2, n / 2), (1, n), (1, n)];
        let mut left = fitting(n, &questions);
        while left.len() > 1 {
            let guess = left.pop_last().unwrap();
            let run = play(n, &questions, guess);
            assert_eq!(run.status, 1, "{run:?}");
            let is_named = |(x, y): &_| run.stderr.contains(&format!("({x}, {y}) also fits"));
            assert!(left.iter().any(is_named), "{run:?}");
            questions.push(guess);
            left = fitting(n, &questions);
        }
        let knight = left.pop_last().expect("the answers fit some position");
        assert_eq!(play(n, &questions, knight).status, 0);

        let run = play(n, &questions, (knight.0 % n + 1, knight.1));
        assert_eq!(run.status, 1);
        assert!(
            run.stderr.contains(&format!("rule it out, and the knight can be on {knight:?}")),
            "{run:?}"
        );
    }
}

#[test]
fn a_guess_without_questions_is_right_only_on_one_square() {
    let why = "wrong answer (1, 1): (2, 1) also fits every answer";
    assert_eq!(script(&["answer 1 1"], "10000 adaptive"), Run::failed(why, 0));
    assert_eq!(script(&["ask 1 1", "answer 1 1"], "1 adaptive").status, 0);
}

#[test]
fn a_greedy_entry_is_made_to_ask_six_or_more() {
    for n in [10, 12, 20, 50, 93, 200, 1000] {
        let play =
            || Run::of(&mut entry(env!("CARGO_BIN_EXE_greedy-entry")), format!("{n} adaptive"));
        let run = play();
        let questions: u32 =
            run.stderr.trim().strip_prefix("questions: ").unwrap().parse().unwrap();
        assert!(run.status == 0 && questions >= 6, "n = {n}: {run:?}");
        assert_eq!(play(), run, "the adversary is deterministic");
    }
}
