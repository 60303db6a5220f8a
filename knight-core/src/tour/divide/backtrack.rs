//! A path over a small rectangle, by backtracking in Warnsdorff's order.
//!
//! A square's *exits* are its unvisited neighbours. The knight tries the square with the fewest
//! exits first, and among equals the one farthest from the last square, which it must not cut off.
//!
//! One rule prunes. The path must enter and leave every square that is still to come, so each needs
//! two neighbours to do it by. If a neighbour `n` of the knight `K` has fewer than two exits, then
//! one of those two must be `K` itself, and so `n` must be the very next square:
//!
//! ```text
//!   K — n — x      n has one exit. Entered later from x, it could not be left again.
//! ```
//!
//! With two such neighbours, the path cannot be finished. The last square is never left, so it is
//! given one extra exit, and the same rule then holds for it.
//!
//! A search that goes wrong early can take for ever, while a fresh one usually succeeds at once.
//! So each attempt has a budget, and the attempts go round the possible last squares with growing
//! budgets. The search is complete all the same: a last square is dropped only by an attempt that
//! tried every way within its budget.

use alloc::vec::Vec;

use super::frame::{Door, Rectangle};
use crate::Square;
use crate::moves::JUMPS;
use crate::tour::existence::is_inner;
use crate::tour::noise::Noise;
use crate::tour::tiling::LONGEST_HUB;

/// The first budget, in moves for each square: enough to go straight through and then mend the
/// last stretch, which is all that most attempts need.
const FIRST_BUDGET: u64 = 2;

/// Each round adds 1/16 to the budget. Slow growth keeps a run of bad luck cheap, and any growth
/// makes the search complete. With these two numbers, no hub takes a millisecond.
const GROWTH_DIVISOR: u64 = 16;

/// The grid has a margin as wide as the longest jump, so no move needs a test for the edge.
const MARGIN: usize = 2;
const STRIDE: usize = LONGEST_HUB as usize + 2 * MARGIN;

/// The farthest that a move leads in the grid, forward or back.
const REACH: usize = 2 * STRIDE + 1;

/// Added to the exits of a square that is visited, or not to be covered. No true count reaches it.
const TAKEN: u8 = 16;

/// A move's rank packs what decides its turn, so that the least number is the best move:
///
/// ```text
///   bit  13 … 9 | 8 …………………………………………… 3 | 2 … 0
///         exits | FAR − gap + noise (0 to 3) | index in JUMPS
/// ```
const EXITS_SHIFT: u32 = 9;

/// More than any gap to the last square, in rows plus columns, and small enough for its six bits.
const FAR: u32 = 60;

/// A path that is wanted, from `start` over every square of `area`.
///
/// If `area` is four wide, the path covers only the half that holds `start`. Every move that
/// touches an outer square stays within its half, and only moves between inner squares cross over:
///
/// ```text
///   outer   A B A B A B
///   inner   A B A B A B
///   inner   B A B A B A
///   outer   B A B A B A
/// ```
#[derive(Clone, Copy)]
pub(super) struct Errand {
    pub(super) area: Rectangle,
    pub(super) start: Square,
    /// A move that the path must make, corner first.
    pub(super) one_way: Option<Door>,
    /// Chooses among moves that look equally good.
    pub(super) seed: u64,
}

impl Errand {
    /// A path whose last square passes `may_end`, or `None` if there is none.
    pub(super) fn solve(self, may_end: &dyn Fn(Square) -> bool) -> Option<Vec<Square>> {
        let half = |square: Square| square.is_even() == self.is_inner(square);
        let squares =
            self.area.squares_where(|at| !self.is_four_wide() || half(at) == half(self.start));
        // Every move changes colour, so the length settles the last square's.
        let ends_even = self.start.is_even() == (squares.len() % 2 == 1);
        let mut ends = squares.clone();
        ends.retain(|&end| {
            end.is_even() == ends_even && (end != self.start || squares.len() == 1) && may_end(end)
        });

        let mut backtracker = Backtracker::new(self, &squares);
        let mut budget = FIRST_BUDGET * squares.len() as u64;
        while !ends.is_empty() {
            let mut undecided = Vec::new();
            for end in ends {
                match backtracker.attempt(end, budget) {
                    Attempt::Found => return Some(backtracker.path),
                    Attempt::OutOfBudget => undecided.push(end),
                    Attempt::Impossible => {}
                }
            }
            ends = undecided;
            budget += budget.div_ceil(GROWTH_DIVISOR);
        }
        None
    }

    pub(super) fn is_four_wide(self) -> bool {
        self.area.width().min(self.area.height()) == 4
    }

    /// Whether `square` is in one of the two middle lines of an area four wide. So short a side is
    /// never cut into blocks, so it starts at 0.
    pub(super) fn is_inner(self, square: Square) -> bool {
        is_inner(if self.area.height() == 4 { square.y } else { square.x })
    }
}

#[derive(PartialEq, Eq)]
enum Attempt {
    Found,
    /// Every way has been tried.
    Impossible,
    OutOfBudget,
}

struct Backtracker {
    errand: Errand,
    /// The number of squares to cover.
    length: usize,
    /// Each square's exits, row by row.
    exits: [u8; STRIDE * STRIDE],
    path: Vec<Square>,
    end: Square,
    budget: u64,
    noise: Noise,
}

impl Backtracker {
    fn new(errand: Errand, squares: &[Square]) -> Self {
        let mut backtracker = Self {
            errand,
            length: squares.len(),
            exits: [TAKEN; STRIDE * STRIDE],
            path: Vec::with_capacity(squares.len()),
            end: errand.start,
            budget: 0,
            noise: Noise::new(errand.seed),
        };
        for &square in squares {
            backtracker.set_visited(square, false);
        }
        backtracker
    }

    /// Looks for a path that ends on `end`, in at most `budget` moves.
    fn attempt(&mut self, end: Square, budget: u64) -> Attempt {
        (self.end, self.budget) = (end, budget);
        *self.exits_of(end) += 1;
        let attempt = self.extend(self.errand.start);
        *self.exits_of(end) -= 1;
        attempt
    }

    /// Tries every way on from `head`. Unless one is found, the path is left as it was.
    fn extend(&mut self, head: Square) -> Attempt {
        if head == self.end {
            if self.path.len() + 1 < self.length {
                return Attempt::Impossible;
            }
            self.path.push(head);
            return Attempt::Found;
        }
        if self.budget == 0 {
            return Attempt::OutOfBudget;
        }
        self.budget -= 1;
        self.path.push(head);
        self.set_visited(head, true);

        let mut ranks = self.rank_moves(head);
        // The rule that prunes. A lone neighbour with under two exits has the least rank.
        let tries = match ranks.iter().filter(|&&rank| rank >> EXITS_SHIFT < 2).count() {
            0 => JUMPS.len(),
            1 => 1,
            _ => 0,
        };
        let mut attempt = Attempt::Impossible;
        for _ in 0..tries {
            let best = ranks.iter().fold(u16::MAX, |best, &rank| best.min(rank));
            if attempt != Attempt::Impossible || best >> EXITS_SHIFT >= TAKEN.into() {
                break;
            }
            // The lowest three bits of a rank say which jump it is.
            ranks[usize::from(best & 7)] = u16::MAX;
            let next = head.shifted(JUMPS[usize::from(best & 7)]);
            // The door's corner must lead to its inner square, and no other square may lead there.
            let one_way = self.errand.one_way;
            if one_way.map_or(true, |door| (head == door.corner) == (next == door.inner)) {
                attempt = self.extend(next);
                if attempt == Attempt::Found {
                    return attempt;
                }
            }
        }
        self.set_visited(head, false);
        self.path.pop();
        attempt
    }

    #[inline]
    fn rank_moves(&mut self, head: Square) -> [u16; 8] {
        let noise = self.noise.below(1 << 16);
        let (dx, dy) = (head.x as i32 - self.end.x as i32, head.y as i32 - self.end.y as i32);
        let around = self.around(head);
        core::array::from_fn(|index| {
            let jump = JUMPS[index];
            let gap = (dx + jump.dx).unsigned_abs() + (dy + jump.dy).unsigned_abs();
            let tie_break = FAR - gap + (noise >> (2 * index) & 3);
            u16::from(around[landing(index)]) << EXITS_SHIFT
                | (tie_break << 3) as u16
                | index as u16
        })
    }

    #[inline]
    fn set_visited(&mut self, square: Square, visited: bool) {
        let change = if visited { 1 } else { -1 };
        let around = self.around(square);
        around[REACH] = around[REACH].wrapping_add_signed(change * TAKEN as i8);
        for index in 0..JUMPS.len() {
            around[landing(index)] = around[landing(index)].wrapping_add_signed(-change);
        }
    }

    fn exits_of(&mut self, square: Square) -> &mut u8 {
        &mut self.around(square)[REACH]
    }

    /// The part of the grid that moves from `square` reach, with `square` in its middle.
    #[inline]
    fn around(&mut self, square: Square) -> &mut [u8] {
        let min = self.errand.area.min;
        let (x, y) = ((square.x - min.x) as usize + MARGIN, (square.y - min.y) as usize + MARGIN);
        &mut self.exits[y * STRIDE + x - REACH..][..=2 * REACH]
    }
}

/// Where the jump of this index lands in [`Backtracker::around`].
#[inline]
const fn landing(index: usize) -> usize {
    (REACH as i32 + JUMPS[index].dy * STRIDE as i32 + JUMPS[index].dx) as usize
}
