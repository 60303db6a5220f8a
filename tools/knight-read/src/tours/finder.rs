//! Leads a text through the readers, and keeps only a few tours in memory at a time.

use std::io::Read;
use std::iter;

use itertools::Either;

use super::endless::{PATIENCE, is_endless};
use super::guess::{Found, Sheet, search};
use super::page::Page;
use super::{Body, Hints, Reading, json, plain};
use crate::report::{ReadError, refuse};
use crate::text::{Lines, Patience};

/// The tours in `source`, one by one. There is at least one item.
pub fn read<'a>(source: impl Read + 'a, hints: Hints<'a>) -> impl Iterator<Item = Reading> + 'a {
    let (is_json, text) = match json::is_ours(source) {
        Ok(sniffed) => sniffed,
        Err(error) => return Either::Left(iter::once(Err(error.into()).into())),
    };
    if is_json && hints.skip == 0 {
        return Either::Right(Either::Left(json::read(text, hints).map(Reading::from)));
    }
    let (mut lines, mut finder) = (Lines::new(text), Finder::default());
    let mut state = Some(lines.skip(hints.skip).map(|unused| finder.page.unused = unused));
    Either::Right(Either::Right(iter::from_fn(move || {
        while finder.page.ready.is_empty() {
            match state.take()?.and_then(|()| finder.step(&mut lines, &hints)) {
                Ok(true) => state = Some(Ok(())),
                ending => finder.finish(ending.map(drop), &hints),
            }
        }
        finder.page.ready.pop_front()
    })))
}

#[derive(Default)]
struct Finder {
    sheet: Sheet,
    page: Page,
    patience: Patience,
    cells_read: u64,
    /// The text so far, while it is short and has given no tour.
    text: String,
    /// The cells that the sheet had after it was last searched.
    searched: usize,
    /// Whether the last line was a bare row. The lines below it then cannot start a plain tour.
    is_in_paragraph: bool,
}

impl Finder {
    /// Reads a plain tour or one line. It returns whether there may be more.
    fn step(&mut self, lines: &mut Lines, hints: &Hints) -> Result<bool, ReadError> {
        if !self.is_in_paragraph
            && !self.sheet.rows_first
            && let Some(tour) = plain::paragraph(lines, hints)?
        {
            let goes_on = tour.stopped.is_none();
            self.cells_read += tour.body.steps_at_most() as u64;
            let mut found = search(&self.sheet.cells, hints);
            found.push(Found::plain(tour, &mut self.sheet, hints));
            return self.page.add_all(found, &mut self.sheet, hints).map(|()| goes_on);
        }
        let Some(line) = lines.next_line()? else { return Ok(false) };
        let before = self.sheet.cells.len();
        self.patience.spend(line.number, &line.text, self.cells_read)?;
        self.is_in_paragraph = self.sheet.add(&line)? || line.is_cut;
        self.cells_read += (self.sheet.cells.len() - before) as u64;
        if self.page.is_empty() && self.text.len() < 8 * PATIENCE {
            self.text.extend([&*line.text, if line.is_cut { " " } else { "\n" }]);
        }
        if self.sheet.cells.len() >= (4 * self.searched).max(PATIENCE / 4) {
            let values = self.sheet.cells.iter().map(|cell| cell.value.code());
            if values.len() >= PATIENCE && self.searched > 0 && is_endless(values, Some(hints)) {
                refuse!(line.number => "the text seems to have no end, so reading stopped here");
            }
            // More lines could change the last whole tour and what is next to it, so those wait.
            let mut found = search(&self.sheet.cells, hints);
            let mut whole = (0..found.len()).rev().filter(|&at| found[at].evidence.is_whole);
            found.truncate(whole.nth(1).map_or(0, |at| at + 1));
            self.page.add_all(found, &mut self.sheet, hints)?;
            self.searched = self.sheet.cells.len();
        }
        Ok(true)
    }

    fn finish(&mut self, ending: Result<(), ReadError>, hints: &Hints) {
        // After an error, the last tour on the sheet may have been cut short, so it gets no verdict.
        let ending = ending.and_then(|()| {
            let found = search(&self.sheet.cells, hints);
            let found = self.bare(&found, hints)?.map_or(found, |bare| vec![bare]);
            self.page.add_all(found, &mut self.sheet, hints)
        });
        self.page.finish(ending, &mut self.sheet, hints);
    }

    /// A text that is only one plain grid or list needs no evidence, once nothing better was `found`.
    fn bare(&mut self, found: &[Found], hints: &Hints) -> Result<Option<Found>, ReadError> {
        let cells = self.sheet.cells.len();
        let is_settled = match found {
            [] => cells == 0,
            [only] => only.tour.doubt.is_some() || only.is_clear(&self.sheet.cells, hints),
            _ => true,
        };
        if is_settled || !self.page.is_empty() || self.text.len() >= 8 * PATIENCE {
            return Ok(None);
        }
        let text = "\n".repeat(hints.skip as usize) + &self.text;
        let is_one_line = |body: &Body| matches!(body, Body::Grid(it) if it.board.width().min(it.board.height()) == 1);
        match plain::whole_text(&mut Lines::new(text.as_bytes()), hints) {
            // One row or one column of numbers is more likely a list in a form that is not known.
            Ok(tour) if cells <= 2 || !is_one_line(&tour.body) => {
                Ok(Some(Found { range: 0..cells, ..Found::plain(tour, &mut self.sheet, hints) }))
            }
            // The text starts as plain rows, so this is the likeliest cause.
            Err(why) if found.is_empty() && why.line > Some(hints.skip + 3) => Err(why),
            _ => Ok(None),
        }
    }
}
