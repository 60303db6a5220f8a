//! Chooses among the readings of a text.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use itertools::Itertools;

use super::cell::Cell;
use super::found::Found;
use super::{grids, lists};
use crate::tours::{Hints, Layout};

type Reader = fn(&[Cell], Range<usize>, &Hints, &mut Vec<Found>);

/// The best readings of `cells` that do not overlap, in order. Each reader gets the cells that no
/// whole tour has taken. What is left then goes to the faulty readings that have the most moves.
pub fn search(cells: &[Cell], hints: &Hints) -> Vec<Found> {
    let readers: &[Reader] = match hints.layout {
        None => &[lists::whole, grids::in_rows, grids::flat, lists::faulty],
        Some(Layout::Grid) => &[grids::in_rows, grids::flat],
        Some(Layout::Moves | Layout::RowsFirst) => &[lists::whole, lists::faulty],
    };
    let (mut chosen, mut offers) = (BTreeMap::<usize, Found>::new(), Vec::new());
    let choose = |chosen: &mut BTreeMap<usize, Found>, found: Found| {
        let before = chosen.range(..found.range.end).next_back();
        if before.is_none_or(|(_, before)| before.range.end <= found.range.start) {
            chosen.insert(found.range.start, found);
        }
    };
    for read in readers {
        let taken = chosen.values().flat_map(|found| [found.range.start, found.range.end]);
        for (start, end) in [0].into_iter().chain(taken).chain([cells.len()]).tuples() {
            read(cells, start..end, hints, &mut offers);
        }
        let whole = offers.extract_if(.., |found| found.evidence.is_whole);
        whole.sorted_by_key(|it| Reverse(it.range.len())).for_each(|it| choose(&mut chosen, it));
    }
    offers.sort_by_key(|found| {
        let score = found.evidence.moves as isize - found.evidence.faults as isize;
        (!found.is_believed, -score, found.range.len())
    });
    for found in offers {
        choose(&mut chosen, found);
    }
    chosen.into_values().collect()
}
