//! Known-bad tours, each with the fault that the validator must name.

mod common;

use common::board;
use knight_core::tour::{Fault, Kind, Tour, validate};
use knight_core::{Error, Square};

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
