//! Rotations, after Pósa, "Hamiltonian circuits in random graphs" (1976). The head `h` joins an
//! earlier square `p`, and the stretch after `p` is reversed.
//! The path keeps its squares, and has the new head `q`:
//!
//! ```text
//!   start → … → p → q → … → h      becomes      start → … → p → h → … → q
//! ```
//!
//! They steer the head toward a free square or, to close the tour, toward its first square.

use super::walk::Walker;
use crate::Square;
use crate::tour::Kind;
use crate::tour::noise::Noise;

/// The effort allowed for each square of the board, counted in squares looked at or reversed. It
/// takes about as long as the repair that follows a failure, so at most half the time is lost.
const EFFORT_PER_SQUARE: u64 = 64;
/// The effort of choosing one rotation, in the same unit.
const CHOICE_EFFORT: u64 = 32;
/// Up to this is added at random to a new head's distance from the goal. It is a few moves' worth,
/// so the head drifts toward the goal but does not go back and forth between two squares.
const STEERING_NOISE: u32 = 12;
/// How far the first window in which a free square is sought reaches: two moves.
const FIRST_WINDOW: u32 = 4;

/// Walks from `first`, and rotates at each dead end. `None` if the effort is spent before the path
/// is a tour of this kind.
pub(super) fn walk_and_rotate(walker: &mut Walker, first: Square, kind: Kind) -> Option<()> {
    let board = walker.board;
    let mut effort = EFFORT_PER_SQUARE * board.area();
    let mut noise = Noise::default();
    let mut next = first;
    loop {
        let mut head = walker.walk(next);
        let is_full = walker.path().len() as u64 == board.area();
        let goal = if is_full { first } else { nearby_free_square(walker, head, &mut effort)? };
        next = loop {
            if is_full && (kind == Kind::Open || head.attacks(first)) {
                return Some(());
            }
            if let Some(exit) = board.moves(head).find(|&exit| walker.is_free(exit)) {
                break exit;
            }
            let cut = best_cut(walker, head, goal, &mut noise);
            effort = effort.checked_sub(CHOICE_EFFORT + (walker.path().len() - cut) as u64)?;
            head = walker.reverse_from(cut);
        };
    }
}

/// A free square near `head`, found in ever larger windows. Rotations keep the head's colour,
/// since `h` and `q` are both neighbours of `p`. So only a square of the other colour can be
/// reached. `None` once the effort is spent.
fn nearby_free_square(walker: &Walker, head: Square, effort: &mut u64) -> Option<Square> {
    let mut reach = FIRST_WINDOW;
    loop {
        let window = |at: u32, side: u32| at.saturating_sub(reach)..side.min(at + reach);
        for y in window(head.y, walker.board.height()) {
            for x in window(head.x, walker.board.width()) {
                *effort = effort.checked_sub(1)?;
                let square = Square::new(x, y);
                if walker.is_free(square) && square.is_even() != head.is_even() {
                    return Some(square);
                }
            }
        }
        reach = walker.board.long_side().min(2 * reach);
    }
}

/// The index of the possible new head that is nearest `goal`, give or take some noise.
///
/// `head` is a dead end, so each of its neighbours is on the path and can be the pivot `p`. The one
/// just before `head` would change nothing. With no other, the index is that of `head` itself.
fn best_cut(walker: &Walker, head: Square, goal: Square, noise: &mut Noise) -> usize {
    let last = walker.path().len() - 1;
    let mut best = (u32::MAX, last);
    for pivot in walker.board.moves(head) {
        let cut = walker.place(pivot) + 1;
        if cut < last {
            let new_head = walker.path()[cut];
            let gap = new_head.x.abs_diff(goal.x) + new_head.y.abs_diff(goal.y);
            let cost = if new_head.attacks(goal) { 0 } else { gap + noise.below(STEERING_NOISE) };
            best = best.min((cost, cut));
        }
    }
    best.1
}
