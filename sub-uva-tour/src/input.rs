//! Reads the cases: `N row col` on one line, counted from 1.

use core::fmt;

use knight_core::text::{IntegerError, Word, Words};
use knight_core::tour::{Kind, obstacle};
use knight_core::{Board, Square};

/// On a larger board the numbers would fill their five columns, with no space between them.
pub(crate) const MAX_SIDE: u32 = 99;

/// What a legal case asks for.
#[derive(Clone, Copy)]
pub enum Case {
    /// The board has no closed tour, whatever the start.
    NoCircuit,
    /// N = 1, which the statement excludes.
    SingleSquare,
    /// A tour is due.
    Circuit {
        /// N × N.
        board: Board,
        /// Counted from 0.
        start: Square,
    },
}

/// A malformed case. It displays as the line and the cause.
#[derive(Clone, Copy, Debug)]
pub struct InputError {
    /// The word at fault, or the last of a short case.
    word: Word,
    cause: Cause,
}

#[derive(Clone, Copy, Debug)]
enum Cause {
    Integer(IntegerError),
    Short,
    Extra,
    Side,
    OffBoard { side: u32 },
}

impl InputError {
    /// The line of the input, counted from 1.
    #[must_use]
    pub const fn line(&self) -> u64 {
        self.word.line()
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let word = self.word;
        write!(f, "line {}: ", self.line())?;
        match self.cause {
            Cause::Integer(error) => write!(f, "'{word}' {error}"),
            Cause::Short => {
                write!(f, "the case ends after '{word}', but needs three numbers: N row col")
            }
            Cause::Extra => write!(f, "'{word}' follows a whole case, `N row col`"),
            Cause::Side => write!(f, "N is {word}, but must be from 1 to {MAX_SIDE}"),
            Cause::OffBoard { side } => {
                write!(
                    f,
                    "the start is off the board: row and col must be from 1 to {side}, not {word}"
                )
            }
        }
    }
}

impl core::error::Error for InputError {}

/// A word with its value.
#[derive(Clone, Copy)]
struct Number(Word, i64);

impl Number {
    fn new(word: Word) -> Result<Self, InputError> {
        let value =
            word.integer().map_err(|error| InputError { word, cause: Cause::Integer(error) })?;
        Ok(Self(word, value))
    }

    fn up_to(&self, most: u32, cause: Cause) -> Result<u32, InputError> {
        let Self(word, value) = *self;
        if (1..=most.into()).contains(&value) {
            Ok(value as u32)
        } else {
            Err(InputError { word, cause })
        }
    }
}

/// The cases of an input, in order.
pub struct Cases<I> {
    words: Words<I>,
    /// The line of the last whole case.
    last_line: u64,
    numbers: [i64; 3],
}

impl<I: Iterator<Item = u8>> Cases<I> {
    /// Reads `input` as the cases are taken.
    pub const fn new(input: I) -> Self {
        Self { words: Words::new(input), last_line: 0, numbers: [0; 3] }
    }

    /// `N row col` of the last whole case.
    pub const fn numbers(&self) -> [i64; 3] {
        self.numbers
    }

    /// This is never inlined, because each inlined copy would lengthen the submitted file.
    #[inline(never)]
    fn word(&mut self) -> Option<Word> {
        self.words.next()
    }

    fn case(&mut self, first: Word) -> Result<Case, InputError> {
        let mut numbers = [Number::new(first)?; 3];
        for place in 1..3 {
            let short = if first.line() == self.last_line {
                InputError { word: first, cause: Cause::Extra }
            } else {
                InputError { word: numbers[place - 1].0, cause: Cause::Short }
            };
            let word = self.word().filter(|word| word.line() == first.line());
            numbers[place] = Number::new(word.ok_or(short)?)?;
        }
        self.last_line = first.line();
        let [side, row, column] = &numbers;
        self.numbers = [side.1, row.1, column.1];
        let side = side.up_to(MAX_SIDE, Cause::Side)?;
        let board =
            Board::square(side).map_err(|_| InputError { word: first, cause: Cause::Side })?;
        if side > 1 && obstacle(board, Square::new(0, 0), Kind::Closed) != Ok(None) {
            return Ok(Case::NoCircuit);
        }
        let y = row.up_to(side, Cause::OffBoard { side })? - 1;
        let x = column.up_to(side, Cause::OffBoard { side })? - 1;
        Ok(if side == 1 {
            Case::SingleSquare
        } else {
            Case::Circuit { board, start: Square::new(x, y) }
        })
    }
}

impl<I: Iterator<Item = u8>> Iterator for Cases<I> {
    type Item = Result<Case, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        let first = self.word()?;
        Some(self.case(first))
    }
}
