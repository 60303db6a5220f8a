//! What grading adds to checking: the task in a judge's INPUT, and the answer that there is no tour.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use knight_core::tour::{Problem, Unsolved};
use knight_core::{Board, Leaper, MoveSet, Square};
use knight_read::Reason;
use knight_read::grading::Peeked;
use knight_read::holes::{self, Key};
use knight_read::tours::{self, Hints};

use super::protocol::SEVERAL_FILES;
use super::task::Task;
use super::{Rejection, Verdict};
use crate::blocked::{self, Terrain};
use crate::input;
use crate::setting::with_ends;
use crate::values::{self, Place};

pub fn peek(path: &Path) -> Result<Peeked<impl Read + use<>>> {
    Peeked::new(input::open(path)?).map_err(|why| input::blame(path, why))
}

/// The board, its holes and the start, from INPUT and the options together.
pub fn read_input(
    path: &Path,
    size: Option<Board>,
    from: Option<Place>,
    holes: &blocked::Args,
) -> Result<Terrain> {
    let (input, name) = (peek(path)?, input::name(path));
    let may_be_numbers = size.is_none() && (holes.free.is_none() || holes.blocked.is_some());
    let numbers = if may_be_numbers { input.numbers().context(name.clone())? } else { None };
    let (board, start) = match (size, numbers) {
        (Some(board), _) if from.is_some() && input.says("") => (board, None),
        (Some(board), _) => {
            let why = || format!("{name}: with --size, INPUT holds the start alone, as X Y or e2");
            (board, Some(input.words().join(",").parse::<Place>().with_context(why)?))
        }
        (None, Some(numbers)) => size_and_start(&numbers).context(name.clone())?,
        (None, None) => {
            ensure!(holes.blocked.is_none(), "{name}: with --blocked, INPUT is {NUMBERS}");
            let key = Key { size, free: holes.free.as_deref(), goal: None, first: 1 };
            let start = input.start().to_vec();
            let map = holes::read(input.whole(), key).map_err(|why| input::blame(path, why));
            ensure!(map.is_ok() || !has_tour(&start), "INPUT {name} holds a tour; {SEVERAL_FILES}");
            let map = map.with_context(|| format!("INPUT is neither {NUMBERS}, nor a map"))?;
            let has_note = map.unused.iter().any(|lines| lines.reason == Reason::Note);
            ensure!(!has_note, "{name}: numbers follow the map's size; mark a start with K");
            return Ok(map);
        }
    };
    ensure!(holes.free.is_none() || holes.blocked.is_some(), "--free needs a map");
    let start = start.map(|start| start.on(board, &format!("{name}: the start"))).transpose()?;
    let mut terrain = holes.read_quietly(Some(board), None, 1)?;
    if let Some(start) = start {
        let (shown, is_hole) = (Place::Xy(start), terrain.blocked.binary_search(&start).is_ok());
        ensure!(!is_hole, "{name}: the start {shown} is a blocked square");
        let agrees = from.is_none_or(|from| from.square(board) == Some(start));
        ensure!(agrees, "{name}: the start is {shown}, but --from gives another");
        terrain.start = Some(start);
    }
    Ok(terrain)
}

fn has_tour(text: &[u8]) -> bool {
    let knight = MoveSet::from(Leaper::KNIGHT);
    tours::read(text, Hints::new(&knight)).any(|reading| reading.tour.is_ok())
}

const NUMBERS: &str = "N, W H, N X Y or W H X Y";

fn size_and_start(words: &[&str]) -> Result<(Board, Option<Place>)> {
    let (width, height, start) = match *words {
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
    let problem = Problem::new(terrain.board)
        .piece(&task.piece(None))
        .blocked(terrain.blocked.iter().copied());
    match with_ends(problem, square(task.from), square(task.to), task.closed).solve() {
        Ok(_) => Err(Rejection::Wrong("a tour exists, but the answer says that none does".into())),
        Err(Unsolved::Impossible(reason)) => {
            Ok(format!("there is no tour: {}", reason.naming(|square: Square| Place::Xy(square))))
        }
        Err(why) => Err(anyhow!("cannot decide whether a tour exists: {why}").into()),
    }
}
