//! What grading adds to checking: the task in a judge's INPUT, and the answer that there is no tour.

use std::io::{Cursor, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use knight_core::tour::{Problem, Unsolved};
use knight_core::{Board, Leaper, Square, text};

use super::task::Task;
use super::{Rejection, Verdict};
use crate::blocked::{self, Terrain};
use crate::input;
use crate::values::{self, Place};

/// A file whose start has been read, to see whether it is only a few words.
pub struct Peeked {
    start: Vec<u8>,
    rest: Box<dyn Read>,
}

impl Peeked {
    const LENGTH: usize = 64 << 10;

    pub fn open(path: &Path) -> Result<Self> {
        let (mut start, mut rest) = (Vec::new(), input::open(path)?);
        let read = rest.by_ref().take(Self::LENGTH as u64).read_to_end(&mut start);
        read.with_context(|| format!("cannot read {}", input::name(path)))?;
        Ok(Self { start, rest })
    }

    /// The whole text, if it is short.
    fn text(&self) -> Option<String> {
        let characters = text::characters(self.start.iter().copied());
        let is_text = |character: &char| !matches!(character, '\u{feff}' | '\u{1a}');
        (self.start.len() < Self::LENGTH).then(|| characters.filter(is_text).collect())
    }

    /// Whether it has the words of `wanted` and no others, however they are spaced.
    pub fn says(&self, wanted: &str) -> bool {
        self.text().is_some_and(|text| text.split_whitespace().eq(wanted.split_whitespace()))
    }

    pub fn whole(self) -> impl Read {
        Cursor::new(self.start).chain(self.rest)
    }
}

/// The board, its holes and the start, from INPUT and the options together.
pub fn read_input(
    path: &Path,
    size: Option<Board>,
    from: Option<Place>,
    holes: &blocked::Args,
) -> Result<Terrain> {
    let (input, name) = (Peeked::open(path)?, input::name(path));
    let text = input.text();
    let (board, start) = match (size, text.as_deref()) {
        (Some(board), Some(text)) if from.is_some() && text.trim().is_empty() => (board, None),
        (Some(board), text) => {
            let start = words(text.unwrap_or_default()).join(",").parse::<Place>();
            let why = || format!("{name}: with --size, INPUT holds the start alone, as X Y or e2");
            (board, Some(start.with_context(why)?))
        }
        (None, Some(text))
            if is_numbers(text) && (holes.free.is_none() || holes.blocked.is_some()) =>
        {
            size_and_start(text).context(name.clone())?
        }
        (None, _) => {
            ensure!(holes.blocked.is_none(), "{name}: with --blocked, INPUT is {NUMBERS}");
            let map = holes.read_from(path, input.whole(), None);
            return map.with_context(|| format!("INPUT is neither {NUMBERS}, nor a map"));
        }
    };
    ensure!(holes.free.is_none() || holes.blocked.is_some(), "--free needs a map");
    let start = start.map(|start| start.on(board, &format!("{name}: the start"))).transpose()?;
    let mut terrain = holes.read(Some(board))?;
    if let Some(start) = start {
        let (shown, is_hole) = (Place::Xy(start), terrain.blocked.binary_search(&start).is_ok());
        ensure!(!is_hole, "{name}: the start {shown} is a blocked square");
        let agrees = from.is_none_or(|from| from.square(board) == Some(start));
        ensure!(agrees, "{name}: the start is {shown}, but --from gives another");
        terrain.start = Some(start);
    }
    Ok(terrain)
}

const NUMBERS: &str = "N, W H, N X Y or W H X Y";

fn words(text: &str) -> Vec<&str> {
    let is_gap = |character: char| character.is_whitespace() || matches!(character, ',' | ';');
    text.split(is_gap).filter(|word| !word.is_empty()).collect()
}

fn filled_lines(text: &str) -> usize {
    text.split(['\n', '\r']).filter(|line| !line.trim().is_empty()).count()
}

/// A map of 0 and 1 is numbers too, but it has several lines, and no size or square begins with 0.
fn is_numbers(text: &str) -> bool {
    let words = words(text);
    let is_number = |word: &&str| word.bytes().all(|byte| byte.is_ascii_digit());
    let is_row = |word: &&str| {
        word.starts_with('0')
            && (word.len() > 1 || words.iter().all(|&word| word == "0" || word == "1"))
    };
    let is_map = filled_lines(text) > 1 && (words.len() > 4 || words.iter().any(is_row));
    !words.is_empty() && words.iter().all(is_number) && !is_map
}

fn size_and_start(text: &str) -> Result<(Board, Option<Place>)> {
    let words = words(text);
    let may_be_row = |word: &&str| {
        word.len() > 1 && word.len() == words[0].len() && word.chars().all(|c| "01".contains(c))
    };
    let lines = filled_lines(text);
    ensure!(
        lines == 1 || lines < words.len() || !words.iter().all(may_be_row),
        "this may be a size or a map: write the numbers on one line, or give --free 0 for a map"
    );
    let (width, height, start) = match words[..] {
        [n] => (n, n, None),
        [width, height] => (width, height, None),
        [n, x, y] => (n, n, Some((x, y))),
        [width, height, x, y] => (width, height, Some((x, y))),
        _ => bail!("it has {} numbers, but INPUT is a map, {NUMBERS}", words.len()),
    };
    let start = start.map(|(x, y)| format!("{x},{y}").parse()).transpose()?;
    Ok((values::size(&format!("{width}x{height}"))?, start))
}

/// The verdict on the answer that there is no tour. Only a proof or a tour decides it.
pub fn judge_no_tour(task: &Task) -> Verdict {
    let terrain = task.terrain.as_ref().context("the board is not known")?;
    let square = |place: Option<Place>| place.and_then(|place| place.square(terrain.board));
    let mut problem = Problem::new(terrain.board)
        .piece(task.piece.unwrap_or(Leaper::KNIGHT))
        .blocked(terrain.blocked.iter().copied());
    if let Some(first) = square(task.from) {
        problem = problem.from(first);
    }
    if let Some(last) = square(task.to) {
        problem = problem.to(last);
    } else if task.closed {
        problem = problem.closed();
    }
    match problem.solve() {
        Ok(_) => Err(Rejection::Wrong("a tour exists, but the answer says that none does".into())),
        Err(Unsolved::Impossible(reason)) => {
            Ok(format!("there is no tour: {}", reason.naming(|square: Square| Place::Xy(square))))
        }
        Err(why) => Err(anyhow!("cannot decide whether a tour exists: {why}").into()),
    }
}
