//! What the rows of a map show. Each square is one symbol: a grapheme, or a number among several.

use itertools::Itertools;
use knight_core::{Board, Square};
use unicode_segmentation::UnicodeSegmentation;

use super::terrain::{Key, Terrain};
use crate::report::{Unreadable, quote, refuse};
use crate::text::column_after;

pub const BARS: [char; 4] = ['|', '│', '║', '┃'];
/// A square that was left empty.
const EMPTY: &str = " ";

#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub line: u64,
    pub text: &'a str,
}

/// How the text of a row is cut into symbols, and what they mean.
pub struct Legend<'a> {
    pub key: Key<'a>,
    /// The symbols that the options name as free, with the goal's.
    named: Vec<&'a str>,
}

/// An emoji is the same with and without the selector that asks for its coloured form.
fn graphemes(text: &str) -> impl Iterator<Item = &str> {
    text.graphemes(true).map(|symbol| symbol.trim_end_matches(['\u{fe0e}', '\u{fe0f}']))
}

impl<'a> Legend<'a> {
    pub fn new(key: Key<'a>) -> Self {
        Self { key, named: key.free.into_iter().chain(key.goal).flat_map(graphemes).collect() }
    }

    pub fn names(&self, character: char) -> bool {
        self.named.iter().any(|symbol| symbol.starts_with(character))
    }

    /// Spaces and the punctuation of lists and borders, unless the options name them.
    pub fn is_gap(&self, character: char) -> bool {
        let is_punctuation = matches!(
            character,
            ' ' | '\t' | ',' | ';' | '[' | ']' | '{' | '}' | '(' | ')' | '"' | '\''
        );
        (is_punctuation || BARS.contains(&character)) && !self.names(character)
    }

    pub fn words<'t>(&self, text: &'t str) -> impl Iterator<Item = &'t str> + Clone {
        text.split(|character| self.is_gap(character)).filter(|word| !word.is_empty())
    }

    /// Whether `row` has bars between its squares. Only then does an empty one show.
    pub fn is_boxed(&self, row: &str) -> bool {
        row.matches(BARS).nth(2).is_some() && !self.names('|')
    }

    /// Hands `each` the symbols of `row`.
    pub fn split<'t>(&self, row: &'t str, mut each: impl FnMut(&'t str)) {
        let is_spaced = self.words(row).nth(1).is_some();
        let mut split = |word: &'t str| {
            let may_be_number = is_spaced
                && word.len() > 1
                && word.trim_start_matches('-').starts_with(|it: char| it.is_ascii_digit());
            if let Some(Ok(number)) = may_be_number.then(|| word.parse::<f64>()) {
                let digit =
                    (0..10_u8).position(|digit| f64::from(digit).total_cmp(&number).is_eq());
                each(digit.map_or(word, |digit| &"0123456789"[digit..=digit]));
            } else if word.is_ascii() {
                (0..word.len()).for_each(|at| each(&word[at..=at]));
            } else {
                graphemes(word).for_each(&mut each);
            }
        };
        if !self.is_boxed(row) {
            return self.words(row).for_each(split);
        }
        for (place, field) in row.split(BARS).with_position() {
            if place == itertools::Position::Middle && !field.is_empty() && field.trim().is_empty()
            {
                split(EMPTY);
            }
            field.split_whitespace().flat_map(|word| self.words(word)).for_each(&mut split);
        }
    }

    /// How many squares `row` draws.
    pub fn width(&self, row: &str) -> usize {
        let mut width = 0;
        self.split(row, |_| width += 1);
        width
    }

    fn is_free(&self, symbol: &str) -> bool {
        matches!(symbol, "K" | "S") || self.named.contains(&symbol)
    }

    /// The map whose rows are all of `rows`.
    pub fn read(&self, rows: &[Row]) -> Result<Terrain, Unreadable> {
        let rows = self.without_ranks(rows);
        let widths = rows.iter().map(|row| self.width(row.text)).collect_vec();
        let is_doubled = |row: &Row| {
            let is_twice =
                |word: &str| graphemes(word).collect_tuple().is_some_and(|(a, b)| a == b);
            self.words(row.text).all(is_twice) && self.words(row.text).nth(1).is_some()
        };
        if let [first, _, ..] = &rows[..]
            && self.key.size.is_none()
            && rows.iter().all(is_doubled)
        {
            refuse!("line {}: a square may be one symbol or two; draw each with one", first.line);
        }
        let columns = self.columns(&rows)?;
        let width = columns.map_or(widths.iter().copied().max().unwrap_or(0), |(.., width)| width);
        let limit = Board::MAX_STORED_AREA;
        let board =
            Board::new(width as u32, rows.len() as u32).ok().filter(|it| it.area() <= limit);
        let Some(board) = board else {
            refuse!("the map is empty, or past the limit of {limit} squares")
        };

        let mut squares = Squares { terrain: Terrain::open(board), pair: None, starts: 0 };
        let mut symbols = Vec::new();
        for (y, row) in (0..).zip(&rows) {
            symbols.clear();
            if let Some((left, pitch, _)) = columns {
                symbols.resize(width, EMPTY);
                Self::places(row.text).for_each(|(column, symbol)| {
                    symbols[((column - left) / pitch) as usize] = symbol;
                });
            } else {
                self.split(row.text, |symbol| symbols.push(symbol));
            }
            for (x, symbol) in (0..).zip(&symbols) {
                let added = squares.add(self, Square::new(x, y), symbol);
                added.map_err(|why| Unreadable::Layout(format!("line {}: {why}", row.line)))?;
            }
            squares
                .terrain
                .blocked
                .extend((symbols.len() as u32..board.width()).map(|x| Square::new(x, y)));
        }
        if let Some((row, found)) = rows.iter().zip(&widths).find(|(_, found)| **found != widths[0])
            && columns.is_none()
            && !self.has_ragged_edge(&rows, &widths)
        {
            refuse!(
                "line {}: the row has {found} squares, but that on line {} has {}; if its empty places are holes, draw them with a symbol",
                row.line,
                rows[0].line,
                widths[0]
            );
        }
        let terrain = squares.terrain;
        match (self.key.free, self.key.goal) {
            (Some(free), _) if terrain.blocked.len() as u64 == board.area() => {
                refuse!("no square of the map shows a symbol of --free {}", quote(free))
            }
            (_, Some(goal)) if terrain.goal.is_none() => {
                refuse!("no square of the map shows {}", quote(goal))
            }
            _ => Ok(terrain),
        }
    }

    /// Whether rows are short because the holes at their ends are left out. Then none ends in a hole,
    /// and neither the short rows nor the long ones are a single slip.
    fn has_ragged_edge(&self, rows: &[Row], widths: &[usize]) -> bool {
        let (mut ends_free, mut holes) = (true, Vec::new());
        for row in rows {
            let mut last = EMPTY;
            self.split(row.text, |symbol| {
                last = symbol;
                holes.extend(
                    Some((symbol, row.line))
                        .filter(|it| !self.is_free(symbol) && holes.last() != Some(it)),
                );
            });
            ends_free &= self.is_free(last);
        }
        let long = widths.iter().max_set().len();
        let has_one_wall = holes.len() > 1 && holes.iter().map(|&(symbol, _)| symbol).all_equal();
        self.key.free.is_some() && ends_free && rows.len() - long > 1 && (long > 1 || has_one_wall)
    }

    /// The symbols of `row`, each with the column that a terminal shows it in.
    fn places(row: &str) -> impl Iterator<Item = (u32, &str)> {
        let places = row.graphemes(true).scan(0, |column, symbol| {
            Some((std::mem::replace(column, column_after(*column, symbol)), symbol))
        });
        places
            .filter(|&(_, symbol)| symbol != EMPTY)
            .filter_map(|(at, it)| Some((at, graphemes(it).next()?)))
    }

    /// If only free squares are drawn, the empty places between them are the holes. Returns the first
    /// column, the distance between columns and their count.
    fn columns(&self, rows: &[Row]) -> Result<Option<(u32, u32, usize)>, Unreadable> {
        let places = || rows.iter().flat_map(|row| Self::places(row.text));
        if self.key.free.is_none()
            || self.names(' ')
            || !places().all(|(_, it)| self.is_free(it) && !it.starts_with(|it| self.is_gap(it)))
        {
            return Ok(None);
        } else if !rows.windows(2).map(|two| two[1].line - two[0].line).all_equal() {
            refuse!("a blank line in the map may be a row of holes; draw the holes with a symbol");
        }
        let Some((left, right)) = places().map(|(column, _)| column).minmax().into_option() else {
            return Ok(None);
        };
        // The widest spacing that all the symbols keep to.
        let keeps_to = |pitch: &u32| places().all(|(column, _)| (column - left) % pitch == 0);
        let pitch = (2..=4).rev().find(keeps_to).unwrap_or(1);
        if places().any(|(_, symbol)| column_after(0, symbol) > pitch) {
            refuse!("the symbols do not stand in columns; draw the holes with a symbol");
        }
        Ok(Some((left, pitch, ((right - left) / pitch + 1) as usize)))
    }

    /// `rows` without the numbers that count them, at either end.
    fn without_ranks<'t>(&self, rows: &[Row<'t>]) -> Vec<Row<'t>> {
        const ENDS: [char; 9] = [' ', '\t', ',', ';', '|', '│', '║', '┃', '['];
        let is_digit = |character: char| character.is_ascii_digit();
        let is_edge = |character: char| character == ' ' || BARS.contains(&character);
        let counts = |end: fn(&str) -> Option<&str>| {
            let ranks = || rows.iter().map(|row| end(row.text.trim_matches(is_edge))?.parse().ok());
            let up = (1..=rows.len()).map(Some);
            ranks().eq(up.clone()) || ranks().eq(up.rev()) || ranks().eq((0..rows.len()).map(Some))
        };
        let (left, right) =
            (counts(|row| row.split(ENDS).next()), counts(|row| row.rsplit(ENDS).next()));
        let strip = |&Row { line, mut text }: &Row<'t>| {
            if left {
                text = text.trim_start_matches(is_edge).trim_start_matches(is_digit);
            }
            if right && text.contains(is_digit) {
                text = text.trim_end_matches(is_edge).trim_end_matches(is_digit);
            }
            Row { line, text }
        };
        // In a map of digits, a column that happens to count is part of the map.
        let is_clear = |row: Row| !row.text.contains(is_digit) && self.width(row.text) > 0;
        let has_ranks = (left || right) && rows.iter().map(strip).all(is_clear);
        rows.iter().map(|row| if has_ranks { strip(row) } else { *row }).collect()
    }
}

/// The squares that the symbols have given so far.
struct Squares {
    terrain: Terrain,
    /// Without `--free`, the symbols of a free and of a blocked square, once one was seen.
    pair: Option<[&'static str; 2]>,
    /// How many squares show `K` or `S`. Several, which `--free` must list, mark no start.
    starts: usize,
}

impl Squares {
    #[inline]
    fn add(&mut self, legend: &Legend, square: Square, symbol: &str) -> Result<(), String> {
        const HINT: &str = "say which symbols are free with --free CHARS";
        let is_named = legend.named.contains(&symbol);
        let is_free = match (symbol, legend.key.free) {
            _ if is_named && legend.key.goal.is_some_and(|goal| graphemes(goal).eq([symbol])) => {
                if self.terrain.goal.replace(square).is_some() {
                    return Err(format!("a second {} marks a goal", quote(symbol)));
                }
                true
            }
            ("K" | "S", _) => {
                self.starts += 1;
                self.terrain.start = Some(square).filter(|_| self.starts == 1);
                if self.starts > 1 && !is_named {
                    return Err("a second K or S marks a start".into());
                }
                true
            }
            (_, Some(_)) => is_named,
            ("." | "#" | "0" | "1", None) => {
                let [free, wall] = *self.pair.get_or_insert(if "01".contains(symbol) {
                    ["0", "1"]
                } else {
                    [".", "#"]
                });
                // Where they mix, 0 is often free, `.` blocked and 1 the start.
                if symbol != free && symbol != wall {
                    return Err(format!(
                        "the map mixes '{symbol}' with '{free}' or '{wall}'; {HINT}"
                    ));
                }
                symbol == free
            }
            _ => return Err(format!("{} is none of . # 0 1 K S; {HINT}", quote(symbol))),
        };
        if !is_free {
            self.terrain.blocked.push(square);
        }
        Ok(())
    }
}
