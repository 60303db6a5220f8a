//! The distances of many pairs of squares, from searches that are kept.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::Distances;
use super::formula::between;
use super::window::{GROWTH, Window, WindowMap, could_join, first_leaps};
use crate::{Board, Error, Leaper, Square};

/// The most squares in the maps that are kept beside the newest: 100 MB.
const MAX_KEPT: u64 = 25_000_000;

/// Answers many questions about one board, each with a start and a goal of its own.
///
/// Where [`Distances::to`] would search anew each time, questions that have an end in common share
/// a search. It covers the part of the board around that end, and grows when a question needs more.
///
/// # Examples
///
/// ```
/// use knight_core::distance::Pairs;
/// use knight_core::{Board, Leaper, Square};
///
/// let (corner, hole) = (Square::new(0, 0), Square::new(2, 1));
/// let mut pairs = Pairs::new(Board::new(4, 3)?, Leaper::KNIGHT, &[hole])?;
/// assert_eq!(pairs.between(corner, Square::new(0, 2))?, Some(4));
/// assert_eq!(pairs.between(corner, hole)?, None);
/// # Ok::<(), knight_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Pairs {
    board: Board,
    piece: Leaper,
    /// In order.
    blocked: Vec<Square>,
    /// The map around a square, and the number of leaps up to which its distances are true.
    searches: BTreeMap<Square, (WindowMap, u64)>,
    /// The squares of all maps that were made since `searches` was empty.
    kept: u64,
    last_goal: Option<Square>,
}

impl Pairs {
    /// No search is made yet.
    ///
    /// # Errors
    ///
    /// [`Error::OffBoard`] if a blocked square is.
    pub fn new(board: Board, piece: Leaper, blocked: &[Square]) -> Result<Self, Error> {
        blocked.iter().try_for_each(|&square| board.require(square))?;
        let mut blocked = blocked.to_vec();
        blocked.sort_unstable();
        Ok(Self { board, piece, blocked, searches: BTreeMap::new(), kept: 0, last_goal: None })
    }

    /// The distance, or `None` if there is no way or either end is blocked.
    ///
    /// # Errors
    ///
    /// [`Error::OffBoard`] if an end is, and [`Error::TooLarge`] as in [`Distances::to`].
    #[inline]
    pub fn between(&mut self, from: Square, to: Square) -> Result<Option<u32>, Error> {
        if self.piece == Leaper::KNIGHT && self.blocked.is_empty() {
            between(self.board, from, to)
        } else {
            self.by_search(from, to)
        }
    }

    fn by_search(&mut self, from: Square, to: Square) -> Result<Option<u32>, Error> {
        self.board.require(from)?;
        self.board.require(to)?;
        let is_blocked = |end| self.blocked.binary_search(&end).is_ok();
        if is_blocked(from) || is_blocked(to) || !could_join(self.piece, from, to) {
            return Ok(None);
        }
        let shares_goal = self.last_goal.replace(to) == Some(to) || self.searches.contains_key(&to);
        let (centre, other) =
            if shares_goal && !self.searches.contains_key(&from) { (to, from) } else { (from, to) };
        loop {
            let mut leaps = first_leaps(self.piece, centre, other);
            if let Some((map, true_up_to)) = self.searches.get(&centre) {
                if map.settles(self.board, other, *true_up_to) {
                    return Ok(map.get(other));
                }
                leaps = leaps.max(true_up_to * GROWTH);
            }
            if self.search(centre, leaps).is_err() {
                // The window has outgrown the limit, but one made for this pair alone may fit.
                let sources = [from];
                let query = Distances::new(self.board, &sources).blocked(&self.blocked);
                return query.piece(self.piece).to(to);
            }
        }
    }

    fn search(&mut self, centre: Square, leaps: u64) -> Result<(), Error> {
        let radius = leaps * u64::from(self.piece.lengths().1);
        let window = Window::around(self.board, &[centre], radius)?;
        self.kept += window.board.storable(Board::MAX_STORED_AREA)? as u64;
        if self.kept > MAX_KEPT + window.board.area() {
            self.searches.clear();
            self.kept = window.board.area();
        }
        let above = |y: u32| self.blocked.partition_point(|square| square.y < y);
        let rows = above(window.corner.y)..above(window.corner.y + window.board.height());
        let (sources, blocked) = (window.inside(&[centre]), window.inside(&self.blocked[rows]));
        let query = Distances::new(window.board, &sources).blocked(&blocked).piece(self.piece);
        self.searches
            .insert(centre, (WindowMap { corner: window.corner, map: query.map()? }, leaps));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn questions_with_an_end_in_common_share_a_search() {
        let (board, hub) = (Board::square(12).unwrap(), Square::new(5, 5));
        let pairs = Pairs::new(board, Leaper::KNIGHT, &[Square::new(3, 4)]).unwrap();
        let (mut outward, mut inward) = (pairs.clone(), pairs);
        for square in board.squares() {
            outward.between(hub, square).unwrap();
            inward.between(square, hub).unwrap();
        }
        // It takes a second question to show that the goal is the end in common.
        assert_eq!((outward.kept, inward.kept), (board.area(), 2 * board.area()));
    }
}
