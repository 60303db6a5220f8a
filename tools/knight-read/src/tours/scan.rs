//! Leads each line to where its class belongs: steps to the rows, and words to the page.

use std::io::Read;
use std::mem::take;
use std::ops::Range;

use itertools::Itertools;

use super::cut::Cutter;
use super::doubt::Aside;
use super::hints::{Hints, Layout};
use super::json::{self, Declined};
use super::line::{self, Above, Class};
use super::page::{Page, Reading};
use super::passage::{Cell, Heading, MAX_NOTE, Pair, Passage, Title};
use super::rows::{self, Rower};
use crate::axes::{self, Order};
use crate::report::{Reason, Unreadable, pass_over, quote, refuse};
use crate::text::{Line, Lines, MAX_IDLE_LINES, idle_lines};
use crate::token::{self, Symbol, Token, count, has};

/// The tours in `source`, one by one. There is at least one item, and memory holds only a few.
pub fn read<'a>(source: impl Read + 'a, hints: Hints<'a>) -> impl Iterator<Item = Reading> + 'a {
    let mut lines = Lines::new(source);
    let mut scanner =
        Scanner { hints, cutter: Cutter::new(hints), page: Page::new(hints), ..Scanner::default() };
    let mut has_ended = false;
    std::iter::from_fn(move || {
        while scanner.page.ready.is_empty() && !has_ended {
            match scanner.step(&mut lines) {
                Ok(true) => {}
                ending => {
                    scanner.finish(ending.map(drop));
                    has_ended = true;
                }
            }
        }
        scanner.page.ready.pop_front()
    })
}

#[derive(Default)]
struct Scanner<'a> {
    hints: Hints<'a>,
    rower: Rower,
    cutter: Cutter<'a>,
    page: Page<'a>,
    tokens: Vec<Token>,
    /// The words that were found around every square of a list.
    frame: Vec<String>,
    waiting: Waiting,
    /// The latest run of lines with a `|`. One alone may be the head of a Markdown table.
    barred: Range<u64>,
    /// The lines since the last cell. A long one counts as several.
    idle: u64,
    /// Whether the latest line goes on in another piece.
    is_midline: bool,
    /// Whether braces have turned out not to be JSON.
    has_no_json: bool,
    /// Under `strict`, whether the rows are chess squares.
    is_chess: Option<bool>,
}

/// Lines that have the same words around a square, as in `Move 7: go to (3, 1)`. They wait here
/// until their squares are seen to be moves apart, which a title's or a log's are not.
#[derive(Default)]
struct Waiting {
    lines: Vec<(u64, String)>,
    words: Vec<String>,
    square: Option<Pair>,
    moves: u32,
}

impl Waiting {
    const ENOUGH_MOVES: u32 = 3;
    const MAX_LINES: usize = 1000;
}

impl Scanner<'_> {
    /// Reads a line or more, and returns whether there may be others.
    fn step(&mut self, lines: &mut Lines) -> Result<bool, Unreadable> {
        let is_asked = lines.number() <= self.hints.skip;
        if is_asked || !(self.plain_lines(lines)? || self.json(lines)?) {
            let Some(line) = lines.next_line()? else { return Ok(false) };
            self.is_midline = line.is_cut;
            self.idle += idle_lines(line.text.len());
            if is_asked {
                pass_over(&mut self.page.unused, line.number..=line.number, Reason::Asked);
                self.idle *= u64::from(line.is_cut);
            } else if line.is_cut && !line.text.contains(|it: char| it.is_ascii_digit()) {
                refuse!("line {} is not text with numbers", line.number);
            } else if self.hints.strict {
                self.strict_line(&line)?;
            } else {
                self.any_line(&line)?;
            }
        }
        let line = lines.number() - u64::from(!self.is_midline);
        if self.idle > MAX_IDLE_LINES {
            refuse!(
                "line {line}: over {MAX_IDLE_LINES} lines, or their length in text, hold no tour"
            );
        }
        let must_stop = self.cutter.must_stop(line)?;
        self.hand_on()?;
        Ok(!must_stop)
    }

    fn finish(&mut self, ending: Result<(), Unreadable>) {
        // The lines that wait come first, and so does any fault of theirs.
        let ending = self.stop_waiting().and(ending);
        if ending.is_ok() {
            self.cutter.end_passage();
        } else {
            self.cutter.abandon();
        }
        let ending = self.hand_on().and(ending);
        self.page.finish(ending);
    }

    #[inline]
    fn hand_on(&mut self) -> Result<(), Unreadable> {
        for unused in self.cutter.unused.drain(..) {
            pass_over(&mut self.page.unused, unused.lines, unused.reason);
        }
        self.cutter.done.drain(..).try_for_each(|passage| self.page.add_passage(passage))
    }

    /// The fast way: reads the lines ahead that hold only digits, `#` and spaces, if there are any.
    fn plain_lines(&mut self, lines: &mut Lines) -> Result<bool, Unreadable> {
        if self.rower.is_in_brackets()
            || self.is_midline
            || !self.waiting.lines.is_empty()
            || self.is_chess == Some(true)
        {
            return Ok(false);
        }
        let (first, text) = (lines.number(), lines.peek()?);
        let (mut line, mut bytes) = (first, 0);
        let cell = |number: Option<i32>| number.map_or(Cell::HOLE, Cell::of_small);
        while self.cutter.done.is_empty() {
            let rest = &text[bytes..];
            let length = if self.cutter.keeps_spans() {
                self.cutter.fill_row(line, |Passage { cells, spans, .. }| {
                    let length = token::plain(rest, |number, span| {
                        cells.push(cell(number));
                        spans.push(span.start as u32..span.end as u32);
                    });
                    // After a tab, a byte's place is not its column.
                    length.filter(|&length| !rest[..length].contains(&b'\t'))
                })
            } else {
                self.cutter.fill_row(line, |it| {
                    token::plain(rest, |number, _| it.cells.push(cell(number)))
                })
            };
            let Some(length) = length else { break };
            if self.cutter.row_length() == 0 {
                self.cutter.add_gap();
                self.idle += idle_lines(length);
            } else if self.cutter.is_chess() {
                self.cutter.fill_row(line, |_| None::<()>);
                break;
            } else {
                (self.idle, self.is_chess) = (0, Some(false));
                self.cutter.end_row();
                self.cutter.end_line(line);
            }
            (line, bytes) = (line + 1, bytes + length);
        }
        lines.pass(bytes, line - first);
        Ok(bytes > 0)
    }

    /// Reads a JSON object, if one starts on the next line and may hold a tour.
    fn json(&mut self, lines: &mut Lines) -> Result<bool, Unreadable> {
        let (number, text) = (lines.number(), lines.peek()?);
        let text = &text[..memchr::memchr(b'\n', text).unwrap_or(text.len())];
        let Some(start) = json::start(text).filter(|_| !self.hints.strict && !self.has_no_json)
        else {
            return Ok(false);
        };
        let before = String::from_utf8_lossy(&text[..start]).into_owned();
        match json::read(lines, start, &self.hints)? {
            Ok(object) => {
                self.any_line(&Line { number, text: before.into(), is_cut: false })?;
                self.stop_waiting()?;
                self.end_passage()?;
                (self.cutter.done, self.cutter.unused, self.idle) =
                    (object.passages, object.unused, 0);
                Ok(true)
            }
            Err(declined) => {
                self.has_no_json = declined == Declined::Invalid;
                Ok(false)
            }
        }
    }

    /// A line that is not plain may still have signs or many digits, or be one chess square.
    fn strict_line(&mut self, line: &Line) -> Result<(), Unreadable> {
        let takes_chess = self.hints.layout == Some(Layout::Moves);
        for word in line.text.split_ascii_whitespace() {
            token::split(word, &mut self.tokens);
            let is_plain = |token: &Token| match token.symbol {
                Symbol::Square(_) => takes_chess && token.text(word) == word,
                _ => word == "#" || word.parse::<i64>().is_ok(),
            };
            let token = self.tokens.first().filter(|token| is_plain(token));
            let is_chess = token.map(|token| token.symbol.is_square());
            let (Some(&token), true) = (token, is_chess == self.is_chess.or(is_chess)) else {
                refuse!("line {}: {} is not a whole number", line.number, quote(word));
            };
            (self.is_chess, self.idle) = (is_chess, 0);
            let word = Line { number: line.number, text: word.into(), is_cut: false };
            if token.symbol.is_square() {
                self.rower.add(&word, &[token], &mut self.cutter)?;
            } else if let Some(cell) = rows::cell(&word, token)? {
                self.cutter.push(line.number, cell, || 0..0);
            }
        }
        if !line.is_cut {
            self.cutter.end_row();
        }
        Ok(())
    }

    fn above(&self, line: u64) -> Above<'_> {
        Above {
            has_steps: self.cutter.follows_row(),
            has_open_bracket: self.rower.is_in_brackets(),
            is_table_head: self.barred == (line - 1..line),
            frame: &self.frame,
        }
    }

    fn any_line(&mut self, line: &Line) -> Result<(), Unreadable> {
        let mut tokens = take(&mut self.tokens);
        token::split(&line.text, &mut tokens);
        if !self.waits(line, &tokens)? {
            self.line(line, &mut tokens)?;
        }
        self.tokens = tokens;
        Ok(())
    }

    /// Whether the line was kept back, because it may be one of a list with words around each square.
    fn waits(&mut self, line: &Line, tokens: &[Token]) -> Result<bool, Unreadable> {
        let (text, mut square, mut words) = (&*line.text, None, Vec::new());
        if has(tokens, Symbol::Word)
            && count(tokens, Symbol::is_value) <= MAX_NOTE + 1
            && !line.is_cut
        {
            let mut tokens = tokens.to_vec();
            line::resolve(text, &mut tokens, self.above(line.number));
            let own =
                tokens.iter().filter(|it| it.symbol.is_word() && !it.is_any(text, &self.frame));
            words = own.map(|word| word.text(text).to_lowercase()).collect();
            let numbers = line::numbers_in(&tokens);
            square = numbers
                .last_chunk()
                .filter(|_| numbers.len() <= MAX_NOTE + 1)
                .map(|&two: &[i32; 2]| two.into());
        }
        let is_space =
            !tokens.iter().any(|it| it.symbol.is_entry()) && !self.waiting.lines.is_empty();
        let square = square.filter(|_| !words.is_empty());
        if (!is_space && (square.is_none() || words != self.waiting.words))
            || self.waiting.lines.len() == Waiting::MAX_LINES
        {
            self.stop_waiting()?;
        }
        if let Some(square) = square {
            let waiting = &mut self.waiting;
            let is_move =
                waiting.square.replace(square).is_some_and(|last| self.hints.is_move(last, square));
            (waiting.moves, waiting.words) = (if is_move { waiting.moves + 1 } else { 0 }, words);
        } else if !is_space {
            return Ok(false);
        }
        self.waiting.lines.push((line.number, text.to_owned()));
        if self.waiting.moves == Waiting::ENOUGH_MOVES {
            // Two sets of words may take turns, but an endless text must not fill memory with them.
            self.frame.truncate(64);
            self.frame.append(&mut self.waiting.words);
            self.stop_waiting()?;
        }
        Ok(true)
    }

    fn stop_waiting(&mut self) -> Result<(), Unreadable> {
        let mut tokens = Vec::new();
        take(&mut self.waiting).lines.into_iter().try_for_each(|(number, text)| {
            token::split(&text, &mut tokens);
            self.line(&Line { number, text: text.into(), is_cut: false }, &mut tokens)
        })
    }

    /// Each member of a dictionary, as in `'path': [...]`, is read like a line.
    fn line(&mut self, line: &Line, tokens: &mut [Token]) -> Result<(), Unreadable> {
        let (number, text) = (line.number, &*line.text);
        let is_name = |token: Token| {
            let after = text[token.end as usize..].strip_prefix(['"', '\'']);
            token.symbol.is_word()
                && after.is_some_and(|it| it.starts_with(':'))
                && !line::is_filler(text, token)
                && !token.is_any(text, &self.frame)
        };
        let names =
            tokens.iter().positions(|&token| is_name(token)).filter(|&at| at > 0).collect_vec();
        for (start, end) in [0].into_iter().chain(names).chain([tokens.len()]).tuple_windows() {
            self.member(line, &mut tokens[start..end])?;
        }
        if tokens.iter().any(|token| token.symbol == Symbol::Bar && token.text(text) == "|") {
            self.barred =
                if self.barred.end == number { self.barred.start } else { number }..number + 1;
        }
        if !line.is_cut {
            self.rower.end_line(number, &mut self.cutter);
        }
        Ok(())
    }

    fn member(&mut self, line: &Line, tokens: &mut [Token]) -> Result<(), Unreadable> {
        let (text, above) = (&*line.text, self.above(line.number));
        let follows_table_head = above.is_table_head;
        line::resolve(text, tokens, above);
        match line::class(text, tokens, above, &self.hints) {
            Class::Space if self.rower.is_in_brackets() || self.cutter.row_length() > 0 => {}
            Class::Space => {
                let boxes = &mut self.cutter.heading().boxes;
                if tokens.iter().all(|token| token.symbol == Symbol::Bar) {
                    boxes.empty_lines =
                        boxes.empty_lines.saturating_add(line::is_boxed(tokens).into());
                } else if follows_table_head && has(tokens, Symbol::Bar) {
                    // A Markdown table must have a head, even an empty one.
                    boxes.empty_lines = 0;
                }
                self.cutter.add_gap();
            }
            Class::Words => self.words(line, tokens)?,
            Class::Garbled(word) => {
                refuse!("line {}: {} is not a whole number", line.number, quote(word.text(text)))
            }
            Class::Steps(range) => {
                let (head, steps, footer) =
                    (&tokens[..range.start], &tokens[range.clone()], &tokens[range.end..]);
                if !head.is_empty() {
                    self.words(line, head)?;
                }
                self.idle *= u64::from(count(steps, Symbol::is_cell) == 0);
                self.rower.add(line, steps, &mut self.cutter)?;
                let Heading { order, boxes, .. } = self.cutter.heading();
                boxes.frame_rows |= line::is_boxed(steps);
                if let (Some(axis), Order::Unsaid | Order::Unclear) =
                    (line::first_axis(text, &tokens[..range.end]), *order)
                {
                    *order = Order::Stated(axis);
                }
                // A few numbers after a title may be a note, and the tour may go on after a footer.
                let is_short = !head.is_empty() && line::numbers_in(steps).len() <= MAX_NOTE;
                if !footer.is_empty() || (is_short && !self.rower.is_in_brackets()) {
                    self.rower.close_brackets();
                    self.cutter.pause();
                }
                if !footer.is_empty() {
                    pass_over(&mut self.cutter.unused, line.number..=line.number, Reason::Words);
                }
            }
        }
        Ok(())
    }

    fn end_passage(&mut self) -> Result<(), Unreadable> {
        self.rower = Rower::default();
        self.cutter.end_passage();
        self.hand_on()
    }

    /// Passes over words, which end the tour before them and head the one after.
    fn words(&mut self, line: &Line, tokens: &[Token]) -> Result<(), Unreadable> {
        let text = &*line.text;
        let before =
            if self.cutter.is_empty() { *self.cutter.heading() } else { Heading::default() };
        self.end_passage()?;
        let order = match axes::order(text, tokens) {
            // It is no header, but says which comes first well enough to leave `x,y` certain.
            Order::Unclear if text.to_lowercase().contains("column first") => Order::Unsaid,
            Order::Unsaid
                if before.order != Order::Unsaid
                    && before.order != Order::Stated(axes::Axis::Column) =>
            {
                Order::Unclear
            }
            order => order,
        };
        // `Jump 7:` heads no case where every square has those words.
        let is_framed = tokens.iter().any(|token| token.is_any(text, &self.frame));
        let title = if is_framed { Title::Other } else { line::title(text, tokens) };
        let title = if before.title.is_case() && !title.is_case() { before.title } else { title };
        *self.cutter.heading() =
            Heading { title, order, follows_words: true, ..Heading::default() };

        let mut numbers = line::numbers_in(tokens);
        numbers.truncate(64);
        let entries = || tokens.iter().filter(|token| token.symbol.is_entry());
        let long_words =
            entries().filter(|it| it.symbol.is_word() && it.text(text).chars().nth(1).is_some());
        let is_row = long_words.count() <= numbers.len() && !has(tokens, Symbol::Colon);
        let steps = &tokens[line::steps_among_words(text, tokens)];
        let squares = line::squares_in(steps);
        let are_marks = count(steps, |it| it == Symbol::Blank) > 1 && !line::is_border(steps);
        self.page.add_words(Aside {
            lines: line.number..=line.number,
            is_chess: count(tokens, Symbol::is_square) > 0,
            width: is_row.then(|| entries().count()),
            squares: squares.filter(|squares| squares.len() <= MAX_NOTE).unwrap_or_default(),
            marks: are_marks.then(|| count(steps, Symbol::is_cell)),
            action: line::action(text, tokens),
            is_mistyped: line::has_mistyped_word(text, tokens),
            numbers,
        });
        Ok(())
    }
}
