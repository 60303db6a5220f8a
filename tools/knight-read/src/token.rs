//! A line becomes tokens: numbers, chess squares, marks, words and punctuation.

use std::ops::Range;

use knight_core::Chess;

/// What a token is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    /// `7`, `07`, `+7`, `-7`, `7.`, `7.0` or `7.0e+00`.
    Number(i64),
    /// A whole number that is past `i64`.
    Huge,
    /// `e2`, `E2` or `Ne2`.
    Square(Chess),
    /// `#`, which is how `knight tour` writes a blocked square.
    Hole,
    /// `-`, `.`, `x`, `None` and the like: a square without a number.
    Blank,
    /// A label, with `a` as 1. [`split`] calls it a word, as only a whole line can show it.
    Letter(u32),
    /// Anything else with a meaning, such as `tour`, `3.5`, `8x8` or `12:30:05`.
    Word,
    /// Any opening bracket.
    Open,
    /// Any closing bracket.
    Close,
    /// `,` or `/`.
    Comma,
    /// `;`.
    Semicolon,
    /// `:`, `=`, or the `?` of a prompt.
    Colon,
    /// `->` and the like, or the dash of `a1-b3`.
    Arrow,
    /// An upright border.
    Bar,
    /// Any other piece of a border, and punctuation that means nothing.
    Border,
}

impl Symbol {
    /// Whether it is a [`Self::Word`].
    #[must_use]
    pub fn is_word(self) -> bool {
        self == Self::Word
    }

    /// Whether it is a [`Self::Square`].
    #[must_use]
    pub fn is_square(self) -> bool {
        matches!(self, Self::Square(_))
    }

    /// Whether it can stand for a square, a step or a coordinate.
    #[must_use]
    pub fn is_value(self) -> bool {
        matches!(self, Self::Number(_) | Self::Huge | Self::Square(_))
    }

    /// Whether it takes a place in a grid or a list.
    #[must_use]
    pub fn is_cell(self) -> bool {
        self.is_value() || matches!(self, Self::Hole | Self::Blank | Self::Letter(_))
    }

    /// Whether it is anything but punctuation.
    #[must_use]
    pub fn is_entry(self) -> bool {
        self.is_cell() || self.is_word()
    }

    /// Its value, if it is a [`Self::Number`].
    #[must_use]
    pub fn number(self) -> Option<i64> {
        if let Self::Number(number) = self { Some(number) } else { None }
    }
}

/// A symbol at its place in a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    /// What it is.
    pub symbol: Symbol,
    /// Its first byte.
    pub start: u32,
    /// The byte after it.
    pub end: u32,
}

impl Token {
    /// How `line` writes it.
    #[must_use]
    pub fn text(self, line: &str) -> &str {
        &line[self.start as usize..self.end as usize]
    }

    /// Whether its text is one of `words`, in either case.
    #[must_use]
    pub fn is_any(self, line: &str, words: &[impl AsRef<str>]) -> bool {
        let text = self.text(line);
        words.iter().any(|word| text.eq_ignore_ascii_case(word.as_ref()))
    }
}

/// How many of `tokens` are `wanted`.
pub(crate) fn count(tokens: &[Token], wanted: impl Fn(Symbol) -> bool) -> usize {
    tokens.iter().filter(|token| wanted(token.symbol)).count()
}

pub(crate) fn has(tokens: &[Token], wanted: Symbol) -> bool {
    tokens.iter().any(|token| token.symbol == wanted)
}

/// Puts the tokens of `line` in `tokens`. Spaces, quotes and a terminal's colour codes make none.
pub fn split(line: &str, tokens: &mut Vec<Token>) {
    tokens.clear();
    let mut start = 0;
    while let Some(first) = line[start..].chars().next() {
        if first == ' ' {
            start += 1;
            continue;
        }
        let rest = &line[start..];
        let touches = tokens.last().filter(|last| last.end as usize == start).map(|it| it.symbol);
        // The dash of `1,1-2,3` is no sign.
        let is_sign = || {
            "+-−".contains(first)
                && !touches.is_some_and(ends_value)
                && digits(&rest[first.len_utf8()..]) > 0
        };
        let (symbol, length) = if first.is_ascii_digit() || is_sign() {
            let (symbol, length) = number(rest);
            (Some(symbol), length)
        } else if let Some((symbol, length)) = numpy_scalar(rest) {
            (Some(symbol), length)
        } else if first.is_alphabetic() {
            let word = &rest[..run(rest, |next| next.is_alphanumeric() || next == '_')];
            let are_squares = push_squares(word, start, tokens);
            ((!are_squares).then(|| word_or_blank(word, &rest[word.len()..])), word.len())
        } else {
            punctuation(rest, first, touches)
        };
        let end = start + length;
        tokens.extend(symbol.map(|symbol| Token { symbol, start: start as u32, end: end as u32 }));
        start = end;
    }
}

fn ends_value(symbol: Symbol) -> bool {
    symbol.is_value() || symbol == Symbol::Close
}

/// The bytes at the start of `text` whose characters are all `wanted`.
fn run(text: &str, wanted: impl Fn(char) -> bool) -> usize {
    text.find(|character| !wanted(character)).unwrap_or(text.len())
}

fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// The symbol and the length of what `text` starts with, given that it starts like a number.
#[inline]
fn number(text: &str) -> (Symbol, usize) {
    let sign = run(text, |character| !character.is_ascii_digit());
    let whole = sign + digits(&text[sign..]);
    let signed = |magnitude: i64| {
        Symbol::Number(if sign > 0 && !text.starts_with('+') { -magnitude } else { magnitude })
    };
    let integer = || text[sign..whole].parse().map_or(Symbol::Huge, signed);
    if matches!(text.as_bytes().get(whole), None | Some(b' ' | b',')) {
        return (integer(), whole);
    }
    let fraction =
        if text[whole..].starts_with('.') { whole + 1 + digits(&text[whole + 1..]) } else { whole };
    let end = match text.as_bytes()[fraction..] {
        [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => fraction + 2 + digits(&text[fraction + 2..]),
        _ => fraction,
    };
    let rest = &text[end..];
    let is_date_or_time = [':', '/', '-'].into_iter().any(|joint| {
        let part = |text| str::strip_prefix(text, joint).filter(|part| digits(part) > 0);
        end == whole && part(rest).and_then(|second| part(&second[digits(second)..])).is_some()
    });
    // The dot of `1.a1` ends the number.
    let runs_on = rest.starts_with(|next: char| next.is_alphabetic() || next == '×')
        && !text[..end].ends_with('.');
    if is_date_or_time || runs_on {
        let tail = run(rest, |next| next.is_alphanumeric() || "×.:/-".contains(next));
        (Symbol::Word, end + tail)
    } else if end > fraction {
        let value = text[sign..end].parse::<f64>().ok().filter(|value| value.fract() == 0.0);
        (value.map_or(Symbol::Word, |value| signed(value as i64)), end)
    } else if text[whole..end].bytes().all(|byte| b".0".contains(&byte)) {
        (integer(), end)
    } else {
        (Symbol::Word, end)
    }
}

/// The number and the length of `np.int64(7)`, which is how `NumPy` prints one in a list.
fn numpy_scalar(text: &str) -> Option<(Symbol, usize)> {
    let name = text.strip_prefix("np.")?;
    let inside = name[run(name, char::is_alphanumeric)..].strip_prefix('(')?;
    let is_number = digits(inside.strip_prefix('-').unwrap_or(inside)) > 0;
    let (symbol, length) = is_number.then(|| number(inside))?;
    Some((symbol, text.len() - inside[length..].strip_prefix(')')?.len()))
}

/// The `x` of `x=3` is no empty square.
fn word_or_blank(word: &str, after: &str) -> Symbol {
    let is_blank = ["x", "xx", "xxx", "none", "null", "nil", "nan", "na"]
        .iter()
        .any(|blank| word.eq_ignore_ascii_case(blank));
    let is_name = || after.trim_start_matches([' ', '"', '\'']).starts_with([':', '=']);
    if is_blank && !is_name() { Symbol::Blank } else { Symbol::Word }
}

/// If `word` is chess squares, one or several run together, adds them and returns true.
pub(crate) fn push_squares(word: &str, offset: usize, tokens: &mut Vec<Token>) -> bool {
    let (before, mut start) = (tokens.len(), 0);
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
        let is_mixed =
            name.iter().any(u8::is_ascii_lowercase) && name.iter().any(u8::is_ascii_uppercase);
        let Some(square) = Chess::parse(name).filter(|_| !is_mixed) else {
            tokens.truncate(before);
            return false;
        };
        let from = (offset + start) as u32;
        tokens.push(Token {
            symbol: Symbol::Square(square),
            start: from,
            end: from + length as u32,
        });
        start += length;
    }
    true
}

/// `touches` is the token before, if no space comes between.
fn punctuation(text: &str, first: char, touches: Option<Symbol>) -> (Option<Symbol>, usize) {
    let one = first.len_utf8();
    let symbol = match first {
        '\t' | '"' | '\'' | '`' | '“' | '”' | '‘' | '’' | '♘' | '♞' => {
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
        ':' => Symbol::Colon,
        '?' if matches!(touches, Some(Symbol::Word | Symbol::Close)) => Symbol::Colon,
        // As in `no.1`.
        '.' if touches == Some(Symbol::Word) && digits(&text[one..]) > 0 => Symbol::Border,
        '>' | '→' | '⇒' | '⟶' | '➔' | '➜' => Symbol::Arrow,
        '|' | '!' | '&' | '¦' | '│' | '┃' | '║' => Symbol::Bar,
        '+' | '<' | '\\' | '~' | '\u{2500}'..='\u{257f}' => Symbol::Border,
        '#' | '=' | '-' | '–' | '—' | '.' | '_' | '*' | '?' | '·' | '•' | '■' | '□' | '█' =>
        {
            let (symbol, length) = stroke(text, first, touches.is_some_and(ends_value));
            return (Some(symbol), length);
        }
        _ => Symbol::Word,
    };
    (Some(symbol), one)
}

/// What a run of `mark` is, such as `---`.
fn stroke(text: &str, mark: char, touches_value: bool) -> (Symbol, usize) {
    let length = run(text, |next| next == mark);
    let (is_single, rest) = (length == mark.len_utf8(), &text[length..]);
    let symbol = match mark {
        '-' | '=' if rest.starts_with('>') => return (Symbol::Arrow, length + 1),
        '-' | '–' | '—' if touches_value && is_single => Symbol::Arrow,
        '=' if is_single => Symbol::Colon,
        '=' => Symbol::Border,
        '.' if is_single && digits(rest) > 0 => return (Symbol::Word, length + digits(rest)),
        '.' if is_single && touches_value => Symbol::Border,
        // `#1`, and Lisp's vector.
        '#' if is_single && digits(rest) > 0 => Symbol::Word,
        '#' if rest.starts_with('(') => Symbol::Border,
        '#' => Symbol::Hole,
        // Emphasis or padding, as in `**7**` and `_7`.
        '*' | '_' if touches_value || digits(rest) > 0 => Symbol::Border,
        _ => Symbol::Blank,
    };
    (symbol, length)
}

/// The fast way through a line of only digits, `#` and spaces, as `knight tour` writes them.
///
/// Hands `each` the numbers of the first line of `text`, with `None` for `#`, and their bytes.
/// Returns the line's length with its end, or `None` as soon as it turns out to hold anything else.
#[inline]
pub(crate) fn plain(text: &[u8], mut each: impl FnMut(Option<i32>, Range<usize>)) -> Option<usize> {
    /// Nine digits cannot overflow.
    const MAX_DIGITS: usize = 9;
    let mut at = 0;
    loop {
        let start = at;
        match *text.get(at)? {
            b' ' | b'\t' => at += 1,
            b'\n' => return Some(at + 1),
            b'0'..=b'9' => {
                let (mut number, digits) =
                    text[at..].first_chunk().copied().map_or((0, 0), leading_digits);
                at += digits;
                while let digit @ 0..=9 = text.get(at)?.wrapping_sub(b'0') {
                    number = number.wrapping_mul(10).wrapping_add(digit.into());
                    at += 1;
                }
                if at - start > MAX_DIGITS {
                    return None;
                }
                each(Some(number), start..at);
            }
            b'#' if text.get(at + 1)?.is_ascii_whitespace() => {
                at += 1;
                each(None, start..at);
            }
            _ => return None,
        }
    }
}

/// The value and the count of the digits that `bytes` start with, of which there is at least one.
///
/// All eight are worked on at once, as one word with the first byte lowest. The digits are shifted
/// to its end, and then neighbours are joined three times.
///
/// ```text
/// "12345 67"  →  0 0 0 1 2 3 4 5  →  00 01 23 45  →  0001 2345  →  00012345
/// ```
#[inline]
fn leading_digits(bytes: [u8; 8]) -> (i32, usize) {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    let values = u64::from_le_bytes(bytes) ^ (EACH_BYTE * u64::from(b'0'));
    // Adding 118 sets the top bit of a value from 10 on. A carry can only spoil bytes after the
    // first such.
    let others = (values.wrapping_add(EACH_BYTE * 118) | values) & (EACH_BYTE * 128);
    let digits = others.trailing_zeros() / 8;
    let mut word = values << (64 - 8 * digits);
    word = (word * 10 + (word >> 8)) & 0x00ff_00ff_00ff_00ff;
    word = (word * 100 + (word >> 16)) & 0x0000_ffff_0000_ffff;
    word = (word & 0xffff) * 10_000 + (word >> 32);
    (word as i32, digits as usize)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fast_way_finds_the_tokens_of_the_slow_way() {
        let mut tokens = Vec::new();
        for digits in ["999999999", "123456789", "000000000", "908172635"] {
            for (count, next) in itertools::iproduct!(1..=9, '\0'..='ÿ') {
                let line = format!(" # {}{next} 7       ", &digits[..count]);
                let mut fast = Vec::new();
                let length = plain(format!("{line}\n").as_bytes(), |number, bytes| {
                    let symbol = number.map_or(Symbol::Hole, |it| Symbol::Number(it.into()));
                    fast.push(Token { symbol, start: bytes.start as u32, end: bytes.end as u32 });
                });
                let is_plain = " \t\n#".contains(next) || (next.is_ascii_digit() && count < 9);
                assert_eq!(length.is_some(), is_plain, "{line}");
                if let Some(length) = length {
                    split(&line[..length - 1], &mut tokens);
                    assert_eq!(fast, tokens);
                }
            }
        }
    }
}
