//! JSON objects, such as `knight tour --format json` writes. `serde_json` streams them, and each
//! member that is an array becomes rows like any other text's.

use std::cell::Cell as Shared;
use std::mem::take;
use std::{fmt, io};

use itertools::Itertools;
use knight_core::{Board, Leaper};
use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};

use super::cut::Cutter;
use super::hints::{Claims, Hints, Layout};
use super::look::is_list;
use super::passage::{Cell, Passage};
use super::rows::Rower;
use crate::axes::{self, Order};
use crate::report::{Reason, Unreadable, Unused, pass_over, quote, refuse};
use crate::text::{Line, Lines};
use crate::token::{self, Symbol, Token};

/// An object of up to so many bytes can be put back, to be read as text.
const MAX_KEPT: usize = 1 << 20;
/// These two end an object that has no end: the bytes of one value, and the arrays that are held.
const MAX_VALUE: usize = 1 << 23;
const MAX_PASSAGES: usize = 1 << 16;

/// What an object holds.
pub struct Object {
    pub passages: Vec<Passage>,
    pub unused: Vec<Unused>,
}

/// Why some braces are left to be read as text.
#[derive(PartialEq, Eq)]
pub enum Declined {
    /// It is not JSON, but may be Python or C.
    Invalid,
    /// It holds no tour, but may be one move.
    Small,
}

/// Where an object seems to start in `line`, which is without its end.
pub fn start(line: &[u8]) -> Option<usize> {
    let brace = memchr::memchr(b'{', line)?;
    matches!(line[brace + 1..].trim_ascii_start(), [] | [b'"', ..]).then_some(brace)
}

/// Reads the object that starts after the next `before` bytes. If it is declined, nothing is read.
pub fn read(
    lines: &mut Lines,
    before: usize,
    hints: &Hints,
) -> Result<Result<Object, Declined>, Unreadable> {
    let (line, idle) = (Shared::new(lines.number()), Shared::new(0));
    let kept = lines.peek()?[..before].to_vec();
    lines.pass(before, 0);
    let mut source = Source { lines, kept, line: &line, idle: &idle, failure: None };
    let mut walk = Walk {
        cutter: Cutter::new(*hints),
        line: &line,
        idle: &idle,
        tokens: Vec::new(),
        piece: Vec::new(),
        failure: None,
    };
    let parsed = Value { walk: &mut walk, role: Role::Member }
        .deserialize(&mut serde_json::Deserializer::from_reader(&mut source));
    let (passages, unused) = (take(&mut walk.cutter.done), take(&mut walk.cutter.unused));
    let declined = match (parsed, source.failure.or(walk.failure)) {
        (_, Some(why)) => return Err(why),
        (Ok(_), _) if !passages.iter().all(Passage::is_note) || source.kept.len() > MAX_KEPT => {
            return Ok(Ok(Object { passages, unused }));
        }
        (Ok(_), _) => Declined::Small,
        (Err(error), _) if error.is_eof() => refuse!("the JSON is cut off before its end"),
        (Err(_), _) if source.kept.len() > MAX_KEPT => {
            refuse!("line {} is not valid JSON", line.get())
        }
        (Err(_), _) => Declined::Invalid,
    };
    source.lines.put_back(&source.kept);
    Ok(Err(declined))
}

/// Hands on one byte at a time, so that the text after the object stays to be read.
struct Source<'a, 'b> {
    lines: &'a mut Lines<'b>,
    kept: Vec<u8>,
    line: &'a Shared<u64>,
    /// The bytes since the last cell.
    idle: &'a Shared<usize>,
    failure: Option<Unreadable>,
}

impl io::Read for Source<'_, '_> {
    #[inline]
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.line.set(self.lines.number());
        let why = match self.lines.peek() {
            _ if self.idle.replace(self.idle.get() + 1) > MAX_VALUE => Unreadable::Layout(format!(
                "line {}: {MAX_VALUE} bytes of JSON hold no tour",
                self.line.get()
            )),
            Ok(&[byte, ..]) => {
                buffer[0] = byte;
                self.lines.pass(1, (byte == b'\n').into());
                self.kept.extend(Some(byte).filter(|_| self.kept.len() <= MAX_KEPT));
                return Ok(1);
            }
            Ok([]) => return Ok(0),
            Err(why) => why.into(),
        };
        self.failure = Some(why);
        Err(io::ErrorKind::Other.into())
    }
}

struct Walk<'a> {
    cutter: Cutter<'a>,
    line: &'a Shared<u64>,
    idle: &'a Shared<usize>,
    tokens: Vec<Token>,
    /// The numbers in the latest `"piece"`.
    piece: Vec<u32>,
    failure: Option<Unreadable>,
}

impl Walk<'_> {
    /// Serde's errors are only text, so ours waits here while one of those unwinds.
    fn fail<T, E: de::Error>(&mut self, why: Unreadable) -> Result<T, E> {
        self.failure = Some(why);
        Err(E::custom(""))
    }

    fn skip(&mut self) {
        pass_over(&mut self.cutter.unused, self.line.get()..=self.line.get(), Reason::Words);
    }

    fn end_passage_if(&mut self, is_member: bool) {
        if is_member {
            self.cutter.end_passage();
        }
    }

    fn after_cells<E: de::Error>(&mut self) -> Result<Scalar, E> {
        let line = self.line.get();
        self.idle.set(0);
        match self.cutter.must_stop(line) {
            Ok(false) if self.cutter.done.len() <= MAX_PASSAGES => Ok(Scalar::Read),
            Ok(false) => self.fail(Unreadable::Layout(format!(
                "line {line}: one object has over {MAX_PASSAGES} arrays; write one tour to an object"
            ))),
            Ok(true) => self.fail(Unreadable::Content(format!("line {line}: the text repeats itself"))),
            Err(why) => self.fail(why),
        }
    }
}

/// What a value is there for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// It is in an array, or is a coordinate of an object that is.
    Cell,
    Piece,
    Member,
}

/// What a value leaves for its object to deal with.
enum Scalar {
    Read,
    Number(u32),
    Truth(bool),
    Other,
}

struct Value<'a, 'b> {
    walk: &'a mut Walk<'b>,
    role: Role,
}

impl Value<'_, '_> {
    fn cell<E: de::Error>(self, cell: Cell) -> Result<Scalar, E> {
        let number = cell.number().and_then(|number| u32::try_from(number).ok());
        match self.role {
            Role::Cell => {
                self.walk.cutter.expect_chess(false);
                let column = self.walk.cutter.row_length() as u32;
                self.walk.cutter.push(self.walk.line.get(), cell, || column..column + 1);
                return self.walk.after_cells();
            }
            Role::Piece if self.walk.piece.len() <= 2 => self.walk.piece.extend(number),
            Role::Piece | Role::Member => {}
        }
        Ok(number.map_or(Scalar::Other, Scalar::Number))
    }
}

impl<'de> DeserializeSeed<'de> for Value<'_, '_> {
    type Value = Scalar;

    fn deserialize<D: de::Deserializer<'de>>(self, json: D) -> Result<Scalar, D::Error> {
        json.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Value<'_, '_> {
    type Value = Scalar;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_bool<E: de::Error>(self, truth: bool) -> Result<Scalar, E> {
        if self.role == Role::Cell {
            self.visit_str(&truth.to_string())
        } else {
            Ok(Scalar::Truth(truth))
        }
    }

    fn visit_unit<E: de::Error>(self) -> Result<Scalar, E> {
        self.cell(Cell::NULL)
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Scalar, E> {
        match Cell::of_number(number) {
            Some(cell) => self.cell(cell),
            None => self.visit_str(&number.to_string()),
        }
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Scalar, E> {
        self.visit_i64(number.try_into().unwrap_or(i64::MAX))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Scalar, E> {
        if number.fract() == 0.0 {
            self.visit_i64(number as i64)
        } else {
            self.visit_str(&number.to_string())
        }
    }

    /// A string is a line of text: a cell, a square, a row, a whole list, or words.
    fn visit_str<E: de::Error>(self, text: &str) -> Result<Scalar, E> {
        let walk = self.walk;
        let line = Line { number: walk.line.get(), text: text.into(), is_cut: false };
        token::split(text, &mut walk.tokens);
        let count = |wanted: fn(Symbol) -> bool| token::count(&walk.tokens, wanted);
        let (cells, has_words) = (count(Symbol::is_cell), count(Symbol::is_word) > 0);
        let is_list = count(Symbol::is_square) > 2 || cells > 7;
        if has_words && self.role == Role::Cell && walk.cutter.row_length() > 0 {
            let why = format!("line {}: {} is not a whole number", line.number, quote(text));
            return walk.fail(Unreadable::Layout(why));
        } else if has_words || (self.role != Role::Cell && !is_list) {
            return Ok(Scalar::Other);
        } else if text.trim().is_empty() {
            return Value { walk, role: self.role }.cell(Cell::EMPTY);
        } else if let Err(why) = Rower::default().add(&line, &walk.tokens, &mut walk.cutter) {
            return walk.fail(why);
        } else if cells > 1 {
            walk.cutter.end_row();
        }
        walk.end_passage_if(self.role == Role::Member);
        walk.after_cells()
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Scalar, A::Error> {
        let walk = self.walk;
        let role = if self.role == Role::Piece { Role::Piece } else { Role::Cell };
        walk.end_passage_if(self.role == Role::Member);
        while let Some(item) = items.next_element_seed(Value { walk, role })? {
            if role == Role::Cell && !matches!(item, Scalar::Read) {
                walk.skip();
            }
        }
        // An array of arrays ends as with a blank line.
        if walk.cutter.row_length() == 0 {
            walk.cutter.add_gap();
        }
        walk.cutter.end_row();
        walk.end_passage_if(self.role == Role::Member);
        Ok(Scalar::Read)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<Scalar, A::Error> {
        let walk = self.walk;
        let first = walk.cutter.done.len();
        let (mut claims, mut width, mut height) = (Claims::default(), None, None);
        while let Some(name) = members.next_key::<String>()? {
            let axis = axes::named(&name).filter(|_| self.role == Role::Cell);
            if let (Some(axis), 0) = (axis, walk.cutter.row_length()) {
                walk.cutter.heading().order = Order::Stated(axis);
            }
            let role = match &*name {
                "from" | "to" | "square" | "pos" | "position" => self.role,
                "piece" => Role::Piece,
                _ if axis.is_some() => Role::Cell,
                _ => Role::Member,
            };
            let before = walk.cutter.done.len();
            walk.piece.clear();
            match (&*name, members.next_value_seed(Value { walk, role })?) {
                ("width", Scalar::Number(number)) => width = Some(number),
                ("height", Scalar::Number(number)) => height = Some(number),
                ("closed", Scalar::Truth(truth)) => claims.is_closed = truth,
                ("piece", _) if walk.piece.len() == 2 => {
                    claims.piece = Leaper::new(walk.piece[0], walk.piece[1]);
                }
                ("grid" | "moves", Scalar::Read) => {
                    if let Some(passage) = walk.cutter.done[before..].last_mut() {
                        passage.heading.member =
                            Some(if name == "grid" { Layout::Grid } else { Layout::Moves });
                    }
                }
                ("step", _) | (_, Scalar::Read) => {}
                _ => walk.skip(),
            }
        }
        walk.cutter.end_row();
        claims.board = width.zip(height).and_then(|(width, height)| Board::new(width, height).ok());
        // An inner object has spoken for its own arrays.
        let own = walk.cutter.done[first..]
            .iter_mut()
            .filter(|it| it.heading.claims == Claims::default());
        own.for_each(|passage| passage.heading.claims = claims);
        if claims.board.is_some() {
            pair_up(&mut walk.cutter.done, first);
        }
        Ok(Scalar::Read)
    }
}

/// The grid and the moves of an object that gives its size are one tour.
fn pair_up(passages: &mut Vec<Passage>, first: usize) {
    let tours = (first..passages.len()).filter(|&at| !passages[at].is_note());
    let Some((a, b)) = tours.collect_tuple() else { return };
    let is_grid = |at: usize| match passages[at].heading.member {
        Some(layout) => layout == Layout::Grid,
        None => !is_list(passages[at].rows(), &Hints::default()),
    };
    if is_grid(a) != is_grid(b) {
        let moves = if is_grid(a) { b } else { a };
        passages.swap(moves, b);
        let moves = passages.remove(b);
        passages[a].moves = Some(Box::new(moves));
    }
}
