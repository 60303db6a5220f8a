//! The words and letters that belong to a tour, and so do not make its line prose.

use itertools::Itertools;

use super::prose::{Above, MANY_NUMBERS};
use crate::reading::token::{Symbol, Token, count};
use crate::values::Notation;

/// Words that may stand among the steps.
const FILLERS: [&str; 8] = ["to", "then", "move", "step", "jump", "at", "square", "hline"];
const COLUMN_FILLERS: [&str; 4] = ["x", "c", "col", "column"];
const ROW_FILLERS: [&str; 3] = ["y", "r", "row"];
/// Words that wrap a pair or a row, as in `Point(1, 2)`.
const WRAPPERS: [&str; 10] =
    ["point", "pos", "position", "coord", "cell", "array", "list", "vector", "pair", "l"];

/// Whether the first word of `tokens` that names an axis names the row.
pub fn names_row_first(line: &str, tokens: &[Token]) -> Option<bool> {
    tokens.iter().filter(|token| matches!(token.symbol, Symbol::Word | Symbol::Blank)).find_map(
        |token| {
            let is_row = token.is_any(line, &ROW_FILLERS);
            (is_row || token.is_any(line, &COLUMN_FILLERS)).then_some(is_row)
        },
    )
}

pub fn is_filler(line: &str, token: Token) -> bool {
    token.is_any(line, &FILLERS)
        || token.is_any(line, &COLUMN_FILLERS)
        || token.is_any(line, &ROW_FILLERS)
}

/// Gives each word of a tour its meaning, so that only the words of prose are left.
pub fn resolve(line: &str, tokens: &mut [Token], above: Above) {
    // `x`, `?` and `.` are empty squares, but for those of `x=3`, `Size?` and Lisp's `(3 . 1)`.
    for at in 1..tokens.len() {
        let (before, token) = (tokens[at - 1], tokens[at]);
        if token.symbol == Symbol::Colon && before.is_any(line, &["x"]) {
            tokens[at - 1].symbol = Symbol::Word;
        } else if token.symbol == Symbol::Blank
            && token.text(line) == "?"
            && before.end == token.start
            && matches!(before.symbol, Symbol::Word | Symbol::Close)
        {
            tokens[at].symbol = Symbol::Colon;
        } else if let [.., open, _, dot, _, close] = &mut tokens[..=at]
            && close.symbol == Symbol::Close
            && [open.text(line), dot.text(line)] == ["(", "."]
        {
            dot.symbol = Symbol::Border;
        }
    }
    if count(tokens, Symbol::is_word) == 0 {
        return;
    }
    let entries = tokens
        .iter()
        .positions(|token| token.symbol.is_cell() || token.symbol.is_word())
        .collect_vec();
    if !take_files(line, tokens, &entries) && !take_split_squares(line, tokens, &entries) {
        take_row_letters(line, tokens, &entries);
    }
    drop_fillers(line, tokens, above);
}

/// A single letter's place in the alphabet, from 0.
fn letter(line: &str, token: Token) -> Option<u32> {
    match token.text(line).as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => {
            Some((letter.to_ascii_lowercase() - b'a').into())
        }
        _ => None,
    }
}

/// Reads `a b c d`. `entries` are the indices of the tokens that are not punctuation.
fn take_files(line: &str, tokens: &mut [Token], entries: &[usize]) -> bool {
    let is_name =
        |token: Token| token.symbol.is_value() || token.text(line).starts_with(char::is_alphabetic);
    let names = entries.iter().copied().filter(|&at| is_name(tokens[at])).collect_vec();
    let is_file = |(x, &at): (u32, &usize)| tokens[at].is_any(line, &[&Notation::Chess.column(x)]);
    let are_files = names.len() > 1 && (0..).zip(&names).all(is_file);
    for (letter, at) in (1..).zip(names).filter(|_| are_files) {
        tokens[at].symbol = Symbol::Letter(letter);
    }
    are_files
}

/// Reads `(a, 1) (b, 3)`, but not `n = 8`, `N 8` or `x 1 y 2`.
fn take_split_squares(line: &str, tokens: &mut [Token], entries: &[usize]) -> bool {
    if tokens.len() == 2
        || tokens
            .iter()
            .any(|token| token.symbol == Symbol::Colon || token.is_any(line, &ROW_FILLERS))
    {
        return false;
    }
    let square =
        |pair: &[usize]| match (letter(line, tokens[pair[0]])?, tokens[*pair.get(1)?].symbol) {
            (file, Symbol::Number(rank @ 1..)) => {
                Some(Symbol::Square { file, rank: rank as u32 - 1 })
            }
            _ => None,
        };
    let Some(squares) = entries.chunks(2).map(square).collect::<Option<Vec<_>>>() else {
        return false;
    };
    for (pair, square) in entries.chunks(2).zip(squares) {
        (tokens[pair[0]].symbol, tokens[pair[1]].symbol) = (square, Symbol::Border);
    }
    true
}

/// Reads the label at either end of `A  1 22 27`, but not the name in `A = [1, 22, 27]`.
fn take_row_letters(line: &str, tokens: &mut [Token], entries: &[usize]) {
    let [first, ref inner @ .., last] = *entries else { return };
    let is_of_grid = |&at: &usize| !tokens[at].symbol.is_word() && !tokens[at].symbol.is_square();
    if inner.len() >= 2 && inner.iter().all(is_of_grid) && tokens[first + 1].text(line) != "=" {
        for at in [first, last] {
            if let (Symbol::Word, Some(letter)) = (tokens[at].symbol, letter(line, tokens[at])) {
                tokens[at].symbol = Symbol::Letter(letter + 1);
            }
        }
    }
}

/// Turns the words of `Move 2: x=1, y=2` or `Point(1, 2)` into punctuation, if the line has no
/// others. Beside other words, a square with a long file, such as `int32`, is a word too.
fn drop_fillers(line: &str, tokens: &mut [Token], above: Above) {
    /// The files of up to two letters.
    const SHORT_FILES: u32 = 26 * 27;
    let values = count(tokens, Symbol::is_value);
    let has_square = count(tokens, Symbol::is_square) > 0;
    let wraps = |at: usize| {
        tokens.get(at + 1).is_some_and(|next| next.symbol == Symbol::Open)
            && tokens[at].is_any(line, &WRAPPERS)
    };
    let words = tokens.iter().positions(|token| token.symbol == Symbol::Word).collect_vec();
    let (fillers, others): (Vec<usize>, Vec<usize>) =
        words.into_iter().partition(|&at| wraps(at) || is_filler(line, tokens[at]));
    let names_a_square = has_square
        || (values > 0 && (count(tokens, Symbol::is_cell) > 1 || above.has_open_bracket));
    if (others.is_empty() && names_a_square) || values >= MANY_NUMBERS {
        for at in fillers {
            tokens[at].symbol = Symbol::Border;
        }
    }
    for token in tokens.iter_mut().filter(|_| !others.is_empty()) {
        if matches!(token.symbol, Symbol::Square { file: SHORT_FILES.., .. }) {
            token.symbol = Symbol::Word;
        }
    }
}
