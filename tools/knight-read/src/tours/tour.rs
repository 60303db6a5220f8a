//! One tour as a text gives it, right or wrong, and how it stands to the lines beside it.

use std::ops::RangeInclusive;

use itertools::Itertools;
use knight_core::{Board, Square};

use super::doubt::{
    Action, Aside, Doubt, IF_RIGHT, IF_RIGHT_OR_SHORT, IF_ROW_IS_LOST, IF_SHORT, IF_WRONG, Outcome,
};
use super::grid::StepGrid;
use super::hints::{Claims, Hints, Layout};
use super::list::{Coordinates, MoveList};
use super::look::{is_list, note_above};
use super::passage::{Cell, Pair, Passage, any, are_distinct, count_and_largest};
use crate::axes::Order;
use crate::report::Unreadable;

/// The steps of a tour.
#[derive(Debug)]
pub enum Body {
    /// Each square's step.
    Grid(StepGrid),
    /// The squares in order.
    List(MoveList<'static>),
    /// JSON gives the same tour twice.
    Both(StepGrid, MoveList<'static>),
}

/// A tour that was read, and is still to be checked.
#[derive(Debug)]
pub struct WrittenTour {
    /// Its steps.
    pub body: Body,
    /// The lines that hold them.
    pub lines: RangeInclusive<u64>,
    /// What its JSON object says of it.
    pub claims: Claims,
    /// The line at which reading was given up, because the text only repeats itself.
    pub stopped: Option<u64>,
    /// Whether every square has a box, so that one left empty still shows.
    pub(crate) shows_empty_squares: bool,
    pub(super) doubts: Vec<Doubt>,
}

impl WrittenTour {
    /// Adds to `notes` the bare numbers that stand right beside it.
    pub(super) fn read(
        mut passage: Passage,
        hints: &Hints,
        notes: &mut Vec<Aside>,
    ) -> Result<Self, Unreadable> {
        let (heading, stopped, mut doubts) = (passage.heading, passage.stopped, Vec::new());
        let hints = &with_claims(hints, heading.claims);
        if !hints.strict && heading.claims.board.is_none() {
            let bands = note_above(passage.rows(), hints);
            notes.extend((bands > 0).then(|| Aside::of_rows(passage.take_front(bands).rows())));
        }
        let (mut top, mut bottom) = passage.rows().lines().into_inner();
        let is_named_grid = heading.member == Some(Layout::Grid) && heading.claims.board.is_some();
        let body = if let Some(moves) = passage.moves.take() {
            let lines = moves.rows().lines();
            (top, bottom) = (top.min(*lines.start()), bottom.max(*lines.end()));
            let grid = StepGrid::read(passage, hints, &mut doubts)?;
            Body::Both(grid, MoveList::read(*moves, hints, notes, &mut doubts)?)
        } else if !is_named_grid && is_list(passage.rows(), hints) {
            let (second, before) = (passage.rows().line_of(2), notes.len());
            let list = MoveList::read(passage, hints, notes, &mut doubts)?;
            if notes[before..].iter().any(|note| note.numbers.len() == 2) {
                top = second;
            }
            if heading.order == Order::Unclear {
                let what = format!("the words above line {top} speak of rows and columns");
                doubts.push(Doubt::new(
                    &[Outcome::Turned],
                    what,
                    "give --layout moves if the column is first",
                ));
            }
            Body::List(list)
        } else {
            let grid = StepGrid::read(passage, hints, &mut doubts)?;
            // Padding would come between every two rows.
            let may_be_rows = (1..grid.board.height() - 1).contains(&heading.boxes.empty_lines);
            if may_be_rows && hints.board.is_none() {
                let what = format!("the grid from line {top} may have a row of empty boxes");
                doubts.push(Doubt::new(IF_RIGHT, what, "give --size"));
            }
            Body::Grid(grid)
        };
        let shows_empty_squares = heading.boxes.frame_rows && heading.boxes.empty_lines == 0;
        let (lines, claims) = (top..=bottom, heading.claims);
        Ok(Self { body, lines, claims, stopped, shows_empty_squares, doubts })
    }

    /// Why `outcome` cannot be given as the verdict, if it cannot.
    #[must_use]
    pub fn doubt(&self, outcome: Outcome) -> Option<&Doubt> {
        self.doubts.iter().find(|doubt| doubt.of.contains(&outcome))
    }

    pub(super) fn board(&self, hints: &Hints) -> Board {
        match &self.body {
            Body::Grid(grid) | Body::Both(grid, _) => grid.board,
            Body::List(list) => hints.board.or(self.claims.board).unwrap_or_else(|| list.board()),
        }
    }

    /// Whether it has a step for every square, be they right or wrong.
    pub(super) fn is_whole(&self, hints: &Hints) -> bool {
        match &self.body {
            Body::List(list) => list.is_whole(&with_claims(hints, self.claims)),
            Body::Both(..) => true,
            Body::Grid(grid) => {
                let (count, largest) = count_and_largest(&grid.cells);
                let steps = count as u64 + 1 - u64::from(grid.first_number());
                largest == count && steps >= hints.free(hints.board.unwrap_or(grid.board))
            }
        }
    }

    /// Whether it has several steps or squares twice. One may be a plain fault, or the closing move.
    pub(super) fn repeats_itself(&self) -> bool {
        let second_repeat = match &self.body {
            Body::List(list) | Body::Both(_, list) => list.pairs().duplicates().nth(1).map(drop),
            Body::Grid(grid) => grid.steps().flatten().duplicates().nth(1).map(drop),
        };
        second_repeat.is_some()
    }

    /// Whether it is a grid with no step on any free square.
    pub(super) fn is_empty_board(&self, hints: &Hints) -> bool {
        matches!(&self.body, Body::Grid(grid) if clues(grid, hints).next().is_none() && grid.board.height() > 1)
    }

    /// Whether it is a grid with few numbers for its largest, as no knight that got stuck leaves.
    pub(super) fn skips_steps(&self) -> bool {
        let Body::Grid(grid) = &self.body else { return false };
        let (count, largest) = count_and_largest(&grid.cells);
        count < largest && count < grid.cells.len()
    }

    /// Whether it is a grid that shows some steps of `solution`, and no others.
    pub(super) fn is_puzzle_of(&self, solution: &Self, hints: &Hints) -> bool {
        let Body::Grid(grid) = &self.body else { return false };
        let board = grid.board;
        // Either may count from 0, and the puzzle cannot show which.
        let agrees = |first: u64| match &solution.body {
            Body::List(list) | Body::Both(_, list) => {
                let squares = list.squares(board).collect_vec();
                clues(grid, hints)
                    .all(|(square, number)| squares.get((number - first) as usize) == Some(&square))
            }
            Body::Grid(solved) => clues(grid, hints).all(|(square, number)| {
                let shown = board.index_of(square).map(|index| solved.cells[index].positive());
                shown.map(|shown| u64::from(shown) + first)
                    == Some(number + u64::from(solved.first_number()))
            }),
        };
        any(&grid.cells, |cell| cell.positive() == 0)
            && !self.is_whole(hints)
            && solution.board(hints) == board
            && solution.is_whole(hints)
            && (agrees(1) || agrees(0))
    }

    /// Whether it is a list that `next` could go on from.
    pub(super) fn leads_to(&self, next: &Self, hints: &Hints) -> bool {
        let (Body::List(list), Body::List(next)) = (&self.body, &next.body) else { return false };
        let ends = list.pairs().next_back().zip(next.pairs().next());
        ends.is_some_and(|(last, first)| {
            last == first || (hints.is_move(last, first) && !list.pairs().contains(&first))
        })
    }

    /// Notes a doubt if `aside`, which was passed over, could hold steps of this tour.
    pub(super) fn weigh(&mut self, aside: &Aside, hints: &Hints) {
        let (line, first_line) = (*aside.lines.end(), *self.lines.start());
        let is_near = line + 2 >= first_line && line <= self.lines.end() + 2;
        let doubt = match &self.body {
            Body::List(_) if aside.is_mistyped && is_near => {
                Some((IF_SHORT, "may hold a square of the tour"))
            }
            Body::List(list) if aside.is_chess == (list.coordinates == Coordinates::Chess) => {
                let mut between = list.pairs();
                // A closed tour may end on its start, so only the squares between count as visited.
                let ends = [between.next(), between.next_back()];
                let is_beside = [line <= first_line, line >= *self.lines.end()];
                let numbers = aside.numbers.iter().copied();
                let mut squares = numbers.tuple_windows().step_by(1 + usize::from(aside.is_chess));
                let is_next = |square| {
                    let mut ends = ends
                        .iter()
                        .zip(is_beside)
                        .filter_map(|(end, is_beside)| end.or(ends[0]).filter(|_| is_beside));
                    ends.any(|end| hints.is_move(square, end)) && !between.clone().contains(&square)
                };
                if is_stray_move(aside, list, &self.lines, hints) {
                    Some((IF_RIGHT_OR_SHORT, "may hold a move of the tour"))
                } else {
                    squares.any(is_next).then_some((IF_SHORT, "may hold a square of the tour"))
                }
            }
            Body::Grid(grid) if !aside.is_chess => {
                let width = grid.board.width() as usize;
                let is_row = aside.width == Some(width) && is_near;
                let is_lacking = |&&number: &&i32| {
                    number > 0
                        && ![grid.board.width(), grid.board.height()].contains(&(number as u32))
                        && !grid.cells.contains(&Cell::of_small(number))
                };
                let is_full_row = aside.numbers.len() == width
                    && aside.width.is_some_and(|shown| shown <= width + 2);
                if is_near && is_full_row && !are_distinct(&grid.cells) {
                    // Without that row, labels may not be told from steps.
                    Some((IF_WRONG, "may be a row of the grid"))
                } else if self.is_whole(hints) {
                    ((is_row && 3 * aside.numbers.len() > 2 * width)
                        || (is_near
                            && aside
                                .marks
                                .is_some_and(|marks| (width..=width + 2).contains(&marks))))
                    .then_some((IF_RIGHT, "may be a row of the grid"))
                } else {
                    let lacking = aside.numbers.iter().filter(is_lacking).count();
                    let is_row =
                        aside.width.is_some_and(|shown| (width..=width + 2).contains(&shown));
                    (lacking > 0 && (is_row || 2 * lacking >= width))
                        .then_some((IF_ROW_IS_LOST, "may be a row of the grid"))
                }
            }
            _ => None,
        };
        if let Some((outcomes, what)) = doubt {
            self.doubts.push(Doubt::beside(
                outcomes,
                format!("line {line} {what}"),
                line,
                first_line,
            ));
        }
    }

    /// Notes a doubt if `aside`, which no later tour begins with, repeats the first two squares.
    pub(super) fn weigh_restart(&mut self, aside: &Aside) {
        let line = *aside.lines.end();
        if let Body::List(list) = &self.body
            && line > *self.lines.end()
            && list.pairs().take(2).eq(aside.squares.iter().copied())
        {
            let what = format!("line {line} may be another tour, which stops at once");
            self.doubts.push(Doubt::beside(IF_RIGHT, what, line, *self.lines.start()));
        }
    }

    /// Whether `note` gives the size, the length or the ends of this tour.
    pub(super) fn bears_out(&self, note: &Aside, hints: &Hints) -> bool {
        // The first two squares again are another tour that stops at once.
        if let Body::List(list) = &self.body
            && note.numbers.len() == 4
            && list.pairs().take(2).flat_map(<[i32; 2]>::from).eq(note.numbers.iter().copied())
        {
            return false;
        }
        let board = self.board(hints);
        let (ends, steps) = match &self.body {
            Body::List(list) | Body::Both(_, list) => (
                list.squares(board).next().zip(list.squares(board).next_back()),
                list.steps() as u64,
            ),
            Body::Grid(grid) => {
                let steps =
                    || grid.steps().zip(board.squares()).filter_map(|(step, at)| Some((step?, at)));
                let ends = steps().minmax().into_option().map(|(first, last)| (first.1, last.1));
                (ends, steps().count() as u64)
            }
        };
        // The start again at the end may be counted or not.
        let counts = steps.min(hints.free(board)).saturating_sub(1)..=steps;
        note.is_true_of(board, ends.map_or([Square::new(0, 0); 2], Into::into), counts)
    }

    /// Notes the doubts that a right tour may leave by itself.
    pub(super) fn weigh_alone(&mut self, is_among_words: bool, hints: &Hints) {
        if hints.board.or(self.claims.board).is_some() {
            return;
        }
        let (line, board) = (self.lines.start(), self.board(hints));
        if matches!(&self.body, Body::Grid(grid) if !grid.holes(false).is_empty()) {
            let what = "# may be a hole, or a square that was not visited".to_owned();
            self.doubts.push(Doubt::new(IF_RIGHT, what, "if they are holes, give --blocked"));
        } else if board.area() == 1 && is_among_words {
            let what = format!("line {line} may be a tour of one square, or only a number");
            self.doubts.push(Doubt::new(
                IF_RIGHT,
                what,
                format!("give --size {board} if it is the tour"),
            ));
        }
    }
}

/// Whether the words right above `list` start the knight elsewhere, or those right below move it on
/// in any way but the one that closes the tour.
fn is_stray_move(
    aside: &Aside,
    list: &MoveList,
    lines: &RangeInclusive<u64>,
    hints: &Hints,
) -> bool {
    let ends = list.pairs().next().zip(list.pairs().next_back());
    let (&[square], Some((start, end))) = (&aside.squares[..], ends) else { return false };
    // Words may put the row first, or count from another number than the list does.
    let is_at = |(a, b): Pair| {
        let shifted = |by: i32| [(a + by, b + by), (b + by, a + by)];
        square == (a, b) || (!aside.is_chess && (-1..=1).flat_map(shifted).contains(&square))
    };
    let line = *aside.lines.end();
    match aside.action {
        Some(Action::Starts) => line + 1 == *lines.start() && !is_at(start),
        Some(Action::Moves) if line == lines.end() + 1 => {
            if square == start {
                square != end && !hints.is_move(end, start)
            } else {
                !is_at(end) && !is_at(start)
            }
        }
        _ => false,
    }
}

fn with_claims<'a>(hints: &Hints<'a>, claims: Claims) -> Hints<'a> {
    Hints {
        board: hints.board.or(claims.board),
        piece: claims.piece.unwrap_or(hints.piece),
        ..*hints
    }
}

/// The free squares of `grid` that show a number above 0, with that number.
fn clues(grid: &StepGrid, hints: &Hints) -> impl Iterator<Item = (Square, u64)> {
    let numbers =
        grid.board.squares().zip(grid.cells.iter().map(|cell| u64::from(cell.positive())));
    numbers.filter(|&(square, number)| number > 0 && !hints.is_blocked(square))
}
