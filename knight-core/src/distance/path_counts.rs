//! The number of shortest paths.
//!
//! A shortest path ends with a move from a square that is one nearer. So a square's count is the
//! sum of those squares' counts, and the squares are taken level by level: in order of distance.
//! This is the first stage of Brandes, "A faster algorithm for betweenness centrality" (2001).

use alloc::vec;
use alloc::vec::Vec;
use core::mem::{swap, take};
use core::ops::Index;

use super::formula::on_board;
use super::query::Distances;
use super::window::WindowMap;
use crate::count::{Arithmetic, require_work, words};
use crate::moves::Offset;
use crate::piece::{is_reversible, reach};
use crate::{Board, Error, Piece, Square};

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

#[allow(clippy::needless_pass_by_value)] // An arithmetic is a small value, such as `U64`.
impl<P: Piece> Distances<'_, P> {
    /// The number of shortest paths to `square` from the nearest sources, which is 0 where there
    /// is none. It looks only at the part of the board that they can cross.
    ///
    /// # Errors
    ///
    /// See [`Distances`].
    ///
    /// # Examples
    ///
    /// ```
    /// use knight_core::count::U64;
    /// use knight_core::distance::Distances;
    /// use knight_core::{Board, Square};
    ///
    /// let (board, sources) = (Board::square(8)?, [Square::new(0, 0)]);
    /// assert_eq!(Distances::new(board, &sources).count_paths_to(Square::new(7, 7), U64)?, 108);
    /// # Ok::<(), knight_core::Error>(())
    /// ```
    pub fn count_paths_to<A: Arithmetic>(
        self,
        square: Square,
        arithmetic: A,
    ) -> Result<A::Number, Error> {
        if let (&[source], true) = (self.sources, self.has_formula()) {
            self.board.require(source)?;
            self.board.require(square)?;
            back_from(self, square, &|at| on_board(self.board, source, at), &arithmetic)
        } else {
            let window = WindowMap::holding_paths(self, square)?;
            back_from(self, square, &|at| window.as_ref()?.get(at), &arithmetic)
        }
    }

    /// The number of shortest paths to every square. O(area) additions.
    ///
    /// # Errors
    ///
    /// See [`Distances`].
    pub fn path_counts<A: Arithmetic>(self, arithmetic: A) -> Result<PathCounts<A::Number>, Error> {
        let Self { board, piece, .. } = self;
        let area = board.storable(Board::MAX_STORED_AREA)?;
        require_room::<A>(self)?;
        let width = board.width() as usize;
        let fitting = piece.offsets().filter(|leap| leap.fits(board));
        let stride =
            width + fitting.fold(0, |most, leap| leap.dx.unsigned_abs().max(most)) as usize;
        let ahead = additions(piece.offsets(), board, stride);
        let behind =
            (!is_reversible(piece)).then(|| additions(piece.offsets_back(), board, stride));

        let mut places = vec![UNSEEN; stride * board.height() as usize];
        places.chunks_mut(stride).for_each(|row| row[width..].fill(0));
        let mut found =
            PathCounts { board, places, stride, counts: vec![arithmetic.number(0); area + 1] };
        for &square in self.blocked {
            let cell = found.cell(square)?;
            found.places[cell] = 0;
        }
        let mut level = Vec::new();
        for &source in self.sources {
            let cell = found.cell(source)?;
            match found.places[cell] {
                0 => return Err(Error::Blocked(source)),
                UNSEEN => level.push(cell as u32),
                _ => continue,
            }
            found.places[cell] = level.len() as u32;
        }
        let (places, counts) = (&mut found.places[..], &mut found.counts[..]);
        match (&ahead[..], behind) {
            // The knight's case gets a copy of the search, with none of the others' loops and tests.
            (&[eight], None) => search(places, counts, level, &[eight], None, &arithmetic)?,
            (_, behind) => search(places, counts, level, &ahead, behind.as_deref(), &arithmetic)?,
        }
        Ok(found)
    }
}

/// What each move adds to the number of a cell. They come in eights, so that loops over them are
/// unrolled, and the last eight is filled up with moves that go past every cell.
fn additions(leaps: impl Iterator<Item = Offset>, board: Board, stride: usize) -> Vec<[isize; 8]> {
    let mut eights = Vec::new();
    for (place, leap) in leaps.filter(|leap| leap.fits(board)).enumerate() {
        eights.resize(place / 8 + 1, [isize::MAX; 8]);
        eights[place / 8][place % 8] = leap.dy as isize * stride as isize + leap.dx as isize;
    }
    eights
}

/// A breadth-first search from the cells of `level`. Each square finds new squares `ahead`, and sums
/// the counts of the squares `behind`. That is `None` where they are the same squares, so that one
/// loop does both.
///
/// Of the squares behind, only those that are one nearer hold anything but 0 yet. So all of them
/// are added, which among blocked squares is quicker than a branch on each.
#[allow(clippy::inline_always)] // Each call is to be compiled for its own moves.
#[inline(always)]
fn search<A: Arithmetic>(
    places: &mut [u32],
    counts: &mut [A::Number],
    mut level: Vec<u32>,
    ahead: &[[isize; 8]],
    behind: Option<&[[isize; 8]]>,
    arithmetic: &A,
) -> Result<(), Error> {
    let (mut next, mut sums, mut first) = (Vec::new(), Vec::new(), 1);
    while !level.is_empty() {
        let (start, first_of_next) = (arithmetic.number((first == 1).into()), first + level.len());
        // With room made beforehand, the loop over the moves has no call in it.
        next.resize((8 * ahead.len()).saturating_mul(level.len()).min(places.len()), 0);
        let mut reached = 0;
        for &cell in &level {
            let mut sum = start.clone();
            for &addition in behind.unwrap_or_default().iter().flatten() {
                let place = places.get((cell as usize).wrapping_add_signed(addition));
                if let Some(count) = place.and_then(|&place| counts.get(place as usize)) {
                    arithmetic.add(&mut sum, count).ok_or(Error::Overflow)?;
                }
            }
            for eight in ahead {
                for &addition in eight {
                    let neighbour = (cell as usize).wrapping_add_signed(addition);
                    let Some(place) = places.get_mut(neighbour) else { continue };
                    if let Some(count) = counts.get(*place as usize) {
                        if behind.is_none() {
                            arithmetic.add(&mut sum, count).ok_or(Error::Overflow)?;
                        }
                    } else {
                        *place = (first_of_next + reached) as u32;
                        next[reached] = neighbour as u32;
                        reached += 1;
                    }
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

/// Fails if it is too much to make and store a count for every square, each as long as the count
/// of the farthest square may be.
fn require_room<A: Arithmetic>(query: Distances<impl Piece>) -> Result<(), Error> {
    let choices = query.piece.offsets().count() as u64;
    let work = query.board.area() * WORK_TO_STORE.max(choices);
    let require = |depth| require_work(work, work.saturating_mul(words::<A>(depth, choices)));
    // The way from the middle to an edge is a first guess at the depth, which needs no map.
    require(u64::from(query.board.long_side()) / reach(query.piece) / 2)?;
    if A::GROWS { require(query.rows()?.ceiling().into()) } else { Ok(()) }
}

/// Counts the ways from `goal` back to a source. That meets only squares on a shortest path, whose
/// counts are at most the answer. So nothing overflows unless the answer does.
fn back_from<A: Arithmetic>(
    Distances { board, piece, .. }: Distances<impl Piece>,
    goal: Square,
    distance_to: &dyn Fn(Square) -> Option<u32>,
    arithmetic: &A,
) -> Result<A::Number, Error> {
    let mut total = arithmetic.number(0);
    let Some(distance) = distance_to(goal) else { return Ok(total) };
    // The paths from one source fit in a square of this side.
    let side = u64::from(distance) * reach(piece) + 1;
    let area = side.min(board.width().into()) * side.min(board.height().into());
    let choices = piece.offsets().count() as u64;
    let work = area.saturating_mul(choices);
    require_work(work, work.saturating_mul(words::<A>(distance.into(), choices)))?;

    // A level is kept in order. One move keeps that order, so its squares are merged into the next.
    let mut level = vec![(goal, arithmetic.number(1))];
    for nearer in (0..distance).rev() {
        let mut next: Vec<(Square, A::Number)> = Vec::new();
        for back in piece.offsets_back() {
            let mut earlier = take(&mut next).into_iter().peekable();
            next.reserve(earlier.len() + level.len());
            for (square, count) in &level {
                let Some(to) = square.step(back.dx, back.dy, board) else { continue };
                if distance_to(to) != Some(nearer) {
                    continue;
                }
                while let Some(passed) = earlier.next_if(|(at, _)| *at <= to) {
                    next.push(passed);
                }
                match next.last_mut() {
                    Some((last, sum)) if *last == to => {
                        arithmetic.add(sum, count).ok_or(Error::Overflow)?;
                    }
                    _ => next.push((to, count.clone())),
                }
            }
            next.extend(earlier);
        }
        level = next;
    }
    for (_, count) in &level {
        arithmetic.add(&mut total, count).ok_or(Error::Overflow)?;
    }
    Ok(total)
}
