//! `knight check uva`. The statement asks for a path from the given square, which need not close.

use std::io;

use anyhow::{Context, Result, anyhow};
use knight_core::text::Word;
use knight_core::tour::{GridOrder, Problem};
use knight_core::{Board, Square};
use sub_uva_tour::{Case, Cases};

use super::protocol::Files;
use super::rules::{Naming, Wording};
use super::{Rejection, Verdict};
use crate::input::{self, Text};

const NO_CIRCUIT: &str = "No Circuit Tour.";
/// The columns that a number takes.
const FIELD: u64 = 5;
/// After a fault, this many more cases are read, since a bad INPUT is no fault of the answer's.
/// That is over twenty times all the legal cases, and still ends if INPUT does not.
const MAX_CASES_AFTER_FAULT: usize = 1_000_000;

pub fn check(files: Files) -> Verdict {
    let (input, output) = (files.input.context("INPUT is needed")?, files.output);
    if input::is_stdin(input) && input::is_stdin(output) {
        return Err(anyhow!("INPUT and OUTPUT cannot both be stdin").into());
    }
    input::with_bytes(input, |bytes| {
        let mut reader = Cases::new(bytes);
        let mut cases = std::iter::from_fn(|| {
            let case = reader.next()?.map(|case| (reader.numbers(), case));
            Some(case.map_err(|why| anyhow!("{}, {why}", input::name(input))))
        });
        let verdict = input::with_words(output, |text| {
            Answer { text, last_line: 0, misplaced: None, extra_blank: None }.check(&mut cases)
        });
        let verdict = verdict.or_else(|why| match why.downcast_ref::<io::Error>() {
            Some(cause) if cause.kind() == io::ErrorKind::InvalidData => {
                Ok(Err(Rejection::Presentation(format!("the answer is endless: {cause}"))))
            }
            _ => Err(why),
        })?;
        if matches!(verdict, Err(Rejection::Wrong(_) | Rejection::Presentation(_))) {
            cases.take(MAX_CASES_AFTER_FAULT).try_for_each(|case| case.map(drop))?;
        }
        verdict
    })?
}

/// A word of an answer as a step, counted from 0. One before the first wraps.
#[inline]
fn step(word: &Word) -> Result<u64, Rejection> {
    let number = input::integer(word)
        .map_err(|why| Rejection::Presentation(format!("line {}: {why}", word.line())))?;
    Ok((number as u64).wrapping_sub(1))
}

struct Answer<'a> {
    text: Text<'a>,
    /// The last line that was read, or 0.
    last_line: u64,
    /// The current case's first fault of layout.
    misplaced: Option<String>,
    /// The first blank line too many. Pasting adds them, so they are only remarked on.
    extra_blank: Option<u64>,
}

impl Answer<'_> {
    fn check(mut self, cases: impl Iterator<Item = Result<([i64; 3], Case)>>) -> Verdict {
        let (mut count, mut first_misplaced) = (0_u64, None);
        for case in cases {
            let ([n, row, col], case) = case?;
            count += 1;
            let within =
                |rejection: Rejection| rejection.within(&format!("case {count} ({n} {row} {col})"));
            self.check_case(case).map_err(within)?;
            first_misplaced =
                first_misplaced.or(self.misplaced.take().map(Rejection::Presentation).map(within));
        }
        if let Some(word) = self.text.peek() {
            let line = word.line();
            return Err(Rejection::Presentation(format!(
                "line {line}: '{word}' follows the last case"
            )));
        }
        if self.text.last_line() > self.last_line + 1 {
            self.extra_blank.get_or_insert(self.last_line + 1);
        }
        // A wrong tour anywhere matters more than the layout.
        if let Some(rejection) = first_misplaced {
            return Err(rejection);
        }
        let note = self
            .extra_blank
            .map(|line| format!(", but the blank line {line} is not in the judge's format"));
        Ok(format!("{count} case{}{}", if count == 1 { "" } else { "s" }, note.unwrap_or_default()))
    }

    fn check_case(&mut self, case: Case) -> Result<(), Rejection> {
        let starts_with_number = self.text.peek().is_some_and(|word| word.integer().is_ok());
        let line = self.begin_line(self.last_line > 0)?;
        let tour = match case {
            Case::NoCircuit => None,
            Case::SingleSquare => {
                Some((Board::square(1).map_err(anyhow::Error::new)?, Square::default()))
            }
            Case::Circuit { board, start } => Some((board, start)),
        };
        match (tour, starts_with_number) {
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
        let line = self.text.next_line().ok_or_else(ended)?;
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
            let word = self.text.word_on(line);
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
        let mut steps = Vec::with_capacity(board.area() as usize);
        for row in 0..side {
            let line = if row == 0 { first_line } else { self.begin_line(false)? };
            for field in 1..=side + 1 {
                match (self.text.word_on(line), field <= side) {
                    (Some(word), true) => {
                        steps.push(Some(step(&word)?));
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
        let wording = Wording::new(board, Naming::RowCol);
        let order = GridOrder::new(board, steps)
            .map_err(|fault| Rejection::Wrong(wording.grid_fault(fault)))?;
        let checked = Problem::new(board).from(start).check(order.squares());
        checked.map_err(|fault| Rejection::Wrong(wording.fault(fault, order.squares().next_back())))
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
