//! The distances of many pairs of squares, from searches that are kept.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::formula::between;
use super::query::Distances;
use super::window::{GROWTH, Window, WindowMap, first_moves};
use crate::piece::{could_join, is_reversible, reach};
use crate::{Board, Error, Leaper, MoveSet, Square};

/// The most squares in the maps that are kept beside the newest: 100 MB.
const MAX_KEPT: u64 = 25_000_000;

/// Answers many questions about one board, each with a start and a goal of its own.
///
/// Where [`Distances::to`] would search anew each time, questions that have an end in common share
/// a search. It covers the part of the board around that end, and grows when a question needs more.
#[derive(Clone, Debug)]
pub struct Pairs {
    board: Board,
    piece: MoveSet,
    /// The piece with its moves reversed, if that is another piece.
    reversed: Option<MoveSet>,
    /// Sorted, so that the squares of a window's rows stand together.
    blocked: Vec<Square>,
    /// The map around a square, and the number of moves up to which its distances are true.
    searches: BTreeMap<Centre, (WindowMap, u64)>,
    /// The squares of all maps that were made since `searches` was empty.
    kept: u64,
    last_goal: Option<Square>,
}

/// The square at which a search starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Centre {
    square: Square,
    /// Whether the search takes the reversed moves, and so finds the distances to the square.
    is_reversed: bool,
}

impl Pairs {
    /// No search is made yet.
    ///
    /// # Errors
    ///
    /// [`Error::OffBoard`] if a blocked square is.
    pub fn new(board: Board, piece: MoveSet, blocked: &[Square]) -> Result<Self, Error> {
        blocked.iter().try_for_each(|&square| board.require(square))?;
        let mut blocked = blocked.to_vec();
        blocked.sort_unstable();
        let reversed = (!is_reversible(&piece)).then(|| piece.reversed());
        let searches = BTreeMap::new();
        Ok(Self { board, piece, reversed, blocked, searches, kept: 0, last_goal: None })
    }

    /// The distance, or `None` if there is no way or either end is blocked. It calls
    /// `before_search` whenever it is about to make a new search.
    ///
    /// # Errors
    ///
    /// [`Error::OffBoard`] if an end is, and [`Error::TooLarge`] as in [`Distances::to`].
    #[inline]
    pub fn between(
        &mut self,
        from: Square,
        to: Square,
        before_search: impl FnMut(),
    ) -> Result<Option<u32>, Error> {
        if self.piece.leaper() == Some(Leaper::KNIGHT) && self.blocked.is_empty() {
            between(self.board, from, to)
        } else {
            self.by_search(from, to, before_search)
        }
    }

    fn by_search(
        &mut self,
        from: Square,
        to: Square,
        mut before_search: impl FnMut(),
    ) -> Result<Option<u32>, Error> {
        self.board.require(from)?;
        self.board.require(to)?;
        let is_blocked = |end| self.blocked.binary_search(&end).is_ok();
        if is_blocked(from) || is_blocked(to) {
            return Ok(None);
        }
        let start = Centre { square: from, is_reversed: false };
        let goal = Centre { square: to, is_reversed: self.reversed.is_some() };
        let is_kept = |centre| self.searches.contains_key(&centre);
        let shares_goal = self.last_goal.replace(to) == Some(to) || is_kept(goal);
        let (centre, other) =
            if shares_goal && !is_kept(start) { (goal, from) } else { (start, to) };
        loop {
            let mut least = 0;
            if let Some((map, true_up_to)) = self.searches.get(&centre) {
                if map.settles(self.board, other, *true_up_to) {
                    return Ok(map.get(other));
                }
                least = true_up_to * GROWTH;
            }
            if !could_join(&self.piece)(from, to) {
                return Ok(None);
            }
            before_search();
            if self.search(centre, first_moves(reach(&self.piece), from, to).max(least)).is_err() {
                // The window has outgrown the limit, but one made for this pair alone may fit.
                let sources = [from];
                let query = Distances::new(self.board, &sources).blocked(&self.blocked);
                return query.piece(&self.piece).to(to);
            }
        }
    }

    fn search(&mut self, centre: Centre, moves: u64) -> Result<(), Error> {
        let piece = self.reversed.as_ref().filter(|_| centre.is_reversed).unwrap_or(&self.piece);
        let window = Window::around(self.board, &[centre.square], moves * reach(piece))?;
        self.kept += window.board.storable(Board::MAX_STORED_AREA)? as u64;
        if self.kept > MAX_KEPT + window.board.area() {
            self.searches.clear();
            self.kept = window.board.area();
        }
        let above = |y: u32| self.blocked.partition_point(|square| square.y < y);
        let rows = above(window.corner.y)..above(window.corner.y + window.board.height());
        let (sources, blocked) =
            (window.inside(&[centre.square])?, window.inside(&self.blocked[rows])?);
        let query = Distances::new(window.board, &sources).blocked(&blocked).piece(piece);
        self.searches
            .insert(centre, (WindowMap { corner: window.corner, map: query.map()? }, moves));
        Ok(())
    }
}
