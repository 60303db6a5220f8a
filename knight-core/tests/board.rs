//! Boards and move generation.

mod common;

use common::{board, boards_up_to, is_move};
use knight_core::{Board, Chess, Error, Leaper, Square};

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

#[test]
fn a_step_stays_on_the_board() {
    let small = board(4, 3);
    for from in board(6, 5).squares() {
        for (dx, dy) in (-6..=6).flat_map(|dx| (-6..=6).map(move |dy| (dx, dy))) {
            let (x, y) = (from.x as i32 + dx, from.y as i32 + dy);
            let stays = from.x < 4 && from.y < 3 && (0..4).contains(&x) && (0..3).contains(&y);
            assert_eq!(from.step(dx, dy, small), stays.then(|| Square::new(x as u32, y as u32)));
        }
    }
    let (huge, last) = (board(Board::MAX_SIDE, 1), Square::new(Board::MAX_SIDE - 1, 0));
    for dx in [i32::MIN, i32::MAX] {
        assert_eq!((last.step(dx, 0, huge), Square::new(0, 0).step(dx, 0, huge)), (None, None));
    }
}

#[test]
fn indices_follow_the_order_of_the_squares() {
    let board = board(7, 3);
    assert!(board.squares().map(|square| board.index_of(square)).eq((0..21).map(Some)));
    assert_eq!(board.index_of(Square::new(7, 0)), None);
}

#[test]
fn a_leaper_makes_each_of_its_moves_once() {
    assert_eq!((Leaper::new(0, 0), Leaper::new(1, Board::MAX_SIDE + 1)), (None, None));
    assert_eq!(Leaper::new(2, 1), Some(Leaper::KNIGHT));
    let board = board(9, 7);
    for (a, b) in (0..5).flat_map(|a| (1..5).map(move |b| (a, b))) {
        let leaper = Leaper::new(a, b).unwrap();
        for from in board.squares() {
            let is_leap = |to: &Square| {
                [(a, b), (b, a)].contains(&(from.x.abs_diff(to.x), from.y.abs_diff(to.y)))
            };
            let mut moves: Vec<Square> = leaper.moves(board, from).collect();
            moves.sort();
            assert!(moves.into_iter().eq(board.squares().filter(is_leap)), "{leaper} from {from}");
            assert!(board.squares().all(|to| leaper.attacks(from, to) == is_leap(&to)));
        }
    }
}

#[test]
fn an_index_and_a_pair_give_their_square() {
    for board in boards_up_to(5) {
        assert!((0..).map_while(|index| board.square_at(index)).eq(board.squares()));
    }
    assert_eq!(Square::from((3, 1)), Square { x: 3, y: 1 });
}

#[test]
fn files_run_through_all_words_of_one_letter_then_two_then_three() {
    let (mut words, mut file) = (vec![String::new()], 0);
    for _ in 0..3 {
        let longer = |word: String| ('a'..='z').map(move |letter| format!("{word}{letter}"));
        words = words.into_iter().flat_map(longer).collect();
        for word in &words {
            let (name, text) = (Chess { file, rank: 11 }, format!("{word}12"));
            assert_eq!(name.to_string(), text);
            assert_eq!([Chess::parse(&text), Chess::parse(text.to_uppercase())], [Some(name); 2]);
            file += 1;
        }
    }
}

#[test]
fn a1_is_at_the_bottom_left_of_any_board() {
    let (largest, last) = (Board::square(Board::MAX_SIDE).unwrap(), Board::MAX_SIDE - 1);
    for (name, square) in [("a1", (0, last).into()), ("cfdgsxl1000000000", (last, 0).into())] {
        assert_eq!(Chess::square(largest, name), Some(square));
        assert_eq!(Chess::of(largest, square).unwrap().to_string(), name);
    }
    assert_eq!(["d1", "a3"].map(|name| Chess::square(board(3, 2), name)), [None; 2]);
    assert_eq!([(3, 0), (0, 2)].map(|at| Chess::of(board(3, 2), at.into())), [None; 2]);
}

#[test]
fn other_text_is_no_chess_name() {
    let past_the_limit = ["cfdgsxm1", "a1000000001", "zzzzzzzzzzzzzzz1", "a99999999999"];
    let malformed = ["", "e", "2", "e0", "2e", "e2e4", "e-2", "e+2", "e 2", "é2", "e,2"];
    for text in past_the_limit.into_iter().chain(malformed) {
        assert_eq!(Chess::parse(text), None, "{text}");
    }
}
