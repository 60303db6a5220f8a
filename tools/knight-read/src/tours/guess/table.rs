//! Cells in rows of equal length, and how they become a grid.
//!
//! ```text
//!      a  b  c
//!  3   1  4  7         1 4 7
//!  2   6  .  2    →    6 . 2
//!  1   3  8  5         3 8 5
//! ```

use std::ops::Range;

use itertools::Itertools;

use super::cell::{Cell, Gap, Value, are_labels};
use crate::tours::grid::{BLANK, HOLE};
use crate::tours::{Hints, StepGrid};

/// The three ways in which a row may end. A word always ends one.
pub const ROW_ENDS: [fn(Gap) -> bool; 3] = [
    |gap| gap.has_word || gap.line_ends > 0,
    |gap| gap.has_word || gap.line_ends > 0 || gap.brackets > 0,
    |gap| gap.has_word || gap.brackets > 0,
];

pub struct Table {
    /// Its columns, without any labels.
    pub columns: Vec<Vec<Value>>,
    pub has_labels: bool,
    /// Whether the labels beside it count downwards from 1.
    pub is_numbered_from_top: bool,
}

impl Table {
    /// The table of these `rows` of `cells`. Its empty columns stay only if `keeps_empty_columns`,
    /// since a comma at the end of each row makes one.
    pub fn new(
        cells: &[Cell],
        mut rows: &[Range<usize>],
        keeps_empty_columns: bool,
        hints: &Hints,
    ) -> Self {
        let values = |row: &Range<usize>| cells[row.clone()].iter().map(|cell| cell.value);
        // Where steps can count along a row, numbers are labels only if they repeat other numbers.
        let numbers = rows.iter().flat_map(values).filter_map(Value::number);
        let are_steps = hints.may_count_along_row() && numbers.filter(|&it| it > 0).all_unique();
        let is_label = |side: Vec<Value>| {
            !(are_steps && side.iter().any(|it| it.number().is_some()))
                && are_labels(side.into_iter())
        };
        let (width, height) = (rows[0].len(), rows.len());
        if height > 1 && is_label(values(&rows[0]).collect()) {
            rows = &rows[1..];
        }
        if rows.len() > 1 && is_label(values(&rows[rows.len() - 1]).collect()) {
            rows = &rows[..rows.len() - 1];
        }
        let column = |x: usize| rows.iter().map(|row| cells[row.start + x].value).collect_vec();
        let mut columns = (0..width).map(column).collect_vec();
        columns.retain(|it| keeps_empty_columns || !it.iter().all(|value| value.is_hollow()));
        let mut sides = Vec::new();
        if columns.len() > 1 && is_label(columns[0].clone()) {
            sides.push(columns.remove(0));
        }
        if columns.len() > 1 {
            sides.extend(columns.pop_if(|last| is_label(last.clone())));
        }
        let is_numbered_from_top = sides.iter().any(|side| side[0] == Value::Number(1));
        Self { has_labels: rows.len() < height || !sides.is_empty(), is_numbered_from_top, columns }
    }

    /// Row by row.
    pub fn values(&self) -> impl Iterator<Item = Value> + Clone {
        let height = self.columns.first().map_or(0, Vec::len);
        (0..height).flat_map(|y| self.columns.iter().map(move |column| column[y]))
    }

    pub fn grid(&self, hints: &Hints) -> Option<StepGrid> {
        let cell = |value: Value| {
            if value == Value::Hole { HOLE } else { value.number().unwrap_or(BLANK) }
        };
        let width = Some(self.columns.len()).filter(|&width| width > 0)?;
        Some(StepGrid::new(self.values().map(cell).collect(), width, hints))
    }
}
