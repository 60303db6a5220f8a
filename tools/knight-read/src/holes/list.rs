//! A list of blocked squares: `3 2`, `3,2`, `"3","2",wall`, `(3, 2), (5, 2)` or `c4`.

use itertools::Itertools;
use knight_core::Square;

use super::terrain::{Key, Terrain};
use crate::axes::{self, Axis, Order};
use crate::report::{Reason, Unreadable, Unused, pass_over, quote, refuse};
use crate::text::Line;
use crate::token::{self, Symbol, Token, count};

pub struct SquareList<'a> {
    /// With no size the lines are still read, to tell a list that lacks one from a map.
    key: Key<'a>,
    listed: Vec<Square>,
    /// How many squares were listed, with repeats.
    length: u64,
    /// The first line above the squares that holds one number, and the count that it gives, if any.
    announced: Option<(u64, Option<i64>)>,
    /// What comes first in a pair, if a header has said so.
    first_axis: Option<Axis>,
    /// Which fields of a table with a header hold the pair, and how many fields it has.
    table: Option<([usize; 2], usize)>,
    /// Whether the titles have spoken of rows, and whether of columns.
    spoken_of: [bool; 2],
    /// Why the text is no list, should no square follow its titles.
    only_titles: Option<Unreadable>,
    unused: Vec<Unused>,
    tokens: Vec<Token>,
}

impl<'a> SquareList<'a> {
    pub fn new(key: Key<'a>) -> Self {
        let (listed, unused, tokens) = Default::default();
        let (announced, first_axis, table, only_titles) = (None, None, None, None);
        Self {
            key,
            listed,
            length: 0,
            announced,
            first_axis,
            table,
            spoken_of: [false; 2],
            only_titles,
            unused,
            tokens,
        }
    }

    pub fn length(&self) -> u64 {
        self.length
    }

    pub fn add(&mut self, line: &Line) -> Result<(), Unreadable> {
        let mut tokens = std::mem::take(&mut self.tokens);
        token::split(&line.text, &mut tokens);
        let added = self.add_tokens(line, &tokens);
        self.tokens = tokens;
        added.map_err(|why| Unreadable::Layout(format!("line {}: {why}", line.number)))
    }

    fn add_tokens(&mut self, line: &Line, mut tokens: &[Token]) -> Result<(), String> {
        let (number, text) = (line.number, &*line.text);
        if let Some((places, width)) = self.table.filter(|&(_, width)| width > 2)
            && let fields = fields(text, tokens)
            && fields.len() == width
            && let [[a], [b]] = places.map(|place| &tokens[fields[place].clone()])
            && let (Symbol::Number(a), Symbol::Number(b)) = (a.symbol, b.symbol)
        {
            return self.add_pair(a, b);
        }
        if let Some(start) = comment(text, tokens) {
            self.mind_axes(&text[tokens[start].start as usize..])?;
            pass_over(&mut self.unused, number..=number, Reason::Comment);
            tokens = &tokens[..start];
        }
        let is_entry = |token: &&Token| token.symbol.is_entry() || token.symbol == Symbol::Arrow;
        if let Some(word) = tokens.iter().filter(is_entry).find(|token| !token.symbol.is_value()) {
            let why = format!("{} is not a whole number", quote(word.text(text)));
            if !self.take_words(line, tokens)? {
                return Err(why);
            }
            self.only_titles.get_or_insert(Unreadable::Layout(format!("line {number}: {why}")));
            return Ok(());
        }
        for group in tokens.split(|token| token.symbol == Symbol::Close) {
            let mut entries = group.iter().filter(is_entry);
            match [(); 3].map(|()| entries.next()).map(|it| it.map(|it| (it.symbol.number(), it))) {
                [Some((Some(a), _)), Some((Some(b), _)), None] => self.add_pair(a, b)?,
                [Some((Some(count), _)), None, _] if self.length == 0 => {
                    self.announced = Some(
                        self.announced.map_or((number, Some(count)), |(line, _)| (line, None)),
                    );
                }
                [Some((Some(_), _)), None, _] => return Err("too few numbers for `x y`".into()),
                [Some((Some(_), _)), Some((Some(_), _)), Some((_, third))] => {
                    return Err(format!(
                        "{} follows `x y`; write one square to a line, or a header such as `x,y,cost`",
                        quote(third.text(text))
                    ));
                }
                _ => group.iter().filter(is_entry).try_for_each(|token| match token.symbol {
                    Symbol::Square(name) => {
                        self.add_square(self.key.size.and_then(|board| name.on(board)), name)
                    }
                    _ => Err(format!("{} is not part of a square", quote(token.text(text)))),
                })?,
            }
        }
        Ok(())
    }

    /// Takes a header, a title or a comment, and returns false for any other line with words.
    fn take_words(&mut self, line: &Line, tokens: &[Token]) -> Result<bool, String> {
        let text = &*line.text;
        let is_at_top = self.length == 0 && self.first_axis.is_none();
        let is_title =
            is_title(text, tokens) && (is_at_top || text.trim_start().starts_with(['#', '/']));
        let fields = fields(text, tokens);
        let axis = |place: usize| match tokens[fields[place].clone()] {
            [name] => axes::named(name.text(text)).map(|axis| (place, axis)),
            _ => None,
        };
        let table = (0..fields.len()).filter_map(axis).collect_tuple().filter(|(a, b)| a.1 != b.1);
        let order = table.map_or_else(|| axes::order(text, tokens), |(a, _)| Order::Stated(a.1));
        match order {
            Order::Stated(first) if is_title || count(tokens, Symbol::is_value) == 0 => {
                if !is_at_top && first != self.first_axis.unwrap_or(Axis::Column) {
                    return Err("it changes the order of x and y midway".into());
                }
                let is_flag =
                    |word: &&Token| word.is_any(text, &["blocked", "free", "open", "wall", "hole"]);
                if let Some(flag) =
                    tokens.iter().find(is_flag).filter(|_| table.is_some() && fields.len() > 2)
                {
                    let flag = quote(flag.text(text));
                    return Err(format!(
                        "the column {flag} may tell holes from free squares; list only the holes, without it"
                    ));
                }
                self.first_axis = Some(first);
                self.table = table.map(|(a, b)| ([a.0, b.0], fields.len()));
                return Ok(true);
            }
            _ if is_title => self.mind_axes(text)?,
            _ => return Ok(false),
        }
        pass_over(&mut self.unused, line.number..=line.number, Reason::Words);
        Ok(true)
    }

    /// Words that speak of rows and columns and are no header could mean either order. Comments among
    /// the squares count one by one, since each may name a row or a column of its own.
    fn mind_axes(&mut self, words: &str) -> Result<(), String> {
        let ([rows, columns], [any_rows, any_columns]) = (axes::spoken_of(words), self.spoken_of);
        self.spoken_of =
            [rows || (any_rows && self.length == 0), columns || (any_columns && self.length == 0)];
        if self.spoken_of == [true; 2] && self.first_axis.is_none() {
            return Err("it may say which of row and column comes first; write `x,y` or `row,col` in its place".into());
        }
        Ok(())
    }

    fn add_pair(&mut self, a: i64, b: i64) -> Result<(), String> {
        let (x, y) = if self.first_axis == Some(Axis::Row) { (b, a) } else { (a, b) };
        let first = self.key.first;
        let from_zero = |at: i64| u32::try_from(at - i64::from(first)).ok();
        let square = from_zero(x).zip(from_zero(y)).map(|(x, y)| Square::new(x, y));
        let board = self.key.size;
        let square = square.filter(|&square| board.is_none_or(|board| board.contains(square)));
        if square.is_none() {
            let size = board.map(|board| format!("{board} ")).unwrap_or_default();
            return Err(format!("{x},{y} is off the {size}board, which counts from {first}"));
        }
        self.add_square(square, "")
    }

    fn add_square(
        &mut self,
        square: Option<Square>,
        name: impl std::fmt::Display,
    ) -> Result<(), String> {
        self.length += 1;
        let Some(board) = self.key.size else { return Ok(()) };
        // Dropping repeats before the list grows keeps it in proportion to the different squares.
        if self.listed.len() == self.listed.capacity() {
            self.sort();
            self.listed.reserve(self.listed.len());
        }
        self.listed.push(square.ok_or_else(|| format!("{name} is off the {board} board"))?);
        Ok(())
    }

    /// The stable sort is the one that gains from the part that is sorted already.
    fn sort(&mut self) {
        self.listed.sort();
        self.listed.dedup();
    }

    pub fn finish(mut self) -> Result<Terrain, Unreadable> {
        self.sort();
        // A table's header alone is a table without rows.
        if let Some(why) = self.only_titles.filter(|_| self.length == 0 && self.table.is_none()) {
            return Err(why);
        } else if let Some((line, _)) = self.announced.filter(|it| it.1 != Some(self.length as i64))
        {
            refuse!(
                "line {line}: too few numbers for `x y`, and it is not the count of squares below it"
            );
        }
        let Some(board) = self.key.size else {
            refuse!("a list of squares does not tell the size of the board, so give SIZE");
        };
        Ok(Terrain { blocked: self.listed, unused: self.unused, ..Terrain::open(board) })
    }
}

/// The tokens of each field, between commas, semicolons or tabs that are not in quotes.
fn fields(line: &str, tokens: &[Token]) -> Vec<std::ops::Range<usize>> {
    let mut is_quoted = false;
    let ends = line.bytes().positions(|byte| {
        is_quoted ^= byte == b'"';
        !is_quoted && b",;\t".contains(&byte)
    });
    let before = |byte: usize| tokens.partition_point(|token| (token.start as usize) < byte);
    let mut start = 0;
    ends.chain([line.len()])
        .map(|end| before(std::mem::replace(&mut start, end + 1))..before(end))
        .collect()
}

/// Where a comment starts after a square: at `#` or `//`, or at a word if no value follows.
fn comment(line: &str, tokens: &[Token]) -> Option<usize> {
    let is_marker =
        |token: &Token| ["#", "//"].iter().any(|it| line[token.start as usize..].starts_with(it));
    let start = tokens
        .iter()
        .position(|it| is_marker(it) || (it.symbol.is_entry() && !it.symbol.is_value()))?;
    let (squares, rest) = tokens.split_at(start);
    let has_square = count(squares, Symbol::is_square) > 0 || count(squares, Symbol::is_value) > 1;
    let is_words = rest.iter().any(|token| is_word(token.text(line)));
    (has_square && is_words && (is_marker(&rest[0]) || count(rest, Symbol::is_value) == 0))
        .then_some(start)
}

/// It takes two different letters to make a word, so that neither `l 2` nor `ooo-o` has one.
fn is_word(text: &str) -> bool {
    !text.chars().filter(|letter| letter.is_alphabetic()).all_equal()
}

/// Whether a line is words that name no square.
fn is_title(line: &str, tokens: &[Token]) -> bool {
    let entries =
        || tokens.iter().filter(|token| token.symbol.is_value() || token.symbol.is_word());
    let names_square = count(tokens, Symbol::is_square) > 0
        || entries().tuple_windows().any(|(a, b)| a.symbol.is_value() && b.symbol.is_value());
    // `inf,3` is more likely a square that went wrong.
    let is_half_a_square =
        entries().collect_tuple().is_some_and(|(_, second)| second.symbol.is_value());
    entries().next().is_some_and(|it| it.symbol.is_word() && is_word(it.text(line)))
        && !names_square
        && !is_half_a_square
}
