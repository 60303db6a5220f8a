//! A few numbers beside a tour, such as its size. They could as well be steps that strayed, so they
//! are passed over only if they are true of the tour.

use knight_core::{Board, Square};

use super::passage::MAX_REMARK;
use super::sheet::{Band, Entries, Sheet};

#[derive(Clone, Debug)]
pub struct Remark {
    pub first_line: u64,
    pub last_line: u64,
    numbers: Vec<i64>,
    is_chess: bool,
}

impl Remark {
    /// The remark that `bands` make, if they are short enough. Marks, as in `8 x 8`, do not count.
    pub fn of(sheet: &Sheet, bands: &[Band]) -> Option<Self> {
        let cells = bands.iter().flat_map(|band| &sheet.cells[band.range()]);
        let numbers: Vec<i64> = cells
            .clone()
            .filter_map(|cell| cell.number())
            .map(i64::from)
            .take(MAX_REMARK + 1)
            .collect();
        let (first, last) = (bands.first()?, bands.last()?);
        let is_chess = first.entries == Entries::Squares;
        let is_short = cells.take(MAX_REMARK + 2).count() <= MAX_REMARK + 1
            && numbers.len() <= if is_chess { 2 } else { MAX_REMARK };
        is_short.then_some(Self {
            first_line: first.first_line,
            last_line: last.last_line,
            numbers,
            is_chess,
        })
    }

    /// The first pair of a list, on `line`.
    pub fn of_pair(line: u64, (a, b): (i32, i32)) -> Self {
        Self {
            first_line: line,
            last_line: line,
            numbers: vec![a.into(), b.into()],
            is_chess: false,
        }
    }

    pub fn is_one_number(&self) -> bool {
        self.numbers.len() == 1
    }

    /// Whether it gives the size, the count of steps or moves, or the start of a tour, or the size
    /// or count and then the start, or how many `tours` there are.
    pub fn fits(&self, board: Board, start: Square, steps: u64, tours: usize) -> bool {
        let (width, height) = (i64::from(board.width()), i64::from(board.height()));
        let (x, y, steps) = (i64::from(start.x), i64::from(start.y), steps as i64);
        let either_way = |numbers: &[i64], a, b| numbers == [a, b] || numbers == [b, a];
        let is_start =
            |numbers: &[i64]| either_way(numbers, x, y) || either_way(numbers, x + 1, y + 1);
        let is_size = |numbers: &[i64]| match *numbers {
            [number] => {
                (number, number) == (width, height) || (steps - 1..=steps).contains(&number)
            }
            _ => either_way(numbers, width, height),
        };
        let numbers = &self.numbers[..];
        if self.is_chess {
            return numbers == [x + 1, height - y] || numbers == [x + 1, y + 1];
        }
        let (size, place) = numbers.split_at(numbers.len().saturating_sub(2));
        numbers.is_empty()
            || numbers == [tours as i64]
            || is_size(numbers)
            || (is_start(place) && (size.is_empty() || is_size(size)))
    }
}
