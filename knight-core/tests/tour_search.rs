//! The general search: the tours that it must find.

mod common;
mod cut_boards;

use std::collections::HashSet;
use std::ops::Range;

use common::{board, boards_up_to};
use knight_core::tour::{Kind, Problem, Reason, Unsolved, obstacle};
use knight_core::{Board, Error, Leaper, Square};

/// The tour's squares, once they have passed the checker.
fn solve(problem: &Problem) -> Result<Vec<Square>, Unsolved> {
    let squares: Vec<Square> = problem.solve()?.squares().collect();
    assert_eq!(problem.check(squares.iter().copied()), Ok(()), "{problem:?}");
    Ok(squares)
}

/// Whether there is a tour. It must not be undecided.
fn has_tour(problem: &Problem) -> bool {
    match solve(problem) {
        Ok(_) => true,
        Err(Unsolved::Impossible(_)) => false,
        Err(other) => panic!("{other}: {problem:?}"),
    }
}

/// `#` is a hole, and `1` the start.
fn drawn(picture: &str) -> Problem {
    let rows: Vec<&[u8]> = picture.split_whitespace().map(str::as_bytes).collect();
    let board = board(rows[0].len() as u32, rows.len() as u32);
    let marked = |mark| {
        let rows = &rows;
        board.squares().filter(move |at| rows[at.y as usize][at.x as usize] == mark)
    };
    Problem::new(board).blocked(marked(b'#')).from(marked(b'1').next().unwrap())
}

#[test]
fn holy_knights_tours() {
    let small = drawn(
        "#...####
         #.#..###
         #.......
         ...##.#.
         .#.##...
         1......#
         ##..#.##
         ###...##",
    );
    assert_eq!(solve(&small).unwrap().len(), 36);
    let large = drawn(
        "#####1#.#####
         #####.#.#####
         ####.....####
         #####...#####
         ##.##.#.##.##
         .....###.....
         ##..#####..##
         .....###.....
         ##.##.#.##.##
         #####...#####
         ####.....####
         #####.#.#####
         #####.#.#####",
    );
    assert_eq!(solve(&large).unwrap().len(), 56);
}

/// The number of unordered pairs of squares that a tour joins.
fn joined_pairs(board: Board) -> usize {
    let pairs = board.squares().flat_map(|a| board.squares().map(move |b| (a, b)));
    pairs.filter(|&(a, b)| a < b && has_tour(&Problem::new(board).from(a).to(b))).count()
}

#[test]
fn pairs_of_ends_on_narrow_boards_match_the_known_counts() {
    let five = [(5, 5, 42), (5, 6, 178), (5, 7, 153), (5, 8, 365), (5, 9, 253)];
    let four = [(4, 5, 18), (4, 6, 32), (4, 7, 49)];
    let three = [(3, 10, 147), (3, 12, 293), (3, 13, 180), (3, 14, 404)];
    for (short, long, pairs) in five.into_iter().chain(four).chain(three) {
        assert_eq!(joined_pairs(board(short, long)), pairs, "{short}x{long}");
        assert_eq!(joined_pairs(board(long, short)), pairs, "{long}x{short}");
    }
}

/// Asks for every pair of ends in the rows `ys`. Returns how many have a tour.
fn decide_pairs(board: Board, ys: &[u32]) -> usize {
    let ends = || ys.iter().flat_map(|&y| (0..board.width()).map(move |x| Square::new(x, y)));
    let pairs = ends().flat_map(|a| ends().filter(move |&b| a < b).map(move |b| (a, b)));
    pairs.filter(|&(a, b)| has_tour(&Problem::new(board).from(a).to(b))).count()
}

#[test]
fn long_narrow_boards_are_decided() {
    for (width, length) in [(3, 300), (3, 301), (4, 300), (5, 300), (5, 301)] {
        assert!(decide_pairs(board(width, length), &[0, 1, 2, 150, length - 1]) > 0);
    }
}

#[test]
#[ignore = "slow"]
fn every_pair_of_ends_on_narrow_boards_is_decided() {
    for width in 3..=5 {
        for length in 7..=40 {
            assert!(joined_pairs(board(width, length)) > 0);
        }
        for length in [5000, 5001] {
            assert!(
                decide_pairs(
                    board(width, length),
                    &[0, 1, 2, 3, 2500, 2501, length - 2, length - 1]
                ) > 0
            );
        }
    }
}

#[test]
fn closed_tours_of_other_leapers() {
    let closed = |piece, width, height| has_tour(&leaper(width, height, piece).closed());
    assert!(closed((2, 3), 10, 10) && closed((2, 3), 16, 16) && closed((2, 3), 20, 20));
    assert!(!closed((2, 3), 8, 8) && !closed((2, 3), 12, 12));
    assert!(closed((1, 4), 9, 10) && closed((1, 4), 10, 10) && !closed((1, 4), 8, 8));
    assert!(closed((3, 4), 14, 14));
    assert!(closed((0, 1), 30, 31) && !closed((0, 1), 31, 31));
}

/// The squares whose centres lie in a ring around the board's, by the squares of its diameters.
fn ring(side: u32, squared_diameters: Range<u32>) -> Problem {
    let term = |at: u32| (2 * at + 1).abs_diff(side).pow(2);
    let is_hole = |at: &Square| !squared_diameters.contains(&(term(at.x) + term(at.y)));
    Problem::new(board(side, side)).blocked(board(side, side).squares().filter(is_hole))
}

fn leaper(width: u32, height: u32, (a, b): (u32, u32)) -> Problem {
    Problem::new(board(width, height)).piece(Leaper::new(a, b).unwrap())
}

#[test]
fn tolls_refute_open_tours_that_branching_cannot() {
    for problem in [ring(26, 376..676), leaper(12, 12, (1, 6)), leaper(17, 10, (2, 5))] {
        assert_eq!(solve(&problem), Err(Reason::Tolls.into()));
    }
}

#[test]
#[ignore = "slow"]
fn rings_and_long_leapers_are_decided() {
    assert_eq!(solve(&leaper(16, 16, (2, 5))), Err(Reason::Tolls.into()));
    let rings = (14..=35_u32).flat_map(|side| {
        (25..45)
            .step_by(2)
            .map(move |fifths| ring(side, (5 * side - fifths).pow(2) / 25..side * side))
    });
    let sizes = || (5..=20).flat_map(|width| (5..=width).map(move |height| (width, height)));
    let leapers = [(1, 4), (2, 3), (1, 6), (2, 5), (3, 4)].into_iter();
    let leapers = leapers.flat_map(|piece| sizes().map(move |(x, y)| leaper(x, y, piece)));
    assert!(rings.chain(leapers).filter(has_tour).count() > 100);
}

#[test]
fn leapers_that_keep_their_colour_tour_the_squares_that_they_can_reach() {
    // The piece, the board's side, and the squares that are free.
    type Case = ((u32, u32), u32, fn(Square) -> bool);
    let cases: [Case; 3] = [
        ((1, 3), 8, |at| (at.x + at.y) % 2 == 0),
        ((2, 4), 16, |at| at.x % 2 == 1 && at.y % 2 == 0),
        ((0, 3), 12, |at| at.x % 3 == 2 && at.y % 3 == 0),
    ];
    for ((a, b), side, is_free) in cases {
        let whole = Problem::new(board(side, side)).piece(Leaper::new(a, b).unwrap());
        assert!(!has_tour(&whole));
        assert!(has_tour(&whole.blocked(board(side, side).squares().filter(|&at| !is_free(at)))));
    }
}

fn assert_cut_boards_solved(seeds: impl Iterator<Item = u64>) {
    for (problem, description) in seeds.map(cut_boards::solvable_problem) {
        assert_eq!(solve(&problem).err(), None, "{description}");
    }
}

#[test]
fn some_boards_cut_from_random_tours() {
    // These four differ in their cuts and in their ends.
    assert_cut_boards_solved((0..16).step_by(5));
}

#[test]
#[ignore = "making the boards is slow"]
fn a_thousand_boards_cut_from_random_tours() {
    assert_cut_boards_solved(0..1000);
}

#[test]
fn a_seed_finds_a_tour_of_every_rectangle_that_has_one() {
    for (seed, board) in (0..).zip(boards_up_to(14).chain((3..=5).map(|width| board(width, 2000))))
    {
        let start = Square::new(board.width() - 1, board.height() / 2);
        let problem = Problem::new(board).from(start).seed(seed);
        let exists = |kind| obstacle(board, start, kind) == Ok(None);
        assert_eq!(has_tour(&problem), exists(Kind::Open), "{board}");
        assert_eq!(has_tour(&problem.closed()), exists(Kind::Closed), "{board}");
    }
}

#[test]
fn each_seed_gives_its_own_tour_every_time() {
    let plain = Problem::new(board(8, 8));
    let holed = plain.clone().blocked([Square::new(3, 3), Square::new(4, 3)]).closed();
    let narrow = Problem::new(board(5, 20)).from(Square::new(0, 0)).to(Square::new(0, 19));
    for problem in [plain, holed, narrow] {
        assert_eq!(solve(&problem), solve(&problem));
        let tour = |seed| solve(&problem.clone().seed(seed)).unwrap();
        let seeds = (0..50).chain([1 << 63, u64::MAX]);
        assert_eq!(seeds.map(tour).collect::<HashSet<_>>().len(), 52);
        assert_eq!(tour(7), tour(7));
    }
}

#[test]
fn a_board_past_the_limit_is_refused() {
    // To allocate anything for this board would end the test.
    let problem = Problem::new(board(1_000_000_000, 1_000_000)).blocked([Square::new(5, 5)]);
    let too_large = Error::TooLarge { squares: 10_u64.pow(15), limit: Problem::MAX_SEARCH_AREA };
    assert_eq!(solve(&problem), Err(Unsolved::Invalid(too_large)));
}
