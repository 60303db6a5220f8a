//! No strategy beats 3, 4 and 5 questions. docs/skoczek.md has the argument that these complete.

mod common;

use std::collections::{BTreeMap, BTreeSet};

use common::{bfs, board, index, seeded};
use knight_core::locate::fewest_questions;
use knight_core::{Board, Error, Square};
use proptest::prelude::*;

/// The side of the window that hides the knight on every board from 12x12 up.
const WINDOW: u32 = 8;

/// Questions further than this from the window split it no differently.
const MARGIN: u32 = WINDOW + 2;

/// A board that has `margin` squares all around the window, and the window's squares of one colour.
fn window(margin: u32) -> (Board, Vec<Square>) {
    let one_colour = board(WINDOW, WINDOW).squares().filter(|at| (at.x + at.y) % 2 == 0);
    let positions = one_colour.map(|at| Square::new(at.x + margin, at.y + margin)).collect();
    (board(WINDOW + 2 * margin, WINDOW + 2 * margin), positions)
}

#[test]
fn boards_up_to_11_need_three_four_or_five_questions() {
    let sides = [(1, 0), (4, 3), (5, 4)].into_iter().chain((6..WINDOW + 4).map(|side| (side, 5)));
    for (side, questions) in sides {
        let board = board(side, side);
        let anywhere: Vec<_> = board.squares().collect();
        assert_eq!(fewest_questions(board, &anywhere), Ok(questions), "{board}");
    }
}

#[test]
fn a_knight_in_the_window_needs_five_questions() {
    let (board, positions) = window(MARGIN);
    assert_eq!(fewest_questions(board, &positions), Ok(5));
}

#[test]
fn far_questions_and_near_edges_give_no_new_split_of_the_window() {
    let splits = |margin| -> BTreeSet<Vec<u32>> {
        let (board, positions) = window(margin);
        let maps: Vec<_> = positions.iter().map(|&from| bfs(board, &[from], &[])).collect();
        let relative_answers = |question| {
            let answers = maps.iter().map(|map| map[index(board, question)].unwrap());
            let least = answers.clone().min().unwrap();
            answers.map(|answer| answer - least).collect()
        };
        board.squares().map(relative_answers).collect()
    };
    let searched = splits(MARGIN);
    for margin in (2..MARGIN).chain([100]) {
        assert!(splits(margin).is_subset(&searched), "margin {margin}");
    }
}

#[test]
fn the_solver_refuses_what_it_cannot_search() {
    let many: Vec<_> = board(12, 12).squares().collect();
    let too_large = |squares, limit| Err(Error::TooLarge { squares, limit });
    assert_eq!(fewest_questions(board(12, 12), &many), Err(Error::TooHard));
    assert_eq!(fewest_questions(board(300, 300), &[]), too_large(90_000, 65_536));
    let outside = Square::new(4, 0);
    assert_eq!(fewest_questions(board(4, 4), &[outside]), Err(Error::OffBoard(outside)));
}

/// Minimax as it is defined. `maps[question][position]` is an answer.
fn plainly_enough(maps: &[Vec<Option<u32>>], left: &[usize], questions: u32) -> bool {
    left.len() <= 1
        || questions > 0
            && maps.iter().any(|map| {
                let mut groups: BTreeMap<_, Vec<usize>> = BTreeMap::new();
                for &position in left {
                    groups.entry(map[position]).or_default().push(position);
                }
                groups.values().all(|group| plainly_enough(maps, group, questions - 1))
            })
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_solver_agrees_with_plain_minimax(
        (width, height) in (3..7_u32, 3..7_u32),
        picks in prop::collection::vec((0..60_u32, 0..60_u32), 0..24),
    ) {
        let board = board(width, height);
        let positions: Vec<_> =
            picks.iter().map(|(x, y)| Square::new(x % width, y % height)).collect();
        let distinct: BTreeSet<_> = positions.iter().map(|&square| index(board, square)).collect();
        let left = Vec::from_iter(distinct);
        let maps: Vec<_> = board.squares().map(|from| bfs(board, &[from], &[])).collect();
        let plain = (0..=24).find(|&questions| plainly_enough(&maps, &left, questions));
        prop_assert_eq!(fewest_questions(board, &positions).ok(), plain);
    }
}
