//! A grid with some of its steps numbered, in any layout that a tour may have.

use std::io::Read;

use itertools::Itertools;
use knight_core::{Board, Leaper, Square};

use crate::report::{Unreadable, Unused, refuse};
use crate::tours::passage::Cell;
use crate::tours::{self, Body, Hints, Layout};

/// A board on which some steps of a tour are given.
#[derive(Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// The grid's size.
    pub board: Board,
    /// The squares that show `#`, in order.
    pub blocked: Vec<Square>,
    /// Each step that is given, from 0, with its square. They go row by row, and may clash.
    pub clues: Vec<(u64, Square)>,
    /// Whether no row or column can be missing. One whose squares are all left empty leaves no trace.
    pub is_size_certain: bool,
    /// The lines that were passed over.
    pub unused: Vec<Unused>,
}

/// Reads the one grid in `source`, whose steps count from `first_step`.
///
/// # Errors
///
/// If the text has no grid or several, or if its squares to number cannot be told from its holes.
pub fn read(source: impl Read, first_step: u32, piece: Leaper) -> Result<Puzzle, Unreadable> {
    let (layout, first_number) = (Some(Layout::Grid), Some(first_step));
    let mut readings =
        tours::read(source, Hints { piece, layout, first_number, ..Hints::default() });
    let Some(tours::Reading { tour, unused }) = readings.next() else {
        refuse!("it holds no grid")
    };
    let tour = tour?;
    if let Some(line) = tour.stopped {
        refuse!("line {line}: the text repeats itself");
    } else if let Some(second) = readings.next() {
        refuse!("line {} starts a second grid", second.tour?.lines.start());
    } else if let Some(board) = unused.iter().find(|it| it.reason.is_grid()) {
        refuse!(
            "line {} starts one grid, and line {} a second",
            board.lines.start(),
            tour.lines.start()
        );
    } else if let Some(doubt) = tour.doubt(tours::Outcome::Unfinished) {
        refuse!("{}", doubt.what);
    }
    let (Body::Grid(grid) | Body::Both(grid, _)) = &tour.body else {
        refuse!("line {} lists squares, but the steps must be given as a grid", tour.lines.start());
    };
    if let Some(claimed) = tour.claims.board.filter(|&claimed| claimed != grid.board) {
        refuse!("the grid is {}, but gives its size as {claimed}", grid.board);
    }
    let blocked = grid.holes(tour.claims.board.is_some());
    let squares = || grid.steps().zip(grid.board.squares());
    let unnumbered = squares()
        .zip(&grid.cells)
        .filter(|((step, at), _)| step.is_none() && blocked.binary_search(at).is_err());
    let marks = unnumbered.map(|(_, &cell)| cell).unique().take(2).collect_vec();
    if marks.len() > 1 {
        refuse!(
            "the squares without a step are shown in two ways; write # for a hole, and one mark for all others"
        );
    } else if first_step == 0 && marks == [Cell::of_small(0)] {
        refuse!("0 is the first step, so write . for the squares still to number");
    }
    let clues = squares().filter_map(|(step, square)| Some((step?, square))).collect_vec();
    let is_broad = grid.board.width().min(grid.board.height()) > 2;
    let is_filled_in = is_broad && clues.iter().all(|&(step, _)| step < clues.len() as u64);
    let is_size_certain = tour.claims.board.is_some()
        || tour.shows_empty_squares
        || marks.first().map_or(is_filled_in, |&mark| mark != Cell::EMPTY);
    Ok(Puzzle { board: grid.board, blocked, clues, is_size_certain, unused })
}
