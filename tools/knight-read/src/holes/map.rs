//! Reads a drawn map a line at a time, keeping one byte for each square.

use itertools::Itertools;
use knight_core::{Board, Square};

use super::layout::{Layout, numbers_in, without_wrapping};
use super::legend::{EMPTY, graphemes};
use super::{Key, Numbered, Terrain};
use crate::report::{ReadError, Reason, Unused, pass_over, quote, refuse};
use crate::separated::Splitter;
use crate::text::Patience;

const NOT_A_MAP: &str = ". A list with a further column needs a header such as x,y,note, and a grid \
    with some steps numbered goes to --given";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Cell {
    Free,
    Blocked,
    EndOfRow,
}

#[derive(Default)]
struct Map {
    cells: Vec<Cell>,
    /// The most squares in a row, and the number of rows.
    width: u32,
    height: u32,
    /// The line and the length of the first row, and of the first one with another length.
    first_row: (u64, usize),
    uneven_row: Option<(u64, usize)>,
    start: Option<Square>,
    goal: Option<Square>,
    is_decorated: bool,
    unused: Vec<Unused>,
}

/// Reads `lines`, of which `head` is the start.
pub fn read(
    head: &[Numbered],
    lines: impl Iterator<Item = Result<Numbered, ReadError>>,
    key: Key,
) -> Result<Terrain, ReadError> {
    let (mut splitter, mut patience) = (Splitter::default(), Patience::default());
    let layout = Layout::of(head, key, &mut splitter);
    // The rows must not go on below the line where the map seems to `end`.
    let (mut map, mut end) = (Map::default(), None);
    for line in lines {
        let (number, line) = line?;
        patience.spend(number, &line, map.cells.len() as u64)?;
        let (text, is_below_rows) = (without_wrapping(&line), map.height > 0);
        let is_border = layout.is_border(text);
        map.is_decorated |= is_border || text != line;
        if is_border || layout.size_lines.iter().any(|size| size.0 == number) {
        } else if text.is_empty()
            || (text.trim_matches(' ').is_empty() && !layout.legend.names(' '))
        {
            let may_be_row = layout.columns.is_some() || layout.legend.names(' ');
            end = end.or((is_below_rows && may_be_row).then_some(number));
        } else if layout.is_words(text) {
            if layout.may_hold_row(text) {
                refuse!(number => "it may hold a row of the map or only words; put words after \
                    //, or give SIZE and --free if it is a row");
            }
            end = end.or(is_below_rows.then_some(number));
            pass_over(&mut map.unused, number..=number, Reason::Words);
        } else {
            let rows = layout.rows(text);
            map.is_decorated |= rows != [text] || text.contains([',', ';', '\t', '|', '"', '\'']);
            for row in &rows {
                let symbols = layout.squares(row, &mut splitter);
                match (symbols.filter(|it| it.len() != 1 || rows.len() == 1), end) {
                    (None, _) => refuse!(number => "it is unclear where each square stands; draw \
                        each with one symbol, evenly spaced, and put a comment after //"),
                    (Some(symbols), _) if symbols.is_empty() => {
                        end = end.or((is_below_rows && layout.draws_no_hole()).then_some(number));
                    }
                    (_, Some(end)) => refuse!(end => "it stands between rows, and may be one; \
                        remove it, or draw its squares"),
                    (Some(symbols), None) => map.add_row(number, &symbols, &layout)?,
                }
            }
        }
    }
    let first_row = head.iter().find(|line| line.0 == map.first_row.0);
    map.check_size(&layout, &first_row.and_then(|it| numbers_in(&it.1)).unwrap_or_default())?;
    map.finish(key)
}

impl Map {
    fn add_row(&mut self, line: u64, symbols: &[&str], layout: &Layout) -> Result<(), ReadError> {
        let key = layout.key;
        (self.width, self.height) = (self.width.max(symbols.len() as u32), self.height + 1);
        let most = key.size.map_or(Board::MAX_STORED_AREA, Board::area);
        if u64::from(self.width) * u64::from(self.height) > most {
            let limit = key.size.map_or("the limit".into(), |size| format!("the size {size}"));
            refuse!(line => "the map has more than the {most} squares that {limit} allows");
        }
        let goal = key.goal.and_then(|goal| graphemes(goal).next());
        for (x, &symbol) in (0..).zip(symbols) {
            let is_start =
                matches!(symbol, "K" | "S") && !key.free.is_some_and(|it| it.contains(symbol));
            let mark = if Some(symbol) == goal { &mut self.goal } else { &mut self.start };
            if (is_start || Some(symbol) == goal)
                && mark.replace(Square::new(x, self.height - 1)).is_some()
            {
                refuse!(line => "{} marks a second start or goal", quote(symbol));
            }
            self.cells.push(match layout.alphabet {
                _ if layout.is_free(symbol) => Cell::Free,
                _ if symbol == EMPTY && !layout.draws_no_hole() => refuse!(line => "a cell is \
                    empty; draw its square, or put a space in --free CHARS if it is free"),
                Some((free, hole)) if symbol != hole => refuse!(line => "{} is none of '{free}', \
                    '{hole}', K and S; say which symbols are free with --free CHARS{}",
                    quote(symbol), if symbol.parse::<u32>().is_ok() { NOT_A_MAP } else { "" }),
                _ => Cell::Blocked,
            });
        }
        self.cells.push(Cell::EndOfRow);
        if self.height == 1 {
            self.first_row = (line, symbols.len());
        } else if symbols.len() != self.first_row.1 {
            self.uneven_row.get_or_insert((line, symbols.len()));
        }
        let has_gap = line >= self.first_row.0 + u64::from(self.height);
        self.is_decorated |= has_gap || symbols.contains(&EMPTY);
        Ok(())
    }

    fn rows(&self) -> impl Iterator<Item = &[Cell]> {
        self.cells.split(|&cell| cell == Cell::EndOfRow).take(self.height as usize)
    }

    /// Checks the lengths of the rows, and the numbers above them. `first_row` may be those numbers.
    fn check_size(&mut self, layout: &Layout, first_row: &[u32]) -> Result<(), ReadError> {
        let (width, height, key) = (self.width, self.height, layout.key);
        if let Some((line, length)) = self.uneven_row.filter(|_| !layout.draws_no_hole()) {
            // The holes at the ends of rows may be left out, but one short or long row is a slip.
            let full = self.rows().filter(|row| row.len() == width as usize).count() as u32;
            let ends_in_hole = self.rows().any(|row| row.ends_with(&[Cell::Blocked]));
            if key.free.is_none() || full.min(height - full) < 2 || ends_in_hole {
                refuse!(line => "the row has {length} squares, but that on line {} has {}; if its \
                    empty places are holes, draw them", self.first_row.0, self.first_row.1);
            }
        }
        let gives = |numbers: &[u32], height| match *numbers {
            [a, b, ..] if [a, b] == [width, height] || [a, b] == [height, width] => true,
            [side] | [side, _, _, ..] => [side, side] == [width, height],
            _ => false,
        };
        let lines = &layout.size_lines;
        let all = lines.iter().flat_map(|it| it.1.clone()).collect_vec();
        if let Some((first, last)) = lines.first().zip(lines.last()) {
            if !gives(&all, height) && !lines.iter().any(|it| gives(&it.1, height)) {
                refuse!(first.0 => "it is neither a row of the map nor its size, {width}x{height}");
            } else if all.len() > 2 && !matches!(all[..], [1, _, _]) {
                // Numbers beyond the size and a count of 1 may be a start, so they are reported.
                pass_over(&mut self.unused, first.0..=last.0, Reason::Note);
            }
        } else if key.free.is_some() && key.size.is_none() && gives(first_row, height.max(1) - 1) {
            refuse!(self.first_row.0 => "it may be a row or the size; give SIZE if it is a row");
        }
        Ok(())
    }

    fn finish(self, key: Key) -> Result<Terrain, ReadError> {
        let Ok(board) = Board::new(self.width, self.height) else {
            refuse!(None => "it holds no map")
        };
        if let Some(size) = key.size.filter(|&size| size != board) {
            refuse!(None => "the map is {board}, but the size is given as {size}");
        } else if let Some(free) = key.free.filter(|_| !self.cells.contains(&Cell::Free)) {
            refuse!(None => "no square of the map shows a symbol of --free {}", quote(free));
        } else if let (Some(goal), None) = (key.goal, self.goal) {
            refuse!(None => "no square of the map shows {}", quote(goal));
        }
        let holes = self.rows().zip(0..).flat_map(|(row, y)| {
            let holes = (0..self.width).filter(|&x| row.get(x as usize) != Some(&Cell::Free));
            holes.map(move |x| Square::new(x, y))
        });
        let is_plain = !self.is_decorated && self.unused.is_empty() && self.uneven_row.is_none();
        let (blocked, start, goal) = (holes.collect(), self.start, self.goal);
        Ok(Terrain { board, blocked, start, goal, unused: self.unused, is_plain })
    }
}
