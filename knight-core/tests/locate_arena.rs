//! The judge's side of the game: its board, its rings and its adversary.

mod common;

use common::{bfs, index};
use knight_core::Square;
use knight_core::locate::{Adversary, Arena, Oracle, locate};

#[test]
fn a_judge_takes_one_square_or_sides_from_4_to_10000() {
    for side in [1, 4, 10_000] {
        assert_eq!(Arena::judged(side).map(|arena| i64::from(arena.side())), Ok(side));
    }
    for side in [i64::MIN, -4, 0, 10_001, (1 << 32) + 4] {
        let message = Arena::judged(side).unwrap_err().to_string();
        assert_eq!(message, format!("n must be 1 or from 4 to 10000, not {side}"));
    }
    assert!(Arena::judged(3).unwrap_err().to_string().contains("unreachable"));
}

#[test]
fn every_ring_is_the_one_that_breadth_first_search_finds() {
    for side in [1, 4, 5, 6, 7, 8, 13, 30] {
        let arena = Arena::judged(side).unwrap();
        let board = arena.board();
        for centre in board.squares() {
            let map = bfs(board, &[centre], &[]);
            for radius in (0..arena.side() + 3).chain([u32::MAX]) {
                let plain = board.squares().filter(|&at| map[index(board, at)] == Some(radius));
                assert!(plain.eq(arena.ring_around(centre, radius)), "{board} {centre} {radius}");
            }
        }
    }
}

#[test]
fn the_adversary_is_truthful_and_makes_the_best_strategy_ask_the_most() {
    for (side, least) in [(1, 0), (4, 3), (5, 4), (6, 5), (11, 5), (100, 5)] {
        let arena = Arena::judged(side).unwrap();
        let (mut adversary, mut answers) = (Adversary::new(arena), Vec::new());
        let guess = locate(arena.side(), &mut |question: Square| {
            answers.push((question, adversary.distance_to(question)));
            answers[answers.len() - 1].1
        });
        let guess = guess.unwrap();
        assert_eq!((answers.len(), adversary.alternative(guess)), (least, None), "side {side}");
        let map = bfs(arena.board(), &[guess], &[]);
        assert!(answers.iter().all(|&(at, answer)| map[index(arena.board(), at)] == Some(answer)));
    }
}
