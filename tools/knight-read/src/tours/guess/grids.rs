//! The readings of cells as a grid.

use std::ops::Range;

use itertools::Itertools;

use super::cell::{Cell, Value, descend, runs};
use super::found::Found;
use super::table::{ROW_ENDS, Table};
use crate::tours::grid::HOLE;
use crate::tours::{Body, Hints, Layout, MoveList, StepGrid};

/// Reads every run of equally long rows, whole and in its parts.
pub fn in_rows(cells: &[Cell], range: Range<usize>, hints: &Hints, offers: &mut Vec<Found>) {
    let narrowest = if hints.allows_narrow_grid() { 2 } else { 3 };
    for ends_row in ROW_ENDS {
        let mut rows = runs(cells, range.clone(), ends_row);
        rows.retain(|row| !cells[row.clone()].iter().all(|cell| cell.value.is_hollow()));
        for rows in rows.chunk_by(|a, b| a.len() == b.len()) {
            descend(0..rows.len(), &|row| cells[rows[row].start].gap, &mut |part| {
                let rows = &rows[part];
                let is_large_enough = rows.len().min(rows[0].len()) >= narrowest;
                offers.extend(is_large_enough.then(|| table(cells, rows, hints)).flatten());
                is_large_enough
                    && offers
                        .last()
                        .is_some_and(|it| it.evidence.is_whole && it.range.start == rows[0].start)
            });
        }
    }
}

fn table(cells: &[Cell], rows: &[Range<usize>], hints: &Hints) -> Option<Found> {
    let range = rows[0].start..rows[rows.len() - 1].end;
    let table = Table::new(cells, rows, false, hints);
    let mut grid = table.grid(hints)?;
    // The letters of the files may be a part of the table, or stand just outside it.
    let margin = 4 * rows[0].len();
    let mut around = cells.iter().take(range.end + margin).skip(range.start.saturating_sub(margin));
    grid.ranks_run_down =
        table.is_numbered_from_top && around.any(|it| it.value == Value::Letter(b'b'));

    let is_odd = |&(value, at): &(Value, _)| {
        matches!(value, Value::Odd | Value::Square(..) | Value::Letter(..=b'w' | b'y'..))
            && !hints.is_blocked(grid.board, at)
    };
    let (area, most) = (grid.cells.len(), grid.cells.iter().copied().max()?.max(0) as usize);
    let is_filled = grid.cells.iter().all(|&cell| cell > 0) || grid.is_full(hints) || most == 99;
    let (first, last) = (cells[range.start], cells[range.end - 1]);
    let doubt = if table.values().zip(grid.board.squares()).any(|it| is_odd(&it)) {
        Some(
            "a cell of this grid is neither a whole number nor a usual mark; \
             if it is a hole, give --blocked",
        )
    } else if is_filled
        && (area >= 2 * most || (most == 99 && area > 99 && !grid.cells.iter().any(|&it| it < 0)))
    {
        Some(
            "the numbers repeat as if these were several grids, or had lost a digit; \
             if they are one plain grid, give --strict",
        )
    } else if hints.board.is_none() && fills_smaller_box(&grid) {
        Some("the steps fill a smaller rectangle; if the rest is no margin, give --size")
    } else {
        (first.heading != last.heading && last.words().is_none())
            .then_some("words stand between the rows of this grid; remove them")
    };
    let mut found = Found::new(Body::Grid(grid), cells, range, hints);
    found.tour.manner = if table.has_labels { " with labels" } else { "" };
    found.is_believed |= hints.layout == Some(Layout::Grid);
    if let Some(why) = doubt.filter(|_| !found.evidence.is_whole) {
        found.doubt(first.line, why);
    }
    (found.is_believed || rows.len().min(rows[0].len()) >= 3).then_some(found)
}

fn fills_smaller_box(grid: &StepGrid) -> bool {
    let steps = grid.numbered();
    let columns = steps.iter().unique_by(|it| it.1.x).count() as u32;
    let rows = steps.iter().unique_by(|it| it.1.y).count() as u32;
    let is_smaller = columns < grid.board.width() && rows < grid.board.height();
    is_smaller && steps.len() > 2 && (columns * rows) as usize == steps.len()
}

/// Reads numbers whose lines mean nothing: as the steps on the free squares, row by row, or as the
/// indices of the squares in order. Only a whole tour tells the two apart, and the board's width.
pub fn flat(cells: &[Cell], range: Range<usize>, hints: &Hints, offers: &mut Vec<Found>) {
    descend(range, &|at| cells[at].gap, &mut |part| {
        // A short first line may give the size and the start.
        let mut first_cells = (part.start + 1..part.end).take(4);
        let below = first_cells.find(|&at| cells[at].gap.line_ends > 0).map(|at| at..part.end);
        let found = [Some(part), below].into_iter().find_map(|it| whole_flat(cells, it?, hints));
        found.map(|found| offers.push(found)).is_some()
    });
}

fn whole_flat(cells: &[Cell], range: Range<usize>, hints: &Hints) -> Option<Found> {
    let solid = cells[range.clone()].iter().filter(|cell| !cell.value.is_hollow());
    let numbers: Vec<_> = solid.map(|cell| cell.value.number()).collect::<Option<_>>()?;
    let (least @ (0 | 1), most) = numbers.iter().copied().minmax().into_option()? else {
        return None;
    };
    let count = numbers.len();
    let widths = match hints.board {
        Some(board) if hints.free() == Some(count) => vec![board.width() as usize],
        None if (most - least) as usize + 1 == count => {
            (3..=count / 3).filter(|it| count % it == 0).collect()
        }
        _ => return None,
    };
    let as_grid = |width: usize| {
        let mut steps = numbers.iter().copied();
        let cells = hints.board.map_or(numbers.clone(), |board| {
            let cell = |at| if hints.is_blocked(board, at) { None } else { steps.next() };
            board.squares().map(cell).map(|step| step.unwrap_or(HOLE)).collect()
        });
        (Body::Grid(StepGrid::new(cells, width, hints)), " without its layout")
    };
    let as_indices = |width: usize| {
        let indices = numbers.iter().map(|number| (number - least) as usize);
        let pairs = indices.flat_map(|at| [at % width, at / width]).map(|it| it as i32 + 1);
        (
            Body::List(MoveList::new(pairs.collect(), false, &Hints::new(hints.piece))),
            ", from indices",
        )
    };
    let grids = widths.iter().copied().map(as_grid);
    let indices = widths.iter().copied().map(as_indices).filter(|_| hints.layout.is_none());
    grids.chain(indices).find_map(|(body, manner)| {
        let mut found = Found::new(body, cells, range.clone(), hints);
        found.tour.manner = manner;
        found.evidence.is_whole.then_some(found)
    })
}
