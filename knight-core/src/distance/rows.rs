//! A board's distances a row at a time, with no map where the formula answers.
//!
//! The formula would pay for every source at every square. So the board is cut into blocks, and
//! each block's squares are measured only from its [shortlist](super::shortlist) of sources.

use alloc::vec;
use alloc::vec::Vec;
use core::convert::Infallible;

use super::chunk::{MAX_CHUNK, fill_chunk};
use super::formula::{NEAR, on_board};
use super::map::DistanceMap;
use super::query::Distances;
use super::shortlist::shortlist;
use crate::{Board, Error, Piece, Square};

/// A block's side. Larger blocks have longer shortlists, and smaller ones more of them to make.
const BLOCK: u32 = MAX_CHUNK as u32;

/// The most blocks whose shortlists are kept for the next row: a million columns, in under 1 MB.
const MAX_KEPT: u32 = 1 << 13;

/// From about this many sources on, the shortlists cost more than a search of the board does.
const MANY_SOURCES: usize = 2000;

/// The rows of [`Distances::rows`], which are quickest to read from the top down.
///
/// # Examples
///
/// ```
/// use knight_core::distance::Distances;
/// use knight_core::{Board, Square};
///
/// let sources = [Square::new(0, 0), Square::new(4, 0)];
/// let mut rows = Distances::new(Board::square(1_000_000_000)?, &sources).rows()?;
/// assert!(rows.row(0).take(5).flatten().eq([0, 3, 2, 3, 0]));
/// # Ok::<(), knight_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct DistanceRows {
    board: Board,
    supply: Supply,
    ceiling: u32,
    has_unreachable: bool,
}

#[derive(Clone, Debug)]
enum Supply {
    Stored(DistanceMap),
    Streamed {
        sources: Vec<Square>,
        /// A block's top left square and shortlist, at its column of blocks modulo the length.
        shortlists: Vec<(Option<Square>, Vec<Square>)>,
        chunk: Vec<u32>,
    },
}

impl<P: Piece> Distances<'_, P> {
    /// The distance to every square, a row at a time. Where the formula answers, no map is stored,
    /// and the board may have any size.
    ///
    /// # Errors
    ///
    /// See [`Distances`].
    pub fn rows(self) -> Result<DistanceRows, Error> {
        let Self { board, sources, .. } = self;
        let is_storable = board.area() <= Board::MAX_STORED_AREA;
        let supply = if !self.has_formula() || is_storable && sources.len() >= MANY_SOURCES {
            Supply::Stored(self.map()?)
        } else {
            self.require_squares()?;
            let kept = board.width().div_ceil(BLOCK).min(MAX_KEPT) as usize;
            let shortlists = vec![(None, Vec::new()); kept];
            Supply::Streamed { sources: sources.to_vec(), shortlists, chunk: Vec::new() }
        };
        let mut rows =
            DistanceRows { board, supply, ceiling: 0, has_unreachable: sources.is_empty() };
        if self.has_formula() && (sources.len() <= 1 || !is_storable) {
            rows.measure_corners(sources);
        } else {
            rows.measure_everything();
        }
        Ok(rows)
    }
}

impl DistanceRows {
    /// The greatest distance, so that a column's width is known before the first row.
    ///
    /// With several sources on a board past [`Board::MAX_STORED_AREA`] it is only an upper bound:
    /// the greatest distance from any one of them.
    #[must_use]
    pub const fn ceiling(&self) -> u32 {
        self.ceiling
    }

    /// Whether some square is blocked or out of reach. Where [`DistanceRows::ceiling`] is only a
    /// bound, this says whether one is out of reach of some source.
    #[must_use]
    pub const fn has_unreachable(&self) -> bool {
        self.has_unreachable
    }

    /// The distances in row `y`, with `None` for a square that is blocked or out of reach. A row
    /// off the board is empty.
    pub fn row(&mut self, y: u32) -> impl Iterator<Item = Option<u32>> + '_ {
        let (width, is_on_board) = (self.board.width(), y < self.board.height());
        (0..if is_on_board { width } else { 0 }).step_by(BLOCK as usize).flat_map(move |x| {
            let (mut cells, length) = ([0; BLOCK as usize], BLOCK.min(width - x) as usize);
            cells[..length].copy_from_slice(&self.chunk(Square::new(x, y))[..length]);
            let cells = cells.into_iter().take(length);
            cells.map(|cell| (cell != DistanceMap::UNREACHABLE).then_some(cell))
        })
    }

    /// Hands row `y` to `take` in chunks, from the left, with [`DistanceMap::UNREACHABLE`] in place
    /// of `None`. This is quicker than [`DistanceRows::row`].
    ///
    /// # Errors
    ///
    /// The first one that `take` gives.
    pub fn chunks<E>(
        &mut self,
        y: u32,
        mut take: impl FnMut(&[u32]) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut at = Square::new(0, y);
        while self.board.contains(at) {
            let chunk = self.chunk(at);
            at.x += chunk.len() as u32;
            take(chunk)?;
        }
        Ok(())
    }

    /// The cells from `start`, on a block's left edge, at least to that block's right edge.
    fn chunk(&mut self, start: Square) -> &[u32] {
        let board = self.board;
        match &mut self.supply {
            Supply::Stored(map) => {
                &map.as_slice()[board.index(start)..][..(board.width() - start.x) as usize]
            }
            Supply::Streamed { sources, shortlists, chunk } => {
                let low = Square::new(start.x, start.y / BLOCK * BLOCK);
                let last = |low: u32, side: u32| side.min(low + BLOCK) - 1;
                let high = Square::new(last(low.x, board.width()), last(low.y, board.height()));
                let (block, nearest) = &mut shortlists[(low.x / BLOCK % MAX_KEPT) as usize];
                if block.replace(low) != Some(low) {
                    shortlist(board, sources, (low, high), nearest);
                }
                chunk.resize((high.x + 1 - low.x) as usize, 0);
                fill_chunk(board, nearest, start, chunk);
                chunk
            }
        }
    }

    /// A source's farthest squares, and some of any that it cannot reach, are near the corners.
    fn measure_corners(&mut self, sources: &[Square]) {
        let board = self.board;
        let ends = |side: u32| (0..side.min(NEAR)).chain(side.saturating_sub(NEAR)..side);
        for y in ends(board.height()) {
            for corner in ends(board.width()).map(|x| Square::new(x, y)) {
                for distance in sources.iter().map(|&source| on_board(board, source, corner)) {
                    self.ceiling = self.ceiling.max(distance.unwrap_or(0));
                    self.has_unreachable |= distance.is_none();
                }
            }
        }
    }

    fn measure_everything(&mut self) {
        // Read as signed, an unreachable cell is -1: below every distance.
        let (mut least, mut greatest) = (0, 0);
        let mut measure = |cells: &[u32]| {
            for &cell in cells {
                (least, greatest) = (least.min(cell as i32), greatest.max(cell as i32));
            }
            Ok::<(), Infallible>(())
        };
        let _ = match &self.supply {
            Supply::Stored(map) => measure(map.as_slice()),
            Supply::Streamed { .. } => {
                (0..self.board.height()).try_for_each(|y| self.chunks(y, &mut measure))
            }
        };
        (self.ceiling, self.has_unreachable) = (greatest as u32, least < 0);
    }
}
