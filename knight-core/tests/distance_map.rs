//! Distance maps and shortest paths against breadth-first search.

mod common;

use common::{bfs, board, boards_up_to, is_move, seeded};
use knight_core::distance::{DistanceMap, between, path};
use knight_core::{Board, Error, Square};
use proptest::collection::vec;
use proptest::prelude::*;

fn cells(map: &DistanceMap) -> Vec<Option<u32>> {
    map.board().squares().map(|square| map.get(square)).collect()
}

fn assert_path(squares: &[Square], from: Square, to: Square, moves: u32) {
    assert_eq!((squares[0], squares[squares.len() - 1]), (from, to));
    assert_eq!(squares.len() as u32, moves + 1);
    assert!(squares.windows(2).all(|step| is_move(step[0], step[1])));
}

fn both_kinds_of_map_from_every_square(side: u32) {
    for board in boards_up_to(side) {
        let mut map = DistanceMap::open(board, Square::new(0, 0)).unwrap();
        for source in board.squares() {
            let expected = bfs(board, &[source], &[]);
            map.refill_open(source).unwrap();
            assert_eq!(cells(&map), expected, "open {board} from {source}");
            map.refill_search(&[source], &[]).unwrap();
            assert_eq!(cells(&map), expected, "searched {board} from {source}");
        }
    }
}

#[test]
fn both_kinds_of_map_from_every_square_up_to_10() {
    both_kinds_of_map_from_every_square(10);
}

#[test]
#[ignore = "slow"]
fn both_kinds_of_map_from_every_square_up_to_18() {
    both_kinds_of_map_from_every_square(18);
}

/// The two sides of a wall share tiles, and the longer it is, the later the second is reached.
#[test]
fn the_way_round_a_wall_of_any_length() {
    let (board, sources) = (board(20, 70), [Square::new(1, 0), Square::new(2, 0)]);
    for length in 0..=70 {
        let wall = (0..length).flat_map(|y| [Square::new(9, y), Square::new(10, y)]);
        let wall: Vec<Square> = wall.collect();
        let map = DistanceMap::search(board, &sources, &wall).unwrap();
        assert_eq!(cells(&map), bfs(board, &sources, &wall), "{length} long");
    }
}

#[test]
fn shortest_paths_between_all_pairs_up_to_8() {
    for board in boards_up_to(8) {
        for from in board.squares() {
            for (to, moves) in board.squares().zip(bfs(board, &[from], &[])) {
                let squares: Option<Vec<Square>> =
                    path(board, from, to).unwrap().map(Iterator::collect);
                assert_eq!(squares.is_some(), moves.is_some());
                if let Some((squares, moves)) = squares.zip(moves) {
                    assert_path(&squares, from, to, moves);
                    assert!(squares.iter().all(|&square| board.contains(square)));
                }
            }
        }
    }
}

#[test]
fn a_path_across_the_largest_board_is_lazy() {
    let board = board(Board::MAX_SIDE, Board::MAX_SIDE);
    let (from, to) = (Square::new(0, 0), Square::new(999_999_999, 123));
    let tenth = path(board, from, to).unwrap().unwrap().nth(10).unwrap();
    assert_eq!(between(board, tenth, to), Ok(Some(500_000_000 - 10)));
}

#[test]
fn bad_requests_are_errors_and_leave_the_map_alone() {
    let (on, off) = (Square::new(1, 1), Square::new(8, 0));
    let mut map = DistanceMap::open(board(8, 8), on).unwrap();
    let before = map.clone();
    assert_eq!(map.refill_open(off), Err(Error::OffBoard(off)));
    assert_eq!(map.refill_search(&[off], &[]), Err(Error::OffBoard(off)));
    assert_eq!(map.refill_search(&[on], &[off]), Err(Error::OffBoard(off)));
    assert_eq!(map.refill_search(&[on], &[on]), Err(Error::Blocked(on)));
    assert_eq!(map, before);
    assert_eq!(map.get(off), None);

    let too_large = Err(Error::TooLarge { squares: 100_010_000, limit: 100_000_000 });
    assert_eq!(DistanceMap::open(board(10_001, 10_000), on), too_large);
    assert_eq!(DistanceMap::search(board(10_001, 10_000), &[on], &[]), too_large);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn open_maps_of_larger_boards(width in 1..200_u32, height in 1..200_u32, x: u32, y: u32) {
        let (board, source) = (board(width, height), Square::new(x % width, y % height));
        prop_assert_eq!(cells(&DistanceMap::open(board, source)?), bfs(board, &[source], &[]));
    }

    #[test]
    fn maps_with_sources_and_blocked_squares(
        width in 1..60_u32,
        height in 1..60_u32,
        sources in vec(any::<(u32, u32)>(), 0..5),
        blocked in vec(any::<(u32, u32)>(), 0..1000),
    ) {
        let board = board(width, height);
        let place = |(x, y): (u32, u32)| Square::new(x % width, y % height);
        let sources: Vec<Square> = sources.into_iter().map(place).collect();
        let blocked: Vec<Square> = blocked.into_iter().map(place).filter(|at| !sources.contains(at)).collect();
        let map = DistanceMap::search(board, &sources, &blocked)?;
        prop_assert_eq!(cells(&map), bfs(board, &sources, &blocked));
        for to in board.squares().step_by(7) {
            prop_assert_eq!(map.path_to(to).is_some(), map.get(to).is_some());
            if let Some((squares, moves)) = map.path_to(to).zip(map.get(to)) {
                assert_path(&squares, squares[0], to, moves);
                prop_assert!(sources.contains(&squares[0]));
                prop_assert!(squares.iter().all(|square| !blocked.contains(square)));
            }
        }
    }
}
