//! Tells the lines that belong to a tour from titles, prompts and footers.
//!
//! Passing over a line cannot mend a tour, since the steps on it are then missing. The danger lies
//! the other way, in steps too many. So a line without words is never prose, and one that is mostly
//! numbers is refused if a word stands among them.

use std::ops::Range;

use itertools::Itertools;

use super::passage::MAX_REMARK;
use super::words;
use crate::reading::token::{Symbol, Token, count};

/// This many numbers in a row are a tour even after words. Titles give up to four, a size and a
/// start, and a few more for the time or the piece.
pub const MANY_NUMBERS: usize = 8;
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
    /// Whether the line above is the first of a table with bars.
    pub is_table_head: bool,
}

/// The role of `line`. Tokens whose meaning hangs on the whole line are changed to it.
pub fn role(line: &str, tokens: &mut [Token], above: Above) -> Role {
    words::resolve(line, tokens, above);
    let is_foreign_digit = |token: &&Token| {
        token.symbol.is_word()
            && token.text(line).starts_with(|first: char| first.is_numeric() && !first.is_ascii())
    };
    if let Some(&digit) = tokens.first().filter(is_foreign_digit) {
        Role::Garbled(digit)
    } else if count(tokens, Symbol::is_word) > 0 {
        with_words(line, tokens, above)
    } else if is_border(tokens) || (above.is_table_head && is_markdown_rule(line, tokens)) {
        Role::Space
    } else {
        Role::Steps(0..tokens.len())
    }
}

fn has(tokens: &[Token], wanted: Symbol) -> bool {
    tokens.iter().any(|token| token.symbol == wanted)
}

/// Whether a line without words only draws. `- - -` may be a row that the knight never reached, so
/// it does not count; `-----`, `+--+--+` and `|-|-|` do.
fn is_border(tokens: &[Token]) -> bool {
    let blanks = count(tokens, |symbol| symbol == Symbol::Blank);
    if count(tokens, Symbol::is_cell) > blanks
        || has(tokens, Symbol::Open)
        || has(tokens, Symbol::Close)
    {
        return false;
    }
    let is_one_stroke = blanks == 1 && !has(tokens, Symbol::Comma);
    let has_joints = has(tokens, Symbol::Border) || has(tokens, Symbol::Colon);
    let is_tight =
        has(tokens, Symbol::Bar) && tokens.iter().tuple_windows().all(|(a, b)| a.end == b.start);
    blanks == 0 || is_one_stroke || has_joints || is_tight
}

/// Whether the line is like `| --- | --- |`. Anywhere but under a table's head, that is a row.
fn is_markdown_rule(line: &str, tokens: &[Token]) -> bool {
    has(tokens, Symbol::Bar)
        && tokens
            .iter()
            .all(|token| token.symbol == Symbol::Bar || token.text(line).starts_with("---"))
}

/// The role of a line that has words, which is taken in three parts.
///
/// ```text
/// Tour 1 from (1, 1):   (1,1) -> (3,2) -> (1,3) ->   done in 3 ms
/// └───── title ─────┘   └──────── steps ─────────┘   └─ footer ─┘
/// ```
fn with_words(line: &str, tokens: &[Token], above: Above) -> Role {
    let range = steps_among_words(tokens);
    let (title, steps, footer) =
        (&tokens[..range.start], &tokens[range.clone()], &tokens[range.end..]);
    let values = |tokens: &[Token]| count(tokens, Symbol::is_value);
    let words = count(tokens, Symbol::is_word);
    let first_word =
        tokens.iter().position(|token| token.symbol.is_word()).expect("there is a word");
    let opens_with_value = values(&tokens[..first_word]) > 0;
    let is_announced = has(title, Symbol::Colon);
    let is_bare = count(steps, Symbol::is_square) == 0
        && !has(steps, Symbol::Arrow)
        && !has(steps, Symbol::Close);

    let cells = count(steps, Symbol::is_cell);
    let opens_table =
        cells > 1 && steps.windows(2).any(|pair| count(pair, |symbol| symbol == Symbol::Open) == 2);
    // With its input from a pipe, a program prints its first row right after its prompt.
    let is_row = is_bare && cells > MAX_REMARK;
    let is_long = values(steps) >= MANY_NUMBERS
        || count(steps, Symbol::is_square) >= MANY_SQUARES
        || (is_row && is_announced);
    // As in `e4 -> cycle`, but not in `a1 is the start`.
    let ends_list = above.has_steps
        && title.is_empty()
        && !is_bare
        && (values(steps) > 1 || (values(steps) == 1 && (words == 1 || has(steps, Symbol::Arrow))));
    let is_garbled = if is_long || opens_table || ends_list {
        // Steps on both sides of a word, or a word after bare numbers, may be a step mistyped.
        let title_has_steps =
            values(title) > MAX_REMARK || (!title.is_empty() && opens_with_value && !is_announced);
        let footer_has_steps = values(footer) > 1
            || count(footer, Symbol::is_square) > 0
            || (is_bare && !footer.is_empty());
        if !title_has_steps && !footer_has_steps {
            return Role::Steps(range);
        }
        true
    } else {
        let goes_on_with_grid = above.has_steps && is_bare && !is_announced;
        (values(tokens) > 2 * words && (opens_with_value || goes_on_with_grid || is_row))
            || (above.has_steps && is_half_a_pair(line, tokens))
    };
    if is_garbled { Role::Garbled(tokens[first_word]) } else { Role::Prose }
}

/// Whether the line is like `3 q`, a move that was mistyped. `3 s` is a time.
fn is_half_a_pair(line: &str, tokens: &[Token]) -> bool {
    let entries = tokens.iter().filter(|token| token.symbol.is_cell() || token.symbol.is_word());
    entries.collect_tuple().is_some_and(|(number, word)| {
        matches!(number.symbol, Symbol::Number(_))
            && word.text(line).len() == 1
            && word.text(line) != "s"
    })
}

/// The stretch without words that has the most values, less any end of a title before a colon.
fn steps_among_words(tokens: &[Token]) -> Range<usize> {
    let words = || tokens.iter().positions(|token| token.symbol.is_word());
    let starts = [0].into_iter().chain(words().map(|at| at + 1));
    let stretches = starts.zip(words().chain([tokens.len()])).map(|(start, end)| start..end);
    let values = |range: &Range<usize>| count(&tokens[range.clone()], Symbol::is_value);
    let Range { start, end } = stretches.max_by_key(values).unwrap_or_default();
    let mut colons = (start..end).filter(|&at| tokens[at].symbol == Symbol::Colon);
    // Where more colons follow, they belong to the steps, and the title can only end in its number.
    match (colons.next(), colons.next().map_or(MAX_REMARK, |_| 1)) {
        (Some(colon), most) if start > 0 && values(&(start..colon)) <= most => colon + 1..end,
        _ => start..end,
    }
}
