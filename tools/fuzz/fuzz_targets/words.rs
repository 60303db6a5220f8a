//! The core's `Words` against a plain splitter, with every line end.

#![no_main]

use knight_core::text::{IntegerError, Word, Words};
use libfuzzer_sys::fuzz_target;

/// A longer word may be cut, which the plain splitter does not do.
const LONGEST_WORD: usize = 24;

/// A word's line, column and text.
type Found = (u64, u64, String);

fuzz_target!(|bytes: &[u8]| {
    let words: Vec<Word> = Words::new(bytes.iter().copied()).collect();
    words.iter().for_each(check_word);
    assert!(words.is_sorted_by_key(|word| (word.line(), word.column())));

    let text = String::from_utf8_lossy(bytes);
    let clean = text.replace("\r\n", "\n").replace('\r', "\n");
    let expected = split(&clean);
    if clean.split(is_space).any(|word| word.len() > LONGEST_WORD) {
        return;
    }
    assert_eq!(read(text.bytes()), expected);
    for line_end in ["\r\n", "\r"] {
        let saved = format!("\u{feff}{}\x1a", clean.replace('\n', line_end));
        assert_eq!(read(saved.bytes()), expected);
    }
});

/// Whatever the bytes were, a word is safe to print, and has the value that `std` gives it.
fn check_word(word: &Word) {
    let text = word.to_string();
    assert!(!text.is_empty() && !text.contains(|c: char| c.is_control() || is_space(c)));
    match (word.integer(), text.parse::<i128>()) {
        (Ok(value), plain) => assert_eq!(plain, Ok(value.into())),
        (Err(error), Ok(plain)) => {
            assert!(error == IntegerError::Overflow && plain.abs() > i64::MAX.into());
        }
        (Err(_), Err(_)) => {}
    }
}

fn read(bytes: impl Iterator<Item = u8>) -> Vec<Found> {
    Words::new(bytes).map(|word| (word.line(), word.column(), word.to_string())).collect()
}

fn is_space(character: char) -> bool {
    "\t\n\x0b\x0c\r\x1a \u{a0}\u{202f}\u{205f}\u{2060}\u{3000}\u{feff}".contains(character)
        || ('\u{2000}'..='\u{200b}').contains(&character)
}

fn split(text: &str) -> Vec<Found> {
    let mut words = Vec::new();
    for (number, line) in (1..).zip(text.split('\n')) {
        let mut column = 1;
        for piece in line.split_inclusive(is_space) {
            let word = piece.trim_end_matches(is_space);
            if !word.is_empty() {
                words.push((number, column, word.replace(char::is_control, "\u{fffd}")));
            }
            column += piece.chars().filter(|&character| character != '\u{feff}').count() as u64;
        }
    }
    words
}
