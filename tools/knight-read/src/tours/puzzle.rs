//! A grid with some of its steps numbered. It has too few moves to be read by its evidence, so the
//! largest table in the text is taken, and all else must be harmless.

use std::io::Read;

use itertools::Itertools;
use knight_core::{Board, MoveSet};

use super::guess::Sheet;
use super::guess::cell::{Cell, Value, are_labels, runs};
use super::guess::table::{ROW_ENDS, Table};
use super::{Body, Hints, StepGrid, json};
use crate::report::{ReadError, Unused, refuse};
use crate::text::{Lines, Patience};

/// A board on which some steps of a tour are given.
#[derive(Debug)]
pub struct Puzzle {
    /// The given steps, which may clash, and the holes.
    pub grid: StepGrid,
    /// False if a row or a column of empty cells may be only padding.
    pub is_size_certain: bool,
    /// The lines that were passed over.
    pub unused: Vec<Unused>,
}

/// Reads the one grid in `source`, whose steps count from `first_step`.
///
/// # Errors
///
/// If the text has no grid or several, or if its squares to number cannot be told from its holes.
pub fn read(source: impl Read, first_step: u32, piece: &MoveSet) -> Result<Puzzle, ReadError> {
    let hints = Hints { first_number: Some(first_step), ..Hints::new(piece) };
    let puzzle = match json::is_ours(source)? {
        (false, text) => of_text(Lines::new(text), &hints)?,
        (true, text) => {
            match json::read(text, hints).exactly_one().ok().transpose()?.map(|it| it.body) {
                Some(Body::Grid(grid)) => {
                    Puzzle { grid, is_size_certain: true, unused: Vec::new() }
                }
                _ => refuse!(None => "the JSON must be one object with a grid"),
            }
        }
    };
    if first_step == 0 && puzzle.grid.cells.iter().filter(|&&cell| cell == 0).count() > 1 {
        refuse!(None => "0 is the first step, so write . for the squares still to number");
    }
    Ok(puzzle)
}

fn of_text(mut lines: Lines, hints: &Hints) -> Result<Puzzle, ReadError> {
    const MAX_CELLS: usize = 25_000_000;
    let (mut sheet, mut patience, mut has_boxes) = (Sheet::default(), Patience::default(), false);
    while let Some(line) = lines.next_line()? {
        patience.spend(line.number, &line.text, 0)?;
        sheet.add(&line)?;
        has_boxes |= line.text.contains(['|', '│']);
        if sheet.cells.len() > MAX_CELLS {
            refuse!(line.number => "the grid is past the limit of {MAX_CELLS} squares");
        }
    }
    let cells = sheet.cells.extract_if(.., |cell| cell.value != Value::Rule).collect_vec();
    let ways = ROW_ENDS.map(|ends_row| runs(&cells, 0..cells.len(), ends_row));
    let tables = ways.iter().flat_map(|rows| {
        rows.chunk_by(|a, b| {
            a.len() == b.len() && (cells[b.start].words().is_some() || !cells[b.start].gap.has_word)
        })
    });
    // One row alone may be a whole text that was not cut at the ends of its rows.
    let Some(rows) = tables.rev().max_by_key(|rows| (rows.len() > 1, rows.len() * rows[0].len()))
    else {
        refuse!(None => "it holds no grid")
    };
    let (start, end) = (rows[0].start, rows[rows.len() - 1].end);
    let (line, mut unused) = (u64::from(cells[start].line), Vec::new());
    sheet.pass_lines(&(line..=cells[end - 1].line.into()), &mut unused);
    sheet.pass_lines(&(u64::MAX..=u64::MAX), &mut unused);

    let first = hints.first_number.unwrap_or(1) as i32;
    let is_mark =
        |&value: &Value| value != Value::Hole && value.number().is_none_or(|it| it < first);
    let marks = |table: &Table| table.values().filter(is_mark).dedup().take(2).collect_vec();
    // Beside marks of another kind, an empty column comes from a separator at the end of each row.
    let tables = [true, false]
        .map(|keeps_empty_columns| Table::new(&cells, rows, keeps_empty_columns, hints));
    let Some((table, grid)) =
        tables.iter().find(|it| marks(it).len() < 2).and_then(|it| Some((it, it.grid(hints)?)))
    else {
        refuse!(line => "the squares without a step are shown in two ways; \
            write # for a hole, and one mark for all others")
    };
    // Without a mark for each square, some may have been left out or may run together.
    let is_unclear = grid.steps().flatten().any(|step| step >= grid.board.area())
        || (grid.board.width() < 3 && !hints.allows_narrow_grid());
    if matches!(marks(table)[..], [Value::Odd | Value::Square(..)])
        || (marks(table).is_empty() && is_unclear)
    {
        refuse!(line => "this is no grid of steps; {ADVICE}");
    }
    require_harmless(&cells[..start], grid.board)
        .and(require_harmless(&cells[end..], grid.board))?;
    let mut all_lines =
        cells.chunk_by(|a, b| a.line == b.line).filter(|it| it[0].words().is_none());
    let has_empty_row = all_lines.any(|line| line.iter().all(|cell| cell.value.is_hollow()));
    // A separator at the end of each row makes one empty column after the last step.
    let empty_columns =
        table.columns.iter().rev().take_while(|it| it.iter().all(|v| v.is_hollow()));
    let is_size_certain = (has_boxes || empty_columns.count() != 1)
        && (!has_empty_row || (!has_boxes && unused.is_empty()));
    Ok(Puzzle { grid, is_size_certain, unused })
}

const ADVICE: &str = "give one grid with equal rows, spaces between its squares, and . in each \
                      square still to number";

/// Beside the grid there may be only titles, labels, and the size of the `board`.
fn require_harmless(cells: &[Cell], board: Board) -> Result<(), ReadError> {
    let sides = [board.width(), board.height()].map(|side| Value::Number(side as i32));
    for run in cells.chunk_by(|_, next| !ROW_ENDS[0](next.gap)) {
        let values = run.iter().map(|cell| cell.value).filter(|value| !value.is_hollow());
        let is_size =
            |value| sides.contains(&value) || matches!(value, Value::Odd | Value::Letter(b'x'));
        let is_short = values.clone().filter(|&it| it != Value::Letter(b'x')).count() <= 2;
        let is_note = is_short && (run[0].words().is_some() || values.clone().all(is_size));
        if !(is_note || (are_labels(values) && run.len() == board.width() as usize)) {
            refuse!(u64::from(run[0].line) => "it may be a row of the grid, or of a second \
                one; {ADVICE}");
        }
    }
    Ok(())
}
