//! The search for one square, which looks only at the part of the board around it.
//!
//! A path of at most m moves stays within m times the piece's longest move of its end, whichever way
//! the moves point. So a map of that window alone has every such path, and a distance of m or less
//! in it is the true one. Otherwise the window grows, until it is the whole board.

use alloc::vec::Vec;

use super::formula::on_board;
use super::map::DistanceMap;
use super::path::path;
use super::query::Distances;
use crate::piece::{could_join, reach};
use crate::{Board, Error, Piece, Square};

/// The first window allows twice the moves that the straight way would take, and this many more
/// for edges and blocked squares. The search stops on arrival, so a spare margin costs little.
const SPARE_MOVES: u64 = 8;

/// How many times wider each window is than the last. The failed ones then add up to a fifteenth
/// of the last one's area, and the list of blocked squares is read only a few times.
pub(super) const GROWTH: u64 = 4;

impl<P: Piece> Distances<'_, P> {
    /// The distance to `square`, or `None` if it is blocked or out of reach.
    ///
    /// A search stops on arrival, and stores only the part of the board around `square`. So a
    /// near square is quick to find on a board of any size.
    ///
    /// # Errors
    ///
    /// See [`Distances`].
    pub fn to(self, square: Square) -> Result<Option<u32>, Error> {
        Ok(if self.has_formula() {
            self.nearest_source(square)?.map(|(distance, _)| distance)
        } else {
            WindowMap::holding_paths(self, square)?.and_then(|window| window.get(square))
        })
    }

    /// A shortest path from a source to `square`, with both its ends. It costs what
    /// [`Distances::to`] does, and O(1) for each square taken.
    ///
    /// # Errors
    ///
    /// See [`Distances`].
    pub fn path_to(self, square: Square) -> Result<Option<impl Iterator<Item = Square>>, Error> {
        let (mut lazy, mut stored) = (None, None);
        if !self.has_formula() {
            stored =
                WindowMap::holding_paths(self, square)?.and_then(|window| window.path_to(square));
        } else if let Some((_, source)) = self.nearest_source(square)? {
            lazy = path(self.board, source, square)?;
        }
        let is_joined = lazy.is_some() || stored.is_some();
        Ok(is_joined.then(|| lazy.into_iter().flatten().chain(stored.into_iter().flatten())))
    }

    /// The distance to `square` by formula, and the least of the sources that are so near.
    fn nearest_source(self, square: Square) -> Result<Option<(u32, Square)>, Error> {
        self.board.require(square)?;
        self.require_squares()?;
        let reaching = |&from: &Square| Some((on_board(self.board, from, square)?, from));
        Ok(self.sources.iter().filter_map(reaching).min())
    }
}

/// A rectangle of the board, as a board of its own.
#[derive(Clone, Copy)]
pub(super) struct Window {
    /// Its top left square.
    pub(super) corner: Square,
    pub(super) board: Board,
    whole: Board,
}

impl Window {
    /// The part of the `whole` board that reaches `radius` past `squares` on every side.
    pub(super) fn around(whole: Board, squares: &[Square], radius: u64) -> Result<Self, Error> {
        let radius = radius.min(Board::MAX_SIDE.into()) as u32;
        let mut low = squares.first().copied().unwrap_or_default();
        let mut high = low;
        for square in squares {
            low = Square::new(low.x.min(square.x), low.y.min(square.y));
            high = Square::new(high.x.max(square.x), high.y.max(square.y));
        }
        let corner = Square::new(low.x.saturating_sub(radius), low.y.saturating_sub(radius));
        let board = Board::new(
            whole.width().min(high.x + radius + 1) - corner.x,
            whole.height().min(high.y + radius + 1) - corner.y,
        )?;
        Ok(Self { corner, board, whole })
    }

    /// Those of `squares` that it holds, counted from its corner. Fails if one is off the whole board.
    pub(super) fn inside(self, squares: &[Square]) -> Result<Vec<Square>, Error> {
        let mut inside = Vec::new();
        for &square in squares {
            self.whole.require(square)?;
            if self.board.contains(relative(square, self.corner)) {
                inside.push(relative(square, self.corner));
            }
        }
        Ok(inside)
    }
}

/// The map of a window, as far as it was searched.
#[derive(Clone, Debug)]
pub(super) struct WindowMap {
    /// The window's top left square.
    pub(super) corner: Square,
    pub(super) map: DistanceMap,
}

impl WindowMap {
    /// A window that holds every shortest path to `goal`, or `None` where there is no path.
    pub(super) fn holding_paths(
        query: Distances<impl Piece>,
        goal: Square,
    ) -> Result<Option<Self>, Error> {
        let Distances { board, sources, piece, .. } = query;
        board.require(goal)?;
        sources.iter().try_for_each(|&source| board.require(source))?;
        let (could_join, reach) = (could_join(piece), reach(piece));
        let joinable = sources.iter().filter(|&&source| could_join(source, goal));
        let Some(mut moves) = joinable.map(|&source| first_moves(reach, source, goal)).min() else {
            return query.require_squares().map(|()| None);
        };
        loop {
            let Some(window) = Self::search(query, goal, moves * reach)? else { return Ok(None) };
            if window.settles(board, goal, moves) {
                return Ok(window.get(goal).map(|_| window));
            }
            moves *= GROWTH;
        }
    }

    /// Whether its answer for `square` holds on the whole `board` too. The window must be wide
    /// enough for every path of this many `moves`.
    pub(super) fn settles(&self, board: Board, square: Square, moves: u64) -> bool {
        self.map.board() == board || self.get(square).is_some_and(|found| u64::from(found) <= moves)
    }

    /// Searches the squares within `radius` of `goal` each way, until it arrives there. `None` if
    /// `goal` is blocked.
    fn search(
        query: Distances<impl Piece>,
        goal: Square,
        radius: u64,
    ) -> Result<Option<Self>, Error> {
        let window = Window::around(query.board, &[goal], radius)?;
        let (mut corner, mut part) = (Square::new(0, 0), query);
        let (sources, blocked);
        // Copying the blocked squares of most of the board costs more than it saves. And where
        // the window is too large to store, the error should name the board that the user gave.
        if window.board.area() <= (query.board.area() / 2).min(Board::MAX_STORED_AREA) {
            (sources, blocked) = (window.inside(query.sources)?, window.inside(query.blocked)?);
            part = Distances::new(window.board, &sources).blocked(&blocked).piece(query.piece);
            corner = window.corner;
        }
        // The long list is read again only for a source outside the window, or to name a bad square.
        if part.sources.len() < query.sources.len() || part.require_squares().is_err() {
            query.require_squares()?;
        }
        if part.blocked.contains(&relative(goal, corner)) {
            return Ok(None);
        }
        Ok(Some(Self { corner, map: part.search(relative(goal, corner))? }))
    }

    pub(super) fn get(&self, square: Square) -> Option<u32> {
        self.map.get(relative(square, self.corner))
    }

    pub(super) fn path_to(&self, square: Square) -> Option<Vec<Square>> {
        let mut path = self.map.path_to(relative(square, self.corner))?;
        for square in &mut path {
            *square = Square::new(square.x + self.corner.x, square.y + self.corner.y);
        }
        Some(path)
    }
}

/// `square` counted from `corner`. A square left of the corner or above it wraps around, and so lies
/// in no window.
const fn relative(square: Square, corner: Square) -> Square {
    Square::new(square.x.wrapping_sub(corner.x), square.y.wrapping_sub(corner.y))
}

/// The moves that the first window allows for a path between two squares, by a piece of this `reach`.
pub(super) fn first_moves(reach: u64, from: Square, to: Square) -> u64 {
    let gap = from.x.abs_diff(to.x).max(from.y.abs_diff(to.y));
    u64::from(2 * gap) / reach + SPARE_MOVES
}
