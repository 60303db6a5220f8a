//! The readings of cells as a list of squares.
//!
//! A list is a stream of numbers, or of chess squares, that may wrap anywhere. Its steps come at a
//! fixed period, and whatever else a period holds is passed over:
//!
//! ```text
//!   Move 1: (1, 1)   Move 2: (3, 2)   Move 3: (1, 3)        the period is 3
//!        ·   ▲  ▲         ·   ▲  ▲         ·   ▲  ▲
//! ```

use std::ops::Range;

use itertools::{Itertools, iproduct};

use super::cell::{Cell, Value, descend};
use super::found::{FEWEST_MOVES, Found};
use crate::tours::hints::Pair;
use crate::tours::{Body, Hints, Layout, MoveList};

/// A list's form is chosen by so many of its first steps.
const SAMPLE: usize = 32;

/// The cells of one kind.
struct Stream<'a> {
    cells: &'a [Cell],
    places: Vec<usize>,
    /// How many of them make a square: one chess square, or two numbers.
    width: usize,
    hints: &'a Hints<'a>,
}

impl<'a> Stream<'a> {
    fn both(cells: &'a [Cell], range: &Range<usize>, hints: &'a Hints) -> [Self; 2] {
        [1, 2].map(|width| {
            let is_of_kind = |value: Value| match width {
                1 => value.square().is_some(),
                _ => value.number().is_some(),
            };
            let places = range.clone().filter(|&at| is_of_kind(cells[at].value)).collect();
            Self { cells, places, width, hints }
        })
    }

    fn square(&self, at: usize) -> Option<Pair> {
        let value = |at: usize| Some(self.cells[*self.places.get(at)?].value);
        value(at)?.square().or_else(|| value(at)?.number().zip(value(at + 1)?.number()))
    }

    /// A walk for each form, and for each of the first places at which it could start.
    fn walks(&'a self, further_starts: usize) -> impl Iterator<Item = Walk<'a>> {
        let forms = iproduct!(self.width..=3 * self.width + 1, [true, false]);
        let forms = forms.filter(|&(period, has_both)| !has_both || period >= 2 * self.width);
        forms.flat_map(move |(period, has_both_ends)| {
            let starts = 0..period + further_starts;
            starts.map(move |start| Walk { stream: self, start, period, has_both_ends })
        })
    }
}

/// One way to see squares in a stream.
#[derive(Clone, Copy)]
struct Walk<'a> {
    stream: &'a Stream<'a>,
    start: usize,
    period: usize,
    /// Whether each period is a move, as in `a1-b3 b3-c1`.
    has_both_ends: bool,
}

impl Walk<'_> {
    fn place(self, step: usize) -> usize {
        match step.checked_sub(1) {
            Some(moves) if self.has_both_ends => {
                self.start + moves * self.period + self.stream.width
            }
            _ => self.start + step * self.period,
        }
    }

    fn square(self, step: usize) -> Option<Pair> {
        self.stream.square(self.place(step))
    }

    fn steps(self) -> impl Iterator<Item = usize> {
        (0..).take_while(move |&step| self.square(step).is_some())
    }

    /// The square from which the text says that `step` is reached.
    fn origin(self, step: usize) -> Option<Pair> {
        self.stream.square(self.start + (step - 1) * self.period)
    }

    fn is_move(self, step: usize) -> bool {
        let ends = self.origin(step).zip(self.square(step));
        ends.is_some_and(|(from, to)| self.stream.hints.is_move(from, to))
            && self.origin(step) == self.square(step - 1)
    }

    fn after(self, periods: usize) -> Self {
        Self { start: self.start + periods * self.period, ..self }
    }

    /// Whether the skipped numbers repeat the squares, as when the text gives both ends of each move.
    fn has_echo(self) -> bool {
        let (stream, width) = (self.stream, self.stream.width);
        let echoes = |step: usize| {
            let mut between =
                (width..=self.period - width).map(|at| stream.square(self.place(step) + at));
            between
                .any(|it| it.is_some() && (it == self.square(step) || it == self.square(step + 1)))
        };
        !self.has_both_ends && (0..FEWEST_MOVES).filter(|&step| echoes(step)).count() > 2
    }

    /// How many squares are moves apart from the start on, and the most of them that may be a tour.
    fn measure(self) -> (usize, Option<usize>) {
        let Some(mut low) = self.square(0) else { return (0, None) };
        let (mut high, mut count, mut whole) = (low, 1, None);
        let side = |low: i32, high: i32| low.abs_diff(high) as usize + 1;
        loop {
            let area = side(low.0, high.0).saturating_mul(side(low.1, high.1));
            if count == self.stream.hints.free().unwrap_or(area) {
                whole = Some(count);
            }
            // With more squares than its box has, it has come back to one of them.
            match self.square(count).filter(|_| count <= area && self.is_move(count)) {
                Some((a, b)) => {
                    (low, high) = ((low.0.min(a), low.1.min(b)), (high.0.max(a), high.1.max(b)));
                }
                // A walk that goes on well past a rectangle has only passed through it.
                None => return (count, whole.filter(|whole| count < whole + 3)),
            }
            count += 1;
        }
    }

    /// The whole tour that starts here, with the return to its start if it has one.
    fn whole(self) -> Option<(Found, Self)> {
        let count = self.measure().1?;
        let returns =
            self.square(count) == self.square(0) && self.is_move(count) && !self.is_move(count + 1);
        let count = count + usize::from(returns);
        let next = self.after((count - usize::from(self.has_both_ends)).max(1));
        let mut found = self.found(count)?;
        if !found.evidence.is_whole {
            let why = "the list fills a rectangle that counts from neither 0 nor 1; \
                       if that is a fault, give --size";
            found.doubt(*found.lines.start(), why);
        }
        (found.evidence.faults == 0 && found.is_believed).then_some((found, next))
    }

    /// The first `count` squares as a list.
    fn found(self, count: usize) -> Option<Found> {
        let Stream { cells, places, width, hints } = self.stream;
        if self.has_echo() || (self.has_both_ends && count < 2) {
            return None;
        }
        let mut squares = vec![self.square(0)?];
        for step in 1..count {
            // A move that does not start where the last one ended shows as one square more.
            squares.extend(self.origin(step).filter(|origin| squares.last() != Some(origin)));
            squares.extend(self.square(step));
        }
        let (first, last) = (self.start, self.place(count - 1) + width - 1);
        let cell = |at: usize| &cells[places[at]];
        let named = cell(first + width - 1).rows_first.then_some(Layout::RowsFirst);
        let numbers = squares.into_iter().flat_map(<[i32; 2]>::from).collect();
        let moves = MoveList::new(
            numbers,
            *width == 1,
            &Hints { layout: hints.layout.or(named), ..**hints },
        );
        // What a period holds beside its square belongs to the list at its two ends as well.
        let others = self.period - width * (1 + usize::from(self.has_both_ends));
        let before = (0..first)
            .rev()
            .take(others)
            .take_while(|&at| cell(at).line == cell(first).line)
            .count();
        let after = (last + 1..places.len())
            .take(others - before)
            .take_while(|&at| cell(at).line == cell(last).line)
            .count();
        let range = places[first - before]..places[last + after] + 1;

        let mut found = Found::new(Body::List(moves), cells, range, hints);
        if let Some(line) = self.miscounted_line(count) {
            found.doubt(line, "the steps are numbered out of order; mend or remove the numbers");
        }
        let near = found.range.start.saturating_sub(2)..(found.range.end + 2).min(cells.len());
        if !found.evidence.is_whole
            && let Some(odd) = cells[near].iter().find(|cell| cell.value == Value::Odd)
        {
            found.doubt(odd.line, "it has something that is neither a whole number nor a square");
        }
        Some(found)
    }

    /// If most steps have their number before them, the line of the first that has another.
    fn miscounted_line(self, count: usize) -> Option<u32> {
        let Stream { cells, places, .. } = self.stream;
        let starts =
            (0..count - usize::from(self.has_both_ends)).map(|step| self.after(step).start);
        let numbers = starts.filter_map(|start| {
            let cell = cells[places[start].checked_sub(1)?];
            let is_coordinate =
                self.stream.width == 2 && self.period == 2 * (1 + usize::from(self.has_both_ends));
            Some((cell.value.number().filter(|_| !is_coordinate)?, cell.line))
        });
        let steps = numbers.tuple_windows().map(|(a, b)| (b.0.wrapping_sub(a.0) == 1, b.1));
        let is_counted = 3 * steps.clone().filter(|step| step.0).count() > 2 * count;
        steps.skip(1).find(|step| is_counted && !step.0).map(|step| step.1)
    }
}

/// Finds every list that is a whole tour, wherever it starts and ends.
pub fn whole(cells: &[Cell], range: Range<usize>, hints: &Hints, offers: &mut Vec<Found>) {
    let fewest = hints.free().unwrap_or(usize::MAX).min(FEWEST_MOVES + 1);
    for stream in &Stream::both(cells, &range, hints) {
        for mut walk in stream.walks(0) {
            while let count @ 1.. = walk.measure().0 {
                // A size or a title's numbers may happen to be a move before the start.
                let starts =
                    (0..3).take_while(|_| count >= fewest).map(|skipped| walk.after(skipped));
                match starts.into_iter().find_map(Walk::whole) {
                    Some((found, next)) => {
                        offers.push(found);
                        walk = next;
                    }
                    None => walk = walk.after((count - usize::from(walk.has_both_ends)).max(1)),
                }
            }
        }
    }
}

/// Reads `range` and each of its parts as one list, in the form that gives the most moves.
pub fn faulty(cells: &[Cell], range: Range<usize>, hints: &Hints, offers: &mut Vec<Found>) {
    descend(range, &|at| cells[at].gap, &mut |part| {
        for stream in &Stream::both(cells, &part, hints) {
            let score = |&walk: &Walk| -> isize {
                walk.steps()
                    .skip(1)
                    .take(SAMPLE)
                    .map(|step| if walk.is_move(step) { 1 } else { -1 })
                    .sum()
            };
            let walks = stream
                .walks(2)
                .filter(|walk| walk.square(FEWEST_MOVES).is_some() && !walk.has_echo());
            let best = walks.min_by_key(|walk| -score(walk)).filter(|walk| score(walk) > 0);
            let found = best.and_then(|walk| walk.found(walk.steps().count()));
            offers.extend(found.filter(|found| found.is_believed));
        }
        part.len() <= FEWEST_MOVES
    });
}
