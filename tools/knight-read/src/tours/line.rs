//! Tokens become a class for each line: space, words, steps, or steps that cannot be read.

use std::ops::Range;

use itertools::Itertools;
use knight_core::Chess;

use super::doubt::Action;
use super::hints::Hints;
use super::passage::{Cell, MAX_NOTE, Pair, Title};
use crate::axes::{self, Axis};
use crate::token::{Symbol, Token, count, has, push_squares};

/// This many numbers in a row are steps even after words. A title gives a size, a start, and a few
/// more for the time or the piece.
const MANY_NUMBERS: usize = 8;
/// The same for chess squares. A title names the start and the end.
const MANY_SQUARES: usize = 3;

/// Words that may stand among the steps.
const FILLERS: [&str; 8] = ["to", "then", "move", "step", "jump", "at", "square", "hline"];
const AXES: [&str; 7] = ["x", "c", "col", "column", "y", "r", "row"];
/// Words that wrap a pair or a row, as in `Point(1, 2)`.
const WRAPPERS: [&str; 10] =
    ["point", "pos", "position", "coord", "cell", "array", "list", "vector", "pair", "l"];
/// Words that say that a tour follows.
const TOURS: [&str; 9] =
    ["tour", "path", "route", "moves", "sequence", "solution", "answer", "case", "test"];
/// Words that follow a count.
const COUNTED: [&str; 4] = ["moves", "steps", "squares", "jumps"];

pub enum Class {
    /// Nothing, or a border.
    Space,
    /// A title, a prompt or a footer.
    Words,
    /// These tokens belong to a tour. Any before them are a title, and any after them a footer.
    Steps(Range<usize>),
    /// It looks like steps, but has this word among them.
    Garbled(Token),
}

/// What is known from the lines above.
#[derive(Clone, Copy)]
pub struct Above<'a> {
    pub has_steps: bool,
    pub has_open_bracket: bool,
    /// Whether the line above is the first of a table with bars.
    pub is_table_head: bool,
    /// Words that were found around every square of a list.
    pub frame: &'a [String],
}

/// Gives each token the meaning that only the whole line shows, so that the words left are prose.
pub fn resolve(line: &str, tokens: &mut [Token], above: Above) {
    for at in 0..tokens.len() {
        // Lisp's `(3 . 1)`.
        if let [open, _, dot, _, close, ..] = &mut tokens[at..]
            && (dot.symbol, close.symbol) == (Symbol::Blank, Symbol::Close)
            && [open.text(line), dot.text(line)] == ["(", "."]
        {
            dot.symbol = Symbol::Border;
        }
    }
    if has(tokens, Symbol::Word) {
        let entries = tokens.iter().positions(|token| token.symbol.is_entry()).collect_vec();
        if !take_files(line, tokens, &entries) && !take_split_squares(line, tokens, &entries) {
            take_row_letters(line, tokens, &entries);
        }
        drop_fillers(line, tokens, above);
    }
}

/// A single letter's place in the alphabet, from 0.
fn letter(line: &str, token: Token) -> Option<u32> {
    let letter = token.text(line).chars().exactly_one().ok()?;
    letter.to_digit(36)?.checked_sub(10)
}

/// Reads `a b c d`. `entries` are the indices of the tokens that are not punctuation.
fn take_files(line: &str, tokens: &mut [Token], entries: &[usize]) -> bool {
    let is_name = |&at: &usize| tokens[at].text(line).contains(char::is_alphanumeric);
    let names = entries.iter().copied().filter(is_name).collect_vec();
    let is_file = |(x, &at): (u32, &usize)| {
        Chess::parse([tokens[at].text(line), "1"].concat()) == Some(Chess { file: x, rank: 0 })
    };
    let are_files = names.len() > 1 && (0..).zip(&names).all(is_file);
    for (letter, at) in (1..).zip(names).filter(|_| are_files) {
        tokens[at].symbol = Symbol::Letter(letter);
    }
    are_files
}

/// Reads a file apart from its rank, as in `(a, 1)` or in a line of `a 1 b 3`, but not `N 8`,
/// `n = 8` or `x 1 y 2`.
fn take_split_squares(line: &str, tokens: &mut [Token], entries: &[usize]) -> bool {
    let square = |file: usize, rank: usize| {
        let number = tokens[rank].symbol.number().and_then(|rank| u32::try_from(rank).ok());
        let square = Chess { file: letter(line, tokens[file])?, rank: number?.checked_sub(1)? };
        (square.rank < 1 << 30 && !has(&tokens[file..rank], Symbol::Colon))
            .then_some((file, rank, square))
    };
    let is_in_brackets = |&(file, rank, _): &(usize, usize, Chess)| {
        tokens[..file].last().is_some_and(|it| it.symbol == Symbol::Open)
            && tokens.get(rank + 1).is_some_and(|it| it.symbol == Symbol::Close)
    };
    let colon = tokens.iter().rposition(|token| token.symbol == Symbol::Colon);
    let after_colon = &entries[entries.partition_point(|&at| Some(at) < colon)..];
    let may_be_all = tokens.len() > 2 && !tokens.iter().any(|it| it.is_any(line, &["y", "r"]));
    let all =
        after_colon.chunks(2).map(|two| square(two[0], *two.get(1)?)).collect::<Option<Vec<_>>>();
    let squares = all.filter(|all| may_be_all && !all.is_empty()).unwrap_or_else(|| {
        entries.windows(2).filter_map(|two| square(two[0], two[1])).filter(is_in_brackets).collect()
    });
    for &(file, rank, square) in &squares {
        (tokens[file].symbol, tokens[rank].symbol) = (Symbol::Square(square), Symbol::Border);
    }
    !squares.is_empty()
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

pub fn is_filler(line: &str, token: Token) -> bool {
    token.is_any(line, &FILLERS) || token.is_any(line, &AXES)
}

/// Turns the words of `Move 2: x=1, y=2` or `Point(1, 2)` into punctuation, if the line has no
/// others or is long. Beside other words, a square with a long file, such as `int32`, is a word too.
fn drop_fillers(line: &str, tokens: &mut [Token], above: Above) {
    /// The files of up to two letters.
    const SHORT_FILES: u32 = 26 * 27;
    let values = count(tokens, Symbol::is_value);
    let has_square = count(tokens, Symbol::is_square) > 0;
    let words = tokens.iter().positions(|token| token.symbol.is_word()).collect_vec();
    // A long line shows its own frame: words that come with every square or two.
    let uses =
        (values >= MANY_NUMBERS).then(|| words.iter().counts_by(|&at| tokens[at].text(line)));
    let belongs = |&at: &usize| {
        let (word, next) = (tokens[at], tokens.get(at + 1).map(|next| next.symbol));
        is_filler(line, word)
            || word.is_any(line, above.frame)
            || (next == Some(Symbol::Open) && word.is_any(line, &WRAPPERS))
            || uses.as_ref().is_some_and(|uses| {
                let uses = uses[word.text(line)];
                uses >= 4 && 5 * uses >= values && word.text(line).starts_with(char::is_alphabetic)
            })
    };
    let (fillers, others): (Vec<usize>, Vec<usize>) = words.iter().copied().partition(belongs);
    // A pair may be wrapped in the middle.
    let is_half = above.has_open_bracket
        || (above.has_steps && fillers.iter().any(|&at| tokens[at].is_any(line, &AXES)));
    let names_a_square =
        has_square || (values > 0 && (count(tokens, Symbol::is_cell) > 1 || is_half));
    if (others.is_empty() && names_a_square) || values >= MANY_NUMBERS {
        for at in fillers {
            tokens[at].symbol = Symbol::Border;
        }
    }
    for token in tokens.iter_mut().filter(|_| !others.is_empty()) {
        if matches!(token.symbol, Symbol::Square(Chess { file: SHORT_FILES.., .. })) {
            token.symbol = Symbol::Word;
        }
    }
}

/// The axis that the fillers among some steps name first, as in `row 3, col 1`.
pub fn first_axis(line: &str, tokens: &[Token]) -> Option<Axis> {
    let fillers = tokens.iter().filter(|token| token.symbol == Symbol::Border);
    let mut named = fillers.filter_map(|&token| Some((token, axes::named(token.text(line))?)));
    let (word, first) = named.next()?;
    (word.is_any(line, &AXES) || named.any(|(_, axis)| axis != first)).then_some(first)
}

/// The class of a line whose tokens were resolved.
pub fn class(line: &str, tokens: &[Token], above: Above, hints: &Hints) -> Class {
    match tokens.iter().find(|token| token.symbol.is_word()) {
        // Digits of another script.
        Some(&word)
            if word == tokens[0]
                && word.text(line).starts_with(|it: char| it.is_numeric() && !it.is_ascii()) =>
        {
            Class::Garbled(word)
        }
        Some(&word)
            if (count(tokens, Symbol::is_word) == 1 || !above.frame.is_empty())
                && has_mistyped_word(line, tokens) =>
        {
            Class::Garbled(word)
        }
        Some(&word) => class_with_words(line, tokens, word, above, hints),
        None if is_border(tokens) || (above.is_table_head && is_markdown_rule(line, tokens)) => {
            Class::Space
        }
        None => Class::Steps(0..tokens.len()),
    }
}

pub fn has_mistyped_word(line: &str, tokens: &[Token]) -> bool {
    tokens.iter().any(|token| token.symbol.is_word() && is_mistyped(token.text(line)))
}

/// Whether `word` is a number or squares with one more letter, as `d4x` is. `3s` is a time.
fn is_mistyped(word: &str) -> bool {
    let rest = word.strip_suffix(|last: char| last.is_ascii_alphabetic() && last != 's');
    rest.is_some_and(|rest| {
        rest.parse::<i64>().is_ok() || (!rest.is_empty() && push_squares(rest, 0, &mut Vec::new()))
    })
}

/// Whether a line without words only draws. `- - -` may be a row that the knight never reached, so
/// it does not count; `-----`, `+--+--+` and `|-|-|` do.
pub fn is_border(tokens: &[Token]) -> bool {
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
        has(tokens, Symbol::Bar) && tokens.windows(2).all(|two| two[0].end == two[1].start);
    blanks == 0 || is_one_stroke || has_joints || is_tight
}

/// Whether the line has a bar at each end, and more between them.
pub fn is_boxed(tokens: &[Token]) -> bool {
    let is_bar = |end: Option<&Token>| end.is_some_and(|token| token.symbol == Symbol::Bar);
    is_bar(tokens.first()) && is_bar(tokens.last()) && count(tokens, |it| it == Symbol::Bar) > 2
}

/// Whether the line is like `| --- | --- |`. Anywhere but under a table's head, that is a row.
fn is_markdown_rule(line: &str, tokens: &[Token]) -> bool {
    has(tokens, Symbol::Bar)
        && tokens.iter().all(|it| it.symbol == Symbol::Bar || it.text(line).starts_with("---"))
}

/// A line with words is taken in three parts.
///
/// ```text
/// Tour 1 from (1, 1):   (1,1) -> (3,2) -> (1,3)   (2 moves)
/// └───── title ─────┘   └─────── steps ───────┘   └ footer ┘
/// ```
fn class_with_words(
    line: &str,
    tokens: &[Token],
    first_word: Token,
    above: Above,
    hints: &Hints,
) -> Class {
    let range = steps_among_words(line, tokens);
    let (head, steps, footer) =
        (&tokens[..range.start], &tokens[range.clone()], &tokens[range.end..]);
    let values = |tokens: &[Token]| count(tokens, Symbol::is_value);
    let (cells, squares) = (count(steps, Symbol::is_cell), count(steps, Symbol::is_square));
    let words = count(tokens, Symbol::is_word);
    let opens_with_value =
        tokens.iter().find(|it| it.symbol.is_value() || it.symbol.is_word()) != Some(&first_word);
    let is_announced = has(head, Symbol::Colon);
    // Bare numbers have nothing that makes squares of them.
    let is_bare = squares == 0 && !has(steps, Symbol::Arrow) && !has(steps, Symbol::Close);
    let has_square = squares > 0 || values(steps) > 1;
    // A bracket or a count sets a footer apart from the numbers before it.
    let ends_clearly = footer.first().is_none_or(|first| !first.symbol.is_word());

    // With its input from a pipe, a program prints its first row right after its prompt.
    let is_row = is_bare && cells > MAX_NOTE && !is_border(steps);
    let is_long =
        values(steps) >= MANY_NUMBERS || squares >= MANY_SQUARES || (is_row && is_announced);
    let opens_table =
        cells > 1 && steps.windows(2).any(|two| count(two, |it| it == Symbol::Open) == 2);
    let is_named = is_announced && has_square && ends_clearly && cells == values(steps) && {
        let is_move =
            || squares_in(steps).is_some_and(|it| it.len() > 1 && hints.is_move(it[0], it[1]));
        let is_wrapped =
            count(steps, |it| it == Symbol::Open) > count(steps, |it| it == Symbol::Close);
        names_a_tour(line, head)
            || is_wrapped
            || (!is_bare && values(steps) > MAX_NOTE)
            || (!is_bare && (title(line, head).is_case() || is_move()))
    };
    // As in `e4 -> cycle` and `1 2 (11 moves)`, but not in `a1 is the start`.
    let ends_list = above.has_steps
        && head.is_empty()
        && if is_bare {
            values(steps) > 0 && cells == values(steps) && ends_clearly && values(footer) > 0
        } else {
            values(steps) > 1
                || (values(steps) == 1 && (words == 1 || ends_clearly || has(steps, Symbol::Arrow)))
        };

    let is_garbled = if is_long || opens_table || is_named || ends_list {
        // Steps on both sides of a word, or a word after bare numbers, may be a step mistyped.
        let head_has_steps =
            values(head) > MAX_NOTE + 1 || (!head.is_empty() && opens_with_value && !is_announced);
        let entries = footer.iter().map(|token| token.symbol).filter(|symbol| symbol.is_entry());
        let footer_has_steps = count(footer, Symbol::is_square) > 0
            || entries.tuple_windows().any(|(a, b)| a.is_value() && b.is_value())
            || (is_bare && !ends_clearly)
            || footer.iter().exactly_one().is_ok_and(|&word| letter(line, word).is_some());
        let is_on_rank_0 = |word: &Token| matches!(word.text(line).as_bytes(), [file, b'0'] if file.is_ascii_alphabetic());
        if !head_has_steps
            && !footer_has_steps
            && (squares == 0 || !tokens.iter().any(is_on_rank_0))
        {
            return Class::Steps(range);
        }
        is_long || opens_table || ends_list
    } else {
        let goes_on_with_grid = above.has_steps && is_bare && !is_announced;
        (values(tokens) > 2 * words && (opens_with_value || goes_on_with_grid || is_row))
            || (above.has_steps && is_half_a_pair(line, tokens))
    };
    if is_garbled { Class::Garbled(first_word) } else { Class::Words }
}

/// Whether the line is like `3 q`, a move that was mistyped. `3 s` is a time.
fn is_half_a_pair(line: &str, tokens: &[Token]) -> bool {
    let entries = tokens.iter().filter(|token| token.symbol.is_entry());
    entries.collect_tuple().is_some_and(|(number, word)| {
        number.symbol.number().is_some() && word.text(line).len() == 1 && word.text(line) != "s"
    })
}

/// The stretch without words that holds the most, less the end of a title and the start of a footer.
pub fn steps_among_words(line: &str, tokens: &[Token]) -> Range<usize> {
    let words = || tokens.iter().positions(|token| token.symbol.is_word());
    let starts = [0].into_iter().chain(words().map(|at| at + 1));
    let stretches = starts.zip(words().chain([tokens.len()])).map(|(start, end)| start..end);
    let values = |range: Range<usize>| count(&tokens[range], Symbol::is_value);
    let squares = |range: Range<usize>| count(&tokens[range], Symbol::is_square);
    let Range { mut start, mut end } =
        stretches.max_by_key(|it| values(it.clone()) + squares(it.clone())).unwrap_or_default();
    // Where more colons follow, they belong to the steps, and the title can only end in its number.
    let mut colons = (start..end).filter(|&at| tokens[at].symbol == Symbol::Colon);
    if let (Some(colon), most) = (colons.next(), colons.next().map_or(MAX_NOTE, |_| 1))
        && start > 0
        && values(start..colon) <= most
    {
        start = colon + 1;
    }
    if let (Some(word), [.., before, last]) = (tokens.get(end), &tokens[start..end]) {
        let is_apart =
            matches!(before.symbol, Symbol::Open | Symbol::Close) || squares(start..end) > 0;
        end -= usize::from(
            last.symbol.number().is_some() && (is_apart || word.is_any(line, &COUNTED)),
        );
        end -= usize::from(tokens[end - 1].symbol == Symbol::Open);
    }
    start..end
}

/// What a line of words says that the knight does on the square that it names.
pub fn action(line: &str, tokens: &[Token]) -> Option<Action> {
    let says = |words: &[&str]| tokens.iter().any(|token| token.is_any(line, words));
    if says(&["no", "not", "cannot", "can", "never", "without"]) {
        None
    } else if says(&["to", "move", "jump", "finish"]) {
        Some(Action::Moves)
    } else {
        (says(&["start", "starting"]) && says(&["at"])).then_some(Action::Starts)
    }
}

/// Whether the last word of `head` is one such as `Path` or `Case`.
fn names_a_tour(line: &str, head: &[Token]) -> bool {
    let last = head.iter().rfind(|token| token.symbol.is_word() && token.text(line) != "#");
    last.is_some_and(|word| word.is_any(line, &TOURS))
}

/// What `words` call the rows after them.
pub fn title(line: &str, words: &[Token]) -> Title {
    let entries = words.iter().filter(|token| token.symbol.is_entry() && token.text(line) != "#");
    let ends_in_colon = words.last().is_some_and(|last| last.symbol == Symbol::Colon);
    let named = entries.clone().tuple_windows().filter(|(word, _)| word.is_any(line, &TOURS));
    // Any one word will do before a number and a colon.
    let mut numbered = named.chain(entries.collect_tuple().filter(|_| ends_in_colon));
    if let Some(number) = numbered.find_map(|(word, it)| {
        it.symbol.number().filter(|_| word.text(line).starts_with(char::is_alphabetic))
    }) {
        Title::Case(number)
    } else if ends_in_colon && names_a_tour(line, words) {
        Title::Tour
    } else {
        Title::Other
    }
}

/// The numbers of `tokens`, with two for each chess square. If there are squares, only those count.
pub fn numbers_in(tokens: &[Token]) -> Vec<i32> {
    let squares = tokens.iter().filter_map(|token| match token.symbol {
        Symbol::Square(square) => Some([square.file as i32 + 1, square.rank as i32 + 1]),
        _ => None,
    });
    let numbers =
        tokens.iter().filter_map(|token| Cell::of_number(token.symbol.number()?)?.number());
    if squares.clone().next().is_some() { squares.flatten().collect() } else { numbers.collect() }
}

/// The squares that `tokens` list, unless a number is left over.
pub fn squares_in(tokens: &[Token]) -> Option<Vec<Pair>> {
    let numbers = numbers_in(tokens);
    numbers.len().is_multiple_of(2).then(|| numbers.into_iter().tuples().collect())
}
