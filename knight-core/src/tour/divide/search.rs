//! Paths over every square of a small board: backtracking in Warnsdorff's order.
//!
//! A search that goes wrong early can take for ever, so each try has a budget, and the tries go
//! round the possible last squares with growing budgets. The search is complete all the same: a
//! last square is dropped only by a try that ran to its end.

use alloc::vec::Vec;

use smallvec::SmallVec;

use crate::moves::Offset;
use crate::tour::existence::is_inner;
use crate::tour::noise::Noise;
use crate::{Board, Square};

/// A move between a corner and the square one back and two across from it.
#[derive(Clone, Copy)]
pub(super) struct Door {
    pub(super) corner: Square,
    pub(super) inner: Square,
}

impl Door {
    /// Whether a move between `a` and `b`, in either direction, is this one.
    pub(super) fn is(self, a: Square, b: Square) -> bool {
        (a, b) == (self.corner, self.inner) || (b, a) == (self.corner, self.inner)
    }

    pub(super) fn shifted(self, offset: Offset) -> Self {
        Self { corner: self.corner.shifted(offset), inner: self.inner.shifted(offset) }
    }
}

/// The place of `square` across the board's short side.
pub(super) fn lane(board: Board, square: Square) -> u32 {
    if board.height() <= board.width() { square.y } else { square.x }
}

/// A path to be found.
#[derive(Clone, Copy)]
pub(super) struct Puzzle {
    pub(super) board: Board,
    pub(super) start: Square,
    /// A move that the path must make, corner first.
    pub(super) one_way: Option<Door>,
    /// Whether it covers only the start's half of a board four wide: the outer squares of one
    /// colour and the inner squares of the other.
    pub(super) half: bool,
}

impl Puzzle {
    /// A path whose last square passes `may_end`, or `None` if there is none.
    pub(super) fn solve(self, may_end: impl Fn(Square) -> bool) -> Option<Vec<Square>> {
        let members = || self.board.squares().filter(|&square| self.covers(square));
        let length = members().count();
        let ends_even = self.start.is_even() == (length % 2 == 1);
        let mut ends: Vec<Square> = members()
            .filter(|&end| {
                end.is_even() == ends_even && (end != self.start || length == 1) && may_end(end)
            })
            .collect();

        let mut search = Search::new(self, length);
        let mut budget = 2 * length as u64;
        while !ends.is_empty() {
            let mut undecided = Vec::new();
            for end in ends {
                match search.attempt(end, budget) {
                    Outcome::Found => return Some(search.path),
                    Outcome::OutOfBudget => undecided.push(end),
                    Outcome::Impossible => {}
                }
            }
            ends = undecided;
            budget += budget / 4;
        }
        None
    }

    fn covers(self, square: Square) -> bool {
        let side = |square: Square| square.is_even() == is_inner(lane(self.board, square));
        !self.half || side(square) == side(self.start)
    }
}

#[derive(PartialEq, Eq)]
enum Outcome {
    Found,
    Impossible,
    OutOfBudget,
}

struct Node {
    neighbours: SmallVec<[Square; 8]>,
    /// The number of unvisited neighbours.
    exits: u32,
    visited: bool,
}

struct Search {
    puzzle: Puzzle,
    length: usize,
    nodes: Vec<Node>,
    path: Vec<Square>,
    end: Square,
    budget: u64,
    noise: Noise,
}

impl Search {
    fn new(puzzle: Puzzle, length: usize) -> Self {
        let node = |square: Square| {
            let neighbours: SmallVec<[Square; 8]> =
                puzzle.board.moves(square).filter(|&next| puzzle.covers(next)).collect();
            Node { exits: neighbours.len() as u32, neighbours, visited: false }
        };
        let nodes = puzzle.board.squares().map(node).collect();
        let path = Vec::with_capacity(length);
        Self { puzzle, length, nodes, path, end: puzzle.start, budget: 0, noise: Noise::default() }
    }

    fn attempt(&mut self, end: Square, budget: u64) -> Outcome {
        (self.end, self.budget) = (end, budget);
        self.extend(self.puzzle.start)
    }

    /// Tries every way on from `head`. Unless one is found, the path is left as it was.
    fn extend(&mut self, head: Square) -> Outcome {
        let Some(budget) = self.budget.checked_sub(1) else { return Outcome::OutOfBudget };
        self.budget = budget;
        self.path.push(head);
        if self.path.len() == self.length {
            return Outcome::Found;
        }
        self.mark(head, true);
        for (_, next) in self.choices(head) {
            match self.extend(next) {
                Outcome::Found => return Outcome::Found,
                Outcome::Impossible => {}
                Outcome::OutOfBudget => break,
            }
        }
        self.mark(head, false);
        self.path.pop();
        if self.budget == 0 { Outcome::OutOfBudget } else { Outcome::Impossible }
    }

    fn mark(&mut self, square: Square, visited: bool) {
        let board = self.puzzle.board;
        self.nodes[board.index(square)].visited = visited;
        for which in 0..self.nodes[board.index(square)].neighbours.len() {
            let neighbour = self.nodes[board.index(square)].neighbours[which];
            let exits = &mut self.nodes[board.index(neighbour)].exits;
            *exits = if visited { *exits - 1 } else { *exits + 1 };
        }
    }

    /// The moves worth trying, best first: fewest exits, then farthest from the last square.
    fn choices(&mut self, head: Square) -> SmallVec<[(i64, Square); 8]> {
        let node = |square: Square| &self.nodes[self.puzzle.board.index(square)];
        let mut choices = SmallVec::<[(i64, Square); 8]>::new();
        let mut forced = SmallVec::<[Square; 8]>::new();
        for &next in node(head).neighbours.iter().filter(|&&next| !node(next).visited) {
            let (exits, is_end) = (node(next).exits, next == self.end);
            // A square needs a way in and, but for the last, a way out. If it has too few left,
            // it is now or never.
            if exits + u32::from(is_end) < 2 {
                forced.push(next);
            }
            let in_turn = is_end == (self.path.len() + 1 == self.length);
            let one_way = self.puzzle.one_way;
            if in_turn && one_way.map_or(true, |door| (head == door.corner) == (next == door.inner))
            {
                let gap = next.x.abs_diff(self.end.x) + next.y.abs_diff(self.end.y);
                choices.push((i64::from(64 * exits + self.noise.below(4)) - i64::from(gap), next));
            }
        }
        choices.retain(|choice| forced.iter().all(|&square| square == choice.1));
        choices.sort_unstable();
        choices
    }
}
