//! Known-bad tours, each with the fault that the validator must name.

mod common;

use common::board;
use knight_core::tour::{Fault, GridFault, GridOrder, Kind, Problem, Tour, validate};
use knight_core::{Error, Leaper, Square};

#[test]
fn each_fault_is_named_with_its_step() {
    let (board, first) = (board(5, 5), Square::new(0, 0));
    let good: Vec<Square> = Tour::divide(board, first, Kind::Open).unwrap().squares().collect();
    let then = |kept: usize, square: Square| {
        validate(board, good[..kept].iter().copied().chain([square]), Kind::Open)
    };
    assert_eq!(then(24, good[24]), Ok(()));

    let off = Square::new(5, 0);
    assert_eq!(then(3, off), Err(Fault::OffBoard { step: 3, square: off }));
    assert_eq!(then(3, good[4]), Err(Fault::NotAMove { step: 3, from: good[2], to: good[4] }));
    assert_eq!(then(9, good[7]), Err(Fault::Revisit { step: 9, square: good[7], first: 7 }));
    assert_eq!(then(25, good[23]), Err(Fault::Revisit { step: 25, square: good[23], first: 23 }));
    assert_eq!(then(23, good[23]), Err(Fault::Incomplete { steps: 24, missing: good[24] }));
    assert_eq!(
        validate(board, [], Kind::Open),
        Err(Fault::Incomplete { steps: 0, missing: first })
    );
    let unclosed = Fault::NotClosed { last: good[24], first };
    assert_eq!(validate(board, good, Kind::Closed), Err(unclosed));
}

#[test]
fn a_board_past_the_limit_is_not_checked() {
    let too_large = Error::TooLarge { squares: 10_u64.pow(18), limit: 100_000_000 };
    let board = board(1_000_000_000, 1_000_000_000);
    assert_eq!(validate(board, [], Kind::Open), Err(Fault::Unchecked(too_large)));
}

#[test]
fn holes_ends_and_pieces_are_checked() {
    let at = |(x, y)| Square::new(x, y);
    let ring = [(0, 0), (2, 1), (0, 2), (1, 0), (2, 2), (0, 1), (2, 0), (1, 2)].map(at);
    let (first, last, centre) = (ring[0], ring[7], at((1, 1)));
    let problem = || Problem::new(board(3, 3)).blocked([centre]);
    assert_eq!(problem().from(first).to(last).check(ring), Ok(()));
    assert_eq!(problem().closed().check(ring), Ok(()));
    assert_eq!(
        problem().from(last).check(ring),
        Err(Fault::WrongStart { found: first, wanted: last })
    );
    assert_eq!(
        problem().to(first).check(ring),
        Err(Fault::WrongEnd { found: last, wanted: first })
    );
    assert_eq!(
        problem().blocked([last]).check(ring),
        Err(Fault::Blocked { step: 7, square: last })
    );
    assert_eq!(
        Problem::new(board(3, 3)).check(ring),
        Err(Fault::Incomplete { steps: 8, missing: centre })
    );
    let wazir = problem().piece(Leaper::new(0, 1).unwrap()).closed();
    assert_eq!(wazir.check(ring), Err(Fault::NotAMove { step: 1, from: first, to: ring[1] }));
    assert_eq!(
        wazir.check([(0, 0), (1, 0), (2, 0), (2, 1), (2, 2), (1, 2), (0, 2), (0, 1)].map(at)),
        Ok(())
    );
}

/// A short walk of known length is checked without a table of the board.
#[test]
fn the_fault_is_the_same_whether_the_length_is_known_or_not() {
    let board = board(40, 40);
    let problem = Problem::new(board).blocked([Square::new(1, 0), Square::new(3, 3)]);
    let mut walks = vec![vec![Square::new(0, 0)]];
    while let Some(walk) = walks.pop() {
        let mut squares = walk.iter().copied();
        let of_unknown_length = problem.check(std::iter::from_fn(|| squares.next()));
        assert_eq!(problem.check(walk.iter().copied()), of_unknown_length);
        if let Err(Fault::Revisit { square, first, .. }) = of_unknown_length {
            assert_eq!(walk.iter().position(|&at| at == square), Some(first as usize));
        }
        if walk.len() < 5 {
            let next = Leaper::KNIGHT.moves(board, walk[walk.len() - 1]);
            walks.extend(next.map(|next| [&walk[..], &[next]].concat()));
        }
    }
}

/// Every grid of 2 × 2 with steps up to 4 or none, against sorting.
#[test]
fn a_grid_has_an_order_just_if_its_steps_count_from_zero() {
    let board = board(2, 2);
    for code in 0..6_u64.pow(4) {
        let steps = [1, 6, 36, 216].map(|place| (code / place % 6).checked_sub(1));
        let mut sorted: Vec<(u64, Square)> = steps
            .iter()
            .zip(board.squares())
            .filter_map(|(&step, square)| Some((step?, square)))
            .collect();
        sorted.sort_unstable();
        let counts = (0..).zip(&sorted).all(|(index, &(step, _))| step == index);
        match GridOrder::new(board, steps) {
            Ok(order) => {
                assert!(counts && sorted.iter().map(|&(_, square)| square).eq(order.squares()));
            }
            Err(GridFault::OutOfRange { step, square }) => {
                assert!(step == 4 && sorted.contains(&(step, square)));
            }
            Err(GridFault::Repeated { step, first, second }) => {
                assert!(
                    first < second
                        && sorted.contains(&(step, first))
                        && sorted.contains(&(step, second))
                );
            }
            Err(GridFault::Missing { step }) => {
                assert!(!steps.contains(&Some(step)) && sorted[sorted.len() - 1].0 > step);
            }
            Err(other) => panic!("{other}"),
        }
    }
}

#[test]
fn a_revisit_names_the_first_visit_for_any_piece() {
    let board = board(30, 30);
    for piece in [(0, 1), (0, 3), (2, 2), (1, 2), (3, 4)].map(|(a, b)| Leaper::new(a, b).unwrap()) {
        let mut walks = vec![vec![Square::new(15, 15)]];
        while let Some(walk) = walks.pop() {
            let (&square, before) = walk.split_last().unwrap();
            if let Some(first) = before.iter().position(|&at| at == square) {
                let fault =
                    Fault::Revisit { step: before.len() as u64, square, first: first as u64 };
                assert_eq!(Problem::new(board).piece(piece).check(walk), Err(fault));
            } else if walk.len() < 5 {
                walks.extend(piece.moves(board, square).map(|next| [&walk[..], &[next]].concat()));
            }
        }
    }
}

#[test]
fn a_fault_can_name_its_piece_and_count_from_1() {
    let squares = [Square::new(0, 0), Square::new(1, 3), Square::new(0, 0)];
    let piece = Leaper::new(1, 3).unwrap();
    let from_1 = |at: Square| format!("{},{}", at.x + 1, at.y + 1);
    let told = |fault: Fault| fault.naming(piece, 1, from_1).to_string();
    let camel = Problem::new(board(4, 4)).piece(piece);
    let revisit = camel.check(squares).unwrap_err();
    assert_eq!(told(revisit), "step 3: 1,1 was already visited at step 1");
    assert_eq!(revisit.to_string(), "step 2: (0, 0) was already visited at step 0");

    let (last, first) = (Square::new(2, 1), Square::new(0, 0));
    let open = Fault::NotClosed { last, first };
    let words = "the last square, 3,2, is not a (1, 3) leaper's move from the first, 1,1";
    assert_eq!(told(open), words);
    // It is a knight's move, so the message must not deny that.
    assert!(!open.to_string().contains("knight"));

    let unsound = camel.from(first).blocked([first]).check(squares).unwrap_err();
    assert_eq!(told(unsound), "1,1 is a blocked square");

    let twice = GridFault::Repeated { step: 4, first, second: last };
    assert_eq!(twice.naming(1, |at| at.x + 1).to_string(), "step 5 stands both at 1 and at 3");
}
