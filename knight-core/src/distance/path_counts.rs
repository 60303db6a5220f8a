//! The number of shortest paths.
//!
//! A shortest path ends with a move from a square that is one nearer. So a square's count is the
//! sum of those squares' counts, and the squares are taken level by level: in order of distance.

use alloc::vec;
use alloc::vec::Vec;
use core::mem::swap;
use core::ops::Index;

use super::Distances;
use super::formula::on_board;
use super::window::WindowMap;
use crate::count::{Arithmetic, require_work, words};
use crate::{Board, Error, Square};

/// The work that a stored word counts as, so that the limit on work bounds the memory too.
const WORK_TO_STORE: u64 = 32;

/// The number of shortest paths to every square, from [`Distances::path_counts`].
///
/// A source has 1, and a square that is blocked or out of reach has 0. `counts[square]` panics
/// where [`PathCounts::get`] gives `None`.
#[derive(Clone, Debug)]
pub struct PathCounts<N> {
    board: Board,
    /// Each square's place in `counts`, in rows of `stride` cells. The cells past the board's right
    /// edge are blocked, so a leap is one addition and cannot wrap into the next row.
    places: Vec<u32>,
    stride: usize,
    /// A 0 for the squares without a path, and then the others in the order that they were reached.
    /// So the search reads neighbouring counts, where a grid's would each miss the cache.
    counts: Vec<N>,
}

/// The place of a square that no path has reached. A blocked square's is 0.
const UNSEEN: u32 = u32::MAX;

impl<N> PathCounts<N> {
    /// The count of `square`, or `None` if it is off the board.
    #[must_use]
    pub fn get(&self, square: Square) -> Option<&N> {
        Some(self.at(self.places[self.cell(square).ok()?]))
    }

    /// Every count, row by row.
    pub fn values(&self) -> impl Iterator<Item = &N> {
        let rows = self.places.chunks(self.stride).map(|row| &row[..self.board.width() as usize]);
        rows.flatten().map(|&place| self.at(place))
    }

    fn at(&self, place: u32) -> &N {
        self.counts.get(place as usize).unwrap_or(&self.counts[0])
    }

    fn cell(&self, square: Square) -> Result<usize, Error> {
        self.board.require(square).map(|()| square.y as usize * self.stride + square.x as usize)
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
    if A::GROWS {
        require_room::<A>(query)?;
    }
    let leaps = piece.offsets().filter(|leap| {
        leap.dx.unsigned_abs() < board.width() && leap.dy.unsigned_abs() < board.height()
    });
    let width = board.width() as usize;
    let stride = width + leaps.clone().fold(0, |most, leap| leap.dx.max(most)) as usize;
    // Where there are fewer than eight leaps, the rest go past the last cell.
    let mut additions = [isize::MAX; 8];
    for (addition, leap) in additions.iter_mut().zip(leaps) {
        *addition = leap.dy as isize * stride as isize + leap.dx as isize;
    }

    let mut places = vec![UNSEEN; stride * board.height() as usize];
    places.chunks_mut(stride).for_each(|row| row[width..].fill(0));
    let mut found =
        PathCounts { board, places, stride, counts: vec![arithmetic.number(0); area + 1] };
    for &square in query.blocked {
        let cell = found.cell(square)?;
        found.places[cell] = 0;
    }
    let mut level = Vec::new();
    for &source in query.sources {
        let cell = found.cell(source)?;
        match found.places[cell] {
            0 => return Err(Error::Blocked(source)),
            UNSEEN => level.push(cell as u32),
            _ => continue,
        }
        found.places[cell] = level.len() as u32;
    }
    search(&mut found.places, &mut found.counts, level, &additions, arithmetic)?;
    Ok(found)
}

/// A breadth-first search from the cells of `level`, which sums each square's neighbours on the way.
///
/// Only the nearer levels hold anything but 0 yet, so every neighbour can be added. Among blocked squares
/// that is quicker than a branch on each.
fn search<A: Arithmetic>(
    places: &mut [u32],
    counts: &mut [A::Number],
    mut level: Vec<u32>,
    additions: &[isize; 8],
    arithmetic: &A,
) -> Result<(), Error> {
    let (mut next, mut sums, mut first) = (Vec::new(), Vec::new(), 1);
    while !level.is_empty() {
        let (start, first_of_next) = (arithmetic.number((first == 1).into()), first + level.len());
        // With room made beforehand, the loop over the leaps has no call and is unrolled.
        next.resize(8 * level.len(), 0);
        let mut reached = 0;
        for &cell in &level {
            let mut sum = start.clone();
            for &addition in additions {
                let neighbour = (cell as usize).wrapping_add_signed(addition);
                let Some(place) = places.get_mut(neighbour) else { continue };
                if let Some(count) = counts.get(*place as usize) {
                    arithmetic.add(&mut sum, count).ok_or(Error::Overflow)?;
                } else {
                    *place = (first_of_next + reached) as u32;
                    next[reached] = neighbour as u32;
                    reached += 1;
                }
            }
            sums.push(sum);
        }
        counts[first..first_of_next].swap_with_slice(&mut sums);
        sums.clear();
        first = first_of_next;
        next.truncate(reached);
        swap(&mut level, &mut next);
    }
    Ok(())
}

/// Fails if every square's count, as long as the farthest one's may be, is too much to store.
fn require_room<A: Arithmetic>(query: Distances) -> Result<(), Error> {
    let work = query.board.area() * WORK_TO_STORE;
    let require = |depth: u32| require_work(work, work.saturating_mul(words::<A>(depth.into())));
    // The way from the middle to an edge is a first guess at the depth, which needs no map.
    require(query.board.long_side() / query.piece.lengths().1 / 2)?;
    require(query.rows()?.ceiling())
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
