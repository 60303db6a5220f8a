//! Splits UTF-8 text into words. It does no I/O, and decodes no other encoding.
//!
//! These all read as the clean text does: LF, CRLF or CR line ends, byte order marks, tabs, blank
//! lines, no-break and other Unicode spaces, a final Ctrl-Z, and no final newline.
//!
//! # Examples
//!
//! ```
//! use knight_core::text::Words;
//!
//! let input = "\u{feff}6\u{a0}1\r\n\r\nsix";
//! let words: Vec<_> = Words::new(input.bytes()).collect();
//! assert_eq!(words[1].integer(), Ok(1));
//! assert_eq!((words[2].line(), words[2].as_bytes()), (3, &b"six"[..]));
//! ```

use alloc::string::String;
use core::fmt;

/// The most bytes that a [`Word`] keeps.
const CAPACITY: usize = 30;
/// What a word ends in if it was too long to keep.
const CUT_MARK: &[u8] = b"...";

/// A run of characters between spaces, with its place.
///
/// A word longer than any number is cut and ends in `...`, so endless input without a space
/// still yields a word to refuse. It is safe to print, since control characters and bytes that are
/// not UTF-8 are displayed as U+FFFD.
#[derive(Clone, Copy, Debug)]
pub struct Word {
    line: u64,
    column: u64,
    len: u8,
    utf8: [u8; CAPACITY],
}

/// Why a [`Word`] is not an integer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum IntegerError {
    /// It is not decimal digits after an optional sign.
    NotANumber,
    /// Its magnitude is past `i64::MAX`.
    Overflow,
}

impl fmt::Display for IntegerError {
    /// The fault in words, to follow the word itself in a message.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NotANumber => "is not a whole number",
            Self::Overflow => "is too large a number",
        })
    }
}

impl core::error::Error for IntegerError {}

impl Word {
    /// The line, counted from 1.
    #[must_use]
    pub const fn line(&self) -> u64 {
        self.line
    }

    /// The column of its first character, counted from 1.
    #[must_use]
    pub const fn column(&self) -> u64 {
        self.column
    }

    /// The bytes, as they were read.
    #[must_use]
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        &self.utf8[..self.len.into()]
    }

    /// The value of a decimal integer with an optional sign.
    ///
    /// # Errors
    ///
    /// If it is anything else, or too large.
    #[inline]
    pub fn integer(&self) -> Result<i64, IntegerError> {
        let (sign, digits) = match self.as_bytes() {
            [b'-', digits @ ..] => (-1, digits),
            [b'+', digits @ ..] | digits => (1, digits),
        };
        if digits.is_empty() {
            return Err(IntegerError::NotANumber);
        }
        let magnitude = digits.iter().try_fold(0_i64, |value, &byte| {
            if !byte.is_ascii_digit() {
                return Err(IntegerError::NotANumber);
            }
            let tens = value.checked_mul(10);
            tens.and_then(|tens| tens.checked_add((byte - b'0').into()))
                .ok_or(IntegerError::Overflow)
        })?;
        Ok(sign * magnitude)
    }

    #[inline]
    fn push(&mut self, byte: u8) {
        self.utf8[usize::from(self.len)] = byte;
        self.len += 1;
    }
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from_utf8_lossy(self.as_bytes()).replace(char::is_control, "\u{fffd}"))
    }
}

/// The words of a stream of UTF-8. It reads no further than the space that ends a word.
#[derive(Clone, Debug)]
pub struct Words<I> {
    /// It is `None` after its first end, since a terminal can give more after an end of file.
    bytes: Option<I>,
    /// The last four bytes that were read, with the latest in the lowest place.
    recent: u32,
    line: u64,
    column: u64,
    /// Whether the rest of a word that was cut is still to be passed over.
    in_cut_word: bool,
}

impl<I: Iterator<Item = u8>> Words<I> {
    /// Splits `bytes`.
    pub const fn new(bytes: I) -> Self {
        Self { bytes: Some(bytes), recent: 0, line: 1, column: 0, in_cut_word: false }
    }

    /// The line that reading has come to, counted from 1.
    pub const fn line(&self) -> u64 {
        self.line
    }
}

impl<I: Iterator<Item = u8>> Iterator for Words<I> {
    type Item = Word;

    #[inline]
    fn next(&mut self) -> Option<Word> {
        let mut word = Word { line: 0, column: 0, len: 0, utf8: [0; CAPACITY] };
        loop {
            let Some(byte) = self.bytes.as_mut()?.next() else {
                self.bytes = None;
                break;
            };
            self.recent = self.recent << 8 | u32::from(byte);
            match self.recent.to_be_bytes() {
                [.., b'\r', b'\n'] => {}
                [.., b'\r' | b'\n'] => (self.line, self.column) = (self.line + 1, 0),
                // A byte order mark gives back the column that its first byte took.
                [_, 0xef, 0xbb, 0xbf] => self.column -= 1,
                // These bytes continue a character.
                [.., 0x80..=0xbf] => {}
                _ => self.column += 1,
            }
            if let Some(earlier_bytes) = space_ending(self.recent.to_be_bytes()) {
                word.len = word.len.saturating_sub(earlier_bytes);
                self.in_cut_word = false;
                if word.len > 0 {
                    break;
                }
            } else if self.in_cut_word {
                // Its start has been returned already.
            } else if usize::from(word.len) + CUT_MARK.len() == CAPACITY {
                for &dot in CUT_MARK {
                    word.push(dot);
                }
                self.in_cut_word = true;
                break;
            } else {
                if word.len == 0 {
                    (word.line, word.column) = (self.line, self.column);
                }
                word.push(byte);
            }
        }
        (word.len > 0).then_some(word)
    }
}

/// If `bytes` end in a space, how many bytes of that space come before its last one.
///
/// Ctrl-Z and the byte order mark count as spaces anywhere, since joined files have them inside.
#[inline]
const fn space_ending(bytes: [u8; 4]) -> Option<u8> {
    match bytes {
        [.., b'\t'..=b'\r' | 0x1a | b' '] => Some(0),
        // The no-break space, U+00A0.
        [.., 0xc2, 0xa0] => Some(1),
        // The typographic spaces U+2000 to U+200B, U+202F, U+205F and U+2060, then U+3000 and U+FEFF.
        [_, 0xe2, 0x80, 0x80..=0x8b | 0xaf]
        | [_, 0xe2, 0x81, 0x9f | 0xa0]
        | [_, 0xe3, 0x80, 0x80]
        | [_, 0xef, 0xbb, 0xbf] => Some(2),
        _ => None,
    }
}
