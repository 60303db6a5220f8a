//! Tells the lines that belong to a tour from titles, prompts and footers.
//!
//! Passing over a line cannot mend a tour, since the steps on it are then missing. The danger lies
//! the other way, in steps too many. So a line without words is never prose, and one that is mostly
//! numbers is refused if a word stands among them.

use std::ops::Range;

use itertools::Itertools;

use crate::reading::token::{Symbol, Token};
use crate::values::Notation;

/// Words that may stand among the steps.
const FILLERS: [&str; 8] = ["to", "then", "move", "step", "jump", "at", "square", "hline"];
const COLUMN_NAMES: [&str; 4] = ["x", "c", "col", "column"];
const ROW_NAMES: [&str; 3] = ["y", "r", "row"];
/// Words that wrap a pair or a row, as in `Point(1, 2)`.
const WRAPPERS: [&str; 10] =
    ["point", "pos", "position", "coord", "cell", "array", "list", "vector", "pair", "l"];
/// This many numbers in a row are a tour even after words. Titles give up to four, a size and a
/// start, and a few more for the time or the piece.
const MANY_NUMBERS: usize = 8;
/// The same for chess squares: a title names up to two, the start and the end.
const MANY_SQUARES: usize = 3;

/// What a line is.
pub enum Role {
    /// Nothing, or a border.
    Space,
    /// A title, a prompt or a footer.
    Prose,
    /// These of its tokens belong to a tour. Any others are words before or after them.
    Steps(Range<usize>),
    /// It looks like steps, but has this word among them.
    Garbled(Token),
}

/// What is known of the text above a line.
#[derive(Clone, Copy)]
pub struct Above {
    pub has_steps: bool,
    pub has_open_bracket: bool,
}

/// Whether the first word of `tokens` that names an axis names the row.
pub fn names_row_first(line: &str, tokens: &[Token]) -> Option<bool> {
    tokens.iter().filter(|token| matches!(token.symbol, Symbol::Word | Symbol::Blank)).find_map(
        |token| {
            let is_row = token.is_any(line, &ROW_NAMES);
            (is_row || token.is_any(line, &COLUMN_NAMES)).then_some(is_row)
        },
    )
}

/// Whether the line is the header of a table of moves, such as `step,row,col`.
pub fn is_header(line: &str, tokens: &[Token]) -> bool {
    let names = |names| tokens.iter().any(|token| token.is_any(line, names));
    names(&ROW_NAMES) && names(&COLUMN_NAMES) && count(tokens, Symbol::is_value) == 0
}

pub fn is_filler(line: &str, token: Token) -> bool {
    token.is_any(line, &FILLERS)
        || token.is_any(line, &COLUMN_NAMES)
        || token.is_any(line, &ROW_NAMES)
}

/// The role of `line`. Tokens whose meaning hangs on the whole line are changed to it.
pub fn role(line: &str, tokens: &mut [Token], above: Above) -> Role {
    for index in 1..tokens.len() {
        if tokens[index].symbol == Symbol::Colon && tokens[index - 1].is_any(line, &["x"]) {
            tokens[index - 1].symbol = Symbol::Word;
        }
    }
    if count(tokens, |symbol| symbol == Symbol::Word) > 0 {
        find_letters(line, tokens);
        drop_fillers(line, tokens, above);
    }
    if count(tokens, |symbol| symbol == Symbol::Word) > 0 {
        with_words(tokens, above)
    } else if is_border(tokens) {
        Role::Space
    } else {
        Role::Steps(0..tokens.len())
    }
}

fn count(tokens: &[Token], wanted: impl Fn(Symbol) -> bool) -> usize {
    tokens.iter().filter(|token| wanted(token.symbol)).count()
}

/// Whether a line without words only draws. `- - -` may be a row that the knight never reached, so
/// it does not count; `-----`, `+--+--+` and `|-|-|` do.
fn is_border(tokens: &[Token]) -> bool {
    let has = |wanted: fn(Symbol) -> bool| count(tokens, wanted) > 0;
    let is_tight = || {
        has(|symbol| symbol == Symbol::Bar)
            && tokens.iter().tuple_windows().all(|(a, b)| a.end == b.start)
    };
    !has(|symbol| symbol.is_value() || matches!(symbol, Symbol::Letter(_) | Symbol::Hole))
        && !has(|symbol| matches!(symbol, Symbol::Open | Symbol::Close))
        && (count(tokens, Symbol::is_cell) <= 1 && !has(|symbol| symbol == Symbol::Comma)
            || count(tokens, Symbol::is_cell) == 0
            || has(|symbol| matches!(symbol, Symbol::Border | Symbol::Colon))
            || is_tight())
}

/// Finds the letters of `a b c d`, of `A  1 22 27` and of `(a, 1)`.
fn find_letters(line: &str, tokens: &mut [Token]) {
    let is_alphabetic = |token: Token| token.text(line).starts_with(char::is_alphabetic);
    let letter = |token: Token| match token.text(line).as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => {
            Some(u32::from(letter.to_ascii_lowercase() - b'a'))
        }
        _ => None,
    };
    let places: Vec<usize> = tokens
        .iter()
        .positions(|token| token.symbol.is_cell() || token.symbol == Symbol::Word)
        .collect();
    let names = || {
        places
            .iter()
            .copied()
            .filter(|&at| tokens[at].symbol.is_value() || is_alphabetic(tokens[at]))
    };

    let is_file = |(x, at): (u32, usize)| {
        tokens[at].text(line).eq_ignore_ascii_case(&Notation::Chess.column(x))
    };
    if names().nth(1).is_some() && (0..).zip(names()).all(is_file) {
        for (letter, at) in (1..).zip(names().collect_vec()) {
            tokens[at].symbol = Symbol::Letter(letter);
        }
        return;
    }
    let square = |pair: &[usize]| match (letter(tokens[pair[0]]), tokens[*pair.get(1)?].symbol) {
        (Some(file), Symbol::Number(rank @ 1..)) => {
            Some(Symbol::Square { file, rank: rank as u32 - 1 })
        }
        _ => None,
    };
    // Neither `n = 8`, `N 8` nor `x 1 y 2` is a list of squares.
    let names_axes = count(tokens, |symbol| symbol == Symbol::Colon) > 0
        || tokens.len() == 2
        || tokens.iter().any(|token| token.is_any(line, &ROW_NAMES));
    if let Some(squares) =
        places.chunks(2).map(square).collect::<Option<Vec<_>>>().filter(|_| !names_axes)
    {
        for (pair, square) in places.chunks(2).zip(squares) {
            (tokens[pair[0]].symbol, tokens[pair[1]].symbol) = (square, Symbol::Border);
        }
    } else if let [first, ref inner @ .., last] = places[..]
        && inner.len() >= 2
        && inner.iter().all(|&at| {
            tokens[at].symbol.is_cell() && !matches!(tokens[at].symbol, Symbol::Square { .. })
        })
        && tokens[first + 1].text(line) != "="
    {
        for at in [first, last] {
            if let (Symbol::Word, Some(letter)) = (tokens[at].symbol, letter(tokens[at])) {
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
    let has_square = count(tokens, |symbol| matches!(symbol, Symbol::Square { .. })) > 0;
    let wraps = |at: usize| {
        tokens.get(at + 1).is_some_and(|next| next.symbol == Symbol::Open)
            && tokens[at].is_any(line, &WRAPPERS)
    };
    let words = tokens.iter().positions(|token| token.symbol == Symbol::Word).collect_vec();
    let (fillers, others): (Vec<usize>, Vec<usize>) =
        words.into_iter().partition(|&at| wraps(at) || is_filler(line, tokens[at]));
    let names_a_square = values >= 2 || has_square || (values == 1 && above.has_open_bracket);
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

/// The role of a line that has words. It goes by the longest stretch without any.
fn with_words(tokens: &[Token], above: Above) -> Role {
    let words = tokens.iter().positions(|token| token.symbol == Symbol::Word).collect_vec();
    let starts = [0].into_iter().chain(words.iter().map(|at| at + 1));
    let stretches =
        starts.zip(words.iter().copied().chain([tokens.len()])).map(|(start, end)| start..end);
    let values_in = |range: Range<usize>| count(&tokens[range], Symbol::is_value);
    let Range { mut start, end } =
        stretches.max_by_key(|stretch| values_in(stretch.clone())).expect("there is a word");
    // The 1 of `Tour 1: a1 b3` is part of the title.
    if start > 0
        && let Some(colon) =
            tokens[start..end].iter().position(|token| token.symbol == Symbol::Colon)
        && values_in(start..start + colon)
            <= if count(&tokens[start..end], |symbol| symbol == Symbol::Colon) == 1 { 4 } else { 1 }
    {
        start += colon + 1;
    }
    let steps = &tokens[start..end];
    let has = |wanted: Symbol| count(steps, |symbol| symbol == wanted) > 0;
    let (values, all_values) = (values_in(start..end), values_in(0..tokens.len()));
    let squares = count(steps, |symbol| matches!(symbol, Symbol::Square { .. }));
    let is_nested = steps
        .iter()
        .tuple_windows()
        .any(|(a, b)| (a.symbol, b.symbol) == (Symbol::Open, Symbol::Open));
    let is_list = squares > 0 || has(Symbol::Arrow) || has(Symbol::Close);
    let ends_list = start == 0
        && above.has_steps
        && values > 0
        && is_list
        && (words.len() == 1 || values > 1 || has(Symbol::Arrow));
    let is_steps =
        values >= MANY_NUMBERS || squares >= MANY_SQUARES || (is_nested && values > 1) || ends_list;
    // A word after bare numbers may be one more number, mistyped.
    let word_is_apart = end == tokens.len() || is_list;
    // A title may hold a size and a start before the steps, and a footer a count after them.
    let rest_is_short = values_in(0..start) <= 4
        && values_in(end..tokens.len()) <= 1
        && (squares == 0
            || squares
                == count(&tokens[start..], |symbol| matches!(symbol, Symbol::Square { .. })));
    let is_titled = start > 0 && count(&tokens[..start], |symbol| symbol == Symbol::Colon) > 0;
    let opens_with_value = values_in(0..words[0]) > 0;
    if is_steps && word_is_apart && rest_is_short && (is_titled || start == 0 || !opens_with_value)
    {
        Role::Steps(start..end)
    } else if is_steps
        || (all_values > 2 * words.len()
            && (opens_with_value || (above.has_steps && !is_titled && !is_list)))
    {
        Role::Garbled(tokens[words[0]])
    } else {
        Role::Prose
    }
}
