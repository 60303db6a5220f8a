//! A drawn map: its rows, between any titles and size line above and any footer below.

use std::collections::BTreeSet;

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use knight_core::{Board, Square};

use super::Terrain;
use super::symbols::{self, OTHER_NUMBER};
use crate::reading::quote;

/// The most lines of numbers above a map: a count of cases, and the size on one line or two.
const MAX_SIZE_LINES: usize = 3;

#[derive(Clone, Copy)]
struct MapRow<'a> {
    line: u64,
    text: &'a str,
}

fn rows_of<'a>(text: &'a str, free: &'a str) -> impl Iterator<Item = MapRow<'a>> {
    let rows = (1..).zip(text.lines()).flat_map(|(line, text)| {
        symbols::rows_on(text, free).map(move |text| MapRow { line, text })
    });
    rows.filter(|row| !symbols::is_border(row.text))
}

/// Whether `text`, which reads neither as a list nor as a map, was meant as a map.
pub fn is_likely(text: &str, size: Option<Board>) -> bool {
    let is_drawn = |row: MapRow| {
        let words = symbols::words(row.text, "").collect_vec();
        let is_number = |word: &&str| word.parse::<f64>().is_ok();

        let has_no_digit = !row.text.contains(|character: char| character.is_ascii_digit());
        (has_no_digit && !is_prose(row.text, &BTreeSet::new()))
            || (words.len() > 2 && words.iter().all(|word| word.len() == 1 || is_number(word)))
            || (words.len() == 1 && words[0].len() > 2)
    };
    let rows = rows_of(text, "").take(100).collect_vec();
    let drawn = rows.iter().filter(|&&row| is_drawn(row)).count();
    2 * drawn > rows.len() && (drawn > 1 || size.is_none_or(|board| board.height() == 1))
}

/// Whether `text` has three letters that the map does not use. A row has at most two that stand
/// nowhere else: the start and the goal.
fn is_prose(text: &str, used: &BTreeSet<char>) -> bool {
    text.chars()
        .filter(|letter| letter.is_alphabetic() && !used.contains(letter))
        .unique()
        .nth(2)
        .is_some()
}

pub fn read(text: &str, size: Option<Board>, free: Option<&str>) -> Result<Terrain> {
    let listed = free.unwrap_or_default();
    let rows = rows_of(text, listed).collect_vec();
    let used: BTreeSet<char> = listed.chars().collect();
    let is_drawn = |row: &MapRow| !is_prose(row.text, &used);
    let first = rows.iter().position(is_drawn).context("it holds no map")?;
    let mut rows = rows[first..=rows.iter().rposition(is_drawn).unwrap_or(first)].to_vec();
    // Words may also stand between the size and the map.
    let numbers_in = |row: &MapRow| {
        symbols::words(row.text, "")
            .flat_map(|word| word.split(['x', 'X', '×']))
            .filter(|word| !word.is_empty())
            .map(|word| word.parse().ok())
            .collect::<Option<Vec<u32>>>()
            .filter(|numbers| !numbers.is_empty())
    };
    let numeric =
        rows.iter().take(MAX_SIZE_LINES.min(rows.len() - 1)).map_while(numbers_in).collect_vec();
    if let Some(prose) =
        rows.iter().skip(numeric.len()).position(is_drawn).filter(|_| !numeric.is_empty())
    {
        rows.drain(numeric.len()..numeric.len() + prose);
    }

    // A row of digits looks like a size line, so each count of size lines is tried. A true one
    // names the size of what follows it.
    let mut maps = Vec::new();
    let mut failure = None;
    for count in (0..=numeric.len()).rev() {
        let header = numeric[..count].concat();
        let is_size = |height: usize| header.contains(&(height as u32));
        if count > 0 && !is_size(rows.len() - count) {
            continue;
        }
        match draw(&rows[count..], free) {
            Ok(map) if count == 0 || names_size(&header, map.board) => maps.push(map),
            Ok(_) => {}
            Err(why) => failure = failure.or(Some(why)),
        }
    }
    if let (Some(board), Some(map)) = (size, maps.first()) {
        let found = map.board;
        maps.retain(|map| map.board == board);
        ensure!(!maps.is_empty(), "the map is {found}, but the size is given as {board}");
    }
    ensure!(
        maps.len() < 2,
        "line {} may be a row of the map, or its size; give SIZE to say which",
        rows[0].line
    );
    maps.pop().ok_or_else(|| match draw(&rows[numeric.len().min(1)..], free) {
        Ok(map) if !numeric.is_empty() => anyhow::anyhow!(
            "line {} is neither a row of the map nor its size, {}",
            rows[0].line,
            map.board
        ),
        Err(why) if numeric.len() == 1 => why,
        _ => failure.expect("with no size line, a map is drawn or refused"),
    })
}

/// Whether `header` starts with the size of `board`, either way round, after any count of cases.
fn names_size(header: &[u32], board: Board) -> bool {
    let (width, height) = (board.width(), board.height());
    let starts_with_size = |numbers: &[u32]| {
        numbers.starts_with(&[width, height])
            || numbers.starts_with(&[height, width])
            || (width == height && numbers.starts_with(&[width]))
    };
    starts_with_size(header) || header.strip_prefix(&[1]).is_some_and(starts_with_size)
}

/// The map whose rows are all of `rows`.
fn draw(rows: &[MapRow], free: Option<&str>) -> Result<Terrain> {
    let listed = free.unwrap_or_default();
    let rows = without_ranks(rows);
    let mut symbols = Vec::new();
    let mut width_of = |row: &MapRow| {
        symbols::split(row.text, listed, &mut symbols);
        symbols.len()
    };
    let width = width_of(&rows[0]);
    let uneven =
        rows.iter().map(|row| (row.line, width_of(row))).find(|&(_, found)| found != width);
    // If only free squares are drawn, the empty places between them are the holes.
    let is_free = |symbol: char| listed.contains(symbol) || "KS ".contains(symbol);
    let leaves_holes_empty = free.is_some()
        && !listed.contains(' ')
        && rows.iter().all(|row| row.text.chars().all(is_free));
    let limit = Board::MAX_STORED_AREA;
    let longest = if leaves_holes_empty {
        rows.iter().map(|row| row.text.len()).max().unwrap_or(0)
    } else {
        width
    };
    ensure!(
        longest as u64 * rows.len() as u64 <= limit,
        "the map is past the limit of {limit} squares"
    );
    let aligned =
        leaves_holes_empty.then(|| symbols::align(&rows.iter().map(|row| row.text).collect_vec()));
    let width = aligned.as_ref().map_or(width, |rows| rows[0].len());

    let mut legend = Legend { free, pair: None, blocked: Vec::new(), start: None };
    for (y, row) in rows.iter().enumerate() {
        match &aligned {
            Some(rows) => symbols.clone_from(&rows[y]),
            None => symbols::split(row.text, listed, &mut symbols),
        }
        for (x, &symbol) in (0..).zip(&symbols) {
            legend
                .add(Square::new(x, y as u32), symbol)
                .with_context(|| format!("line {}", row.line))?;
        }
    }
    if let Some((line, found)) = uneven.filter(|_| aligned.is_none()) {
        bail!(
            "line {line}: the row has {found} squares, but that on line {} has {width}; if its empty places are holes, list all its symbols with --free",
            rows[0].line
        );
    }
    let board = Board::new(width as u32, rows.len() as u32)?;
    ensure!(
        (legend.blocked.len() as u64) < board.area() || free.is_none(),
        "no square of the map shows a symbol of --free {}",
        quote(listed)
    );
    Ok(Terrain { board, blocked: legend.blocked, start: legend.start })
}

/// `rows` without the numbers that count them, at either end.
fn without_ranks<'a>(rows: &[MapRow<'a>]) -> Vec<MapRow<'a>> {
    let is_digit = |character: char| character.is_ascii_digit();
    let counts = |rank: fn(&str) -> Option<&str>| {
        let ranks =
            || rows.iter().map(|row| rank(row.text).and_then(|rank| rank.parse::<usize>().ok()));
        let (up, down) = ((1..=rows.len()).map(Some), (1..=rows.len()).rev().map(Some));
        ranks().eq(up) || ranks().eq(down) || ranks().eq((0..rows.len()).map(Some))
    };
    let left = counts(|text| symbols::words(text, "").next());
    let right = counts(|text| symbols::words(text, "").last());
    let strip = |row: &MapRow<'a>| {
        let text = if left {
            row.text.trim_start_matches([' ', '|']).trim_start_matches(is_digit)
        } else {
            row.text
        };
        let text =
            if right { text.trim_end_matches([' ', '|']).trim_end_matches(is_digit) } else { text };
        MapRow { text, ..*row }
    };
    // In a map of digits, a column that happens to count is part of the map.
    let is_clear =
        |row: MapRow| !row.text.contains(is_digit) && symbols::words(row.text, "").next().is_some();
    if (left || right) && rows.iter().map(strip).all(is_clear) {
        rows.iter().map(strip).collect()
    } else {
        rows.to_vec()
    }
}

/// What the symbols mean, and the squares that they have given so far.
struct Legend<'a> {
    free: Option<&'a str>,
    /// Without `free`, the symbols of a free and of a blocked square, once one was seen.
    pair: Option<[char; 2]>,
    blocked: Vec<Square>,
    start: Option<Square>,
}

impl Legend<'_> {
    #[inline]
    fn add(&mut self, square: Square, symbol: char) -> Result<()> {
        const HINT: &str = "say which symbols are free with --free CHARS";
        let is_free = match (symbol, self.free) {
            ('K' | 'S', _) => {
                ensure!(self.start.replace(square).is_none(), "a second K or S marks a start");
                true
            }
            (_, Some(free)) => symbol != OTHER_NUMBER && free.contains(symbol),
            ('.' | '#' | '0' | '1', None) => {
                let pair = *self.pair.get_or_insert(if symbol.is_ascii_digit() {
                    ['0', '1']
                } else {
                    ['.', '#']
                });
                // Where they mix, 0 is often free, `.` blocked and 1 the start.
                ensure!(
                    pair.contains(&symbol),
                    "the map mixes '{symbol}' with '{}' or '{}'; {HINT}",
                    pair[0],
                    pair[1]
                );
                symbol == pair[0]
            }
            (OTHER_NUMBER, None) => bail!("a map is drawn with . and #, or with 0 and 1; {HINT}"),
            _ => bail!("{} is none of . # 0 1 K S; {HINT}", quote(&symbol.to_string())),
        };
        if !is_free {
            self.blocked.push(square);
        }
        Ok(())
    }
}
