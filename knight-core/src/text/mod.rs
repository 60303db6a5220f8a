//! Splits bytes into words the way people save and paste them. It does no I/O itself.
//!
//! These all read as the clean text does: LF, CRLF or CR line ends, byte order marks, tabs, blank
//! lines, no-break and other Unicode spaces, a final Ctrl-Z, no final newline, and UTF-16 that
//! starts with its byte order mark. In UTF-16, a character past U+FFFF reads as two U+FFFD.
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

mod decode;

use core::fmt;

use decode::Chars;

/// The most bytes that a [`Word`] keeps.
const CAPACITY: usize = 30;

/// A run of characters between spaces, with its place.
///
/// A word longer than any number is cut and ends in `...`, so endless input without a space
/// still yields a word to refuse. Control characters become U+FFFD, so a word is safe to print.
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

    /// The text, in UTF-8.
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
    fn push(&mut self, character: char) {
        self.len += character.encode_utf8(&mut self.utf8[self.len.into()..]).len() as u8;
    }
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(core::str::from_utf8(self.as_bytes()).map_err(|_| fmt::Error)?)
    }
}

/// The words of a byte stream. It reads no further than the character that ends a word.
#[derive(Clone, Debug)]
pub struct Words<I> {
    chars: Chars<I>,
    line: u64,
    column: u64,
    after_cr: bool,
    /// Whether the rest of a word that was cut is still to be passed over.
    in_cut_word: bool,
}

impl<I: Iterator<Item = u8>> Words<I> {
    /// Splits `bytes`.
    pub const fn new(bytes: I) -> Self {
        Self { chars: Chars::new(bytes), line: 1, column: 0, after_cr: false, in_cut_word: false }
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
        for character in self.chars.by_ref() {
            if matches!(character, '\r' | '\n') {
                self.line += u64::from(character == '\r' || !self.after_cr);
                self.column = 0;
            } else {
                self.column += u64::from(character != '\u{feff}');
            }
            self.after_cr = character == '\r';
            if is_space(character) {
                self.in_cut_word = false;
                if word.len > 0 {
                    break;
                }
            } else if self.in_cut_word {
                // Its start has been returned already.
            } else if usize::from(word.len) + "...".len() + 4 > CAPACITY {
                "...".chars().for_each(|dot| word.push(dot));
                self.in_cut_word = true;
                break;
            } else {
                if word.len == 0 {
                    (word.line, word.column) = (self.line, self.column);
                }
                let printable = !matches!(character, '\0'..='\x1f' | '\x7f'..='\u{9f}');
                word.push(if printable { character } else { char::REPLACEMENT_CHARACTER });
            }
        }
        (word.len > 0).then_some(word)
    }
}

/// The characters of a byte stream, for readers that need more than words.
///
/// Whatever parts [`Words`] becomes a plain space, but for tabs and line ends, which stay, and byte
/// order marks at the start of a line, which go. What cannot be decoded becomes U+FFFD.
///
/// # Examples
///
/// ```
/// let text: String = knight_core::text::characters("\u{feff}6\u{a0}1\r\n".bytes()).collect();
/// assert_eq!(text, "6 1\r\n");
/// ```
pub fn characters(bytes: impl Iterator<Item = u8>) -> impl Iterator<Item = char> {
    let mut starts_line = true;
    Chars::new(bytes).filter_map(move |character| {
        if starts_line && character == '\u{feff}' {
            return None;
        }
        starts_line = matches!(character, '\r' | '\n');
        Some(if is_space(character) && !starts_line && character != '\t' { ' ' } else { character })
    })
}

/// Ctrl-Z and the byte order mark count as spaces anywhere, since joined files have them inside.
#[inline]
const fn is_space(character: char) -> bool {
    matches!(
        character,
        '\t'..='\r'
            | '\x1a'
            | ' '
            | '\u{a0}'
            | '\u{2000}'..='\u{200b}'
            | '\u{202f}'
            | '\u{205f}'
            | '\u{2060}'
            | '\u{3000}'
            | '\u{feff}'
    )
}
