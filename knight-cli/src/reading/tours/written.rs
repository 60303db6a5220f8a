//! One tour as a text gives it, right or wrong.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::Hints;
use super::grid::StepGrid;
use super::labels::is_label_row;
use super::list::{Coordinates, MoveList};
use super::remark::Remark;
use super::shape::{are_distinct, is_list, numbered_stride, usual_width};
use super::sheet::{Band, Claims, PROSE, Sheet};
use crate::reading::Unreadable;

pub enum Body<'a> {
    Grid(StepGrid<'a>),
    List(MoveList<'a>),
    /// JSON gives the same tour twice.
    Both(StepGrid<'a>, MoveList<'a>),
}

pub struct WrittenTour<'a> {
    pub body: Body<'a>,
    pub lines: RangeInclusive<u64>,
    pub remarks: Vec<Remark>,
    pub claims: Claims,
    /// Whether the text has any prose.
    pub is_among_prose: bool,
}

impl<'a> WrittenTour<'a> {
    pub(super) fn read(
        sheet: &'a Sheet,
        mut bands: &[Band],
        mut remarks: Vec<Remark>,
        hints: &Hints,
    ) -> Result<Self, Unreadable> {
        let claims = bands[0].object.map(|index| sheet.objects[index as usize]).unwrap_or_default();
        let hints = &Hints {
            board: hints.board.or(claims.board()),
            piece: claims.piece.unwrap_or(hints.piece),
            ..*hints
        };
        if !hints.strict && claims.board().is_none() {
            let (header, rest) = bands.split_at(header_length(sheet, bands, hints));
            remarks.extend(Remark::of(sheet, header));
            bands = rest;
        }
        let (mut first_line, last_line) = (bands[0].first_line, bands[bands.len() - 1].last_line);
        let members = bands.chunk_by(|_, next| next.gap != PROSE).collect_vec();
        let body = match members[..] {
            [bands] if is_list(bands, &sheet.cells_of(bands), hints) => {
                let mut list = MoveList::read(sheet, bands, hints)?;
                if let [size, next, ..] = bands
                    && !hints.strict
                    && size.range().len() == 2
                    && let Some(rest) = after_size_line(&list, size.first_line, hints)?
                {
                    remarks.extend(
                        list.pairs().next().map(|pair| Remark::of_pair(size.first_line, pair)),
                    );
                    (list, first_line) = (rest, next.first_line);
                }
                Body::List(list)
            }
            [bands] => Body::Grid(StepGrid::read(sheet, bands, hints)?),
            [a, b] => {
                let (grid, list) =
                    if claims.grid_start == Some(a[0].start) { (a, b) } else { (b, a) };
                Body::Both(StepGrid::read(sheet, grid, hints)?, MoveList::read(sheet, list, hints)?)
            }
            _ => {
                return Err(Unreadable::Layout(format!(
                    "the object from line {first_line} has more arrays than the moves and the grid"
                )));
            }
        };
        Ok(Self {
            body,
            lines: first_line..=last_line,
            remarks,
            claims,
            is_among_prose: !sheet.skipped.is_empty(),
        })
    }
}

/// How many of the first bands are a few numbers, such as a size, that are not shaped like the
/// rest.
fn header_length(sheet: &Sheet, bands: &[Band], hints: &Hints) -> usize {
    let usual = usual_width(bands);
    let is_odd = |length: &usize| {
        let (band, header) = (bands[length - 1], &bands[..*length]);
        band.width != usual
            && Remark::of(sheet, header).is_some()
            && (band.width <= 2 || !is_label_row(&sheet.cells[band.range()]))
    };
    let Some(length) = (1..bands.len()).take_while(is_odd).last() else { return 0 };
    let (rest, all) = (&bands[length..], sheet.cells_of(bands));
    let is_header =
        if numbered_stride(bands, &all).is_some() || (usual == 2 && are_distinct(all.iter())) {
            false
        } else if is_list(rest, &sheet.cells_of(rest), hints) {
            // An even count may be squares of the list. That case is left to `after_size_line`.
            bands[..length].iter().any(|band| band.width % 2 == 1)
                || numbered_stride(rest, &sheet.cells_of(rest)).is_some()
        } else {
            // The short first row of a ragged grid repeats none of the steps below it.
            let is_even = |bands: &[Band]| bands.iter().all(|band| band.width == usual);
            // The first and the last row may be labels, which are shorter.
            let inner = rest.get(1..rest.len() - 1).unwrap_or_default();
            let repeats = || {
                !are_distinct(all.iter())
                    && (is_even(inner) || are_distinct(sheet.cells_of(rest).iter()))
            };
            (is_even(rest) && hints.blocked.is_empty()) || repeats()
        };
    if is_header { length } else { 0 }
}

/// The list without its first pair, if that gives the size. Counted from 1, the size also names the
/// far corner, and the list may start there.
fn after_size_line<'a>(
    list: &MoveList<'a>,
    line: u64,
    hints: &Hints,
) -> Result<Option<MoveList<'a>>, Unreadable> {
    let Some(rest) = list.after_size(hints) else { return Ok(None) };
    let board = list.board();
    let starts_with_move =
        list.squares(board).tuple_windows().next().is_some_and(|(a, b)| hints.piece.attacks(a, b));
    let (first, end) = (list.pairs().next(), list.pairs().next_back());
    if !starts_with_move
        || matches!(rest.coordinates, Coordinates::Numbers { first: 0, .. })
        || !rest.pairs().any(|pair| Some(pair) == first)
    {
        Ok(Some(rest))
    } else if first == end {
        Ok(None)
    } else {
        Err(Unreadable::Layout(format!(
            "line {line} may be the size of the board, or a first square that is visited again; give --skip {line} if it is the size"
        )))
    }
}
