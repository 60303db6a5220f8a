//! The general search against plain backtracking, and its proofs against the boards they speak of.

use std::collections::{BTreeSet, HashSet};

use fastrand::Rng;
use knight_core::tour::{Problem, Reason, Unsolved};
use knight_core::{Board, Leaper, MoveSet, Square};

type Leaps = &'static [(u32, u32)];

const KNIGHT: Leaps = &[(1, 2)];
#[rustfmt::skip]
const LEAPERS: &[Leaps] = &[
    KNIGHT, KNIGHT, KNIGHT, KNIGHT,
    &[(0, 1)], &[(0, 2)], &[(1, 1)], &[(2, 2)], &[(1, 3)], &[(2, 3)], &[(2, 4)],
];
/// The last two change colour with every move, and the others need not.
#[rustfmt::skip]
const SEVERAL_LEAPS: &[Leaps] = &[
    &[(2, 2), (0, 3)], &[(3, 4), (0, 5)], &[(1, 2), (1, 3)], &[(0, 1), (1, 1)], &[(0, 2), (1, 2)],
    &[(0, 1), (2, 2)], &[(1, 1), (0, 2), (2, 3)], &[(0, 1), (1, 2)], &[(1, 1), (1, 3)],
];

/// A small problem, with sets of squares as bits.
#[derive(Debug)]
struct Shape {
    board: Board,
    leaps: Leaps,
    free: Vec<Square>,
    first: Option<usize>,
    last: Option<usize>,
    is_closed: bool,
    moves: Vec<u64>,
}

fn members(set: u64) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(set), |rest| Some(rest & rest.wrapping_sub(1)))
        .take_while(|&rest| rest != 0)
        .map(|rest| rest.trailing_zeros() as usize)
}

impl Shape {
    /// Grows a shape move by move, mostly with balanced colours and without dead ends, since
    /// squares that are scattered at random nearly always fail for a shallow reason.
    fn random(seed: u64, pieces: &[Leaps], most_squares: usize) -> Self {
        let mut rng = Rng::with_seed(seed);
        let leaps = pieces[rng.usize(..pieces.len())];
        let b = leaps[leaps.len() - 1].1;
        let board = Board::new(rng.u32(b + 1..=2 * b + 4), rng.u32(b + 1..=2 * b + 4)).unwrap();
        let is_move = |p: Square, q: Square| {
            let (dx, dy) = (p.x.abs_diff(q.x), p.y.abs_diff(q.y));
            leaps.contains(&(dx.min(dy), dx.max(dy)))
        };
        let all: Vec<Square> = board.squares().collect();
        let mut colours = [vec![all[rng.usize(..all.len())]], Vec::new()];
        for turn in 1..rng.usize(1..=most_squares) {
            let colour = (turn + usize::from(rng.u8(..40) == 0)) % 2;
            let touches =
                |at| colours[1 - colour].iter().filter(|&&other| is_move(at, other)).count();
            let taken = colours.concat();
            let new = all.iter().filter(|&&at| touches(at) > 0 && !taken.contains(&at));
            let best = new.max_by_key(|&&at| 10 * touches(at).min(2) + rng.usize(..12)).copied();
            colours[colour].extend(best);
        }
        let mut free = colours.concat();
        if rng.u8(..20) == 0 {
            free.extend(
                Some(all[rng.usize(..all.len())]).filter(|stray| !colours.concat().contains(stray)),
            );
        }
        let reach = |&from: &Square| {
            (0..free.len()).filter(|&to| is_move(from, free[to])).map(|to| 1 << to).sum()
        };
        let moves = free.iter().map(reach).collect();
        let is_closed = rng.u8(..4) == 0;
        let first = rng.bool().then(|| rng.usize(..free.len()));
        let last = (!is_closed && rng.bool()).then(|| rng.usize(..free.len()));
        Self { board, leaps, free, first, last, is_closed, moves }
    }

    fn problem(&self) -> Problem {
        let holes = self.board.squares().filter(|at| !self.free.contains(at));
        let piece = MoveSet::of_leapers(self.leaps.iter().filter_map(|&(a, b)| Leaper::new(a, b)));
        let mut problem = Problem::new(self.board).blocked(holes).piece(&piece);
        if let Some(first) = self.first {
            problem = problem.from(self.free[first]);
        }
        if let Some(last) = self.last {
            problem = problem.to(self.free[last]);
        }
        if self.is_closed { problem.closed() } else { problem }
    }

    fn everything(&self) -> u64 {
        (1 << self.free.len()) - 1
    }

    fn set_of(&self, square: Square) -> u64 {
        1 << self.free.iter().position(|&at| at == square).expect("a proof names free squares")
    }

    /// The squares of `within` that moves inside it lead to from `from`, and `from` itself.
    fn flood(&self, from: u64, within: u64) -> u64 {
        let next = members(from).fold(from, |set, at| set | self.moves[at] & within);
        if next == from { from } else { self.flood(next, within) }
    }

    /// The number of squares that are an even number of moves from `square`.
    fn colour_count(&self, square: Square) -> u32 {
        let step = |set| members(set).fold(0, |next, at| next | self.moves[at]);
        self.free.iter().fold(self.set_of(square), |set, _| set | step(step(set))).count_ones()
    }

    fn has_tour(&self) -> bool {
        let fixed = self.first.or(self.is_closed.then_some(0));
        let mut dead = HashSet::new();
        members(fixed.map_or(self.everything(), |first| 1 << first)).any(|first| {
            let open_goal = self.last.map_or(u64::MAX, |last| 1 << last);
            let goal = if self.is_closed { self.moves[first] } else { open_goal };
            self.backtrack(first, self.everything() ^ 1 << first, goal, &mut dead)
        })
    }

    /// Whether a path from `at` covers `left` and ends in `goal`. It gives up only where `left` is
    /// cut off, or has two squares that could only be the last, or was tried before.
    fn backtrack(&self, at: usize, left: u64, goal: u64, dead: &mut HashSet<(usize, u64)>) -> bool {
        if left == 0 {
            return goal >> at & 1 == 1;
        }
        let alive = left | 1 << at;
        let dead_ends =
            members(left).filter(|&square| (self.moves[square] & alive).count_ones() < 2);
        left & goal != 0
            && dead_ends.count() < 2
            && self.flood(1 << at, left) == alive
            && dead.insert((at, left))
            && members(self.moves[at] & left)
                .any(|next| self.backtrack(next, left ^ 1 << next, goal, dead))
    }

    /// Whether the squares and counts that `reason` names are as it says.
    fn bears_out(&self, reason: Reason) -> bool {
        let (all, count) = (self.everything(), self.free.len() as u32);
        match reason {
            Reason::Unreachable { from, to } => {
                self.flood(self.set_of(from), all) & self.set_of(to) == 0
            }
            Reason::Pocket { inside, entrance } => {
                let rest = all ^ self.set_of(entrance);
                inside != entrance && self.flood(self.set_of(inside), rest) != rest
            }
            Reason::ColourCounts { square, more, fewer } => {
                (more, fewer) == (self.colour_count(square), count - more)
            }
            Reason::EndOnRarerColour { end, more, fewer } => {
                (fewer, more) == (self.colour_count(end), fewer + 1)
            }
            Reason::EndsAlike { from, each, .. } => {
                self.colour_count(from) == each && count == 2 * each
            }
            Reason::ForcedMoves(square) | Reason::Separated { to: square, .. } => {
                self.free.contains(&square)
            }
            Reason::Crowded { square, squares, missing } => {
                (1..=self.colour_count(square)).contains(&squares) && missing > 0
            }
            Reason::Exhausted { squares } => squares == count,
            _ => true,
        }
    }
}

/// Returns the kinds of outcome that were seen.
fn compare(shapes: u64, pieces: &[Leaps], most_squares: usize) -> BTreeSet<String> {
    let mut outcomes = BTreeSet::new();
    for seed in 0..shapes {
        let shape = Shape::random(seed, pieces, most_squares);
        let problem = if seed % 2 == 0 { shape.problem() } else { shape.problem().seed(seed) };
        let outcome = match problem.solve() {
            Ok(tour) => {
                assert_eq!(problem.check(tour.squares()), Ok(()), "{shape:?}");
                assert!(
                    shape.free.len() > 30 || shape.has_tour(),
                    "the backtracking missed {shape:?}"
                );
                "Tour".to_owned()
            }
            Err(Unsolved::Impossible(reason)) => {
                // Backtracking would take hours to confirm what a count of the colours shows.
                let is_count = matches!(
                    reason,
                    Reason::ColourCounts { .. }
                        | Reason::EndOnRarerColour { .. }
                        | Reason::EndsAlike { .. }
                        | Reason::EndColours { .. }
                        | Reason::SameEnds(_)
                        | Reason::Rectangle(_)
                );
                assert!(shape.bears_out(reason), "{reason} is untrue of {shape:?}");
                assert!(
                    is_count && shape.free.len() > 30 || !shape.has_tour(),
                    "{reason}, but {shape:?} has a tour"
                );
                format!("{reason:?}").chars().take_while(char::is_ascii_alphabetic).collect()
            }
            Err(other) => panic!("{other}: {shape:?}"),
        };
        outcomes.insert(outcome);
    }
    outcomes
}

#[test]
fn shapes_of_up_to_24_squares() {
    let outcomes = compare(3000, LEAPERS, 24);
    assert!(["Tour", "Pocket", "ForcedMoves", "Crowded"].iter().all(|&it| outcomes.contains(it)));
}

#[test]
#[ignore = "the backtracking is slow"]
fn shapes_of_up_to_28_squares() {
    let outcomes = compare(6000, LEAPERS, 28);
    let expected = "Tour Unreachable Pocket ColourCounts EndOnRarerColour EndsAlike SameEnds \
                    ForcedMoves Crowded Separated Exhausted";
    for outcome in expected.split(' ') {
        assert!(outcomes.contains(outcome), "no shape gave {outcome}");
    }
}

#[test]
#[ignore = "the backtracking is slow"]
fn shapes_of_up_to_50_squares() {
    assert!(compare(10_000, LEAPERS, 50).contains("Tour"));
}

#[test]
fn shapes_for_pieces_with_several_leaps() {
    let outcomes = compare(4000, SEVERAL_LEAPS, 20);
    for outcome in ["Tour", "Pocket", "ForcedMoves", "Crowded", "Exhausted"] {
        assert!(outcomes.contains(outcome), "no shape gave {outcome}");
    }
}

#[test]
fn a_board_with_no_free_square_has_no_tour() {
    let board = Board::square(3).unwrap();
    let problem = Problem::new(board).blocked(board.squares());
    assert_eq!(problem.solve().err(), Some(Unsolved::Impossible(Reason::NoFreeSquare)));
}

#[test]
fn a_dead_end_is_named_and_not_the_rest_of_the_board() {
    for (corner, hole, entrance) in [((0, 0), (1, 2), (2, 1)), ((7, 7), (6, 5), (5, 6))] {
        let [inside, hole, entrance] = [corner, hole, entrance].map(|(x, y)| Square::new(x, y));
        let problem = Problem::new(Board::square(8).unwrap()).blocked([hole]).closed();
        assert_eq!(problem.solve().err(), Some(Reason::Pocket { inside, entrance }.into()));
    }
}
