//! The search for one square, which looks only at the part of the board around it.
//!
//! A path of at most m leaps stays within m times the leap's longer length of its end. So a map of
//! that window alone has every such path, and a distance of m or less in it is the true one.
//! Otherwise the window grows, until it is the whole board.

use alloc::vec::Vec;

use super::{DistanceMap, Distances};
use crate::{Board, Error, Square};

/// Leaps that the first window allows for edges and blocked squares, on top of twice the least
/// conceivable number. The search stops on arrival, so a window that is too large costs little.
const SPARE_LEAPS: u64 = 8;

/// How many times wider each window is than the last. The failed ones then add up to a fifteenth
/// of the last one's area, and the list of blocked squares is read only a few times.
const GROWTH: u64 = 4;

/// The map of a rectangle of the board, as far as it was searched.
pub(super) struct WindowMap {
    /// The rectangle's top left square.
    corner: Square,
    map: DistanceMap,
}

impl WindowMap {
    /// A window that holds every shortest path to `goal`, or `None` where there is no path.
    pub(super) fn holding_paths(query: Distances, goal: Square) -> Result<Option<Self>, Error> {
        query.board.require(goal)?;
        query.sources.iter().try_for_each(|&source| query.board.require(source))?;
        let longest = u64::from(query.piece.lengths().1);
        let gaps = query.sources.iter().filter(|&&source| could_join(query, source, goal));
        let gaps = gaps.map(|source| source.x.abs_diff(goal.x).max(source.y.abs_diff(goal.y)));
        let Some(gap) = gaps.min() else { return query.require_squares().map(|()| None) };
        let mut leaps = 2 * u64::from(gap) / longest + SPARE_LEAPS;
        loop {
            let Some(window) = Self::search(query, goal, leaps * longest)? else { return Ok(None) };
            let distance = window.get(goal);
            if window.map.board() == query.board || distance.is_some_and(|d| u64::from(d) <= leaps)
            {
                return Ok(distance.map(|_| window));
            }
            leaps *= GROWTH;
        }
    }

    /// Searches the squares within `radius` of `goal` each way, until it arrives there. `None` if
    /// `goal` is blocked.
    fn search(query: Distances, goal: Square, radius: u64) -> Result<Option<Self>, Error> {
        let radius = radius.min(Board::MAX_SIDE.into()) as u32;
        let corner = Square::new(goal.x.saturating_sub(radius), goal.y.saturating_sub(radius));
        let board = Board::new(
            query.board.width().min(goal.x + radius + 1) - corner.x,
            query.board.height().min(goal.y + radius + 1) - corner.y,
        )?;
        // Copying the blocked squares of most of the board costs more than it saves. And where
        // the window is too large to store, the error should name the board that the user gave.
        if board.area() > (query.board.area() / 2).min(Board::MAX_STORED_AREA) {
            query.require_squares()?;
            return Self::search_all(query, Square::new(0, 0), goal);
        }
        let inside = |squares: &[Square]| {
            let mut inside = Vec::new();
            for &square in squares {
                query.board.require(square)?;
                if board.contains(relative(square, corner)) {
                    inside.push(square);
                }
            }
            Ok::<_, Error>(inside)
        };
        let (mut sources, mut blocked) = (inside(query.sources)?, inside(query.blocked)?);
        // Only a source outside the window calls for a second look at the whole list.
        let has_every_source = sources.len() == query.sources.len();
        query.blocked(if has_every_source { &blocked } else { query.blocked }).require_squares()?;
        for square in sources.iter_mut().chain(&mut blocked) {
            *square = relative(*square, corner);
        }
        let query = Distances::new(board, &sources).blocked(&blocked).piece(query.piece);
        Self::search_all(query, corner, relative(goal, corner))
    }

    /// The same for the whole of a `query` whose board lies at `corner`.
    fn search_all(query: Distances, corner: Square, goal: Square) -> Result<Option<Self>, Error> {
        if query.blocked.contains(&goal) {
            return Ok(None);
        }
        Ok(Some(Self { corner, map: query.search(goal)? }))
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

/// `square` counted from `corner`. Left of it or above, it wraps, and so is in no window.
const fn relative(square: Square, corner: Square) -> Square {
    Square::new(square.x.wrapping_sub(corner.x), square.y.wrapping_sub(corner.y))
}

/// Whether the piece could go between two squares on a board without edges.
///
/// It moves in multiples of the greatest common divisor of its lengths. If they are both odd
/// multiples, as the camel's are, it also keeps its colour on that coarser board.
fn could_join(query: Distances, from: Square, to: Square) -> bool {
    let (short, long) = query.piece.lengths();
    let (mut unit, mut rest) = (long, short);
    while rest != 0 {
        (unit, rest) = (rest, unit % rest);
    }
    let (dx, dy) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
    let changes_colour = (short + long) / unit % 2 == 1;
    dx % unit == 0 && dy % unit == 0 && (changes_colour || (dx + dy) / unit % 2 == 0)
}
