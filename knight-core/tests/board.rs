//! Boards and move generation.

mod common;

use common::{board, boards_up_to, is_move};
use knight_core::{Board, Error, Square};

#[test]
fn sides_are_bounded() {
    assert_eq!(Board::new(0, 5), Err(Error::BadSide(0)));
    assert_eq!(Board::new(5, 1_000_000_001), Err(Error::BadSide(1_000_000_001)));
    assert_eq!(Board::square(Board::MAX_SIDE).unwrap().area(), 10_u64.pow(18));
}

#[test]
fn moves_match_the_rule_on_every_pair_of_squares() {
    for board in boards_up_to(9) {
        for from in board.squares() {
            let mut moves: Vec<Square> = board.moves(from).collect();
            assert_eq!(board.moves(from).len(), moves.len());
            let mut stepped = moves.iter();
            board.moves(from).for_each(|to| assert_eq!(stepped.next(), Some(&to)));
            assert_eq!(stepped.next(), None);
            moves.sort();
            let legal: Vec<Square> = board.squares().filter(|&to| is_move(from, to)).collect();
            assert_eq!(moves, legal, "{board} from {from}");
            assert!(board.squares().all(|to| from.attacks(to) == is_move(from, to)));
        }
    }
}

#[test]
fn a_square_off_the_board_has_no_moves() {
    assert_eq!(board(8, 8).moves(Square::new(8, 3)).len(), 0);
    assert_eq!(board(8, 8).moves(Square::new(u32::MAX, u32::MAX)).len(), 0);
}
