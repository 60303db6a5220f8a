//! Counts of tours, against plain backtracking and the published numbers.

use std::cell::Cell;

use knight_core::count::{Arithmetic, Modulo, U64};
use knight_core::tour::{Problem, Workers};
use knight_core::{Board, Error, Leaper, Square};

fn whole(width: u32, height: u32) -> Problem {
    Problem::new(Board::new(width, height).unwrap())
}

fn count(problem: &Problem) -> u64 {
    problem.count(U64).unwrap()
}

/// Some squares of a board, and a piece.
#[derive(Debug)]
struct Shape {
    board: Board,
    free: Vec<Square>,
    piece: Leaper,
}

impl Shape {
    fn problem(&self) -> Problem {
        let holes = self.board.squares().filter(|square| !self.free.contains(square));
        Problem::new(self.board).piece(self.piece).blocked(holes)
    }

    /// The squares of a random walk, which has a tour, and now and then one square more or fewer.
    fn random(random: &mut fastrand::Rng, most: usize) -> Self {
        let pieces = [(1, 2), (1, 2), (1, 2), (0, 1), (1, 1), (1, 3), (2, 3), (0, 2), (2, 4)];
        let (a, b) = random.choice(pieces).unwrap();
        let piece = Leaper::new(a, b).unwrap();
        let board = Board::new(random.u32(b..=b + 4), random.u32(b + 1..=b + 4)).unwrap();
        let squares: Vec<Square> = board.squares().collect();
        let mut free = vec![*random.choice(&squares).unwrap()];
        for _ in 1..random.usize(..=most).max(random.usize(..=most)) {
            let onward = piece.moves(board, free[free.len() - 1]).filter(|to| !free.contains(to));
            free.extend(random.choice(onward.collect::<Vec<_>>()));
        }
        match random.u32(..8) {
            0 => drop(free.swap_remove(random.usize(..free.len()))),
            1 => free.extend(random.choice(squares).filter(|square| !free.contains(square))),
            _ => {}
        }
        Self { board, free, piece }
    }

    /// The number of tours from each free square to each, by trying every move.
    fn backtrack(&self) -> Vec<Vec<u64>> {
        fn walk(near: &[Vec<usize>], at: usize, left: u64, tours_to: &mut [u64]) {
            tours_to[at] += u64::from(left == 0);
            for &to in near[at].iter().filter(|&&to| left >> to & 1 == 1) {
                walk(near, to, left ^ 1 << to, tours_to);
            }
        }
        let all = 0..self.free.len();
        let attacked = |from| all.clone().filter(move |&to| self.attacks(from, to)).collect();
        let near: Vec<Vec<usize>> = all.clone().map(attacked).collect();
        let mut tours = vec![vec![0; near.len()]; near.len()];
        for (first, tours_to) in tours.iter_mut().enumerate() {
            walk(&near, first, ((1 << near.len()) - 1) ^ 1 << first, tours_to);
        }
        tours
    }

    fn attacks(&self, from: usize, to: usize) -> bool {
        self.piece.attacks(self.free[from], self.free[to])
    }

    /// Checks every kind of count, with one square in `stride` as an end. Gives the numbers of
    /// open and of closed tours.
    fn assert_counts(&self, stride: usize) -> (u64, u64) {
        let (tours, problem) = (self.backtrack(), self.problem());
        let open = tours.iter().flatten().sum();
        assert_eq!(count(&problem), open, "{self:?}");
        let closed_from = |first: usize| -> u64 {
            (0..tours.len()).filter(|&to| self.attacks(to, first)).map(|to| tours[first][to]).sum()
        };
        // Two neighbours are the one cycle that is its own reverse.
        let cycles = if tours.is_empty() { 0 } else { closed_from(0).div_ceil(2) };
        assert_eq!(count(&problem.clone().closed()), cycles, "{self:?}");
        for (i, &square) in self.free.iter().enumerate().step_by(stride) {
            let (from, to) = (problem.clone().from(square), problem.clone().to(square));
            assert_eq!(count(&from), tours[i].iter().sum(), "{from:?}");
            assert_eq!(count(&to), tours.iter().map(|tours_to| tours_to[i]).sum(), "{to:?}");
            assert_eq!(count(&from.clone().closed()), closed_from(i), "{from:?}");
            for (j, &last) in self.free.iter().enumerate().rev().step_by(stride) {
                assert_eq!(count(&from.clone().to(last)), tours[i][j], "{from:?} to {last}");
            }
        }
        (open, cycles)
    }
}

fn assert_random_shapes(seed: u64, shapes: usize, most_squares: usize) {
    let mut random = fastrand::Rng::with_seed(seed);
    let counts: Vec<(u64, u64)> =
        (0..shapes).map(|_| Shape::random(&mut random, most_squares).assert_counts(3)).collect();
    assert!(counts.iter().filter(|(open, _)| *open > 10).count() > shapes / 10);
    assert!(counts.iter().filter(|(_, closed)| *closed > 0).count() > shapes / 20);
}

#[test]
fn every_kind_of_count_matches_backtracking_on_random_shapes() {
    assert_random_shapes(1, 400, 20);
}

#[test]
#[ignore = "slow"]
fn every_kind_of_count_matches_backtracking_on_larger_shapes() {
    assert_random_shapes(2, 2000, 27);
}

#[test]
fn every_shape_within_a_tiny_board_matches_backtracking() {
    for (board, (a, b)) in [(Board::new(3, 3), (1, 2)), (Board::new(2, 4), (0, 1))] {
        let (board, piece) = (board.unwrap(), Leaper::new(a, b).unwrap());
        for chosen in 0..1 << board.area() {
            let free = board.squares().zip(0..).filter(|(_, i)| chosen >> i & 1 == 1);
            Shape { board, free: free.map(|(square, _)| square).collect(), piece }.assert_counts(1);
        }
    }
}

#[test]
fn whole_boards_match_backtracking() {
    for (width, height) in [(3, 4), (7, 3), (3, 8), (4, 4), (5, 4)] {
        let board = Board::new(width, height).unwrap();
        Shape { board, free: board.squares().collect(), piece: Leaper::KNIGHT }.assert_counts(1);
    }
}

/// OEIS A070030, A001230, A193055, A165134, A169696 and A079137.
#[test]
fn published_numbers_either_way_round() {
    let closed =
        [(3, 10, 16), (3, 14, 1536), (3, 20, 1_448_416), (6, 6, 9862), (5, 8, 44_202), (4, 9, 0)];
    for (width, height, cycles) in closed {
        assert_eq!(count(&whole(width, height).closed()), cycles);
        assert_eq!(count(&whole(height, width).closed()), cycles);
    }
    for (width, height, tours) in [(5, 5, 1728), (3, 9, 2 * 560), (4, 7, 2 * 6378)] {
        assert_eq!(count(&whole(width, height)), tours);
        assert_eq!(count(&whole(height, width)), tours);
    }
    assert_eq!(count(&whole(6, 6)), 6_637_920);
    assert_eq!(count(&whole(6, 8).closed()), 55_488_142);
}

#[test]
#[ignore = "slow"]
fn published_numbers_of_boards_seven_wide() {
    assert_eq!(count(&whole(8, 7).closed()), 34_524_432_316);
    assert_eq!(count(&whole(7, 7)), 165_575_218_320);
}

/// A piece that steps to the next square has n² − n + 2 undirected tours of 2 × n, and 2^(n/2 − 1)
/// cycles of 3 × n for even n. Boards this long are counted by replay.
#[test]
fn long_boards_match_formulas() {
    let (wazir, modulus) = (Leaper::new(0, 1).unwrap(), 1_000_000_007);
    for n in [100, 101, 102, 103, 3000] {
        assert_eq!(count(&whole(n, 2).piece(wazir)), u64::from(2 * (n * n - n + 2)));
        let cycles = whole(3, 2 * n).piece(wazir).closed().count(Modulo::new(modulus).unwrap());
        assert_eq!(cycles, Ok((1..n).fold(1, |power, _| 2 * power % modulus)));
    }
}

/// Each count is replayed over other stretches of the board, and with other states.
#[test]
fn counts_of_a_long_board_with_holes_add_up() {
    let (modulo, holes) = (Modulo::new(u64::MAX - 58).unwrap(), [(0, 30), (2, 31)]);
    let board = Board::new(3, 90).unwrap();
    let problem = Problem::new(board).blocked(holes.map(|(x, y)| Square::new(x, y)));
    let (corner, mut closed) = (problem.from(Square::new(0, 0)), 0);
    for last in Leaper::KNIGHT.moves(board, Square::new(0, 0)) {
        modulo.add(&mut closed, &corner.clone().to(last).count(modulo).unwrap()).unwrap();
    }
    assert_ne!(closed, 0);
    assert_eq!(corner.closed().count(modulo), Ok(closed));
}

/// No straight sweep of these fits the limit, and each way round is taken in another order.
#[test]
fn a_bent_corridor_is_followed() {
    let (board, modulo) = (Board::square(23).unwrap(), Modulo::new(1_000_000_007).unwrap());
    let cycles = |piece, width, (x, y): (u32, u32)| {
        let is_inside = |at: &Square| at.x.abs_diff(x) >= width && at.y.abs_diff(y) >= width;
        let problem = Problem::new(board).piece(piece).blocked(board.squares().filter(is_inside));
        // Three wide, the corridor has one square too many of the corner's colour.
        problem.blocked((width == 3).then_some(Square::new(x, y))).closed().count(modulo).unwrap()
    };
    let corners = [(0, 0), (22, 0), (0, 22), (22, 22)];
    // Two wide, the only cycle runs along the walls.
    assert_eq!(corners.map(|corner| cycles(Leaper::new(0, 1).unwrap(), 2, corner)), [1; 4]);
    let knights = corners.map(|corner| cycles(Leaper::KNIGHT, 3, corner));
    assert!(knights[0] > 0 && knights == [knights[0]; 4], "{knights:?}");
}

#[test]
fn what_is_past_a_limit_is_refused_and_a_plain_zero_is_not() {
    for problem in [whole(8, 8), whole(9, 10).closed(), whole(200, 200).closed()] {
        assert_eq!(problem.count(U64), Err(Error::TooHard));
    }
    let too_large = Error::TooLarge { squares: 3_000_000_000, limit: Problem::MAX_COUNT_AREA };
    assert_eq!(whole(3, 1_000_000_000).count(U64), Err(too_large));
    assert_eq!(whole(3, 100).closed().count(U64), Err(Error::Overflow));
    let off = Square::new(5, 0);
    assert_eq!(whole(5, 5).to(off).count(U64), Err(Error::OffBoard(off)));
    assert_eq!(count(&whole(99, 99).closed()), 0);
    assert_eq!(count(&whole(20, 20).piece(Leaper::new(1, 3).unwrap())), 0);
}

#[test]
fn workers_may_take_jobs_in_any_order_and_hear_of_the_progress() {
    #[derive(Default)]
    struct Backwards {
        most_jobs: Cell<usize>,
        heard: Cell<(usize, usize)>,
    }
    impl Workers for Backwards {
        fn spread<T: Send>(&self, jobs: &mut [T], work: impl Fn(&mut T) + Sync) {
            self.most_jobs.set(self.most_jobs.get().max(jobs.len()));
            jobs.iter_mut().rev().for_each(work);
        }

        fn progress(&self, step: usize, steps: usize) {
            assert!(self.heard.replace((step, steps)).0 < step);
        }
    }
    for (problem, cycles, jobs) in [(whole(8, 6), 55_488_142, 8), (whole(4, 200), 0, 1)] {
        let (workers, modulo) = (Backwards::default(), Modulo::new(1 << 40).unwrap());
        assert_eq!(problem.closed().count_with(modulo, &workers), Ok(cycles));
        let (step, steps) = workers.heard.get();
        assert!(step == steps && workers.most_jobs.get() >= jobs);
    }
}

/// The peaks of resident memory were measured with the command. The first two are in docs/counting.md.
#[test]
fn an_estimate_of_memory_is_within_a_factor_of_three() {
    let whole = |width, height| Problem::new(Board::new(width, height).unwrap());
    for (problem, megabytes) in [
        (whole(8, 8).closed(), 2100.0),
        (whole(7, 7), 650.0),
        (whole(9, 8).closed(), 15_000.0),
        (whole(6, 12), 500.0),
        (whole(3, 100_000).closed(), 82.0),
        (whole(6, 1000).closed(), 360.0),
    ] {
        let ratio = problem.estimate_count::<U64>().unwrap().bytes / 1e6 / megabytes;
        assert!((1.0 / 3.0..3.0).contains(&ratio), "{ratio} for {problem:?}");
    }
    assert_eq!(whole(7, 7).closed().estimate_count::<U64>(), None);
}
