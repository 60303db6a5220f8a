//! Follows a walk move by move, and sees from the forced moves when it can no longer be a tour.

use alloc::vec::Vec;

use super::deductions::Deductions;
use super::graph::CycleGraph;
use crate::tour::demand::Demand;
use crate::{Leaper, Square};

/// Calls `work` with a test of whether a walk from `demand.start` may go on to a square. The test
/// says `false` only with a proof. It must be called for every move in order, because it reuses what
/// it deduced from the earlier ones.
pub(in crate::tour) fn with_foresight<T>(
    demand: &Demand,
    work: impl FnOnce(&mut dyn FnMut(&[Square], Square) -> bool) -> T,
) -> T {
    let graph = CycleGraph::new(demand);
    let mut known = Deductions::new(&graph).ok();
    // What was known after each square of the walk.
    let mut checkpoints = Vec::from_iter(known.as_ref().map(Deductions::checkpoint));
    work(&mut |walk, next| {
        let Some(&head) = walk.last().filter(|_| Some(walk[0]) == demand.start) else {
            return true;
        };
        let Some(known) = &mut known else { return false };
        checkpoints.truncate(walk.len());
        known.undo_to(checkpoints[walk.len() - 1]);
        let is_open = !crosses_too_soon(demand, walk.len(), [head, next])
            && known.force(graph.vertex(head), graph.vertex(next)).is_ok()
            && known.propagate().is_ok();
        checkpoints.push(known.checkpoint());
        is_open
    })
}

/// On a whole board that is 4 wide, the outer lines have moves only to the inner ones. So a knight's
/// tour takes the outer squares of one colour, makes its only move between two inner squares, and
/// takes those of the other colour. This says whether the `nth` move is such a move before half way.
fn crosses_too_soon(demand: &Demand, nth: usize, ends: [Square; 2]) -> bool {
    let board = demand.board;
    let are_inner = |side: u32, line: fn(Square) -> u32| {
        side == 4 && ends.into_iter().all(|end| matches!(line(end), 1 | 2))
    };
    (are_inner(board.width(), |at| at.x) || are_inner(board.height(), |at| at.y))
        && (nth as u64) < board.area() / 2
        && demand.blocked.is_empty()
        && demand.require_leaper() == Ok(Leaper::KNIGHT)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Board;
    use crate::tour::Problem;

    #[test]
    fn no_move_of_a_tour_is_ruled_out() {
        for (width, height, is_closed) in
            [(4, 3, false), (4, 6, false), (5, 4, false), (5, 5, false), (10, 3, true)]
        {
            let open = Problem::new(Board::new(width, height).unwrap());
            let problem = if is_closed { open.closed() } else { open };
            let tours: Vec<Vec<_>> =
                problem.tours().unwrap().map(|it| it.squares().collect()).collect();
            assert!(tours.len() >= 16);
            for tour in tours {
                with_foresight(&problem.clone().from(tour[0]).demand, |may_enter| {
                    assert!((1..tour.len()).all(|at| may_enter(&tour[..at], tour[at])), "{tour:?}");
                });
            }
        }
    }
}
