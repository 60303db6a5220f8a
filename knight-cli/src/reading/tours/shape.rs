//! Tells a grid from a list of moves, by the numbers alone.

use itertools::Itertools;
use knight_core::{Leaper, Square};

use super::cell::{Cell, any};
use super::sheet::{Band, Entries};
use super::{Hints, Layout};

/// Whether the numbers are as small as coordinates are.
///
/// Of a grid's n steps, three quarters are above n/4. A list of n numbers has n/2 squares, so on a
/// board at least three wide no coordinate is. The line is drawn at an eighth of the numbers, which
/// labels or a few faults do not cross.
pub fn looks_like_coordinates(cells: &[Cell]) -> bool {
    let count = cells.iter().filter(|cell| cell.positive() > 0).count();
    let large = cells.iter().filter(|cell| cell.positive() > (count / 4) as u32).count();
    large < count / 8 && !any(cells, |cell| cell.number().is_none())
}

/// Whether no number above 0 stands twice, as in a grid.
pub fn are_distinct<'a>(cells: impl IntoIterator<Item = &'a Cell>) -> bool {
    cells.into_iter().filter(|cell| cell.positive() > 0).all_unique()
}

/// The width of most of the rows, and of the later ones in a tie.
pub fn usual_width(bands: &[Band]) -> usize {
    if let Ok(width) = bands.iter().map(|band| band.width).all_equal_value() {
        return width;
    }
    let rows = bands.iter().map(|band| (band.width, band.rows)).into_grouping_map().sum();
    bands.iter().max_by_key(|band| rows[&band.width]).map_or(0, |band| band.width)
}

/// How many cells each step has, if the steps are numbered: 3 in `7: x y`, and 5 in
/// `7: x y -> x y`.
pub fn numbered_stride(bands: &[Band], cells: &[Cell]) -> Option<usize> {
    /// The steps that are looked at. More than half must fit, so that one fault does not hide the
    /// rest.
    const SAMPLE: usize = 32;
    let first = cells.first()?.number().filter(|first| (0..=1).contains(first))?;
    [3, 5].into_iter().find(|&stride| {
        let steps = cells.chunks_exact(stride).take(SAMPLE).collect_vec();
        let counted = (first..)
            .zip(&steps)
            .filter(|&(number, step)| step[0].number() == Some(number))
            .count();
        let chained =
            steps.iter().tuple_windows().filter(|(a, b)| a[stride - 2..] == b[1..3]).count();
        // Arrows and brackets may cut a step into shorter rows. The rows of a grid are never that
        // short.
        let fits_rows = bands.iter().all(|band| band.width % stride == 0)
            || bands.iter().any(|band| band.width <= 2) && bands.len() > steps.len();
        steps.len() >= 3
            && 2 * counted > steps.len()
            && fits_rows
            && (stride == 3 || 2 * chained >= steps.len())
    })
}

pub fn is_list(bands: &[Band], cells: &[Cell], hints: &Hints) -> bool {
    if bands[0].entries == Entries::Squares {
        return true;
    } else if let Some(layout) = hints.layout {
        return layout != Layout::Grid;
    }
    let width = if hints.strict { bands[0].width } else { usual_width(bands) };
    let looks_like_list = width == 2
        || (!hints.strict
            && ((width % 2 == 0 && looks_like_coordinates(cells))
                || numbered_stride(bands, cells).is_some()));
    // No whole board that is two wide has a knight's tour, but holes or another piece can give it
    // one.
    let may_be_grid = || match hints.board {
        Some(board) if board.width() as usize == width => {
            board.area() == cells.len() as u64
                && (width > 2 || hints.piece != Leaper::KNIGHT || !hints.blocked.is_empty())
        }
        Some(board) => {
            !hints.blocked.is_empty()
                && (bands.iter().any(|band| band.width != 2)
                    || cells.len() as u64 + hints.blocked.len() as u64 == board.area())
                && board.area() >= cells.len() as u64
        }
        None => hints.piece != Leaper::KNIGHT,
    };
    let has_gaps =
        || any(cells, Cell::is_mark) || (width == 2 && bands.iter().any(|band| band.width > 2));
    looks_like_list && !((may_be_grid() || has_gaps()) && are_distinct(cells))
}

/// Two cells as a square.
pub fn square(pair: &[Cell]) -> Square {
    Square::new(pair[0].positive(), pair[pair.len() - 1].positive())
}

/// The smallest rectangle around some cells, if they are taken in pairs as squares.
#[derive(Clone, Copy)]
pub struct Extent {
    near: Square,
    far: Square,
}

impl Extent {
    pub fn of(cells: &[Cell]) -> Self {
        let empty = Self { near: Square::new(u32::MAX, u32::MAX), far: Square::new(0, 0) };
        cells
            .rchunks_exact(2)
            .map(square)
            .map(|at| Self { near: at, far: at })
            .fold(empty, Self::join)
    }

    pub fn join(self, other: Self) -> Self {
        Self {
            near: Square::new(self.near.x.min(other.near.x), self.near.y.min(other.near.y)),
            far: Square::new(self.far.x.max(other.far.x), self.far.y.max(other.far.y)),
        }
    }

    pub fn area(self) -> u64 {
        let side = |near: u32, far: u32| u64::from(far.saturating_sub(near)) + 1;
        side(self.near.x, self.far.x) * side(self.near.y, self.far.y)
    }
}
