//! When to stop reading an answer that may never end.

use knight_core::Board;

use super::scan::Scanner;
use crate::reading::Unreadable;

/// JSON holds three numbers for each square: a step and two coordinates. Labels add a few.
const MAX_CELLS: usize = 3 * Board::MAX_STORED_AREA as usize + (1 << 16);
/// These two bound what input without end can take. A tour of 10⁸ squares in rows of 24
/// makes half as many bands, and no title is near that long.
const MAX_BANDS: usize = 1 << 23;
const MAX_SKIPPED: usize = 1 << 20;

impl Scanner {
    pub fn must_stop(&mut self, line: u64) -> Result<bool, Unreadable> {
        let sheet = &mut self.sheet;
        if sheet.cells.len() > MAX_CELLS || sheet.bands.len().max(sheet.objects.len()) > MAX_BANDS {
            let limit = Board::MAX_STORED_AREA;
            return Err(Unreadable::Limit(format!(
                "line {line}: the answer is past the limit of {limit} squares or {MAX_BANDS} unlike rows"
            )));
        } else if sheet.skipped.len() > MAX_SKIPPED {
            return Err(Unreadable::Layout(format!(
                "line {line}: over {MAX_SKIPPED} lines hold no tour"
            )));
        } else if sheet.cells.len() >= self.next_look {
            // Looking at every fourfold length keeps the cost in proportion to the input.
            self.next_look = 4 * sheet.cells.len();
            sheet.stopped = sheet.goes_in_circles().then_some(line);
        }
        Ok(sheet.stopped.is_some())
    }
}
