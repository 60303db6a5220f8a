//! A header names the axes, and so says where the coordinates stand in the lines below it.

use itertools::Itertools;

use super::{whole_number, words};
use crate::axes::{Axis, named};
use crate::report::{ReadError, quote, refuse};
use crate::separated::{Splitter, separator};

pub struct Header {
    /// What stands between the columns, unless that is spaces.
    separator: Option<u8>,
    names: Vec<String>,
    /// The columns that hold coordinates, from left to right.
    places: Vec<usize>,
    /// For each square of an entry, which of the coordinates are its x and its y.
    pub order: Vec<(usize, usize)>,
}

impl Header {
    /// The header that `line` is, if any, where an entry has this many `squares`.
    pub fn of(line: &str, squares: usize, splitter: &mut Splitter) -> Option<Self> {
        let of_cells = separator(line).and_then(|separator| {
            Self::naming(splitter.at(separator).cells(line), Some(separator), squares)
        });
        // Among other words the names must stand side by side, as in `Holes (row, col)`.
        let are_adjacent = |it: &Self| it.places.windows(2).all(|two| two[0] + 1 == two[1]);
        of_cells.or_else(|| Self::naming(words(line), None, squares).filter(are_adjacent))
    }

    fn naming<'a>(
        names: impl Iterator<Item = &'a str>,
        separator: Option<u8>,
        squares: usize,
    ) -> Option<Self> {
        let axis_of = |name: &str| match name.len() {
            // A longer cell is part of a sentence, such as "one row per hole, column first".
            _ if words(name).count() > 2 => None,
            _ if squares == 1 => named(name),
            // The axes of a query are also called `x1`, `sy` or `ra`.
            2 => name.rmatches(['x', 'y', 'r', 'c', 'X', 'Y', 'R', 'C']).find_map(named),
            _ => named(name.trim_end_matches(char::is_numeric)),
        };
        let names = names.map(str::to_owned).collect_vec();
        let (places, axes): (Vec<_>, Vec<_>) =
            names.iter().enumerate().filter_map(|(at, name)| Some((at, axis_of(name)?))).unzip();
        let where_is = |wanted| axes.iter().positions(move |&axis| axis == wanted);
        let order = where_is(Axis::Column).zip(where_is(Axis::Row)).collect_vec();
        let is_header = order.len() == squares && axes.len() == 2 * squares;
        is_header.then_some(Self { separator, names, places, order })
    }

    /// Whether a query is read as it would be without this header.
    pub fn is_plain(&self) -> bool {
        self.names.len() == 4 && self.order == [(0, 1), (2, 3)]
    }

    /// The cells of `line`, if it is a row of a table that has further columns.
    pub fn cells<'t>(&self, line: &'t str, splitter: &'t mut Splitter) -> Option<Vec<&'t str>> {
        let cells = match self.separator {
            _ if self.names.len() == self.places.len() => return None,
            Some(separator) => splitter.at(separator).cells(line).collect_vec(),
            None => line.split_whitespace().collect(),
        };
        let fits = self.separator.map_or(cells.len() == self.names.len(), |_| cells.len() > 1);
        fits.then_some(cells)
    }

    /// The coordinates among the `cells` of the line with this `number`.
    pub fn pick(&self, number: u64, cells: &[&str]) -> Result<Vec<i64>, ReadError> {
        let mut further = cells.iter().skip(self.places[self.places.len() - 1] + 1);
        if cells.iter().skip(self.names.len()).any(|cell| !cell.is_empty()) {
            refuse!(number => "it has more cells than the header");
        } else if self.order.len() == 1 && further.any(|it| ["0", "false", "False"].contains(it)) {
            refuse!(number => "a further column may say that this square is not blocked; list \
                only the holes, without that column");
        }
        let coordinate = |&at: &usize| match cells.get(at).and_then(|cell| whole_number(cell)) {
            Some(coordinate) => Ok(coordinate),
            None => {
                refuse!(number => "it has no {} that is a whole number", quote(&self.names[at]))
            }
        };
        self.places.iter().map(coordinate).collect()
    }
}

/// Whether `line` has the name of an axis. Those that are everyday words, such as "line", do not count.
pub fn names_an_axis(line: &str) -> bool {
    let names = ["y", "yx", "row", "rows", "col", "cols", "column", "columns", "rowcol"];
    line.to_lowercase().split(|it: char| !it.is_alphabetic()).any(|word| names.contains(&word))
}
