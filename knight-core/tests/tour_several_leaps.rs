//! Tours of pieces that are not one leaper. `tour_search_exact` compares them with backtracking.

use knight_core::count::U64;
use knight_core::tour::{Fault, Problem, PuzzleError, Unsolved};
use knight_core::{Board, Error, Leaper, MoveSet, Square};

type Leaps = [(u32, u32); 2];

fn problem(side: u32, leaps: Leaps) -> Problem {
    let piece = MoveSet::of_leapers(leaps.map(|(a, b)| Leaper::new(a, b).unwrap()));
    Problem::new(Board::square(side).unwrap()).piece(&piece)
}

/// Solves from `first`, open and closed, and checks the tours without the library's help too.
fn assert_solved(side: u32, leaps: Leaps, first: Square) {
    let open = problem(side, leaps).from(first);
    for (problem, is_closed) in [(open.clone(), false), (open.closed(), true)] {
        let tour = problem.solve().unwrap_or_else(|why| panic!("{problem:?}: {why}"));
        assert_eq!(problem.check(tour.squares()), Ok(()));
        let mut squares: Vec<Square> = tour.squares().chain(is_closed.then_some(first)).collect();
        assert_eq!(squares[0], first);
        for pair in squares.windows(2) {
            let (dx, dy) = (pair[0].x.abs_diff(pair[1].x), pair[0].y.abs_diff(pair[1].y));
            assert!(leaps.contains(&(dx.min(dy), dx.max(dy))), "{problem:?}");
        }
        squares.truncate(squares.len() - usize::from(is_closed));
        squares.sort_unstable();
        assert!(squares.into_iter().eq(tour.board().squares()));
    }
}

#[test]
fn boards_that_are_known_to_have_a_closed_tour_are_solved_from_every_start() {
    for (side, leaps) in [
        (5, [(0, 3), (2, 2)]),
        (10, [(0, 3), (2, 2)]),
        (8, [(0, 5), (3, 4)]),
        (7, [(1, 2), (1, 3)]),
        (8, [(1, 2), (1, 3)]),
        (6, [(0, 1), (1, 1)]),
    ] {
        Board::square(side).unwrap().squares().for_each(|first| assert_solved(side, leaps, first));
    }
}

#[test]
fn large_boards_are_solved() {
    for (side, x, y) in [(100, 0, 0), (100, 49, 50), (100, 99, 1), (101, 0, 1)] {
        assert_solved(side, [(0, 3), (2, 2)], Square::new(x, y));
    }
}

#[test]
fn a_check_finds_the_first_visit_after_short_and_long_leaps() {
    let walk = [(0, 0), (8, 8), (9, 8), (1, 0), (1, 1), (9, 9), (9, 8)];
    let fault = problem(10, [(0, 1), (8, 8)]).check(walk.map(|(x, y)| Square::new(x, y)));
    assert_eq!(fault, Err(Fault::Revisit { step: 6, square: Square::new(9, 8), first: 2 }));
}

#[test]
fn one_way_moves_are_checked_but_not_searched() {
    let problem = Problem::new(Board::new(2, 1).unwrap()).piece(&MoveSet::new([(1, 0)]));
    let (from, to) = (Square::new(1, 0), Square::new(0, 0));
    assert_eq!(problem.check([to, from]), Ok(()));
    assert_eq!(problem.check([from, to]), Err(Fault::NotAMove { step: 1, from, to }));
    assert!(matches!(problem.solve(), Err(Unsolved::Invalid(Error::Unsupported(_)))));
}

#[test]
fn lists_counts_and_puzzles_refuse_several_leaps() {
    let king = problem(3, [(0, 1), (1, 1)]);
    let refusal = king.count(U64).unwrap_err();
    assert!(refusal.to_string().contains("several leaps"));
    assert_eq!(king.tours().err(), Some(refusal));
    let puzzle = king.given([(1, Square::new(0, 0))]);
    assert_eq!(puzzle.solve().err(), Some(PuzzleError::from(refusal)));
    assert_eq!((puzzle.count().err(), puzzle.tours().err()), (Some(refusal), Some(refusal)));
}
