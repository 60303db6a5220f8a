//! The strategy and its proof, against answers from breadth-first search.

mod common;

use common::{bfs, board, index, seeded};
use knight_core::locate::{LocateError, MAX_SIDE, Part, Proof, ProofError, Report, locate};
use knight_core::{Square, distance};
use proptest::prelude::*;

/// Plays one game, and gives each question with its answer.
fn play(side: u32, knight: Square) -> Vec<(Square, u32)> {
    let board = board(side, side);
    let distances = bfs(board, &[knight], &[]);
    let mut transcript = Vec::new();
    let found = locate(side, &mut |square: Square| {
        assert!(square.x < side && square.y < side, "{square} is off {board}");
        let answer = distances[index(board, square)].unwrap();
        transcript.push((square, answer));
        answer
    });
    assert_eq!(found, Ok(knight), "on {board}");
    transcript
}

fn parts(proof: Proof) -> Vec<Part> {
    proof.parts().map(|index| proof.check(index).unwrap()).collect()
}

fn prove(side: u32) -> Report {
    let proof = Proof::new(side).unwrap();
    proof.merge(parts(proof)).unwrap()
}

/// Plays every position for real, and holds the proof to the same figures.
fn play_everywhere(side: u32, worst: u32) {
    let squares = board(side, side).squares();
    let counts: Vec<u32> = squares.map(|knight| play(side, knight).len() as u32).collect();
    assert_eq!(counts.iter().max(), Some(&worst), "side {side}");

    let report = prove(side);
    assert_eq!((report.worst, report.fallback_games), (worst, 0));
    assert_eq!(counts[index(board(side, side), report.worst_position)], worst);
    assert_eq!(report.positions, counts.len() as u64);
    assert_eq!(report.questions, counts.iter().sum::<u32>().into());
}

#[test]
fn tiny_boards_take_fewer_than_five_questions() {
    for (side, worst) in [(1, 0), (4, 3), (5, 4)] {
        play_everywhere(side, worst);
    }
}

#[test]
fn boards_up_to_36_take_five_questions() {
    (6..=36).for_each(|side| play_everywhere(side, 5));
}

#[test]
#[ignore = "plays 73,000 games, each with a search of its own"]
fn boards_up_to_64_take_five_questions() {
    (37..=64).for_each(|side| play_everywhere(side, 5));
}

/// The ring that grazes the far edges is the hard one, and its shape repeats every 12 sizes.
#[test]
fn large_boards_of_every_residue_take_five_questions() {
    for side in (240..252).chain([93, 993, 998, 1000]) {
        let report = prove(side);
        assert_eq!(report.worst, 5, "side {side}");
        assert_eq!(play(side, report.worst_position).len(), 5);
        assert!((4.0..5.0).contains(&report.mean()));
    }
}

#[test]
fn no_question_is_asked_once_one_position_is_left() {
    for side in 4..=16 {
        let board = board(side, side);
        let maps: Vec<_> = board.squares().map(|from| bfs(board, &[from], &[])).collect();
        for knight in board.squares() {
            let mut transcript = play(side, knight);
            transcript.pop();
            let fitting = maps.iter().filter(|map| {
                transcript.iter().all(|&(square, answer)| map[index(board, square)] == Some(answer))
            });
            assert!(fitting.count() > 1, "{knight} on {board}");
        }
    }
}

#[test]
fn the_largest_boards_are_played_right() {
    for side in [10_000, MAX_SIDE] {
        for (x, y) in [(0, 0), (side - 1, side - 1), (side / 2, side - 1), (side / 3, side / 7)] {
            let (board, knight) = (board(side, side), Square::new(x, y));
            let mut oracle = |square| distance::between(board, knight, square).unwrap().unwrap();
            assert_eq!(locate(side, &mut oracle), Ok(knight));
        }
    }
}

#[test]
fn sides_without_a_game_are_refused_before_any_question() {
    for side in [0, 2, 3, MAX_SIDE + 1, u32::MAX] {
        let mut oracle = |square| panic!("asked about {square}");
        assert_eq!(locate(side, &mut oracle), Err(LocateError::BadSide(side)));
        assert_eq!(Proof::new(side).err(), Some(LocateError::BadSide(side)));
    }
}

#[test]
fn a_proof_needs_each_of_its_own_parts_once() {
    let proof = Proof::new(20).unwrap();
    let mut doubled = parts(proof);
    doubled[3] = doubled[4];
    let foreign = parts(Proof::new(21).unwrap());
    for wrong in [vec![], parts(proof)[..5].to_vec(), doubled, foreign] {
        assert_eq!(proof.merge(wrong), Err(ProofError::Incomplete));
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_lie_ends_in_an_error_or_a_square_that_fits_it(
        side in 4..40_u32,
        (x, y) in (0..40_u32, 0..40_u32),
        lie_at in 0..5_usize,
        lie in prop_oneof![4 => 0..30_u32, 1 => any::<u32>(), 1 => Just(u32::MAX)],
    ) {
        let board = board(side, side);
        let truth = bfs(board, &[Square::new(x % side, y % side)], &[]);
        let mut transcript = Vec::new();
        let result = locate(side, &mut |square| {
            let answer =
                if transcript.len() == lie_at { lie } else { truth[index(board, square)].unwrap() };
            transcript.push((bfs(board, &[square], &[]), answer));
            answer
        });
        let fits = |&square: &Square| {
            transcript.iter().all(|(map, answer)| map[index(board, square)] == Some(*answer))
        };
        let fitting: Vec<_> = board.squares().filter(fits).collect();
        prop_assert!(transcript.len() <= 5 && fitting.len() <= 1);
        prop_assert_eq!(result, fitting.first().copied().ok_or(LocateError::Contradiction));
    }
}
