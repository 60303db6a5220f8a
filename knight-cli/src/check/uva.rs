//! `knight check uva`. The statement asks for a path from the given square, which need not close.

use std::io::{self, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use knight_core::text::{Word, Words};
use knight_core::tour::{GridOrder, Problem};
use knight_core::{Board, Square};
use knight_read::text::decoded;
use sub_uva_tour::{Case, Cases};

use super::protocol::Files;
use super::rules::{Naming, Wording};
use super::{Rejection, Verdict};
use crate::input;

const NO_CIRCUIT: &str = "No Circuit Tour.";
/// The columns that a number takes.
const FIELD: u64 = 5;
/// After a fault in the answer, up to this many more cases are read, so that a bad INPUT is still
/// blamed on the jury. It is over twenty times all the legal cases, and ends an endless INPUT.
const MAX_CASES_AFTER_FAULT: usize = 1_000_000;
/// A file with more white space than this in a row is taken to have no end.
const MAX_BLANK_BYTES: u32 = 1 << 20;
const ENDLESS: &str = "it goes on and on with only spaces or blank lines";

pub fn check(files: Files) -> Verdict {
    let (input, output) = (files.input.context("INPUT is needed")?, files.output);
    if input::is_stdin(input) && input::is_stdin(output) {
        return Err(anyhow!("INPUT and OUTPUT cannot both be stdin").into());
    }
    let (mut questions, mut answers) = (Bytes::open(input)?, Bytes::open(output)?);
    let mut reader = Cases::new(&mut questions);
    let mut cases = std::iter::from_fn(|| {
        let case = reader.next()?.map(|case| (reader.numbers(), case));
        Some(case.map_err(|why| anyhow!("{}, {why}", input::name(input))))
    });
    let mut verdict = Answer::new(&mut answers).check(&mut cases);
    if answers.is_endless() {
        verdict = Err(Rejection::Presentation(format!("the answer is endless: {ENDLESS}")));
    }
    if matches!(verdict, Err(Rejection::Wrong(_) | Rejection::Presentation(_)))
        && let Some(why) = cases.take(MAX_CASES_AFTER_FAULT).find_map(Result::err)
    {
        verdict = Err(why.into());
    }
    // A file that could not be read to its end explains any other fault, so it is named first.
    for (path, failure) in [(input, questions.failure.take()), (output, answers.failure)] {
        failure.map_or(Ok(()), |why| Err(input::blame(path, why)))?;
    }
    if questions.is_endless() {
        return Err(anyhow!("cannot read {}: {ENDLESS}", input::name(input)).into());
    }
    verdict
}

/// The bytes of a file, as UTF-8. They end early at a failure to read, or at white space without end.
struct Bytes {
    source: io::Bytes<BufReader<Box<dyn Read>>>,
    /// How many bytes of white space were read since the last word.
    blank: u32,
    failure: Option<io::Error>,
}

impl Bytes {
    fn open(path: &Path) -> Result<Self> {
        let text: Box<dyn Read> = Box::new(decoded(input::open(path)?));
        Ok(Self {
            source: BufReader::with_capacity(1 << 16, text).bytes(),
            blank: 0,
            failure: None,
        })
    }

    fn is_endless(&self) -> bool {
        self.blank > MAX_BLANK_BYTES
    }
}

impl Iterator for Bytes {
    type Item = u8;

    #[inline]
    fn next(&mut self) -> Option<u8> {
        let byte = self.source.next()?.map_err(|why| self.failure = Some(why)).ok()?;
        self.blank = if byte.is_ascii_whitespace() { self.blank + 1 } else { 0 };
        (!self.is_endless()).then_some(byte)
    }
}

/// A word of an answer as a step, counted from 0. A number below 1 becomes a step that is too large.
#[inline]
fn step(word: &Word) -> Result<u64, Rejection> {
    let number = word
        .integer()
        .map_err(|why| Rejection::Presentation(format!("line {}: '{word}' {why}", word.line())))?;
    Ok((number as u64).wrapping_sub(1))
}

struct Answer<'a> {
    words: Words<&'a mut Bytes>,
    /// The first word that has not been checked yet.
    next: Option<Word>,
    /// The last line that was read, or 0.
    last_line: u64,
    /// The current case's first fault of layout.
    misplaced: Option<String>,
    /// The first blank line too many. Pasting adds them, so they are only remarked on.
    extra_blank: Option<u64>,
}

impl<'a> Answer<'a> {
    fn new(bytes: &'a mut Bytes) -> Self {
        let mut words = Words::new(bytes);
        Self { next: words.next(), words, last_line: 0, misplaced: None, extra_blank: None }
    }

    /// Takes the next word, if it is on `line`.
    #[inline]
    fn word_on(&mut self, line: u64) -> Option<Word> {
        let word = self.next.take_if(|word| word.line() == line)?;
        self.next = self.words.next();
        Some(word)
    }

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
        if let Some(word) = self.next {
            let line = word.line();
            return Err(Rejection::Presentation(format!(
                "line {line}: '{word}' follows the last case"
            )));
        }
        if self.words.line() > self.last_line + 1 {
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
        let starts_with_number = self.next.is_some_and(|word| word.integer().is_ok());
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
        let line = self.next.ok_or_else(ended)?.line();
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
            let word = self.word_on(line);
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
                match (self.word_on(line), field <= side) {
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
