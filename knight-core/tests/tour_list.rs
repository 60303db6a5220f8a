//! Lists of tours and puzzles, against plain backtracking.

mod cut_boards;
mod puzzles;

use std::iter;

use cut_boards::Witness;
use fastrand::Rng;
use knight_core::tour::{Clash, Problem, Puzzle, PuzzleError, Solutions, Tours, Unsolved};
use knight_core::{Board, Error, Leaper, Square};

type Clue = (u64, Square);

#[derive(Clone, Debug)]
struct Case {
    board: Board,
    holes: Vec<Square>,
    leap: (u32, u32),
    from: Option<Square>,
    to: Option<Square>,
    closed: bool,
    given: Vec<Clue>,
}

impl Case {
    fn whole(width: u32, height: u32) -> Self {
        let (board, holes, given) = (Board::new(width, height).unwrap(), vec![], vec![]);
        Self { board, holes, leap: (1, 2), from: None, to: None, closed: false, given }
    }

    /// A small shape with any piece and any ends. Most are the squares of a walk, so have a tour.
    fn random(rng: &mut Rng) -> Self {
        let mut case = Self::whole(rng.u32(1..=6), rng.u32(1..=6));
        case.leap =
            [(1, 2), (1, 2), (1, 2), (0, 1), (0, 1), (1, 1), (1, 3), (2, 3)][rng.usize(..8)];
        let all: Vec<Square> = case.board.squares().collect();
        let (mut kept, size) = (vec![all[rng.usize(..all.len())]], rng.usize(1..=20));
        while kept.len() < size {
            let head = kept[kept.len() - 1];
            let next = all.iter().filter(|&&to| case.is_move(head, to) && !kept.contains(&to));
            let Some(&next) = rng.choice(next.collect::<Vec<_>>()) else { break };
            kept.push(next);
        }
        if rng.u8(..5) == 0 {
            kept.push(all[rng.usize(..all.len())]);
        }
        case.holes = all.into_iter().filter(|square| !kept.contains(square)).collect();
        let mut end = |likely| {
            rng.bool().then(|| if rng.bool() { likely } else { kept[rng.usize(..kept.len())] })
        };
        (case.from, case.to) = (end(kept[0]), end(kept[kept.len() - 1]));
        case.closed = case.to.is_none() && rng.bool();
        case
    }

    fn is_move(&self, from: Square, to: Square) -> bool {
        let (dx, dy) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
        (dx, dy) == self.leap || (dy, dx) == self.leap
    }

    fn free(&self) -> Vec<Square> {
        self.board.squares().filter(|square| !self.holes.contains(square)).collect()
    }

    fn problem(&self) -> Problem {
        let piece = Leaper::new(self.leap.0, self.leap.1).unwrap();
        let problem = Problem::new(self.board).piece(piece).blocked(self.holes.clone());
        let problem = self.from.into_iter().fold(problem, Problem::from);
        let problem = self.to.into_iter().fold(problem, Problem::to);
        if self.closed { problem.closed() } else { problem }
    }

    fn puzzle(&self) -> Puzzle {
        self.problem().given(self.given.clone())
    }

    /// Every tour in order, by trying every move.
    fn backtrack(&self) -> Vec<Vec<Square>> {
        let mut tours = Vec::new();
        self.extend(&self.free(), &mut Vec::new(), &mut tours);
        if self.closed && self.from.is_none() && self.given.is_empty() {
            tours.retain(|tour| tour.iter().min() == tour.first() && tour.get(1) <= tour.last());
        }
        tours
    }

    fn extend(&self, free: &[Square], walk: &mut Vec<Square>, tours: &mut Vec<Vec<Square>>) {
        let step = walk.len();
        if step == free.len() {
            if self.to.iter().all(|&to| to == walk[step - 1])
                && (!self.closed || self.is_move(walk[0], walk[step - 1]))
                && self.given.iter().all(|clue| clue.0 < step as u64)
            {
                tours.push(walk.clone());
            }
            return;
        }
        for &next in free {
            let is_reached = match walk.last() {
                Some(&head) => self.is_move(head, next),
                None => self.from.iter().all(|&from| from == next),
            };
            let agrees = |&(given, on): &Clue| (given == step as u64) == (on == next);
            if is_reached && !walk.contains(&next) && self.given.iter().all(agrees) {
                walk.push(next);
                self.extend(free, walk, tours);
                walk.pop();
            }
        }
    }

    /// Panics unless the puzzle's list, count and solution fit backtracking. Returns the count.
    fn assert_puzzle(&self) -> usize {
        let (expected, puzzle) = (self.backtrack(), self.puzzle());
        assert_eq!(listed(puzzle.tours()), expected, "{self:?}");
        assert_eq!(puzzle.count(), Ok(Solutions::Exactly(expected.len() as u64)), "{self:?}");
        match puzzle.solve() {
            Ok(tour) => assert!(expected.contains(&tour.squares().collect()), "{self:?}"),
            Err(PuzzleError::Clash(_) | PuzzleError::Unsolved(Unsolved::Impossible(_))) => {
                assert!(expected.is_empty(), "{self:?}");
            }
            Err(other) => panic!("{other}: {self:?}"),
        }
        expected.len()
    }
}

fn listed(tours: Result<Tours, Error>) -> Vec<Vec<Square>> {
    tours.unwrap().map(|tour| tour.squares().collect()).collect()
}

/// A square counted from 0, by two digits.
fn at(xy: u32) -> Square {
    Square::new(xy / 10, xy % 10)
}

#[test]
fn small_shapes_list_what_backtracking_does() {
    let (mut rng, mut with_several) = (Rng::with_seed(1), 0);
    for _ in 0..2000 {
        let case = Case::random(&mut rng);
        let expected = case.backtrack();
        assert_eq!(listed(case.problem().tours()), expected, "{case:?}");
        assert_eq!(listed(case.puzzle().tours()), expected, "{case:?}");
        with_several += usize::from(expected.len() > 1);
    }
    assert!(with_several > 200, "{with_several}");
}

#[test]
fn small_puzzles_agree_with_backtracking() {
    let (mut rng, mut outcomes) = (Rng::with_seed(2), [0; 3]);
    for _ in 0..3000 {
        let mut case = Case::random(&mut rng);
        let (free, tour) = (case.free(), case.problem().solve().ok());
        for _ in 0..rng.usize(1..4) {
            let step = rng.u64(..=free.len() as u64);
            let true_square = tour.as_ref().and_then(|tour| tour.square_at(step));
            let square = true_square.filter(|_| rng.u8(..6) > 0);
            case.given.push((step, square.unwrap_or(free[rng.usize(..free.len())])));
        }
        outcomes[case.assert_puzzle().min(2)] += 1;
    }
    assert!(outcomes.iter().all(|&cases| cases > 50), "{outcomes:?}");
}

/// Past 36 squares the solver counts, and not the list.
#[test]
fn larger_puzzles_agree_with_backtracking() {
    let mut outcomes = [0; 3];
    for seed in 0..30 {
        let mut case = Case::whole(7, 6);
        case.closed = seed % 3 == 0;
        let tour = if case.closed {
            case.problem().from(at(22)).seed(seed).solve().unwrap().squares().collect()
        } else {
            Witness::new(case.board, seed).squares
        };
        // Evenly spread clues keep backtracking quick.
        case.given = (0..).zip(tour).skip(1).step_by(4).collect();
        if seed % 5 == 0 {
            case.given[4].0 += 2;
        }
        outcomes[case.assert_puzzle().min(2)] += 1;
    }
    assert!(outcomes.iter().all(|&cases| cases > 2), "{outcomes:?}");
}

#[test]
fn lists_have_the_published_lengths() {
    let count = |problem: Problem| problem.tours().unwrap().count();
    assert_eq!(count(Case::whole(5, 5).problem()), 1728);
    assert_eq!(count(Case::whole(4, 7).problem()), 2 * 6378);
    assert_eq!(count(Case::whole(6, 6).problem().closed()), 9862);
    assert_eq!(count(Case::whole(3, 12).problem().closed()), 176);
    assert_eq!(count(Case::whole(12, 3).problem().closed().from(at(51))), 2 * 176);
}

#[test]
#[ignore = "takes some seconds"]
fn six_by_six_has_the_published_number_of_tours() {
    assert_eq!(Case::whole(6, 6).problem().tours().unwrap().count(), 6_637_920);
}

/// Plain backtracking would never end on these, so the search is the judge: no earlier square at
/// any step leads to a tour.
#[test]
fn the_first_tour_is_first_where_the_walk_must_jump_back() {
    let eight = || Case::whole(8, 8);
    let corners = [0, 7, 70, 77].map(|corner| Case { from: Some(at(corner)), ..eight() });
    let others = [
        Case { from: Some(at(0)), to: Some(at(10)), ..eight() },
        Case { to: Some(at(0)), ..eight() },
        Case::whole(4, 16),
        Case::whole(20, 3),
        Case::whole(5, 30),
        Case { from: Some(at(3)), ..Case::whole(30, 4) },
        Case { from: Some(at(0)), to: Some(at(30)), ..Case::whole(4, 21) },
        Case { holes: vec![at(0)], ..Case::whole(7, 9) },
    ];
    for case in corners.into_iter().chain(others) {
        let first: Vec<_> = case.problem().tours().unwrap().next().unwrap().squares().collect();
        case.problem().check(first.iter().copied()).unwrap();
        for step in usize::from(case.from.is_some())..first.len() {
            let (before, free) = (&first[..step], case.free());
            let is_open = |next: &&Square| {
                !before.contains(next)
                    && before.last().iter().all(|&&head| case.is_move(head, **next))
            };
            for &earlier in free.iter().filter(is_open).filter(|&&next| next < first[step]) {
                let rest = case.problem().blocked(before.iter().copied()).from(earlier).solve();
                assert!(matches!(rest, Err(Unsolved::Impossible(_))), "{earlier} in {case:?}");
            }
        }
    }
}

/// The solver alone would have to be asked thousands of times on these.
#[test]
fn the_longest_strips_have_a_first_tour() {
    for (width, height) in [(4, 2500), (2500, 4), (3, 3333), (3333, 3), (5, 2000), (2000, 5)] {
        let problem = Case::whole(width, height).problem();
        problem.check(problem.tours().unwrap().next().unwrap().squares()).unwrap();
    }
}

#[test]
fn a_large_board_with_no_tour_has_an_empty_list() {
    let problems = [
        Case::whole(4, 30).problem().closed(),
        Case::whole(9, 9).problem().from(at(10)),
        Case::whole(30, 4).problem().from(at(51)),
        Case::whole(1, 1).problem().blocked([at(0)]),
    ];
    for problem in problems {
        let mut tours = problem.tours().unwrap();
        assert!(tours.next().is_none() && tours.next().is_none(), "{problem:?}");
    }
}

#[test]
fn a_large_puzzle_lists_as_many_tours_as_it_counts() {
    let board = Board::square(12).unwrap();
    for seed in 0..4 {
        let given = puzzles::clues(board, 35, seed);
        let puzzle = Problem::new(board).given(given.clone());
        let tours = listed(puzzle.tours());
        assert_eq!(puzzle.count(), Ok(Solutions::Exactly(tours.len() as u64)));
        assert!(!tours.is_empty() && tours.windows(2).all(|pair| pair[0] < pair[1]));
        for tour in tours {
            assert!(given.iter().all(|&(step, square)| tour[step as usize] == square));
            Problem::new(board).check(tour).unwrap();
        }
    }
}

#[test]
fn a_clash_names_its_clues() {
    let eight = || Case::whole(8, 8).problem();
    let clash = |problem: Problem, given: &[(u64, u32)]| match problem
        .given(given.iter().map(|&(step, xy)| (step, at(xy))))
        .solve()
    {
        Err(PuzzleError::Clash(clash)) => clash,
        other => panic!("{other:?}"),
    };
    let (from, to) = ((3, at(0)), (5, at(77)));
    assert_eq!(clash(eight(), &[(40, 34), (5, 77), (3, 0)]), Clash::TooFar { from, to, moves: 2 });
    let to = (13, at(10));
    assert_eq!(clash(eight(), &[(3, 0), (13, 10)]), Clash::Colours { from, to, moves: 10 });
    let (from, to) = ((62, at(77)), (0, at(0)));
    let around = clash(eight().closed().from(at(0)), &[(62, 77)]);
    assert_eq!(around, Clash::TooFar { from, to, moves: 2 });
    let (first, second) = ((0, at(0)), (0, at(44)));
    assert_eq!(clash(eight().from(at(0)), &[(0, 44)]), Clash::Overlap { first, second });
    let late = clash(eight(), &[(u64::MAX, 0)]);
    assert_eq!(late, Clash::PastLast { clue: (u64::MAX, at(0)), squares: 64 });
    // Both ways into the corner are taken, by steps that are not two apart.
    assert_eq!(clash(eight(), &[(10, 12), (20, 21)]), Clash::NoStep(at(0)));
    assert_eq!(
        around.naming(1, |square| square.x).to_string(),
        "step 63 on 7 and step 1 on 0 are 2 moves apart, but no way that short joins their \
         squares over those still to number"
    );
}

#[test]
fn malformed_requests_are_refused() {
    let holed = || Case::whole(5, 5).problem().blocked([at(22)]);
    for (square, error) in [(at(22), Error::Blocked(at(22))), (at(55), Error::OffBoard(at(55)))] {
        assert_eq!(holed().from(square).tours().unwrap_err(), error);
        assert_eq!(holed().given([(3, square)]).count(), Err(error));
        assert_eq!(holed().given([(3, square)]).solve().unwrap_err(), error.into());
    }
    let huge = Problem::new(Board::square(Board::MAX_SIDE).unwrap());
    assert!(matches!(huge.tours(), Err(Error::TooLarge { limit: Tours::MAX_AREA, .. })));
    assert!(matches!(huge.given([(1, at(0))]).tours(), Err(Error::TooLarge { .. })));
}

/// How many of the puzzles of these seeds are solved. Every solution is checked.
fn solved(side: u32, seeds: u64, percents: impl Iterator<Item = usize>) -> usize {
    let board = Board::square(side).unwrap();
    let is_solved = |&(seed, percent): &(u64, usize)| {
        let given = puzzles::clues(board, percent, seed);
        match Problem::new(board).given(given.clone()).solve() {
            Ok(tour) => {
                Problem::new(board).check(tour.squares()).unwrap();
                assert!(given.iter().all(|&(step, square)| tour.step_of(square) == Some(step)));
                true
            }
            Err(PuzzleError::Unsolved(Unsolved::Undecided)) => false,
            Err(wrong) => panic!("seed {seed}: {wrong}"),
        }
    };
    (0..seeds).zip(percents).filter(is_solved).count()
}

#[test]
fn puzzles_cut_from_tours_are_solved() {
    assert_eq!(solved(8, 50, (1..=100).step_by(2)), 50);
    assert_eq!(solved(12, 10, iter::repeat(30)), 10);
}

#[test]
#[ignore = "takes some seconds"]
fn a_thousand_puzzles_are_solved() {
    assert_eq!(solved(8, 1000, (1..=100).cycle()), 1000);
    assert_eq!(solved(12, 1000, iter::repeat(30)), 1000);
}

#[test]
#[ignore = "spends the solver's whole effort"]
fn too_many_solutions_are_not_called_a_count() {
    let count = Case::whole(8, 8).problem().given([(30, at(33))]).count();
    assert!(matches!(count, Ok(Solutions::AtLeast(1000..))), "{count:?}");
}

#[test]
fn a_puzzle_without_clues_counts_every_tour() {
    let puzzle = Problem::new(Board::new(3, 14).unwrap()).closed().given([]);
    assert_eq!(puzzle.count(), Ok(Solutions::Exactly(1536)));
}
