//! What the rows of a map show.

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use knight_core::{Board, Square};

use super::Terrain;
use super::symbols::{self, OTHER_NUMBER};
use crate::reading::quote;

#[derive(Clone, Copy)]
pub struct MapRow<'a> {
    pub line: u64,
    pub text: &'a str,
}

/// The map whose rows are all of `rows`.
pub fn read(rows: &[MapRow], free: Option<&str>) -> Result<Terrain> {
    let listed = free.unwrap_or_default();
    let rows = without_ranks(rows);
    let mut symbols = Vec::new();
    let width_of = |row: &MapRow| symbols::count(row.text, listed);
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
    if aligned.is_some() && !rows.iter().tuple_windows().map(|(a, b)| b.line - a.line).all_equal() {
        bail!("a blank line in the map may be a row of holes; draw the holes with a symbol");
    }

    let mut legend = Legend { free, pair: None, blocked: Vec::new(), start: None, starts: 0 };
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
    /// How many squares show `K` or `S`. Several, which `free` must list, mark no start.
    starts: usize,
}

impl Legend<'_> {
    #[inline]
    fn add(&mut self, square: Square, symbol: char) -> Result<()> {
        const HINT: &str = "say which symbols are free with --free CHARS";
        let is_free = match (symbol, self.free) {
            ('K' | 'S', _) => {
                self.starts += 1;
                self.start = Some(square).filter(|_| self.starts == 1);
                let is_listed = self.free.is_some_and(|free| free.contains(symbol));
                ensure!(self.starts == 1 || is_listed, "a second K or S marks a start");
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
