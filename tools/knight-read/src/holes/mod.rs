//! Finds the blocked squares in a text, which is a list of them or a drawn map. The rules are in
//! docs/boards.md.
//!
//! The head of the text decides how it is read. The rest is read a line at a time and is not kept.

mod layout;
mod legend;
mod list;
mod map;

use std::io::Read;
use std::iter;

use knight_core::{Board, Square};

use crate::listing::Listing;
use crate::report::{ReadError, Unused, refuse};
use crate::text::Lines;

/// The head of a text ends after this many lines, or once it has this many bytes.
const HEAD_LINES: usize = 1000;
const HEAD_BYTES: usize = 16 << 20;

/// How to take a map or a list.
#[derive(Clone, Copy, Debug, Default)]
pub struct Key<'a> {
    /// The board. A list needs it, and a map must agree with it.
    pub size: Option<Board>,
    /// The symbols of a map's free squares. With them, the text must be a map.
    pub free: Option<&'a str>,
    /// The symbol of the goal, which must stand once on a map.
    pub goal: Option<&'a str>,
    /// What a list calls the top row and the left column.
    pub first: u32,
}

/// A board with its holes.
#[derive(Debug, PartialEq, Eq)]
pub struct Terrain {
    /// Its size.
    pub board: Board,
    /// In order, and each once.
    pub blocked: Vec<Square>,
    /// The square that a map marks with `K` or `S`.
    pub start: Option<Square>,
    /// The square that it marks with [`Key::goal`].
    pub goal: Option<Square>,
    /// The lines that were passed over.
    pub unused: Vec<Unused>,
    /// False for a map with more in it than full rows of symbols and its size.
    pub is_plain: bool,
}

impl Terrain {
    /// A board without holes or marks.
    #[must_use]
    pub fn open(board: Board) -> Self {
        Self { board, blocked: vec![], start: None, goal: None, unused: vec![], is_plain: true }
    }
}

/// A line with its number.
type Numbered = (u64, String);

/// Reads a list of squares, or a map. A text that could be either, such as `1 1` twice, is a list.
///
/// # Errors
///
/// If it is neither, or could be two different boards.
pub fn read(source: impl Read, key: Key) -> Result<Terrain, ReadError> {
    let limit = Board::MAX_STORED_AREA;
    if let Some(board) = key.size.filter(|board| board.area() > limit) {
        refuse!(None => "--blocked takes boards of up to {limit} squares, and {board} has more");
    }
    let (mut lines, mut head, mut bytes) = (Lines::new(source), Vec::new(), 0);
    while head.len() < HEAD_LINES
        && bytes < HEAD_BYTES
        && let Some(line) = lines.next_whole_line()?
    {
        bytes += line.1.len();
        head.push(line);
    }
    let start = || head.iter().cloned().map(Ok);
    let rest = iter::from_fn(|| lines.next_whole_line().transpose());
    if key.free.is_some() || key.goal.is_some() || !looks_listed(&head) {
        return map::read(&head, start().chain(rest), key);
    }
    // A short map of 0 and 1 with two columns looks like a list too.
    let is_short = head.len() < HEAD_LINES && bytes < HEAD_BYTES;
    list::read(start().chain(rest), key)
        .or_else(|why| is_short.then(|| map::read(&head, start(), key).ok()).flatten().ok_or(why))
}

/// Whether `head` has a header, or at least as many lines of squares as lines that no list has.
fn looks_listed(head: &[Numbered]) -> bool {
    let (mut listing, mut faults) = (Listing::new(1), 0);
    for (number, line) in head {
        faults += u64::from(listing.read(*number, line).is_err());
    }
    listing.header.is_some() || listing.entries >= faults
}
