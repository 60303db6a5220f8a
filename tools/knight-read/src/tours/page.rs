//! Weighs each tour against its neighbours, and hands it on with the lines that were passed over.

use std::collections::{HashSet, VecDeque};
use std::mem::take;

use super::guess::cell::Cell;
use super::guess::{Found, Sheet, leftovers};
use super::{Body, Hints, Reading};
use crate::report::{ErrorKind, ReadError, Reason, Unused, pass_over, refuse};

const MAX_TOURS: u64 = 10_000_000;
/// Reading stops once the copies of one tour have so many steps. A short one counts as 100.
const MAX_COPIED_STEPS: usize = 10_000_000;

#[derive(Default)]
pub struct Page {
    pub ready: VecDeque<Reading>,
    /// The latest tour, which waits until the cells below it are known, and its unused lines.
    held: Option<(Found, Vec<Unused>)>,
    /// The lines and the cells that were passed over since then.
    pub unused: Vec<Unused>,
    leftovers: Vec<Cell>,
    tours: u64,
    copied_steps: usize,
}

impl Page {
    pub fn is_empty(&self) -> bool {
        self.held.is_none()
    }

    /// Takes in all that was `found`, and takes the text up to its end off the `sheet`.
    pub fn add_all(
        &mut self,
        found: Vec<Found>,
        sheet: &mut Sheet,
        hints: &Hints,
    ) -> Result<(), ReadError> {
        let (puzzles, mut end) = (puzzles(&found, hints), 0);
        for (found, is_puzzle) in found.into_iter().zip(puzzles) {
            self.leftovers.extend(&sheet.cells[end..found.range.start]);
            sheet.pass_lines(&found.lines, &mut self.unused);
            end = found.range.end;
            if is_puzzle {
                pass_over(&mut self.unused, found.lines, Reason::Puzzle);
            } else {
                self.add(found, hints)?;
            }
        }
        sheet.cells.drain(..end);
        Ok(())
    }

    fn add(&mut self, mut found: Found, hints: &Hints) -> Result<(), ReadError> {
        let (line, mut copied_steps) = (*found.lines.start(), 0);
        if !found.is_believed {
            found.doubt(line, few_moves(hints));
        }
        self.weigh_leftovers(Some(&mut found), hints);
        if let Some((before, _)) = &mut self.held {
            if may_be_one_tour(before, &found) {
                let why = "it may start another tour, or go on with the one above; put a blank \
                           line between tours, and nothing within one";
                before.doubt(line, why);
                found.doubt(line, why);
            } else if before.tour.body == found.tour.body {
                let steps = found.tour.body.steps_at_most().clamp(100, MAX_COPIED_STEPS / 4);
                copied_steps = self.copied_steps + steps;
            }
        }
        self.hand_on();
        self.held = Some((found, take(&mut self.unused)));
        (self.tours, self.copied_steps) = (self.tours + 1, copied_steps);
        if copied_steps >= MAX_COPIED_STEPS || self.tours > MAX_TOURS {
            refuse!(line => "the text seems to have no end, so reading stopped here");
        }
        Ok(())
    }

    /// Hands on the last tour, and the error that ended the text, if any.
    pub fn finish(&mut self, ending: Result<(), ReadError>, sheet: &mut Sheet, hints: &Hints) {
        let mut error = ending.err();
        if error.is_none() {
            self.leftovers.append(&mut sheet.cells);
            sheet.pass_lines(&(u64::MAX..=u64::MAX), &mut self.unused);
            let line = self.weigh_leftovers(None, hints);
            let why = match (&mut self.held, line) {
                (Some((_, unused)), _) => {
                    unused.append(&mut self.unused);
                    return self.hand_on();
                }
                (None, Some(_)) => few_moves(hints),
                (None, None) if self.unused.is_empty() => "the text is empty".to_owned(),
                (None, None) => "no line holds a tour".to_owned(),
            };
            error = Some(ReadError::new(ErrorKind::Layout, line, why));
        }
        self.hand_on();
        self.ready
            .extend(error.map(|it| Reading { tour: Err(it), unused: take(&mut self.unused) }));
    }

    fn hand_on(&mut self) {
        let held = self.held.take();
        self.ready.extend(held.map(|(found, unused)| Reading { tour: Ok(found.tour), unused }));
    }

    /// Casts any doubt from the leftovers on the held tour and the `next`, and returns its line.
    fn weigh_leftovers(&mut self, next: Option<&mut Found>, hints: &Hints) -> Option<u64> {
        let (cells, held) = (take(&mut self.leftovers), self.held.as_mut().map(|it| &mut it.0));
        let (line, why) = leftovers::doubt(held.as_deref(), &cells, next.as_deref(), hints)?;
        let advice = match next.as_ref().map(|it| it.lines.start() - 1) {
            Some(above) if held.is_none() && above >= line => format!("give --skip {above}"),
            _ => "remove it".to_owned(),
        };
        for found in held.into_iter().chain(next) {
            found.doubt(line, format!("{why}; if it is no part of a tour, {advice}"));
        }
        Some(line)
    }
}

fn few_moves(hints: &Hints) -> String {
    let advice = "give --piece for another piece, --blocked for holes, or --strict for plain text";
    format!(
        "it looks like steps, but too few are a {}'s move apart to be sure; {advice}",
        hints.piece
    )
}

/// Whether two readings may be parts of one tour: nothing divides them, or one is faulty and they
/// have no step in common but the one at which they may join.
fn may_be_one_tour(first: &Found, second: &Found) -> bool {
    let steps = |found: &Found| -> HashSet<(i32, i32)> {
        match &found.tour.body {
            Body::List(list) => list.pairs().collect(),
            Body::Grid(grid) => {
                grid.cells.iter().filter(|&&it| it > 0).map(|&it| (it, -1)).collect()
            }
        }
    };
    let is_faulty = |found: &Found| found.is_believed && !found.evidence.is_whole;
    let is_undivided = first.range.end == second.range.start && second.lead <= first.widest_gap;
    (is_undivided && matches!(second.tour.body, Body::List(_)))
        || ((is_faulty(first) || is_faulty(second))
            && steps(first).intersection(&steps(second)).nth(1).is_none())
}

/// Which of the readings are an empty board, a puzzle or an earlier state of the next tour.
fn puzzles(found: &[Found], hints: &Hints) -> Vec<bool> {
    let (mut puzzles, mut next) = (vec![false; found.len()], found.len().saturating_sub(1));
    for at in (0..next).rev() {
        puzzles[at] = found[at].shows_part_of(&found[next], hints);
        next = if puzzles[at] { next } else { at };
    }
    puzzles
}
