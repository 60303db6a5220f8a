//! A list of blocked squares, counted from 1: `3 2`, `3,2`, `"3","2"`, `(3, 2), (5, 2)` or `c4`.

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use knight_core::{Board, Square};

use super::Terrain;
use crate::reading::header::{self, Coordinate};
use crate::reading::quote;
use crate::reading::token::{self, Symbol, Token};
use crate::values::Place;

pub struct SquareList {
    /// With none the lines are still read, to tell a list that lacks its SIZE from a map.
    size: Option<Board>,
    listed: Vec<Square>,
    /// How many squares were listed, with repeats.
    count: u64,
    /// The first line above the squares that holds one number, and the count that it gives, if any.
    announced: Option<(u64, Option<u64>)>,
    /// What the header says, if there is one.
    first_coordinate: Option<Coordinate>,
    /// Why the text is no list, should no square follow its titles.
    only_titles: Option<anyhow::Error>,
    tokens: Vec<Token>,
}

impl SquareList {
    pub fn new(size: Option<Board>) -> Self {
        Self {
            size,
            listed: Vec::new(),
            count: 0,
            announced: None,
            first_coordinate: None,
            only_titles: None,
            tokens: Vec::new(),
        }
    }

    pub fn add(&mut self, number: u64, line: &str) -> Result<()> {
        // Most lines are two plain numbers, and need no tokens.
        let mut words = line
            .split([' ', '\t', ',', ';'])
            .filter(|word| !word.is_empty())
            .map(str::parse::<i64>);
        let added =
            if let (Some(Ok(a)), Some(Ok(b)), None) = (words.next(), words.next(), words.next()) {
                self.add_pair(a, b)
            } else {
                let mut tokens = std::mem::take(&mut self.tokens);
                token::split(line, &mut tokens);
                let added = self.add_tokens(number, line, &tokens);
                self.tokens = tokens;
                added
            };
        added.with_context(|| format!("line {number}"))
    }

    fn add_tokens(&mut self, number: u64, line: &str, tokens: &[Token]) -> Result<()> {
        let is_entry = |token: &&Token| {
            token.symbol.is_cell() || matches!(token.symbol, Symbol::Word | Symbol::Arrow)
        };
        if let Some(word) = tokens.iter().filter(is_entry).find(|token| !token.symbol.is_value()) {
            let why = anyhow::anyhow!("{} is not a whole number", quote(word.text(line)));
            if !self.take_words(line, tokens)? {
                return Err(why);
            }
            self.only_titles.get_or_insert(why.context(format!("line {number}")));
            return Ok(());
        }
        for group in tokens.split(|token| token.symbol == Symbol::Close) {
            let entries = group.iter().filter(is_entry).collect_vec();
            match entries.iter().map(|token| token.symbol).collect_vec()[..] {
                [Symbol::Number(a), Symbol::Number(b)] => self.add_pair(a.into(), b.into())?,
                [Symbol::Number(count)] if self.count == 0 && self.announced.is_none() => {
                    self.announced = Some((number, u64::try_from(count).ok()));
                }
                [Symbol::Number(_)] if self.count == 0 => {
                    self.announced = self.announced.map(|(line, _)| (line, None));
                }
                [Symbol::Number(_)] => bail!("too few numbers for `x y`"),
                [Symbol::Number(_), Symbol::Number(_), _, ..] => {
                    bail!(
                        "{} follows `x y`; write one square to a line",
                        quote(entries[2].text(line))
                    )
                }
                _ => {
                    for token in entries {
                        let Symbol::Square { file, rank } = token.symbol else {
                            bail!("{} is not part of a square", quote(token.text(line)));
                        };
                        self.add_place(Place::Chess { file, rank })?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Takes a header, a title or a comment, and returns false for any other line with words.
    fn take_words(&mut self, line: &str, tokens: &[Token]) -> Result<bool> {
        let is_comment = line.trim_start().starts_with(['#', '/']);
        let is_at_top = self.count == 0 && self.first_coordinate.is_none();
        let is_title = is_title(line, tokens) && (is_comment || is_at_top);
        let has_value = tokens.iter().any(|token| token.symbol.is_value());
        match header::first_coordinate(line, tokens) {
            Some(first) if is_title || !has_value => {
                let so_far = self.first_coordinate.unwrap_or(Coordinate::Column);
                ensure!(is_at_top || first == so_far, "it changes the order of x and y midway");
                self.first_coordinate = Some(first);
                Ok(true)
            }
            None if is_title && is_at_top && header::mentions_both(line, tokens) => bail!(
                "it may say which of row and column comes first; write `x,y` or `row,col` in its place"
            ),
            _ => Ok(is_title),
        }
    }

    fn add_pair(&mut self, a: i64, b: i64) -> Result<()> {
        let (x, y) = if self.first_coordinate == Some(Coordinate::Row) { (b, a) } else { (a, b) };
        let from_zero = |at: i64| u32::try_from(at.checked_sub(1)?).ok();
        let square = from_zero(x).zip(from_zero(y)).map(|(x, y)| Square::new(x, y));
        match (self.size, square) {
            (Some(board), Some(square)) if board.contains(square) => {
                self.add_place(Place::Xy(square))
            }
            (None, Some(square)) => self.add_place(Place::Xy(square)),
            (Some(board), _) => bail!("{x},{y} is off the {board} board, which counts from 1"),
            (None, None) => bail!("{x},{y} is off the board, which counts from 1"),
        }
    }

    fn add_place(&mut self, place: Place) -> Result<()> {
        self.count += 1;
        let Some(board) = self.size else { return Ok(()) };
        // Dropping repeats before the list grows keeps it in proportion to the different squares.
        if self.listed.len() == self.listed.capacity() {
            self.sort();
            self.listed.reserve(self.listed.len());
        }
        self.listed.push(
            place.square(board).with_context(|| format!("{place} is off the {board} board"))?,
        );
        Ok(())
    }

    /// The stable sort is the one that gains from the part that is sorted already.
    fn sort(&mut self) {
        self.listed.sort();
        self.listed.dedup();
    }

    pub fn finish(mut self) -> Result<Terrain> {
        self.sort();
        if let Some(why) = self.only_titles.filter(|_| self.count == 0) {
            return Err(why);
        }
        if let Some((line, announced)) = self.announced {
            ensure!(
                announced == Some(self.count),
                "line {line}: too few numbers for `x y`, and it is not the count of squares below it"
            );
        }
        let board = self
            .size
            .context("a list of squares does not tell the size of the board, so give SIZE")?;
        Ok(Terrain { board, blocked: self.listed, start: None })
    }
}

/// Whether a line is words that name no square. It takes two different letters to make a word, so
/// that neither `l 2` nor `ooo-o` is one.
fn is_title(line: &str, tokens: &[Token]) -> bool {
    let entries =
        || tokens.iter().filter(|token| token.symbol.is_value() || token.symbol == Symbol::Word);
    let names_square = entries().any(|token| matches!(token.symbol, Symbol::Square { .. }))
        || entries().tuple_windows().any(|(a, b)| a.symbol.is_value() && b.symbol.is_value());
    let starts_with_word = entries().next().is_some_and(|first| {
        first.symbol == Symbol::Word
            && first.text(line).chars().filter(|letter| letter.is_alphabetic()).unique().count() > 1
    });
    // `inf,3` is more likely a square that went wrong.
    let is_half_a_square =
        entries().collect_tuple().is_some_and(|(_, second)| second.symbol.is_value());
    starts_with_word && !names_square && !is_half_a_square
}
