//! `knight check uva`. The statement asks for a path from the given square, which need not close.

use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use knight_core::text::Word;
use knight_core::tour::Kind;
use knight_core::{Board, Square};

use super::rules::{Counting, number};
use super::{Rejection, Verdict};
use crate::input::Text;

const NO_CIRCUIT: &str = "No Circuit Tour.";
/// The columns that a number takes.
const FIELD: u64 = 5;
/// Past this, the numbers fill their columns and run together.
const MAX_SIDE: i64 = 99;
const COUNTING: Counting = Counting { row_first: true, ..Counting::FROM_ONE };

pub fn check(input: &Path, output: &Path) -> Verdict {
    if input == Path::new("-") && output == input {
        return Err(anyhow!("INPUT and OUTPUT cannot both be stdin").into());
    }
    let cases = read_cases(Text::open(input)?)?;
    let mut answer =
        Answer { text: Text::open(output)?, last_line: 0, misplaced: None, extra_blank: None };
    let mut first_misplaced = None;
    for (index, case) in (1..).zip(&cases) {
        let [n, row, col] = case.numbers;
        let place = format!("case {index} ({n} {row} {col})");
        answer.check_case(case).map_err(|rejection| rejection.within(&place))?;
        let misplaced =
            answer.misplaced.take().map(|why| Rejection::Presentation(why).within(&place));
        first_misplaced = first_misplaced.or(misplaced);
    }
    if let Some(word) = answer.text.peek()? {
        return Err(Rejection::Presentation(format!(
            "line {}: '{word}' follows the last case",
            word.line()
        )));
    }
    if answer.text.last_line() > answer.last_line + 1 {
        answer.extra_blank.get_or_insert(answer.last_line + 1);
    }
    // A wrong tour anywhere matters more than the layout.
    if let Some(rejection) = first_misplaced {
        return Err(rejection);
    }
    let note = answer
        .extra_blank
        .map(|line| format!(", but the blank line {line} is not in the judge's format"));
    Ok(format!(
        "{} case{}{}",
        cases.len(),
        if cases.len() == 1 { "" } else { "s" },
        note.unwrap_or_default()
    ))
}

struct Case {
    numbers: [i64; 3],
    /// The board and the start, where a tour is due.
    tour: Option<(Board, Square)>,
}

fn read_cases(mut text: Text) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    while let Some(line) = text.next_line()? {
        let numbers @ [n, row, col] = text.integers_on(line, "N row col")?;
        ensure!(
            (1..=MAX_SIDE).contains(&n),
            "{}: N is {n}, but must be from 1 to {MAX_SIDE}",
            text.place(line)
        );
        let mut tour = None;
        if n == 1 || (n >= 6 && n % 2 == 0) {
            ensure!(
                (1..=n).contains(&row) && (1..=n).contains(&col),
                "{}: the start is off the board",
                text.place(line)
            );
            tour = Some((Board::square(n as u32)?, Square::new(col as u32 - 1, row as u32 - 1)));
        }
        cases.push(Case { numbers, tour });
    }
    Ok(cases)
}

struct Answer {
    text: Text,
    /// The last line that was read, or 0.
    last_line: u64,
    /// The current case's first fault of layout.
    misplaced: Option<String>,
    /// The first blank line too many. Pasting adds them, so they are only remarked on.
    extra_blank: Option<u64>,
}

impl Answer {
    fn check_case(&mut self, case: &Case) -> Result<(), Rejection> {
        let starts_with_number = self.text.peek()?.is_some_and(|word| word.integer().is_ok());
        let line = self.begin_line(self.last_line > 0)?;
        match (case.tour, starts_with_number) {
            (Some((board, start)), true) => self.check_grid(line, board, start),
            (None, true) => Err(Rejection::Wrong(format!(
                "line {line}: no circuit exists, but the answer has a grid"
            ))),
            (None, false) => self.check_refusal(line),
            (Some(_), false) => {
                self.check_refusal(line)?;
                Err(Rejection::Wrong(format!(
                    "line {line}: a circuit exists, but the answer says that none does"
                )))
            }
        }
    }

    fn begin_line(&mut self, after_blank: bool) -> Result<u64, Rejection> {
        let ended = || {
            Rejection::Presentation(format!(
                "the answer ends too soon, after {} lines",
                self.last_line
            ))
        };
        let line = self.text.next_line()?.ok_or_else(ended)?;
        let expected = self.last_line + 1 + u64::from(after_blank);
        if line < expected {
            self.misplaced
                .get_or_insert(format!("line {line}: a blank line must come before this case"));
        } else if line > expected {
            self.extra_blank.get_or_insert(expected);
        }
        self.last_line = line;
        Ok(line)
    }

    fn check_refusal(&mut self, line: u64) -> Result<(), Rejection> {
        let mut column = 1;
        for expected in NO_CIRCUIT.split(' ').map(Some).chain([None]) {
            let word = self.text.word_on(line)?;
            if word.as_ref().map(Word::as_bytes) != expected.map(str::as_bytes) {
                return Err(Rejection::Presentation(format!(
                    "line {line} is neither a row of numbers nor '{NO_CIRCUIT}'"
                )));
            }
            if let Some(word) = word {
                self.expect_column(&word, column);
                column += word.as_bytes().len() as u64 + 1;
            }
        }
        Ok(())
    }

    fn check_grid(
        &mut self,
        first_line: u64,
        board: Board,
        start: Square,
    ) -> Result<(), Rejection> {
        let side = u64::from(board.width());
        let mut numbers = Vec::with_capacity(board.area() as usize);
        for row in 0..side {
            let line = if row == 0 { first_line } else { self.begin_line(false)? };
            for field in 1..=side + 1 {
                match (self.text.word_on(line)?, field <= side) {
                    (Some(word), true) => {
                        numbers.push(number(&word)?);
                        if let [b'+' | b'0', _, ..] = word.as_bytes() {
                            self.misplaced.get_or_insert(format!(
                                "line {line}: '{word}' must be plain digits"
                            ));
                        }
                        self.expect_column(
                            &word,
                            (FIELD * field + 1).saturating_sub(word.as_bytes().len() as u64),
                        );
                    }
                    (None, false) => {}
                    _ => {
                        return Err(Rejection::Presentation(format!(
                            "line {line}: a row must have {side} numbers"
                        )));
                    }
                }
            }
        }
        let squares = COUNTING.order(board, &numbers)?;
        if squares[0] != start {
            let (found, asked) = (COUNTING.name(squares[0]), COUNTING.name(start));
            return Err(Rejection::Wrong(format!("step 1 is at {found}, but must be at {asked}")));
        }
        COUNTING.check(board, &squares, Kind::Open)
    }

    fn expect_column(&mut self, word: &Word, column: u64) {
        if word.column() != column && self.misplaced.is_none() {
            let (line, found) = (word.line(), word.column());
            self.misplaced = Some(format!(
                "line {line}: '{word}' starts in column {found}, but the format puts it in column {column}"
            ));
        }
    }
}
