//! What is asked of a map or a list, and what it gives.

use knight_core::{Board, Square};

use crate::report::Unused;

/// How to take a map or a list.
#[derive(Clone, Copy, Debug)]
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
}

impl Terrain {
    /// A board without holes or marks.
    #[must_use]
    pub fn open(board: Board) -> Self {
        Self { board, blocked: Vec::new(), start: None, goal: None, unused: Vec::new() }
    }
}
