//! Boards with holes that are sure to have a tour, since they are cut from one. The benchmarks use
//! them too. Up to 100 × 100 the search has no hand in them, so they cannot favour it.

#![allow(dead_code, reason = "each user takes its own few")]

use fastrand::Rng;
use knight_core::tour::Problem;
use knight_core::{Board, Square};

/// A way to take squares out of a tour and leave a tour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cutting {
    /// Drop the last squares. That leaves large holes with ragged edges.
    Tail,
    /// Skip two to six squares wherever one move can. That leaves small holes all over.
    ShortLoops,
    /// Skip stretches of any length.
    LongLoops,
    /// Drop the last square, let the end wander, and repeat. That leaves single holes.
    Nibble,
}

pub const CUTTINGS: [Cutting; 4] =
    [Cutting::Tail, Cutting::ShortLoops, Cutting::LongLoops, Cutting::Nibble];

/// A path on a board, which the methods change at random.
pub struct Witness {
    board: Board,
    pub squares: Vec<Square>,
    rng: Rng,
}

impl Witness {
    /// A random tour of the whole board: a built one after 20 random rotations for each square.
    /// That takes quadratic time, so past 100 × 100 it is the search's own tour for the seed.
    pub fn new(board: Board, seed: u64) -> Self {
        let (problem, is_small) = (Problem::new(board), board.area() <= 10_000);
        let tour = if is_small { problem } else { problem.seed(seed) }.solve().unwrap();
        let mut this = Self { board, squares: tour.squares().collect(), rng: Rng::with_seed(seed) };
        if is_small {
            for _ in 0..4 {
                (0..5 * board.area()).for_each(|_| this.rotate());
                this.squares.reverse();
            }
        }
        this
    }

    /// Joins the last square to a random neighbour, and reverses the stretch after that one. These
    /// "backbite" moves are the usual way to sample Hamiltonian paths.
    fn rotate(&mut self) {
        let head = self.squares[self.squares.len() - 1];
        let pivot = self.board.moves(head).nth(self.rng.usize(..8));
        if let Some(place) =
            pivot.and_then(|pivot| self.squares.iter().rposition(|&at| at == pivot))
        {
            self.squares[place + 1..].reverse();
        }
    }

    /// Takes out `percent` of the board's squares, rounded up.
    pub fn cut(&mut self, cut: Cutting, percent: u64) {
        let keep = (self.board.area() * (100 - percent) / 100) as usize;
        match cut {
            Cutting::Tail => self.squares.truncate(keep),
            Cutting::ShortLoops => self.skip_loops(keep, 6),
            Cutting::LongLoops => self.skip_loops(keep, self.squares.len() / 20 + 6),
            Cutting::Nibble => {}
        }
        // This also takes what is still due when no loop is left.
        while self.squares.len() > keep {
            (0..40).for_each(|_| self.rotate());
            self.squares.pop();
        }
    }

    /// Skips loops of up to `longest` squares in random order, while more than `keep` are left.
    fn skip_loops(&mut self, keep: usize, longest: usize) {
        loop {
            let (path, before) = (&self.squares, self.squares.len());
            let mut loops = Vec::new();
            for from in 0..before {
                let ends = (from + 3..before.min(from + longest + 2)).step_by(2);
                loops.extend(ends.filter(|&to| path[from].attacks(path[to])).map(|to| (from, to)));
            }
            self.rng.shuffle(&mut loops);
            let (mut is_kept, mut left) = (vec![true; before], before);
            for (from, to) in loops {
                if left >= keep + (to - from - 1) && !is_kept[from..=to].contains(&false) {
                    is_kept[from + 1..to].fill(false);
                    left -= to - from - 1;
                }
            }
            if left == before {
                return;
            }
            let mut is_kept = is_kept.into_iter();
            self.squares.retain(|_| is_kept.next().unwrap());
        }
    }

    /// Rotates the path until its ends are one move apart, and says whether they got there.
    pub fn close(&mut self) -> bool {
        self.squares.truncate(self.squares.len() / 2 * 2);
        (0..20 * self.squares.len()).any(|_| {
            self.rotate();
            self.squares[0].attacks(self.squares[self.squares.len() - 1])
        })
    }

    pub fn holes(&self) -> Vec<Square> {
        let mut is_free = vec![false; self.board.area() as usize];
        for &square in &self.squares {
            is_free[self.board.index_of(square).unwrap()] = true;
        }
        self.board.squares().zip(is_free).filter(|(_, free)| !free).map(|(hole, _)| hole).collect()
    }
}

/// A problem that has a tour, and a description of it.
///
/// Its sides are from 8 to 100, but every third board has one side from 3 to 7. From 10% to 30% is
/// cut out. The seeds take the cuts in turn, and ask in turn for no end, one end, both ends, and a
/// closed tour (both ends again, if the path would not close).
pub fn solvable_problem(seed: u64) -> (Problem, String) {
    let mut rng = Rng::with_seed(!seed);
    let mut sides =
        [if seed % 3 > 0 { rng.u32(8..=100) } else { rng.u32(3..=7) }, rng.u32(8..=100)];
    rng.shuffle(&mut sides);
    let board = Board::new(sides[0], sides[1]).unwrap();
    let (cut, percent) = (CUTTINGS[seed as usize % 4], rng.u64(10..=30));
    let mut witness = Witness::new(board, seed);
    witness.cut(cut, percent);

    let ends = seed / 4 % 4;
    let is_closed = ends == 3 && witness.close();
    let (first, last) = (witness.squares[0], witness.squares[witness.squares.len() - 1]);
    let problem = Problem::new(board).blocked(witness.holes());
    let (problem, ends) = match ends {
        0 => (problem, "open"),
        1 => (problem.from(first), "from a square"),
        _ if is_closed => (problem.closed(), "closed"),
        _ => (problem.from(first).to(last), "between two squares"),
    };
    (problem, format!("seed {seed}: {board}, {percent}% cut by {cut:?}, {ends}"))
}

/// A square board with 10% of small holes, and a start that has a tour.
pub fn benchmark_board(side: u32) -> (Board, Vec<Square>, Square) {
    let board = Board::square(side).unwrap();
    let mut witness = Witness::new(board, 0);
    witness.cut(Cutting::ShortLoops, 10);
    (board, witness.holes(), witness.squares[0])
}
