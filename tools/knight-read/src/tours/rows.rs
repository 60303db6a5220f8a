//! The tokens of steps become rows of cells. These all have two rows:
//!
//! ```text
//! 1 2 3      [[1, 2, 3], [4, 5, 6]]      1 2 3; 4 5 6      1,2 -> 3,4      [[1 2
//! 4 5 6                                                                       3]
//!                                                                           [4 5 6]]
//! ```

use itertools::Itertools;

use super::cut::Cutter;
use super::passage::Cell;
use crate::report::{Unreadable, quote, refuse};
use crate::text::{Line, column_after};
use crate::token::{Symbol, Token, count, has};

/// What carries over from one line of a tour to the next.
#[derive(Default)]
pub struct Rower {
    /// How many brackets are open.
    depth: u32,
    /// The cells since a bracket opened, until any bracket closes.
    bracketed: Option<usize>,
    /// Among chess squares: how many there were, the last step number, and how many such counted on.
    squares: i64,
    step: Option<i64>,
    counted: u64,
    /// Whether they are surely steps. At a line's end, as in `Move 1: a3 (degree 2)`, a few numbers
    /// may count on by chance.
    is_numbered: bool,
}

/// The cell for a number, a label or a mark.
pub fn cell(line: &Line, token: Token) -> Result<Option<Cell>, Unreadable> {
    let text = token.text(&line.text);
    let out_of_range =
        || Unreadable::Content(format!("line {}: {} is out of range", line.number, quote(text)));
    Ok(match token.symbol {
        Symbol::Number(number) => Some(Cell::of_number(number).ok_or_else(out_of_range)?),
        Symbol::Huge => return Err(out_of_range()),
        Symbol::Letter(letter) => Some(Cell::of_letter(letter)),
        Symbol::Hole | Symbol::Blank => text.chars().next().map(Cell::of_mark),
        _ => None,
    })
}

/// The dash of ` 1-4  7 10` cannot stand between two pairs, so it is a sign that fills its column.
fn with_sign(line: &Line, tokens: &[Token]) -> Option<Vec<Token>> {
    let at = tokens.iter().positions(|token| !token.symbol.is_cell()).exactly_one().ok()?;
    let (dash, next) = (tokens[at], tokens.get(at + 1)?);
    let signed = Token { symbol: Symbol::Number(-next.symbol.number()?), ..*next };
    let is_sign = dash.text(&line.text) == "-" && dash.end == next.start && at % 2 == 1;
    // `1-4` alone may be a square.
    (is_sign && tokens.len() % 2 == 1 && tokens.len() > 3)
        .then(|| [&tokens[..at], &[signed], &tokens[at + 2..]].concat())
}

impl Rower {
    pub fn is_in_brackets(&self) -> bool {
        self.bracketed.is_some()
    }

    pub fn close_brackets(&mut self) {
        (self.depth, self.bracketed) = (0, None);
    }

    /// A row goes on below if it is in inner brackets, or if it is half a pair.
    pub fn end_line(&mut self, line: u64, cutter: &mut Cutter) {
        if !self.bracketed.is_some_and(|cells| self.depth > 1 || cells <= 1) {
            self.bracketed = None;
            cutter.end_row();
        }
        cutter.end_line(line);
    }

    /// Adds `tokens`, which hold no word.
    pub fn add(
        &mut self,
        line: &Line,
        tokens: &[Token],
        cutter: &mut Cutter,
    ) -> Result<(), Unreadable> {
        if count(tokens, Symbol::is_square) > 0 {
            return self.add_squares(line, tokens, cutter);
        } else if count(tokens, Symbol::is_value) > 0 {
            cutter.expect_chess(false);
        }
        let touch = |two: &[Token]| count(two, Symbol::is_cell) == 2 && two[0].end == two[1].start;
        if tokens.len() > 1 && count(tokens, Symbol::is_value) > 0 && tokens.windows(2).all(touch) {
            refuse!("line {}: its squares run together; put spaces between them", line.number);
        }
        let signed = with_sign(line, tokens);
        let tokens = signed.as_deref().unwrap_or(tokens);
        let has_commas = has(tokens, Symbol::Comma);
        // In `1;2;3` semicolons part the cells, and in `1 2; 3 4` the rows.
        let semicolons_end_rows =
            has_commas || tokens.windows(2).any(|two| count(two, Symbol::is_cell) == 2);
        let ends_field = |symbol| {
            symbol == Symbol::Comma || (symbol == Symbol::Semicolon && !semicolons_end_rows)
        };
        let has_fields = count(tokens, ends_field) > 0;
        let last_cell = tokens.iter().rposition(|token| token.symbol.is_cell());
        let (mut field, mut byte, mut column) = (0, 0, 0);
        for (index, &token) in tokens.iter().enumerate() {
            let before = tokens[..index].last();
            let after = tokens.get(index + 1).map(|token| token.symbol);
            let cell = match token.symbol {
                // The dash of `1,1 - 2,3` stands where no cell could.
                Symbol::Blank
                    if has_commas
                        && (before.is_some() || after.is_some())
                        && before.is_none_or(|it| {
                            it.symbol.is_value() || it.symbol == Symbol::Close
                        })
                        && after.is_none_or(|after| after.is_value() || after == Symbol::Open) =>
                {
                    cutter.end_row();
                    None
                }
                // An empty field, as in `1,,3`. Spreadsheets pad rows with them at both ends.
                symbol if ends_field(symbol) => {
                    field += 1;
                    let is_inside = cutter.row_length() > 0 && Some(index) < last_cell;
                    (after == Some(symbol) && is_inside).then_some(Cell::EMPTY)
                }
                Symbol::Bar => before
                    .filter(|it| it.symbol == Symbol::Bar && it.end < token.start)
                    .map(|_| Cell::EMPTY),
                symbol => {
                    self.punctuate(symbol, cutter);
                    cell(line, token)?
                }
            };
            let Some(cell) = cell else { continue };
            self.bracketed = self.bracketed.map(|cells| cells + 1);
            cutter.push(line.number, cell, || {
                if has_fields {
                    return field..field + 1;
                }
                let start = column_after(column, &line.text[byte..token.start as usize]);
                (byte, column) = (token.end as usize, column_after(start, token.text(&line.text)));
                start..column
            });
        }
        Ok(())
    }

    fn punctuate(&mut self, symbol: Symbol, cutter: &mut Cutter) {
        match symbol {
            Symbol::Open => (self.depth, self.bracketed) = (self.depth.saturating_add(1), Some(0)),
            Symbol::Close => {
                self.depth = self.depth.saturating_sub(1);
                match (self.bracketed.take(), cutter.row_length()) {
                    // In `[1][22][27]` and after R's label `[1,]`, the row goes on.
                    (Some(2..), _) => cutter.end_row(),
                    // An outer bracket closes, which parts two tours as a blank line does.
                    (None, 0) => cutter.add_gap(),
                    _ => {}
                }
            }
            Symbol::Arrow | Symbol::Semicolon => cutter.end_row(),
            _ => {}
        }
    }

    /// Adds a line of chess squares as one row. Numbers among them must count the lines or the steps.
    fn add_squares(
        &mut self,
        line: &Line,
        tokens: &[Token],
        cutter: &mut Cutter,
    ) -> Result<(), Unreadable> {
        self.close_brackets();
        cutter.expect_chess(true);
        let values = tokens.iter().filter(|token| token.symbol.is_value());
        for (position, &token) in values.with_position() {
            if let Symbol::Square(square) = token.symbol {
                self.squares += 1;
                for coordinate in [square.file, square.rank] {
                    cutter.push(line.number, Cell::of_small(coordinate as i32 + 1), || 0..0);
                }
                continue;
            }
            let Some(cell) = cell(line, token)? else { continue };
            let number = cell.number().map_or(0, i64::from);
            // A number is the last one plus 1, or the count of squares so far, as when each line of
            // several squares starts with its first step.
            let counts_on = self.step.is_some_and(|step| {
                number == step + 1
                    || (number > step && (self.squares..=self.squares + 1).contains(&number))
            });
            let starts_line = position == itertools::Position::First;
            let is_first = (0..=1).contains(&number) && (self.step.is_none() || starts_line);
            if counts_on {
                self.counted += 1;
                self.is_numbered = position != itertools::Position::Last || self.counted > 2;
            } else if is_first || (starts_line && self.step.is_none()) {
                (self.squares, self.counted) = (number.max(1) - 1, 0);
            } else if position == itertools::Position::Last && self.counted == 0 {
                // A count after the list is a note, and so a passage of its own.
                cutter.expect_chess(false);
                cutter.push(line.number, cell, || 0..0);
            } else {
                let why = format!(
                    "line {}: the number {number} among the squares does not count the steps",
                    line.number
                );
                if self.counted > 0 && self.is_numbered {
                    return Err(Unreadable::Content(why));
                }
                refuse!("{why}");
            }
            self.step = Some(number);
        }
        Ok(())
    }
}
