//! The number of walks of exactly so many moves. A walk may come back to a square.
//!
//! One move takes the counts of all squares to the next ones, and is linear in them. So K moves
//! are K passes over the board, or log K squarings of that move's matrix, whichever is less work.

use alloc::vec;
use alloc::vec::Vec;

use super::query::Distances;
use super::window::Window;
use crate::count::{Arithmetic, F64, require_work, words};
use crate::distinct::distinct;
use crate::moves::Offset;
use crate::piece::{is_reversible, reach};
use crate::{Board, Error, Piece, Square};

#[allow(clippy::needless_pass_by_value)] // An arithmetic is a small value, such as `U64`.
impl<P: Piece> Distances<'_, P> {
    /// The number of walks of exactly `moves` moves, from any source to anywhere. A walk may come
    /// back to a square, and a source that is listed twice counts once.
    ///
    /// With n free squares in reach it takes `moves` passes over them, or O(n³ log `moves`) if that
    /// is less. So on a small board `moves` may be any `u64`, with a modulus. The squares between
    /// the sources count as in reach, so count sources that are far apart one at a time.
    ///
    /// # Errors
    ///
    /// See [`Distances`].
    ///
    /// # Examples
    ///
    /// ```
    /// use knight_core::count::{Modulo, U64};
    /// use knight_core::distance::Distances;
    /// use knight_core::{Board, Error, Square};
    ///
    /// // On 3 × 3 there are always two moves.
    /// let sources = [Square::new(0, 0)];
    /// let corner = Distances::new(Board::square(3)?, &sources);
    /// assert_eq!(corner.count_walks(10, U64), Ok(1024));
    /// assert_eq!(corner.count_walks(64, U64), Err(Error::Overflow));
    /// assert_eq!(corner.count_walks(10_u64.pow(18), Modulo::new(1000).unwrap()), Ok(376));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn count_walks<A: Arithmetic>(self, moves: u64, arithmetic: A) -> Result<A::Number, Error> {
        count(self, None, moves, &arithmetic, None)
    }

    /// Those of [`Distances::count_walks`] that end on `square`.
    ///
    /// # Errors
    ///
    /// See [`Distances`].
    pub fn count_walks_to<A: Arithmetic>(
        self,
        square: Square,
        moves: u64,
        arithmetic: A,
    ) -> Result<A::Number, Error> {
        count(self, Some(square), moves, &arithmetic, None)
    }

    /// The chance that a piece on a random source makes `moves` random moves, and never lands off
    /// the board or on a blocked square. It costs what [`Distances::count_walks`] does.
    ///
    /// # Errors
    ///
    /// See [`Distances`]. It never overflows.
    ///
    /// # Examples
    ///
    /// ```
    /// use knight_core::distance::Distances;
    /// use knight_core::{Board, Square};
    ///
    /// let chance = Distances::new(Board::square(3)?, &[Square::new(0, 0)]).chance_to_stay(2)?;
    /// assert_eq!(chance, 0.25 * 0.25);
    /// # Ok::<(), knight_core::Error>(())
    /// ```
    pub fn chance_to_stay(self, moves: u64) -> Result<f64, Error> {
        let one_in = |count: usize| 1.0 / f64::from(count.max(1) as u32);
        let share = one_in(self.piece.offsets().count());
        let from_all = count(self, None, moves, &F64, Some(share))?;
        Ok(from_all * one_in(distinct(self.sources.to_vec()).len()))
    }
}

/// The walks of `moves` moves from the sources, to `goal` or to anywhere. With a `share`, each
/// move is weighted by it.
fn count<A: Arithmetic>(
    query: Distances<impl Piece>,
    goal: Option<Square>,
    moves: u64,
    arithmetic: &A,
    share: Option<A::Number>,
) -> Result<A::Number, Error> {
    let Distances { board, sources, piece, .. } = query;
    goal.map_or(Ok(()), |goal| board.require(goal))?;
    query.require_squares()?;
    // Walks to a goal are counted backwards from it, since one square has fewer squares in reach.
    let (starts, leaps): (_, Vec<_>) = match &goal {
        Some(_) => (goal.as_slice(), piece.offsets_back().collect()),
        None => (sources, piece.offsets().collect()),
    };
    let window = Window::around(board, starts, moves.saturating_mul(reach(piece)))?;
    let (blocked, choices) = (window.inside(query.blocked)?, leaps.len() as u64);
    // Too much work is refused before the squares are stored. A blocked square may be listed twice,
    // so the exact number of free squares is known only afterwards.
    prefers_powers::<A>(window.board.area().saturating_sub(blocked.len() as u64), moves, choices)?;
    let field = Field::new(window.board, &blocked, leaps, arithmetic, share)?;
    let by_powers = prefers_powers::<A>(field.free.len() as u64, moves, choices)?;

    let mut counts = field.ones_at(&window.inside(starts)?);
    if by_powers {
        counts = field.after_powers(counts, moves);
    } else {
        // If every walk can go on by turning back, the total never falls, so an overflow is final.
        let only_grows = goal.is_none() && is_reversible(piece);
        for _ in 0..moves {
            counts = field.after_move(&counts);
            if only_grows && counts.iter().any(|count| matches!(count, Count::Overflow)) {
                return Err(Error::Overflow);
            }
        }
    }

    let mut total = Count::Zero;
    if goal.is_some() {
        for place in distinct(window.inside(sources)?).iter().filter_map(|&end| field.place(end)) {
            total.add(&counts[place], arithmetic);
        }
    } else {
        for count in &counts {
            total.add(count, arithmetic);
        }
    }
    match total {
        Count::Zero => Ok(arithmetic.number(0)),
        Count::Fits(total) => Ok(total),
        Count::Overflow => Err(Error::Overflow),
    }
}

/// Whether the matrix is the less work on this many free squares. Fails if both are too much.
fn prefers_powers<A: Arithmetic>(squares: u64, moves: u64, choices: u64) -> Result<bool, Error> {
    // A pass visits each square even if the piece has few moves, or none.
    let one_move = squares.saturating_mul(choices.max(8));
    let by_moves = |words: u64| one_move.saturating_mul(moves).saturating_mul(words);
    // The numbers double in length, so the last squaring is most of what their length costs.
    let squarings = u64::from(u64::BITS - moves.leading_zeros());
    let by_powers = |words: u64| {
        squares.saturating_pow(3).saturating_mul(words.saturating_pow(2).saturating_add(squarings))
    };
    let words = words::<A>(moves, choices);
    require_work(by_moves(1).min(by_powers(1)), by_moves(words).min(by_powers(words)))?;
    Ok(by_powers(words) <= by_moves(words))
}

/// The walks that lead to one square. An overflow is an error only if it reaches the answer.
#[derive(Clone)]
enum Count<N> {
    /// No walk leads here. That holds for half of a knight's squares, and costs no arithmetic.
    Zero,
    Fits(N),
    Overflow,
}

impl<N: Clone> Count<N> {
    #[inline]
    fn add(&mut self, term: &Self, arithmetic: &impl Arithmetic<Number = N>) {
        match (&mut *self, term) {
            (Self::Fits(total), Self::Fits(term)) => {
                if arithmetic.add(total, term).is_none() {
                    *self = Self::Overflow;
                }
            }
            (Self::Overflow, _) | (_, Self::Zero) => {}
            (Self::Zero, _) | (_, Self::Overflow) => *self = term.clone(),
        }
    }

    #[inline]
    fn times(&self, other: &Self, arithmetic: &impl Arithmetic<Number = N>) -> Self {
        match (self, other) {
            (Self::Zero, _) | (_, Self::Zero) => Self::Zero,
            (Self::Fits(a), Self::Fits(b)) => {
                arithmetic.multiply(a, b).map_or(Self::Overflow, Self::Fits)
            }
            _ => Self::Overflow,
        }
    }
}

/// A count for each free square, in their order.
type Counts<A> = Vec<Count<<A as Arithmetic>::Number>>;

/// The squares on which the walks run.
struct Field<'a, A: Arithmetic> {
    board: Board,
    leaps: Vec<Offset>,
    free: Vec<Square>,
    /// Each square's place in `free`, row by row. A blocked square's is past the end.
    places: Vec<u32>,
    arithmetic: &'a A,
    share: Option<Count<A::Number>>,
}

impl<'a, A: Arithmetic> Field<'a, A> {
    fn new(
        board: Board,
        blocked: &[Square],
        leaps: Vec<Offset>,
        arithmetic: &'a A,
        share: Option<A::Number>,
    ) -> Result<Self, Error> {
        let mut places = vec![0; board.storable(Board::MAX_STORED_AREA)?];
        for &square in blocked {
            places[board.index(square)] = u32::MAX;
        }
        let mut free = Vec::new();
        for (square, place) in board.squares().zip(&mut places).filter(|(_, place)| **place == 0) {
            *place = free.len() as u32;
            free.push(square);
        }
        Ok(Self { board, leaps, free, places, arithmetic, share: share.map(Count::Fits) })
    }

    #[inline]
    fn place(&self, square: Square) -> Option<usize> {
        Some(self.places[self.board.index(square)] as usize).filter(|&at| at < self.free.len())
    }

    fn zeros(&self) -> Counts<A> {
        vec![Count::Zero; self.free.len()]
    }

    fn ones_at(&self, squares: &[Square]) -> Counts<A> {
        let mut counts = self.zeros();
        for place in squares.iter().filter_map(|&square| self.place(square)) {
            counts[place] = Count::Fits(self.arithmetic.number(1));
        }
        counts
    }

    fn after_move(&self, counts: &Counts<A>) -> Counts<A> {
        let mut next = self.zeros();
        for (from, count) in self.free.iter().zip(counts) {
            if matches!(count, Count::Zero) {
                continue;
            }
            let shared = self.share.as_ref().map(|share| count.times(share, self.arithmetic));
            let count = shared.as_ref().unwrap_or(count);
            let on_board = self.leaps.iter().map(|&leap| from.shifted(leap));
            for to in on_board.filter(|&to| self.board.contains(to)) {
                if let Some(place) = self.place(to) {
                    next[place].add(count, self.arithmetic);
                }
            }
        }
        next
    }

    /// Row i of the matrix counts the walks from free square i, of 1 move, then of 2, 4 and so on.
    fn after_powers(&self, mut counts: Counts<A>, mut moves: u64) -> Counts<A> {
        let mut matrix: Vec<_> =
            self.free.iter().map(|&from| self.after_move(&self.ones_at(&[from]))).collect();
        loop {
            if moves & 1 == 1 {
                counts = self.product(&counts, &matrix);
            }
            moves >>= 1;
            if moves == 0 {
                return counts;
            }
            matrix = matrix.iter().map(|row| self.product(row, &matrix)).collect();
        }
    }

    fn product(&self, counts: &Counts<A>, matrix: &[Counts<A>]) -> Counts<A> {
        let mut sums = self.zeros();
        for (count, row) in counts.iter().zip(matrix) {
            if !matches!(count, Count::Zero) {
                for (sum, entry) in sums.iter_mut().zip(row) {
                    sum.add(&count.times(entry, self.arithmetic), self.arithmetic);
                }
            }
        }
        sums
    }
}
