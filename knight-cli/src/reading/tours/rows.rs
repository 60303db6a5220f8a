//! Where a row ends. These all have two rows, and so does a row to each line:
//!
//! ```text
//! [[1, 2, 3], [4, 5, 6]]      1 2 3; 4 5 6      1,2 -> 3,4      [[1 2
//!                                                                  3]
//!                                                                [4 5 6]]
//! ```

use std::ops::Range;

use itertools::Itertools;

use super::cell::Cell;
use super::columns::Columns;
use super::scan::{MAX_SPANS, Scanner};
use super::shape::Extent;
use super::sheet::LONG_ROW;
use crate::reading::Unreadable;
use crate::reading::token::{Symbol, Token};

/// The row that is being read.
#[derive(Default)]
pub struct OpenRow {
    pub line: u64,
    /// The index of its first cell, once it has one.
    start: Option<usize>,
    /// How many brackets are open.
    depth: u32,
    /// The cells since a bracket opened, until any bracket closes.
    bracketed: Option<usize>,
    /// The chess squares since the last gap, and the last step number among them.
    squares: i64,
    step: Option<i64>,
}

impl OpenRow {
    pub fn on(line: u64) -> Self {
        Self { line, ..Self::default() }
    }

    /// Whether the next line starts a row of its own.
    pub fn is_closed(&self) -> bool {
        self.start.is_none() && self.bracketed.is_none()
    }
}

impl Scanner {
    pub fn end_row(&mut self) {
        if let Some(start) = self.row.start.take() {
            self.add_row(start, false);
        }
    }

    /// Ends the line whose first cell is at `start`.
    pub fn end_line(&mut self, start: usize) {
        // A row goes on below if it is in inner brackets, or if it is half a pair.
        if !self.row.bracketed.is_some_and(|cells| self.row.depth > 1 || cells <= 1) {
            self.row.bracketed = None;
            self.end_row();
        }
        // After a line of pairs that fill their board, another tour may start with no other sign.
        let cells = &self.sheet.cells[start..];
        if cells.len() >= LONG_ROW
            && self.sheet.bands.last().is_some_and(|band| band.width == 2)
            && cells.len() as u64 / 2 >= Extent::of(cells).area()
        {
            self.gap = self.gap.max(1);
        }
    }

    /// Adds `tokens`, which hold no word.
    pub fn push_steps(&mut self, line: &str, tokens: &[Token]) -> Result<(), Unreadable> {
        if let Some(huge) = tokens.iter().find(|token| token.symbol == Symbol::Huge) {
            return Err(self.out_of_range(huge.text(line)));
        }
        if tokens.iter().any(|token| token.symbol.is_square()) {
            return self.push_squares(tokens);
        }
        let symbols = || tokens.iter().map(|token| token.symbol);
        let has_commas = symbols().contains(&Symbol::Comma);
        // In `1;2;3` semicolons part the cells, and in `1 2; 3 4` the rows.
        let semicolons_end_rows =
            has_commas || symbols().tuple_windows().any(|(a, b)| a.is_cell() && b.is_cell());
        let parts_fields = |symbol| {
            symbol == Symbol::Comma || (symbol == Symbol::Semicolon && !semicolons_end_rows)
        };
        let has_fields = symbols().any(parts_fields);
        let (mut field, mut columns) = (0, Columns::new(line));
        for (index, &token) in tokens.iter().enumerate() {
            let before = index.checked_sub(1).map(|index| tokens[index]);
            let after = tokens.get(index + 1).map(|token| token.symbol);
            let cell = match token.symbol {
                // The dash of `1,1 - 2,3` stands where no cell could.
                Symbol::Blank
                    if has_commas
                        && before.is_some_and(|before| {
                            before.symbol.is_value() || before.symbol == Symbol::Close
                        })
                        && after.is_none_or(|after| after.is_value() || after == Symbol::Open) =>
                {
                    self.end_row();
                    continue;
                }
                Symbol::Number(number) => Cell::of_number(number),
                Symbol::Letter(letter) => Cell::of_letter(letter),
                Symbol::Hole => Cell::HOLE,
                Symbol::Blank if token.text(line) == "null" => Cell::NULL,
                Symbol::Blank => Cell::BLANK,
                // An empty field, as in `1,,3` or `| |`. Spreadsheets pad rows with them.
                symbol if parts_fields(symbol) => {
                    field += 1;
                    let has_more = || tokens[index..].iter().any(|token| token.symbol.is_cell());
                    if after != Some(symbol) || self.row.start.is_none() {
                        continue;
                    } else if !has_more() {
                        break;
                    }
                    Cell::BLANK
                }
                Symbol::Bar
                    if before.is_some_and(|before| {
                        before.symbol == Symbol::Bar && before.end < token.start
                    }) =>
                {
                    Cell::BLANK
                }
                symbol => {
                    self.punctuate(symbol);
                    continue;
                }
            };
            self.row.start.get_or_insert(self.sheet.cells.len());
            self.row.bracketed = self.row.bracketed.map(|cells| cells + 1);
            self.push_cell(cell, || if has_fields { field..field + 1 } else { columns.of(token) });
        }
        Ok(())
    }

    fn punctuate(&mut self, symbol: Symbol) {
        match symbol {
            Symbol::Open => (self.row.depth, self.row.bracketed) = (self.row.depth + 1, Some(0)),
            Symbol::Close => {
                self.row.depth = self.row.depth.saturating_sub(1);
                match (self.row.bracketed.take(), self.row.start) {
                    // In `[1][22][27]` and after R's label `[1,]`, the row goes on.
                    (Some(2..), _) => self.end_row(),
                    // An outer bracket closes, which parts two tours as a blank line does.
                    (None, None) => self.gap = self.gap.saturating_add(1),
                    _ => {}
                }
            }
            Symbol::Arrow | Symbol::Semicolon => self.end_row(),
            _ => {}
        }
    }

    fn push_cell(&mut self, cell: Cell, span: impl FnOnce() -> Range<u32>) {
        if self.sheet.cells.len() < MAX_SPANS {
            self.sheet.spans.push(span());
        }
        self.sheet.cells.push(cell);
    }

    /// Adds a line of chess squares as one row. Numbers among them must count the lines or the
    /// steps.
    fn push_squares(&mut self, tokens: &[Token]) -> Result<(), Unreadable> {
        self.end_row();
        let start = self.sheet.cells.len();
        let may_start_again = self.gap > 0;
        for token in tokens {
            match token.symbol {
                Symbol::Square { file, rank } => {
                    self.row.squares += 1;
                    for coordinate in [file, rank] {
                        self.push_cell(Cell::of_number(coordinate as i32 + 1), || 0..0);
                    }
                }
                Symbol::Number(number) => {
                    let OpenRow { line, squares, step, .. } = self.row;
                    let number = i64::from(number);
                    // A number is the last one plus 1, or the count of squares so far, as when each
                    // line of several squares starts with its first step.
                    let counts_on = step.is_some_and(|step| {
                        number == step + 1
                            || (number > step && (squares..=squares + 1).contains(&number))
                    });
                    let is_first =
                        step.is_none() || (may_start_again && self.sheet.cells.len() == start);
                    if is_first && (0..=1).contains(&number) {
                        self.row.squares = 0;
                    } else if !counts_on {
                        return Err(Unreadable::Content(format!(
                            "line {line}: the number {number} among the squares does not count the steps"
                        )));
                    }
                    self.row.step = Some(number);
                }
                _ => {}
            }
        }
        (self.row.depth, self.row.bracketed) = (0, None);
        self.add_row(start, true);
        Ok(())
    }
}
