//! Warnsdorff's rule (1823): always move to the square with the fewest onward moves.
//!
//! Ties go to the move that leads most away from the centre, so the path spirals inward. At a dead
//! end the path is rotated (Pósa): its head joins an earlier square, and the stretch after that
//! square is reversed, which gives a new head. Rotations steer the head to where the path can go on
//! or close. If they get nowhere, the search starts again and spirals toward another square.

use alloc::vec;
use alloc::vec::Vec;

use super::Kind;
use super::noise::Noise;
use crate::moves::JUMPS;
use crate::{Board, Square};

/// The effort allowed on any board, counted in squares looked at.
const BASE_EFFORT: u64 = 1 << 26;
/// The further effort allowed for each square of the board.
const EFFORT_PER_SQUARE: u64 = 1 << 9;
/// The effort of choosing one move or rotation.
const CHOICE_EFFORT: u64 = 32;

/// The width of the border around the grid, which lets every jump land on a cell.
const BORDER: usize = 2;
/// Added to the exit count of a visited or border cell. Eight decrements leave it over 8.
const TAKEN: u8 = 32;

/// A tour that [`obstacle`](super::obstacle) allows, or `None` once the effort is spent.
pub(super) fn search(board: Board, start: Square, kind: Kind) -> Option<Vec<Square>> {
    let mut effort = BASE_EFFORT + EFFORT_PER_SQUARE * board.area();
    let mut noise = Noise::default();
    let mut eye = Square::new(board.width() / 2, board.height() / 2);
    loop {
        let mut path = Path::new(board, eye);
        // A cycle can begin anywhere, and one begun where the spiral ends is soon closed.
        let first = if kind == Kind::Closed { eye } else { start };
        if path.complete(first, kind, &mut noise, &mut effort)? {
            let cut = path.places[path.cell(start)] as usize;
            // Three reversals rotate a slice in far less code than `rotate_left`.
            path.squares[..cut].reverse();
            path.squares[cut..].reverse();
            path.squares.reverse();
            return Some(path.squares);
        }
        eye = Square::new(noise.below(board.width()), noise.below(board.height()));
    }
}

struct Path {
    board: Board,
    /// The square that it spirals toward.
    eye: Square,
    squares: Vec<Square>,
    /// For each cell of the bordered grid: its unvisited neighbours, plus [`TAKEN`] if it is.
    exits: Vec<u8>,
    /// For each visited cell: its index in `squares`.
    places: Vec<u32>,
}

impl Path {
    fn new(board: Board, eye: Square) -> Self {
        let cells = (board.width() as usize + 2 * BORDER) * (board.height() as usize + 2 * BORDER);
        let squares = Vec::with_capacity(board.area() as usize);
        let mut path =
            Self { board, eye, squares, exits: vec![TAKEN; cells], places: vec![0; cells] };
        board.squares().for_each(|square| {
            let cell = path.cell(square);
            path.exits[cell] = board.moves(square).len() as u8;
        });
        path
    }

    fn stride(&self) -> usize {
        self.board.width() as usize + 2 * BORDER
    }

    fn cell(&self, square: Square) -> usize {
        (square.y as usize + BORDER) * self.stride() + square.x as usize + BORDER
    }

    /// Whether the path from `first` became a tour or got stuck. `None` once `effort` is spent.
    fn complete(
        &mut self,
        first: Square,
        kind: Kind,
        noise: &mut Noise,
        effort: &mut u64,
    ) -> Option<bool> {
        let patience = 64 * (self.board.width() + self.board.height());
        let mut next = first;
        loop {
            let walked = self.squares.len();
            let mut head = self.walk(next);
            *effort = effort.checked_sub(CHOICE_EFFORT * (self.squares.len() - walked) as u64)?;

            let full = self.squares.len() as u64 == self.board.area();
            let goal = if full { first } else { self.nearest_gap(head, effort)? };
            let mut rotations = 0;
            next = loop {
                if full && (kind == Kind::Open || head.attacks(first)) {
                    return Some(true);
                }
                if let Some(exit) = self.board.moves(head).find(|&exit| self.is_free(exit)) {
                    break exit;
                }
                if rotations == patience {
                    return Some(false);
                }
                let cut = self.best_cut(head, goal, noise);
                *effort = effort.checked_sub(CHOICE_EFFORT + (self.squares.len() - cut) as u64)?;
                head = self.rotate(cut);
                rotations += 1;
            };
        }
    }

    fn is_free(&self, square: Square) -> bool {
        self.exits[self.cell(square)] <= 8
    }

    /// Visits `head` and follows the rule from there. Returns the dead end.
    fn walk(&mut self, mut head: Square) -> Square {
        let (stride, mut cell) = (self.stride() as isize, self.cell(head));
        let jumps = JUMPS.map(|jump| jump.dy as isize * stride + jump.dx as isize);
        let exits = &mut self.exits[..];
        loop {
            exits[cell] += TAKEN;
            self.places[cell] = self.squares.len() as u32;
            self.squares.push(head);

            // One key holds the exits, the tie-break and the jump, so the choice has no branch.
            let inward = |at: u32, eye: u32| 8 * (i64::from(eye) - i64::from(at));
            let (inward_x, inward_y) = (inward(head.x, self.eye.x), inward(head.y, self.eye.y));
            let mut best = i64::MAX;
            for (index, jump) in JUMPS.iter().enumerate() {
                let left = &mut exits[cell.wrapping_add_signed(jumps[index])];
                *left -= 1;
                let tie_break = inward_x * i64::from(jump.dx) + inward_y * i64::from(jump.dy);
                best = best.min((i64::from(*left) << 40) + tie_break + index as i64);
            }
            if best > 16 << 40 {
                return head;
            }
            head = head.shifted(JUMPS[best as usize % 8]);
            cell = cell.wrapping_add_signed(jumps[best as usize % 8]);
        }
    }

    /// An unvisited square near `head`, found in ever larger windows. Rotations keep the head's
    /// colour, so only a square of the other colour can be reached.
    fn nearest_gap(&self, head: Square, effort: &mut u64) -> Option<Square> {
        let mut reach = 4;
        loop {
            let window = |at: u32, side: u32| at.saturating_sub(reach)..side.min(at + reach);
            for y in window(head.y, self.board.height()) {
                for x in window(head.x, self.board.width()) {
                    *effort = effort.checked_sub(1)?;
                    let square = Square::new(x, y);
                    if self.is_free(square) && square.is_even() != head.is_even() {
                        return Some(square);
                    }
                }
            }
            reach = self.board.long_side().min(2 * reach);
        }
    }

    /// The place of the possible new head that is nearest `goal`, give or take some noise.
    fn best_cut(&self, head: Square, goal: Square, noise: &mut Noise) -> usize {
        let last = self.squares.len() - 1;
        let mut best = (u32::MAX, last);
        for pivot in self.board.moves(head) {
            let cut = self.places[self.cell(pivot)] as usize + 1;
            if cut < last {
                let new_head = self.squares[cut];
                let gap = new_head.x.abs_diff(goal.x) + new_head.y.abs_diff(goal.y);
                let cost = if new_head.attacks(goal) { 0 } else { gap + noise.below(12) };
                best = best.min((cost, cut));
            }
        }
        best.1
    }

    /// Reverses the path from `cut` on, and returns its new head.
    fn rotate(&mut self, cut: usize) -> Square {
        let head = self.squares[cut];
        self.squares[cut..].reverse();
        for place in cut..self.squares.len() {
            let cell = self.cell(self.squares[place]);
            self.places[cell] = place as u32;
        }
        head
    }
}
