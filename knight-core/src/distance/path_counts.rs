//! The number of shortest paths.
//!
//! A shortest path ends with a move from a square that is one nearer. So a square's count is the
//! sum of those squares' counts, and the squares are taken level by level: in order of distance.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Index;

use super::formula::on_board;
use super::window::WindowMap;
use super::{DistanceMap, Distances};
use crate::count::{Arithmetic, require_work, words};
use crate::{Board, Error, Square};

/// The work that a stored word counts as, so that the limit on work bounds the memory too.
const WORK_TO_STORE: u64 = 32;

/// The number of shortest paths to every square, from [`Distances::path_counts`].
///
/// A source has 1, and a square that is blocked or out of reach has 0. `counts[square]` panics
/// where [`PathCounts::get`] gives `None`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PathCounts<N> {
    board: Board,
    cells: Vec<N>,
}

impl<N> PathCounts<N> {
    /// The count of `square`, or `None` if it is off the board.
    #[must_use]
    pub fn get(&self, square: Square) -> Option<&N> {
        self.cells.get(self.board.index_of(square)?)
    }

    /// Every count, row by row.
    #[must_use]
    pub fn as_slice(&self) -> &[N] {
        &self.cells
    }
}

impl<N> Index<Square> for PathCounts<N> {
    type Output = N;

    #[track_caller]
    fn index(&self, square: Square) -> &N {
        self.get(square).expect("the square is off the board")
    }
}

pub(super) fn to_every_square<A: Arithmetic>(
    query: Distances,
    arithmetic: &A,
) -> Result<PathCounts<A::Number>, Error> {
    let Distances { board, piece, .. } = query;
    let area = board.storable(Board::MAX_STORED_AREA)?;
    let require_depth = |levels: u64| {
        let work = board.area() * WORK_TO_STORE;
        require_work(work, work.saturating_mul(words::<A>(levels)))
    };
    // The way from the middle to an edge is a first guess at the depth, which needs no map.
    require_depth((board.long_side() / piece.lengths().1 / 2).into())?;
    let (squares, level_ends) = by_distance(&query.map()?);
    require_depth(level_ends.len() as u64)?;

    let leaps: Vec<_> = piece.offsets().collect();
    let mut cells = vec![arithmetic.number(0); area];
    let (mut sums, mut start) = (Vec::new(), 0);
    for end in level_ends {
        let level = &squares[start..end];
        // Until the sums are stored, only the nearer levels hold anything but 0. So every
        // neighbour can be added, with no test of its distance.
        for &square in level {
            let mut sum = arithmetic.number((start == 0).into());
            for &leap in &leaps {
                let from = square.shifted(leap);
                if board.contains(from) {
                    arithmetic.add(&mut sum, &cells[board.index(from)]).ok_or(Error::Overflow)?;
                }
            }
            sums.push(sum);
        }
        for (&square, sum) in level.iter().zip(sums.drain(..)) {
            cells[board.index(square)] = sum;
        }
        start = end;
    }
    Ok(PathCounts { board, cells })
}

/// The squares in reach by a counting sort on their distance, and where each level ends.
fn by_distance(map: &DistanceMap) -> (Vec<Square>, Vec<usize>) {
    // One more than `UNREACHABLE` wraps to 0. So those squares are sorted too, into a level before
    // the first, which is quicker than telling them apart.
    let level = |distance: &u32| distance.wrapping_add(1) as usize;
    let cells = map.as_slice();
    let mut places = vec![0; cells.iter().map(level).max().unwrap_or(0) + 1];
    cells.iter().for_each(|distance| places[level(distance)] += 1);
    // That level goes last, where it can be cut off.
    let (mut in_reach, mut squares) = (0, vec![Square::default(); cells.len()]);
    for place in &mut places[1..] {
        (*place, in_reach) = (in_reach, in_reach + *place);
    }
    places[0] = in_reach;
    for (y, row) in (0..).zip(cells.chunks(map.board().width() as usize)) {
        for (x, distance) in (0..).zip(row) {
            let place = &mut places[level(distance)];
            squares[*place] = Square::new(x, y);
            *place += 1;
        }
    }
    squares.truncate(in_reach);
    (squares, places.split_off(1))
}

pub(super) fn to_one_square<A: Arithmetic>(
    query: Distances,
    goal: Square,
    arithmetic: &A,
) -> Result<A::Number, Error> {
    if let (&[source], true) = (query.sources, query.has_formula()) {
        query.board.require(source)?;
        query.board.require(goal)?;
        back_from(query, goal, &|square| on_board(query.board, source, square), arithmetic)
    } else {
        let window = WindowMap::holding_paths(query, goal)?;
        back_from(query, goal, &|square| window.as_ref()?.get(square), arithmetic)
    }
}

/// Counts the ways from `goal` back to a source. That meets only squares on a shortest path, whose
/// counts are at most the answer. So nothing overflows unless the answer does.
fn back_from<A: Arithmetic>(
    Distances { board, piece, .. }: Distances,
    goal: Square,
    distance_to: &dyn Fn(Square) -> Option<u32>,
    arithmetic: &A,
) -> Result<A::Number, Error> {
    let mut total = arithmetic.number(0);
    let Some(distance) = distance_to(goal) else { return Ok(total) };
    // The paths from one source fit in a square of this side.
    let side = u64::from(distance) * u64::from(piece.lengths().1) + 1;
    let work = 8 * side.min(board.width().into()) * side.min(board.height().into());
    require_work(work, work.saturating_mul(words::<A>(distance.into())))?;

    let (mut level, mut moves) = (vec![(goal, arithmetic.number(1))], Vec::new());
    for nearer in (0..distance).rev() {
        for (place, &(square, _)) in level.iter().enumerate() {
            let back = piece.moves(board, square).filter(|&to| distance_to(to) == Some(nearer));
            moves.extend(back.map(|to| (to, place)));
        }
        moves.sort_unstable();
        let mut next: Vec<(Square, A::Number)> = Vec::new();
        for (to, place) in moves.drain(..) {
            let count = &level[place].1;
            match next.last_mut() {
                Some((last, sum)) if *last == to => {
                    arithmetic.add(sum, count).ok_or(Error::Overflow)?;
                }
                _ => next.push((to, count.clone())),
            }
        }
        level = next;
    }
    for (_, count) in &level {
        arithmetic.add(&mut total, count).ok_or(Error::Overflow)?;
    }
    Ok(total)
}
