//! Passages become tours, each with the notes and the words around it.
//!
//! A tour is held until the next is read, since that may show it to be a puzzle or half a tour.

use std::collections::VecDeque;
use std::mem::take;

use super::doubt::{Aside, Doubt, IF_TAKEN, IF_WRONG, Outcome};
use super::hints::Hints;
use super::passage::{Passage, Title};
use super::tour::{Body, WrittenTour};
use crate::report::{Reason, Unreadable, Unused, pass_over, refuse};

/// The most tours in one text. The 6×6 board has 6,637,920.
pub const MAX_TOURS: u64 = 10_000_000;
/// Reading ends once the copies of one tour have this many numbers in all, counting 100 for each
/// copy at least.
const MAX_REPEATED: usize = 10_000_000;
/// How many lines with numbers are weighed on each side of a tour.
const NEAREST: usize = 4;
/// More notes in a row than this are very small tours.
const MAX_NOTES: usize = 1000;
const MAX_UNUSED: usize = 1 << 18;

/// A tour, or why some lines cannot be read as one.
#[derive(Debug)]
pub struct Reading {
    /// What was read.
    pub tour: Result<WrittenTour, Unreadable>,
    /// The lines passed over since the tour before, and for the last reading all the rest.
    pub unused: Vec<Unused>,
}

struct Held {
    reading: Reading,
    notes: Vec<Aside>,
    title: Title,
}

#[derive(Default)]
pub struct Page<'a> {
    hints: Hints<'a>,
    pub ready: VecDeque<Reading>,
    held: Option<Held>,
    /// These three are what has come since the tour that is held.
    pub unused: Vec<Unused>,
    notes: Vec<Passage>,
    asides: VecDeque<Aside>,
    has_words: bool,
    count: u64,
    /// A lone number that can only be true as the count of tours.
    announced: Option<Aside>,
    repeats: Repeats,
}

impl<'a> Page<'a> {
    pub fn new(hints: Hints<'a>) -> Self {
        Self { hints, ..Self::default() }
    }

    pub fn add_words(&mut self, aside: Aside) {
        self.has_words = true;
        pass_over(&mut self.unused, aside.lines.clone(), Reason::Words);
        self.add_aside(aside);
    }

    fn add_aside(&mut self, aside: Aside) {
        if aside.numbers.is_empty() && aside.marks.is_none() && !aside.is_mistyped {
            return;
        } else if self.asides.len() == NEAREST {
            self.asides.pop_front();
        } else if let Some(Held { reading: Reading { tour: Ok(tour), .. }, .. }) = &mut self.held {
            tour.weigh(&aside, &self.hints);
        }
        self.asides.push_back(aside);
    }

    pub fn add_passage(&mut self, passage: Passage) -> Result<(), Unreadable> {
        if passage.heading.title.is_case() {
            self.promote_notes(|note| note.heading.title.is_case() && !is_answer(note))?;
        }
        if self.hints.strict || !passage.is_note() {
            return self.add_tour(passage);
        }
        let line = passage.bands[0].line;
        self.add_aside(Aside::of_rows(passage.rows()));
        // An answer to a prompt is only kept in case the text has nothing else.
        if is_answer(&passage) && (self.count > 0 || !self.notes.is_empty()) {
            pass_over(&mut self.unused, line..=line, Reason::Note);
        } else {
            self.notes.push(passage);
        }
        if self.unused.len() > MAX_UNUSED {
            refuse!("line {line}: over {MAX_UNUSED} lines hold no tour");
        }
        let are_too_many = self.notes.len() > MAX_NOTES;
        self.promote_notes(|_| are_too_many)
    }

    /// Reads the notes as tours, from the first that `is_tour` on.
    fn promote_notes(&mut self, is_tour: impl Fn(&Passage) -> bool) -> Result<(), Unreadable> {
        let first = self.notes.iter().position(is_tour).unwrap_or(self.notes.len());
        let are_several = self.notes.len() > first + 1;
        for note in self.notes.split_off(first) {
            let (line, is_one_square) = (note.bands[0].line, note.cells.len() < 4);
            let is_titled = note.heading.title != Title::Other;
            self.asides.retain(|aside| *aside.lines.end() < line);
            self.add_tour(note)?;
            if (is_titled || are_several) && is_one_square {
                let what = format!("line {line} may be a tour that stops at once, or only a note");
                self.doubt_held(Doubt::new(IF_WRONG, what, "if it is a note, remove it"));
            }
        }
        Ok(())
    }

    fn doubt_held(&mut self, doubt: Doubt) {
        if let Some(Held { reading: Reading { tour: Ok(tour), .. }, .. }) = &mut self.held {
            tour.doubts.push(doubt);
        }
    }

    fn take_notes(&mut self) -> Vec<Aside> {
        let (answers, notes): (Vec<_>, Vec<_>) = self.notes.drain(..).partition(is_answer);
        for answer in answers {
            pass_over(&mut self.unused, answer.rows().lines(), Reason::Note);
        }
        notes.iter().map(|note| Aside::of_rows(note.rows())).collect()
    }

    fn add_tour(&mut self, passage: Passage) -> Result<(), Unreadable> {
        let (hints, title, lines) = (self.hints, passage.heading.title, passage.rows().lines());
        if self.count == MAX_TOURS {
            refuse!("line {}: the text is past the limit of {MAX_TOURS} tours", lines.start());
        } else if self.count > 0 && self.repeats.is_past_limit(&passage) {
            refuse!(
                "line {}: the text repeats itself, with one tour {} times",
                lines.start(),
                self.repeats.copies
            );
        }
        self.count += 1;
        let has_footer = |Held { reading: Reading { tour, unused }, .. }: &Held| {
            tour.as_ref()
                .is_ok_and(|tour| unused.iter().any(|it| it.lines.end() >= tour.lines.end()))
        };
        let is_after_words = !self.unused.is_empty()
            || !self.notes.is_empty()
            || self.held.as_ref().is_some_and(has_footer);
        let mut notes = self.take_notes();
        let before = notes.len();
        let mut tour = WrittenTour::read(passage, &hints, &mut notes);
        let asides = take(&mut self.asides);
        if let Ok(tour) = &mut tour {
            let above = asides.back().filter(|above| above.lines.end() + 1 >= *tour.lines.start());
            let mut asides = asides.iter();
            if let (Body::List(list), Some(above)) = (&mut tour.body, above)
                && list.begin_with(above, &hints)
            {
                tour.lines = *above.lines.start()..=*tour.lines.end();
                asides.next_back();
            }
            if let Some(Held { reading: Reading { tour: Ok(held), .. }, .. }) = &mut self.held {
                asides.clone().for_each(|aside| held.weigh_restart(aside));
            }
            for aside in
                asides.filter(|it| it.lines.start() <= lines.start()).chain(&notes[before..])
            {
                tour.weigh(aside, &hints);
            }
        }
        let mut new =
            Held { reading: Reading { tour, unused: take(&mut self.unused) }, notes, title };
        if let Some(mut held) = self.held.take() {
            match relate(&mut held, &mut new, is_after_words, &hints) {
                Some(skipped) => {
                    held.reading.unused.push(skipped);
                    new.reading.unused.splice(..0, held.reading.unused);
                    new.notes.append(&mut held.notes);
                    new.notes.truncate(MAX_NOTES);
                    self.count -= 1;
                    if new.reading.unused.len() > MAX_UNUSED {
                        refuse!("line {}: over {MAX_UNUSED} boards hold no tour", lines.start());
                    }
                }
                None => self.release(held, false),
            }
        }
        self.held = Some(new);
        Ok(())
    }

    /// Hands on a tour, once its notes are held against it.
    fn release(&mut self, Held { mut reading, notes, .. }: Held, is_last: bool) {
        let Ok(tour) = &mut reading.tour else { return self.ready.push_back(reading) };
        let mut untrue = Vec::new();
        for note in notes {
            pass_over(&mut reading.unused, note.lines.clone(), Reason::Note);
            if !tour.bears_out(&note, &self.hints) {
                let is_count = note.numbers.len() == 1 && self.announced.is_none();
                if is_count { self.announced = Some(note) } else { untrue.push(note) }
            }
        }
        let count = self.count;
        untrue.extend(self.announced.take_if(|note| is_last && note.numbers[0] as u64 != count));
        if let Some(line) = untrue.iter().map(|note| *note.lines.end()).min() {
            let what = format!("line {line} is not part of the tour, nor its size or start");
            tour.doubts.insert(0, Doubt::beside(IF_TAKEN, what, line, *tour.lines.start()));
        }
        tour.weigh_alone(self.has_words, &self.hints);
        self.ready.push_back(reading);
    }

    /// Hands on all that is left. `ending` says why the text was not read to its end.
    pub fn finish(&mut self, ending: Result<(), Unreadable>) {
        let ending = ending.and_then(|()| {
            let (has_no_tour, is_alone) = (self.count == 0, self.notes.len() == 1);
            self.promote_notes(|note| {
                (has_no_tour && is_alone)
                    || (!is_answer(note) && (has_no_tour || note.heading.title != Title::Other))
            })
        });
        let notes = self.take_notes();
        let why =
            if self.unused.is_empty() { "the answer is empty" } else { "no line holds a tour" };
        let failure = ending.err().or(self.held.is_none().then(|| Unreadable::Layout(why.into())));
        if let Some(mut held) = self.held.take() {
            held.notes.extend(notes);
            if let Ok(tour) = &mut held.reading.tour {
                self.asides.iter().for_each(|aside| tour.weigh_restart(aside));
                let lines = &tour.lines;
                let what = if tour.is_empty_board(&self.hints) && self.count > 1 {
                    Some(format!(
                        "the rows from line {} may be a tour without steps, or only a board",
                        lines.start()
                    ))
                } else {
                    let may_go_on = matches!(failure, Some(Unreadable::Layout(_)))
                        && !tour.is_whole(&self.hints);
                    may_go_on.then(|| format!("the tour may go on after line {}", lines.end()))
                };
                tour.doubts
                    .extend(what.map(|what| Doubt::new(IF_WRONG, what, "remove what is no tour")));
            }
            if failure.is_none() {
                held.reading.unused.append(&mut self.unused);
            }
            self.release(held, true);
        }
        self.ready
            .extend(failure.map(|why| Reading { tour: Err(why), unused: take(&mut self.unused) }));
    }
}

/// One number under words is the answer to a prompt, or a figure such as a time.
fn is_answer(note: &Passage) -> bool {
    note.heading.follows_words && note.cells.len() == 1
}

/// Notes what two tours in a row show of each other. Returns the lines of the first if it is none.
fn relate(held: &mut Held, new: &mut Held, is_after_words: bool, hints: &Hints) -> Option<Unused> {
    let mut second = new.reading.tour.as_mut().ok();
    let Ok(first) = &mut held.reading.tour else {
        let rest = second.filter(|_| !new.title.is_case())?;
        let what = format!("line {} may go on from rows that cannot be read", rest.lines.start());
        rest.doubts.push(Doubt::new(IF_WRONG, what, "mend those first"));
        return None;
    };
    let reason = if first.is_empty_board(hints) {
        Some(Reason::EmptyBoard)
    } else {
        second.as_ref().filter(|second| first.is_puzzle_of(second, hints)).map(|_| Reason::Puzzle)
    };
    if let Some(reason) = reason {
        if !matches!((held.title, new.title), (Title::Case(one), Title::Case(next)) if one < next) {
            return Some(Unused { lines: first.lines.clone(), reason });
        }
        let what = format!("the rows from line {} may be a tour, or {reason}", first.lines.start());
        let advice = format!("if they are no tour, give --skip {}", first.lines.end());
        first.doubts.push(Doubt::new(IF_WRONG, what, advice));
    } else if is_after_words
        && !new.title.is_case()
        && may_be_halves(first, second.as_deref(), hints)
    {
        let what =
            format!("the lines skipped after line {} may have split one tour", first.lines.end());
        let doubt = Doubt::new(IF_WRONG, what, "remove them, or head each tour with `Case N`");
        if let Some(second) = &mut second {
            second.doubts.push(doubt.clone());
        }
        first.doubts.push(doubt);
    }
    // The rest of a tour whose first lines were misread is no certain fault either.
    if first.doubt(Outcome::Short).is_some()
        && let Some(rest) = second.as_mut().filter(|it| !it.is_whole(hints))
        && (!new.title.is_case() || first.leads_to(rest, hints))
    {
        let what = format!("line {} may go on from the lines above", rest.lines.start());
        rest.doubts.push(Doubt::new(IF_WRONG, what, "mend those first"));
    }
    if first.skips_steps() && second.is_none_or(|it| !it.is_whole(hints)) {
        let what = format!("the rows from line {} may be a tour, or a puzzle", first.lines.start());
        first.doubts.push(Doubt::beside(IF_WRONG, what, *first.lines.end(), u64::MAX));
    }
    None
}

/// Whether two passages, of which the second may be unreadable, could make one tour.
fn may_be_halves(first: &WrittenTour, second: Option<&WrittenTour>, hints: &Hints) -> bool {
    let Some(second) = second else { return !first.is_whole(hints) };
    // A half that lost its labels or its form can have enough numbers, but then repeats some.
    match (first.is_whole(hints), second.is_whole(hints)) {
        (false, false) => true,
        (true, false) => first.leads_to(second, hints) || first.repeats_itself(),
        (false, true) => second.repeats_itself(),
        (true, true) => false,
    }
}

/// Counts the copies of one tour. While it has none, a later tour takes its place at every doubling
/// of the count, so that a loop over any number of tours is noticed.
#[derive(Default)]
struct Repeats {
    seen: u64,
    hash: u64,
    copies: usize,
    copies_at_doubling: usize,
}

impl Repeats {
    fn is_past_limit(&mut self, passage: &Passage) -> bool {
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        let numbers = passage.cells.iter().map(|cell| u64::from(cell.positive()));
        let hash = numbers.fold(1, |hash: u64, number| hash.wrapping_mul(ODD).wrapping_add(number));
        self.seen += 1;
        self.copies += usize::from(hash == self.hash);
        if self.seen.is_power_of_two() {
            if self.copies == self.copies_at_doubling {
                (self.hash, self.copies) = (hash, 1);
            }
            self.copies_at_doubling = self.copies;
        }
        self.copies > 10 && self.copies * passage.cells.len().max(100) > MAX_REPEATED
    }
}
