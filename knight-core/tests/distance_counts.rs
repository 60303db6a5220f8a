//! Counts of paths and walks, against trying every one.

mod common;
mod pieces;

use common::{board, index};
use knight_core::count::{F64, Modulo, U64, U128};
use knight_core::distance::Distances;
use knight_core::{Board, Error, MoveSet, Square};
use pieces::{Step, any_steps, leaps, step_between};

const CORNER: [Square; 1] = [Square::new(0, 0)];

/// For each number of moves up to `most`, how many walks end on each square.
fn plain_walks(
    board: Board,
    steps: &[Step],
    (sources, blocked): (&[Square], &[Square]),
    most: usize,
) -> Vec<Vec<u128>> {
    let mut walks =
        vec![board.squares().map(|at| sources.contains(&at).into()).collect::<Vec<_>>()];
    for moves in 0..most {
        let arriving = |to: Square| {
            let leaps = |&from: &Square| steps.contains(&step_between(from, to));
            board.squares().filter(leaps).map(|from| walks[moves][index(board, from)]).sum()
        };
        let next = board.squares().map(|to| if blocked.contains(&to) { 0 } else { arriving(to) });
        walks.push(next.collect());
    }
    walks
}

#[test]
fn every_count_on_seeded_small_shapes() {
    let mut random = fastrand::Rng::with_seed(19);
    for round in 0..600 {
        let board = board(random.u32(1..=8), random.u32(1..=8));
        let lengths = [(1, 2), (1, 2), (0, 1), (1, 1), (1, 3), (2, 3)][random.usize(..6)];
        let steps = if round % 3 == 0 { leaps(lengths) } else { any_steps(&mut random) };
        // Longer walks with so many moves would not fit in 128 bits.
        let longest = if steps.len() > 8 { 24 } else { 36 };
        let mut any = || Square::new(random.u32(..board.width()), random.u32(..board.height()));
        let (mut sources, mut blocked) = ([any(); 3].to_vec(), [(); 9].map(|()| any()).to_vec());
        sources[2] = any();
        sources.truncate(random.usize(..=3));
        blocked.truncate(random.usize(..2) * random.usize(..=9));
        blocked.retain(|square| !sources.contains(square));
        let piece = MoveSet::new(steps.clone());
        let query = Distances::new(board, &sources).blocked(&blocked).piece(&piece);
        let walks = plain_walks(board, &steps, (&sources, &blocked), longest as usize);

        let (counts, modulus) = (query.path_counts(U128).unwrap(), random.u64(1..20));
        let remainders = query.path_counts(Modulo::new(modulus).unwrap()).unwrap();
        for (cell, to) in board.squares().enumerate() {
            // The first walks to arrive are the shortest paths.
            let paths = walks.iter().map(|ends| ends[cell]).find(|&ways| ways > 0).unwrap_or(0);
            assert_eq!(
                (counts[to], query.count_paths_to(to, U128)),
                (paths, Ok(paths)),
                "{query:?}"
            );
            assert_eq!(u128::from(remainders[to]), paths % u128::from(modulus), "{query:?}");
        }
        let leaps = f64::from(steps.len().max(1) as u32);
        let starts = walks[0].iter().sum::<u128>().max(1);
        for moves in [0, 1, 2, 3, 8, longest - 7, longest] {
            let (ends, to) = (&walks[moves as usize], random.usize(..board.area() as usize));
            let (all, goal) = (ends.iter().sum::<u128>(), board.square_at(to).unwrap());
            let fitted = |count: u128| u64::try_from(count).map_err(|_| Error::Overflow);
            assert_eq!(query.count_walks(moves, U128), Ok(all), "{query:?}, {moves}");
            assert_eq!(query.count_walks(moves, U64), fitted(all), "{query:?}, {moves}");
            assert_eq!(query.count_walks_to(goal, moves, U64), fitted(ends[to]), "{query:?}");
            #[allow(clippy::cast_precision_loss, reason = "a chance needs only a few digits")]
            let chance = all as f64 / starts as f64 / leaps.powi(moves as i32);
            assert!((query.chance_to_stay(moves).unwrap() - chance).abs() <= chance * 1e-12);
        }
    }
}

#[test]
fn matrix_powers_agree_with_move_after_move() {
    let (board, hole, modulus) = (board(5, 4), Square::new(3, 3), u64::MAX - 58);
    let modulo = Modulo::new(modulus).unwrap();
    let mut ends: Vec<u128> = board.squares().map(|at| (at == CORNER[0]).into()).collect();
    for moves in 1..=3000 {
        let arriving = |to| common::neighbours(board, to).map(|from| ends[index(board, from)]);
        let next =
            |to| if to == hole { 0 } else { arriving(to).sum::<u128>() % u128::from(modulus) };
        ends = board.squares().map(next).collect();
        if moves > 2990 {
            let walks = Distances::new(board, &CORNER).blocked(&[hole]).count_walks_to(
                Square::new(moves % 2, 2),
                moves.into(),
                modulo,
            );
            assert_eq!(walks, Ok(ends[10 + moves as usize % 2] as u64));
        }
    }
}

#[test]
fn matrix_powers_follow_one_way_moves() {
    // The piece stays or goes right, so it has K choose x ways to column x in K moves.
    let (piece, moves) = (MoveSet::new([(0, 0), (1, 0)]), 1_000_000);
    let query = Distances::new(board(3, 1), &CORNER).piece(&piece);
    let pairs = moves * (moves - 1) / 2;
    assert_eq!(query.count_walks_to(Square::new(2, 0), moves, U64), Ok(pairs));
    assert_eq!(query.count_walks(moves, U64), Ok(1 + moves + pairs));
    assert_eq!(query.piece(&MoveSet::new([])).count_walks(u64::MAX, U64), Ok(0));
}

#[test]
fn walks_that_overflow_on_the_way_may_all_end() {
    let piece = MoveSet::new([(-1, 1), (0, 1), (1, 1)]);
    let query = Distances::new(board(9, 100), &CORNER).piece(&piece);
    assert_eq!(query.count_walks(99, U64), Err(Error::Overflow));
    assert_eq!(query.count_walks(100, U64), Ok(0));
}

#[test]
fn the_limit_on_work_counts_the_moves_of_the_piece() {
    let piece = MoveSet::new((0..40_000).map(|step| (step % 200, step / 200)));
    let query = Distances::new(board(1000, 1000), &CORNER).piece(&piece);
    assert_eq!(query.path_counts(F64).err(), Some(Error::TooMuchWork));
    assert_eq!(query.count_walks(5, F64), Err(Error::TooMuchWork));
}

#[test]
fn only_the_answer_can_overflow() {
    let query = Distances::new(board(8, 8), &CORNER);
    assert_eq!(query.count_walks_to(CORNER[0], 1_000_000_001, U64), Ok(0));
    assert_eq!(query.count_walks_to(CORNER[0], 1_000_000_000, U64), Err(Error::Overflow));
    assert_eq!(query.count_walks(1000, F64), Err(Error::Overflow));
    assert!(query.chance_to_stay(1000).unwrap() > 0.0);

    let query = Distances::new(board(400, 400), &CORNER);
    assert_eq!(query.path_counts(U64).err(), Some(Error::Overflow));
    assert_eq!(query.count_paths_to(Square::new(398, 199), U64), Ok(1));
    assert_eq!(query.count_paths_to(Square::new(300, 300), U64), Err(Error::Overflow));
}

#[test]
fn a_huge_board_costs_only_the_part_in_reach() {
    let (huge, middle) = (board(1_000_000_000, 1_000_000_000), [Square::new(5000, 5000)]);
    let query = Distances::new(huge, &middle);
    assert_eq!(query.count_walks(20, U64), Ok(1 << 60));
    // Ten moves of (2, 1) and ten of (1, 2), in any order.
    let (goal, hole) = (Square::new(5030, 5030), [Square::new(5002, 5001)]);
    assert_eq!(query.count_paths_to(goal, U64), Ok(184_756));
    assert_eq!(query.count_walks_to(goal, 20, U64), Ok(184_756));
    assert_eq!(query.blocked(&hole).count_paths_to(goal, U64), Ok(184_756 / 2));

    assert_eq!(query.count_walks(1000, F64), Err(Error::TooMuchWork));
    assert_eq!(query.count_walks(u64::MAX, F64), Err(Error::TooMuchWork));
    assert_eq!(query.count_paths_to(Square::new(999_999_999, 0), F64), Err(Error::TooMuchWork));
    assert!(matches!(query.path_counts(U64), Err(Error::TooLarge { .. })));
}

#[test]
fn bad_squares_are_errors() {
    let (query, off) = (Distances::new(board(4, 4), &CORNER), Square::new(4, 0));
    assert_eq!(query.count_paths_to(off, U64), Err(Error::OffBoard(off)));
    assert_eq!(query.count_walks_to(off, 1, U64), Err(Error::OffBoard(off)));
    assert_eq!(query.blocked(&[off]).count_walks(0, U64), Err(Error::OffBoard(off)));
    assert_eq!(query.blocked(&CORNER).chance_to_stay(1), Err(Error::Blocked(CORNER[0])));
    assert_eq!(query.blocked(&CORNER).path_counts(U64).err(), Some(Error::Blocked(CORNER[0])));
    assert_eq!(query.blocked(&[off]).path_counts(U64).err(), Some(Error::OffBoard(off)));
    assert_eq!(query.path_counts(U64).unwrap().get(off), None);
}
