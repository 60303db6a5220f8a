//! Says whether the cells between two tours, which were not read, could change a verdict on either.

use itertools::{Itertools, iproduct};

use super::cell::{Cell, Value, are_labels};
use super::found::Found;
use super::table::ROW_ENDS;
use crate::tours::hints::Pair;
use crate::tours::{Body, Coordinates, Hints};

/// A chess square, or two numbers side by side, that was not read.
struct Mention<'a> {
    pair: Pair,
    /// Its last cell.
    cell: &'a Cell,
    /// Whether a word stands between it and the start of the leftovers.
    follows_word: bool,
}

/// The first line of `cells` that casts doubt on the tour `before` or `after` them, and why.
pub fn doubt(
    before: Option<&Found>,
    cells: &[Cell],
    after: Option<&Found>,
    hints: &Hints,
) -> Option<(u64, &'static str)> {
    cells.first()?;
    let beside = [before.zip(Some(false)), after.zip(Some(true))].into_iter().flatten();
    let tours = beside.map(|(found, are_above)| Neighbour::new(found, cells, are_above, hints));
    let tours = tours.collect_vec();
    let mut squares = mentions(cells);
    squares.retain(|it| !tours.iter().any(|tour| tour.is_size(it)));
    let is_stray = |it: &&Mention| !tours.iter().any(|tour| tour.is_end(it));
    let strays = squares.iter().filter(is_stray).collect_vec();

    let is_step = |(a, b): &(&Mention, &Mention)| hints.is_move(a.pair, b.pair) && is_stray(b);
    let first_move = squares.iter().tuple_windows().find(is_step).map(|(_, to)| to);
    // An empty board with its start has only zeros and a one.
    let third = strays.iter().copied().filter(|it| it.pair.0.max(it.pair.1) > 1).nth(2);
    let steps = first_move.or(third).map(|it| (it.cell, "it looks like steps that were not read"));
    let (cell, why) = tours.iter().find_map(|it| it.doubt(&strays, after.is_some())).or(steps)?;
    Some((cell.line.into(), why))
}

fn mentions(cells: &[Cell]) -> Vec<Mention<'_>> {
    let lines = cells.chunk_by(|a, b| a.line == b.line);
    let cells =
        lines.filter(|line| !are_labels(line.iter().map(|it| it.value))).flatten().collect_vec();
    // A colon parts the numbers of `Case 2: 5`, but not those of `x: 2, y: 5`.
    let are_joined = |a: &&Cell, b: &&Cell| match (a.value, b.value) {
        _ if b.gap.has_word || b.gap.blank_lines > 0 => false,
        (Value::Number(_), Value::Number(_)) => b.gap.brackets == 0,
        (a, b) => matches!(a, Value::Letter(_)) || matches!(b, Value::Letter(_)),
    };
    let (mut mentions, mut follows_word) = (Vec::new(), false);
    for run in cells.chunk_by(are_joined) {
        follows_word |= run[0].gap.has_word;
        let numbers =
            run.iter().filter_map(|&cell| Some((cell.value.number()?, cell))).collect_vec();
        let pairs = numbers.rchunks_exact(2).rev().map(|two| ((two[0].0, two[1].0), two[1].1));
        let squares = run.iter().filter_map(|&cell| Some((cell.value.square()?, cell)));
        mentions.extend(pairs.chain(squares).map(|(pair, cell)| Mention {
            pair,
            cell,
            follows_word,
        }));
    }
    mentions
}

/// A tour, and the leftovers on one side of it.
struct Neighbour<'a> {
    found: &'a Found,
    hints: &'a Hints<'a>,
    are_above: bool,
    /// The cells that share a line with the tour or are on the line next to it.
    near: &'a [Cell],
    size: Pair,
    /// Its first and last square, as a list writes them or else counted from 0.
    ends: Vec<Pair>,
}

impl<'a> Neighbour<'a> {
    fn new(found: &'a Found, cells: &'a [Cell], are_above: bool, hints: &'a Hints) -> Self {
        let (top, bottom) = (*found.lines.start() as u32, *found.lines.end() as u32);
        let before = |line: u32| cells.partition_point(|cell| cell.line < line);
        // A line is next to the tour if no line of words stands between them.
        let near = if are_above {
            let next = cells[..before(top)].last().map(|cell| cell.line);
            let next = next.filter(|&line| !(line + 1..top).contains(&found.heading.line));
            &cells[before(next.unwrap_or(top))..]
        } else {
            let next = cells.get(before(bottom + 1));
            let next = next.filter(|it| !(bottom + 1..it.line).contains(&it.heading.line));
            &cells[..before(next.map_or(bottom, |cell| cell.line) + 1)]
        };
        let squares: Vec<Pair> = match &found.tour.body {
            Body::List(list) => list.pairs().take(1).chain(list.pairs().next_back()).collect(),
            Body::Grid(grid) => {
                grid.numbered().iter().map(|it| (it.1.x as i32, it.1.y as i32)).collect()
            }
        };
        let ends = squares.first().into_iter().chain(squares.last()).copied().collect();
        let board = found.tour.body.board(hints);
        Self {
            found,
            hints,
            are_above,
            near,
            size: (board.width() as i32, board.height() as i32),
            ends,
        }
    }

    /// Whether the tour is a list that writes its squares as `mention` does.
    fn is_like(&self, mention: &Mention) -> bool {
        let is_chess = mention.cell.value.square().is_some();
        matches!(&self.found.tour.body, Body::List(it) if is_chess == (it.coordinates == Coordinates::Chess))
    }

    /// Whether `mention` is set apart from the tour, and so is not one more step of it.
    fn is_apart(&self, mention: &Mention) -> bool {
        let (found, words) = (self.found, mention.cell.words());
        !self.is_like(mention)
            || (self.are_above && (words != found.words[0] || found.lead > found.widest_gap))
            || (!self.are_above && words != found.words[1] && mention.follows_word)
    }

    fn is_size(&self, mention: &Mention) -> bool {
        let (a, b) = mention.pair;
        mention.cell.value.square().is_none()
            && [(a, b), (b, a)].contains(&self.size)
            && (self.are_above || self.is_apart(mention))
    }

    /// Whether `mention` names an end. Only the words above a list may write it in another way than
    /// the list does: turned, or counted from another number.
    fn is_end(&self, mention: &Mention) -> bool {
        let (&[first, last], (a, b)) = (&self.ends[..], mention.pair) else { return false };
        let is_title = self.are_above && mention.cell.words().is_some();
        if self.is_like(mention) && !(is_title && mention.cell.value.square().is_none()) {
            // Below an open list, its start would be a return that is no move.
            let may_be_first = self.are_above || self.hints.is_move(last, first);
            return self.is_apart(mention) && ((a, b) == last || ((a, b) == first && may_be_first));
        }
        let upside_down = (0..=2).map(|by| (a, self.size.1.wrapping_sub(b).wrapping_add(by)));
        let ways =
            [(a, b), (b, a)].into_iter().chain(upside_down.filter(|_| !self.is_like(mention)));
        let mut ways =
            iproduct!(ways, -1..=1).map(|((a, b), by)| (a.wrapping_add(by), b.wrapping_add(by)));
        self.is_apart(mention) && ways.any(|square| self.ends.contains(&square))
    }

    /// The doubt that the cells next to the tour cast. `strays` are neither a size nor an end.
    fn doubt(
        &self,
        strays: &[&Mention<'a>],
        is_followed: bool,
    ) -> Option<(&'a Cell, &'static str)> {
        let is_whole = self.found.evidence.is_whole;
        let stray = strays.iter().find(|it| {
            let is_near = self.near.as_ptr_range().contains(&std::ptr::from_ref(it.cell));
            let is_bare = it.cell.words().is_none() && it.pair.0.max(it.pair.1) > 1;
            let leads_on =
                !is_whole && self.ends.iter().any(|&end| self.hints.is_move(end, it.pair));
            if self.is_like(it) { is_near || leads_on } else { is_near && is_bare }
        });
        let steps = self.found.tour.body.steps_at_most() as i32;
        let step = self.near.iter().take(64).find(|cell| {
            let is_bare_footer = !self.are_above && !is_followed && cell.words().is_none();
            cell.value.number().is_some_and(|number| match &self.found.tour.body {
                Body::Grid(grid) if !is_whole => {
                    grid.lacks(number) && self.size != (number, number)
                }
                // Another line with the same words as the list's own lines is one more step.
                Body::List(_)
                    if cell.words().is_some() && self.found.words == [cell.words(); 2] =>
                {
                    !self.found.lines.contains(&cell.line.into())
                }
                Body::List(_) if number <= self.size.0.max(self.size.1) => is_bare_footer,
                _ => is_bare_footer && number == steps + 1,
            })
        });
        (self.row().map(|cell| (cell, "it may be a row of the grid")))
            .or(stray.map(|it| {
                (it.cell, "it has a square that is neither an end of the tour nor its size")
            }))
            .or(step.map(|cell| (cell, "it has a number that may be a part of the tour")))
    }

    /// The start of a run next to a grid that is as long as its rows, with or without labels.
    fn row(&self) -> Option<&'a Cell> {
        let (width, found) = (self.size.0 as usize, self.found);
        let mut runs = self.near.chunk_by(|_, next| !ROW_ENDS[0](next.gap));
        let row = runs.find(|run| {
            let values = run.iter().map(|cell| cell.value);
            let numbers = values.clone().filter_map(Value::number).collect_vec();
            let gap = if self.are_above { found.lead } else { run[0].gap };
            let is_harmless = if values.clone().all(Value::is_hollow) {
                self.are_above || found.widest_gap.line_ends > 1 || self.hints.board.is_some()
            } else {
                (are_labels(values) && run.len() == width)
                    || matches!(numbers[..], [a, b] if [(a, b), (b, a)].contains(&self.size))
                    || (gap.blank_lines > found.widest_gap.blank_lines
                        && numbers.iter().all(|&it| it <= 1))
            };
            (width.max(3)..=width + 2).contains(&run.len()) && !is_harmless
        });
        row.filter(|_| matches!(found.tour.body, Body::Grid(_))).map(|run| &run[0])
    }
}
