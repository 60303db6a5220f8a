//! JSON objects as `knight tour` writes them. Any other JSON is left to be read as text.

use std::fmt;
use std::io::{self, BufReader, Cursor, Read};

use knight_core::{Board, Leaper, MoveSet};
use serde::Deserialize;
use serde::de::{DeserializeSeed, Deserializer, Error, SeqAccess, Visitor};

use super::grid::HOLE;
use super::plain::Rows;
use super::{Body, Claims, Hints, Layout, WrittenTour};
use crate::report::{ErrorKind, ReadError, refuse};
use crate::text::decoded;

/// Whether `source` starts with such an object, and all of its text.
pub fn is_ours(source: impl Read) -> io::Result<(bool, impl Read)> {
    const HEAD: u64 = 64 << 10;
    let (mut source, mut head) = (decoded(source), Vec::new());
    source.by_ref().take(HEAD).read_to_end(&mut head)?;
    let text = String::from_utf8_lossy(&head);
    let has = |name: &str| text.contains(&format!("\"{name}\""));
    let is_ours =
        text.trim_start().starts_with('{') && has("width") && (has("moves") || has("grid"));
    Ok((is_ours, Cursor::new(head).chain(source)))
}

/// A tour for each object in `text`.
pub fn read<'a>(
    text: impl Read + 'a,
    hints: Hints<'a>,
) -> impl Iterator<Item = Result<WrittenTour, ReadError>> + 'a {
    let objects = serde_json::Deserializer::from_reader(BufReader::new(text)).into_iter::<Object>();
    objects.map(move |object| match object {
        Ok(object) => object.into_tour(hints),
        Err(error) if error.is_io() => Err(io::Error::from(error).into()),
        Err(error) => Err(ReadError::new(ErrorKind::Layout, None, format!("in the JSON, {error}"))),
    })
}

#[derive(Deserialize)]
struct Object {
    width: u32,
    height: u32,
    piece: Option<Piece>,
    #[serde(default)]
    closed: bool,
    moves: Option<Rows>,
    grid: Option<Rows>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Piece {
    Leaper(u32, u32),
    Other { leaps: Vec<(u32, u32)>, moves: Vec<(i32, i32)> },
}

impl Object {
    fn into_tour(self, hints: Hints) -> Result<WrittenTour, ReadError> {
        let Ok(board) = Board::new(self.width, self.height) else {
            refuse!(None => "the JSON's width and height are not those of a board")
        };
        let piece = self.piece.map(|piece| {
            let (leaps, moves) = match piece {
                Piece::Leaper(a, b) => (vec![(a, b)], Vec::new()),
                Piece::Other { leaps, moves } => (leaps, moves),
            };
            let leapers = leaps.into_iter().filter_map(|(a, b)| Leaper::new(a, b));
            MoveSet::new(MoveSet::of_leapers(leapers).steps().chain(moves))
        });
        let mut hints = Hints { piece: piece.as_ref().unwrap_or(hints.piece), ..hints };
        let as_grid = Hints { layout: Some(Layout::Grid), ..hints };
        let grid = self.grid.map(|rows| rows.into_body(&as_grid)).transpose()?;
        // Around holes, a list that counts from 0 may have no 0 in it.
        if let Some(Body::Grid(grid)) = &grid
            && grid.cells.contains(&HOLE)
        {
            hints.first_number = Some(grid.first_number);
        }
        hints.layout = hints.layout.filter(|&it| it != Layout::Grid).or(Some(Layout::Moves));
        let moves = self.moves.map(|rows| rows.into_body(&hints)).transpose()?;
        let (body, moves) = match (grid, moves) {
            (Some(grid), Some(Body::List(moves))) => (grid, Some(moves)),
            (Some(body), _) | (None, Some(body)) => (body, None),
            (None, None) => refuse!(None => "an object of the JSON has neither moves nor a grid"),
        };
        let claims = Some(Claims { board, piece, is_closed: self.closed, moves });
        Ok(WrittenTour { claims, ..WrittenTour::new(body, None) })
    }
}

impl<'de> Deserialize<'de> for Rows {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        let mut rows = Self::default();
        json.deserialize_seq(&mut rows).map(|()| rows)
    }
}

impl<'de> DeserializeSeed<'de> for &mut Rows {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_any(self)
    }
}

/// Lays nested arrays of numbers or of chess squares into rows.
impl<'de> Visitor<'de> for &mut Rows {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array of steps or squares")
    }

    fn visit_unit<E: Error>(self) -> Result<(), E> {
        self.visit_str("#")
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<(), E> {
        self.visit_str(&number.to_string())
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<(), E> {
        self.visit_str(&number.to_string())
    }

    fn visit_str<E: Error>(self, word: &str) -> Result<(), E> {
        self.add_word(word).map_err(E::custom)?;
        if self.is_chess { self.end_row().map_err(E::custom) } else { Ok(()) }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        while items.next_element_seed(&mut *self)?.is_some() {
            let has_holes = self.cells.last() == Some(&HOLE);
            if self.is_at_checkpoint() && !has_holes && self.is_endless(None) {
                return Err(Error::custom("the text seems to have no end"));
            }
        }
        self.end_row().map_err(Error::custom)
    }
}
