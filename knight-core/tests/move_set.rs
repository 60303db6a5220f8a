//! `MoveSet` against plain lists of moves.

mod common;
mod pieces;

use common::board;
use knight_core::distance::Distances;
use knight_core::{Board, Leaper, MoveSet, Square};
use pieces::{any_steps, leaps, step_between};

#[test]
fn the_moves_of_one_leaper_are_that_leaper() {
    for lengths in (1..=5).flat_map(|long| (0..=long).map(move |short| (short, long))) {
        let leaper = Leaper::new(lengths.0, lengths.1).unwrap();
        let set = MoveSet::new(leaps(lengths).repeat(2));
        assert_eq!((set.leaper(), set.to_string()), (Some(leaper), leaper.to_string()));
        assert_eq!(MoveSet::new(set.steps().skip(1)).leaper(), None);
    }
}

#[test]
fn a_set_is_its_leapers_and_its_other_steps() {
    let (mut random, board) = (fastrand::Rng::with_seed(28), board(6, 7));
    for _ in 0..500 {
        let steps = any_steps(&mut random);
        let set = MoveSet::new(steps.iter().rev().copied());
        assert_eq!(set, MoveSet::new(steps.clone()));
        let whole = set.leapers().flat_map(|leaper| leaps(leaper.lengths()));
        let mut parts: Vec<_> = whole.chain(set.other_steps()).collect();
        parts.sort_unstable();
        assert_eq!(parts, steps);

        let from = Square::new(random.u32(..6), random.u32(..7));
        for to in board.squares() {
            assert_eq!(set.attacks(from, to), steps.contains(&step_between(from, to)), "{steps:?}");
        }
    }
}

#[test]
fn sets_have_short_names() {
    let leapers = [(2, 2), (3, 0)].map(|(a, b)| Leaper::new(a, b).unwrap());
    assert_eq!(MoveSet::of_leapers(leapers).to_string(), "(0, 3) + (2, 2) leaper");
    assert_eq!(MoveSet::new([(1, 2), (2, 1)]).to_string(), "2-move piece");
    assert_eq!(MoveSet::new([]).to_string(), "0-move piece");
}

/// The board is too large to search, so these are answered only if the moves rule them out.
#[test]
fn a_goal_that_the_moves_rule_out_needs_no_search() {
    let (huge, middle) = (board(Board::MAX_SIDE, Board::MAX_SIDE), 500_000_000);
    let sources = [Square::new(middle, middle)];
    for (steps, goals) in [
        (vec![], [(1, 0), (0, 1)]),
        (vec![(3, 6), (-3, -3)], [(2, 2), (3, 1)]),
        (vec![(1, 2), (2, 1)], [(-3, -3), (-1, 5)]),
        (vec![(1, 0), (-1, 0), (0, 1)], [(0, -1), (9, -1)]),
        (vec![(2, 2), (-6, 2), (2, -6)], [(2, 0), (0, -6)]),
        ([leaps((1, 3)), leaps((2, 2))].concat(), [(1, 0), (4, 7)]),
    ] {
        let set = MoveSet::new(steps);
        for (dx, dy) in goals {
            let goal = sources[0].step(dx, dy, huge).unwrap();
            assert_eq!(Distances::new(huge, &sources).piece(&set).to(goal), Ok(None), "{set:?}");
        }
    }
}
