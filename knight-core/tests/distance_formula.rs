//! The O(1) distances against breadth-first search.

mod common;

use common::{bfs, board, boards_up_to};
use knight_core::distance::{between, on_plane, path_on_plane};
use knight_core::{Board, Error, Square};

fn assert_all_pairs(board: Board) {
    for from in board.squares() {
        for (to, expected) in board.squares().zip(bfs(board, &[from], &[])) {
            assert_eq!(between(board, from, to), Ok(expected), "{board}: {from} to {to}");
        }
    }
}

#[test]
fn all_pairs_on_every_board_up_to_12() {
    boards_up_to(12).for_each(assert_all_pairs);
}

#[test]
fn all_pairs_on_long_narrow_boards() {
    for narrow in 1..=6 {
        for long in (13..=24).chain([101]) {
            assert_all_pairs(board(long, narrow));
            assert_all_pairs(board(narrow, long));
        }
    }
}

#[test]
fn the_plane_is_the_middle_of_a_large_board() {
    let (board, centre) = (board(161, 161), Square::new(80, 80));
    for (square, expected) in board.squares().zip(bfs(board, &[centre], &[])) {
        let distance = on_plane(i64::from(square.x) - 80, i64::from(square.y) - 80);
        assert_eq!(Some(distance as u32), expected, "{square}");
    }
}

#[test]
fn rings_on_the_plane_match_oeis_a018842() {
    for ring in 0..30_u64 {
        let offsets = (-60..=60).flat_map(|dx| (-60..=60).map(move |dy| (dx, dy)));
        let count = offsets.filter(|&(dx, dy)| on_plane(dx, dy) == ring).count() as u64;
        let expected = [1, 8, 32, 68, 96].get(ring as usize).copied();
        assert_eq!(count, expected.unwrap_or_else(|| 28 * ring - 20));
    }
}

#[test]
fn diameters_match_oeis_a232007() {
    for side in 4..=20 {
        let board = board(side, side);
        let pairs = board.squares().flat_map(|a| board.squares().map(move |b| (a, b)));
        let diameter = pairs.map(|(a, b)| between(board, a, b).unwrap().unwrap()).max();
        assert_eq!(diameter, Some(if side == 4 { 5 } else { (2 * side).div_ceil(3) }));
    }
}

#[test]
fn extremes_do_not_overflow() {
    assert_eq!(on_plane(i64::MIN, 0), 1 << 62);
    assert_eq!(on_plane(i64::MIN, i64::MIN), u64::MAX / 3 + 1);
    let (board, last) = (board(Board::MAX_SIDE, Board::MAX_SIDE), Board::MAX_SIDE - 1);
    assert_eq!(between(board, Square::new(0, 0), Square::new(last, last)), Ok(Some(666_666_666)));
}

#[test]
fn a_square_off_the_board_is_an_error() {
    let (on, off) = (Square::new(0, 0), Square::new(0, 8));
    assert_eq!(between(board(9, 8), on, off), Err(Error::OffBoard(off)));
    assert_eq!(between(board(9, 8), off, on), Err(Error::OffBoard(off)));
}

#[test]
fn paths_on_the_plane_are_shortest() {
    for (dx, dy) in (-9..=9).flat_map(|dx| (-9..=9).map(move |dy| (dx, dy))) {
        let path: Vec<_> = path_on_plane(dx, dy).collect();
        assert_eq!(path.len() as u64, on_plane(dx, dy) + 1);
        assert_eq!((path[0], path[path.len() - 1]), ((0, 0), (dx, dy)));
        assert!(path.windows(2).all(|at| ((at[0].0 - at[1].0) * (at[0].1 - at[1].1)).abs() == 2));
    }
    for (dx, dy) in [(i64::MAX, 0), (i64::MIN, 1), (i64::MIN, i64::MAX)] {
        let (x, y) = path_on_plane(dx, dy).nth(100).unwrap();
        assert_eq!(on_plane(dx - x, dy - y), on_plane(dx, dy) - 100);
    }
}
