//! Splits a line into numbers, chess squares, words and punctuation.

use super::number;
use crate::values::Place;

/// The largest number that is kept. It is past every side and step that can be checked.
pub const MAX_NUMBER: i32 = 2_000_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    /// `7`, `07`, `+7`, `7.`, `7.0` or `7.0e+00`.
    Number(i32),
    /// A whole number past [`MAX_NUMBER`].
    Huge,
    /// `e2`, `E2` or `Ne2`, counted from 0.
    Square {
        file: u32,
        rank: u32,
    },
    /// `#`, which is how `knight tour` writes a blocked square.
    Hole,
    /// `-`, `.`, `x`, `None` and the like: a square without a number.
    Blank,
    /// A letter that names a row or a column, with `a` as 1. Only its line can show that it is one.
    Letter(u32),
    Word,
    Open,
    Close,
    Comma,
    Semicolon,
    /// `:` or `=`.
    Colon,
    Arrow,
    /// An upright border.
    Bar,
    /// Any other piece of a border.
    Border,
}

impl Symbol {
    pub fn is_word(self) -> bool {
        self == Self::Word
    }

    pub fn is_square(self) -> bool {
        matches!(self, Self::Square { .. })
    }

    /// Whether it can stand for a square, or for a coordinate of one.
    pub fn is_value(self) -> bool {
        matches!(self, Self::Number(_) | Self::Huge | Self::Square { .. })
    }

    /// Whether it takes a place in a grid or a list.
    pub fn is_cell(self) -> bool {
        self.is_value() || matches!(self, Self::Hole | Self::Blank | Self::Letter(_))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub symbol: Symbol,
    /// Where it starts and ends in its line, in bytes.
    pub start: u32,
    pub end: u32,
}

impl Token {
    pub fn text(self, line: &str) -> &str {
        &line[self.start as usize..self.end as usize]
    }

    /// Whether its text is one of `words`, in either case.
    pub fn is_any(self, line: &str, words: &[&str]) -> bool {
        words.iter().any(|word| self.text(line).eq_ignore_ascii_case(word))
    }
}

pub fn count(tokens: &[Token], wanted: impl Fn(Symbol) -> bool) -> usize {
    tokens.iter().filter(|token| wanted(token.symbol)).count()
}

/// Puts the tokens of `line` in `tokens`. Spaces, quotes and a terminal's colour codes make none.
pub fn split(line: &str, tokens: &mut Vec<Token>) {
    tokens.clear();
    let mut start = 0;
    while let Some(first) = line[start..].chars().next() {
        let rest = &line[start..];
        // A sign must not be the dash of `1,1-2,3`.
        let touches_value = tokens.last().is_some_and(|last| {
            last.end as usize == start && (last.symbol.is_value() || last.symbol == Symbol::Close)
        });
        let after = &rest[first.len_utf8()..];
        let is_sign = "+-−".contains(first) && !touches_value && starts_with_digit(after);
        let (symbol, length) = if first.is_ascii_digit() || is_sign {
            number::read(rest)
        } else if first.is_alphabetic() {
            let word = &rest[..run(rest, |next| next.is_alphanumeric() || next == '_')];
            if push_squares(word, start, tokens) {
                (None, word.len())
            } else {
                let is_blank = ["x", "xx", "xxx", "none", "null", "nil", "nan", "na"]
                    .iter()
                    .any(|blank| word.eq_ignore_ascii_case(blank));
                (Some(if is_blank { Symbol::Blank } else { Symbol::Word }), word.len())
            }
        } else {
            punctuation(rest, first, touches_value)
        };
        let end = start + length;
        tokens.extend(symbol.map(|symbol| Token { symbol, start: start as u32, end: end as u32 }));
        start = end;
    }
}

/// The bytes at the start of `text` whose characters are all `wanted`.
pub fn run(text: &str, wanted: impl Fn(char) -> bool) -> usize {
    text.find(|character| !wanted(character)).unwrap_or(text.len())
}

pub fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

pub fn starts_with_digit(text: &str) -> bool {
    text.as_bytes().first().is_some_and(u8::is_ascii_digit)
}

/// If `word` is chess squares, one or several run together, adds them and returns true.
fn push_squares(word: &str, offset: usize, tokens: &mut Vec<Token>) -> bool {
    let before = tokens.len();
    let mut start = 0;
    while start < word.len() {
        let rest = &word[start..];
        let letters = run(rest, |character| character.is_ascii_alphabetic());
        let length = letters + digits(&rest[letters..]);
        // A capital before small letters is the piece, in English, old English or German.
        let name = match &rest.as_bytes()[..length] {
            [b'N' | b'K' | b'S', name @ ..] if name.first().is_some_and(u8::is_ascii_lowercase) => {
                name
            }
            name => name,
        };
        let mixed =
            name.iter().any(u8::is_ascii_lowercase) && name.iter().any(u8::is_ascii_uppercase);
        let (Some(Place::Chess { file, rank }), false) = (Place::chess(name), mixed) else {
            tokens.truncate(before);
            return false;
        };
        let (symbol, from) = (Symbol::Square { file, rank }, (offset + start) as u32);
        tokens.push(Token { symbol, start: from, end: from + length as u32 });
        start += length;
    }
    true
}

fn punctuation(text: &str, first: char, touches_value: bool) -> (Option<Symbol>, usize) {
    let one = first.len_utf8();
    let symbol = match first {
        ' ' | '\t' | '"' | '\'' | '`' | '“' | '”' | '‘' | '’' | '♘' | '♞' => {
            return (None, one);
        }
        '\x1b' if text[one..].starts_with('[') => {
            let code = 2 + run(&text[2..], |next| next.is_ascii_digit() || next == ';');
            return (None, code + text[code..].chars().next().map_or(0, char::len_utf8));
        }
        '(' | '[' | '{' => Symbol::Open,
        ')' | ']' | '}' => Symbol::Close,
        ',' | '/' => Symbol::Comma,
        ';' => Symbol::Semicolon,
        '>' | '→' | '⇒' | '⟶' | '➔' | '➜' => Symbol::Arrow,
        '|' | '!' | '&' | '¦' | '│' | '┃' | '║' => Symbol::Bar,
        '+' | '<' | '\\' | '~' | '\u{2500}'..='\u{257f}' => Symbol::Border,
        ':' => Symbol::Colon,
        '#' | '=' | '-' | '–' | '—' | '.' | '_' | '*' | '?' | '·' | '•' | '■' | '□' | '█' =>
        {
            let length = run(text, |next| next == first);
            let rest = &text[length..];
            let symbol = match first {
                '-' | '=' if rest.starts_with('>') => return (Some(Symbol::Arrow), length + 1),
                '=' if length == 1 => Symbol::Colon,
                '=' => Symbol::Border,
                // `#1` and `.5`.
                '#' | '.' if length == 1 && starts_with_digit(rest) => {
                    return (Some(Symbol::Word), length + run(rest, char::is_alphanumeric));
                }
                // Lisp's vector, and the full stop after a list.
                '#' if rest.starts_with('(') => Symbol::Border,
                '.' if touches_value && length == 1 => Symbol::Border,
                '#' => Symbol::Hole,
                // Emphasis or padding, as in `**7**` and `_7`.
                '*' | '_' if touches_value || starts_with_digit(rest) => Symbol::Border,
                '-' | '–' | '—' if touches_value && length == one => Symbol::Arrow,
                _ => Symbol::Blank,
            };
            return (Some(symbol), length);
        }
        _ => Symbol::Word,
    };
    (Some(symbol), one)
}
