//! The words of a verdict on a tour: what was found, how the text was read, and what was skipped.

use std::ops::RangeInclusive;

use knight_core::{Leaper, Square};
use knight_read::Reason;
use knight_read::tours::{Body, Coordinates, Hints, MoveList, Reading, StepGrid, WrittenTour};

use super::task::{Finding, Task};
use super::{Rejection, Verdict};

/// The verdict on `tour`, unless the text may mean something that would get another one.
pub(super) fn verdict(
    task: &Task,
    hints: &Hints,
    tour: &WrittenTour,
    finding: &Finding,
) -> Verdict {
    let wording = &finding.wording;
    let board = match finding.blocked.len() {
        0 => format!("the {} board", wording.board),
        1 => format!("the {} board with 1 hole", wording.board),
        holes => format!("the {} board with {holes} holes", wording.board),
    };
    let lines = match tour.lines.clone().map(RangeInclusive::into_inner) {
        Some((top, bottom)) if top < bottom => format!("lines {top}-{bottom}"),
        Some((line, _)) => format!("line {line}"),
        None => "an object".to_owned(),
    };
    let reading = format!("read {lines} as {}", layout(tour));
    let (doubt, account) = match &finding.ends {
        &Ok((first, last)) => {
            let kind = if wording.piece.attacks(last, first) { "a closed" } else { "an open" };
            let is_knight = wording.piece.leaper() == Some(Leaper::KNIGHT);
            let piece =
                if is_knight { String::new() } else { format!(" by the {}", wording.piece) };
            let account = format!("{kind} tour of {board} from {}{piece}", wording.name(first));
            (doubt_if_right(task, hints, tour, finding, first), format!("{account}; {reading}"))
        }
        Err(flaw) => {
            let may_be_holes =
                flaw.is_unfinished && task.takes_answers_word && matches!(tour.body, Body::Grid(_));
            let advice = "; if the squares that are left are holes, give --blocked";
            let advice = if may_be_holes { advice } else { "" };
            let doubt = match &tour.body {
                Body::List(list) if !task.is_strict => other_reading(task, hints, tour, list),
                _ => None,
            };
            (doubt, format!("{}; {reading}, on {board}{advice}", flaw.why))
        }
    };
    let doubt = doubt.map(|why| format!("{lines}: {why}"));
    match tour.doubt.as_ref().map(ToString::to_string).or(doubt) {
        Some(doubt) => Err(Rejection::Presentation(format!("{doubt}; as it stands: {account}"))),
        None if finding.ends.is_ok() => Ok(account),
        None => Err(Rejection::Wrong(account)),
    }
}

/// What a failed solver could have meant by a text that is right as it was read.
fn doubt_if_right(
    task: &Task,
    hints: &Hints,
    tour: &WrittenTour,
    finding: &Finding,
    first: Square,
) -> Option<String> {
    let (board, is_stated) =
        (finding.wording.board, task.terrain.is_some() || tour.claims.is_some());
    // No dead end of Warnsdorff's rule has been seen to leave a corner for last.
    let is_corner =
        [0, board.width() - 1].contains(&first.x) && [0, board.height() - 1].contains(&first.y);
    let is_zero_stated =
        hints.first_number.is_some() || task.from.is_some() || tour.claims.is_some();
    match &tour.body {
        _ if board.area() == 1 && !is_stated => {
            Some("one square may be a tour, or a knight that never moved; give --size".to_owned())
        }
        _ if !finding.blocked.is_empty() && !is_stated => Some(
            "# may be a hole, or a square that was not visited; if they are holes, give --blocked"
                .to_owned(),
        ),
        Body::Grid(StepGrid { first_number: 0, .. }) if !is_zero_stated && !is_corner => {
            Some(format!(
                "counted from 0 the grid is a tour, but counted from 1 it stops one square short and never \
             visits {}; give --count-from 0 or --count-from 1",
                finding.wording.name(first)
            ))
        }
        _ => None,
    }
}

fn layout(tour: &WrittenTour) -> String {
    match &tour.body {
        _ if tour.claims.as_ref().is_some_and(|it| it.moves.is_some()) => {
            "JSON with moves and a grid".to_owned()
        }
        Body::Grid(grid) => format!("a grid{}, counted from {}", tour.manner, grid.first_number),
        Body::List(list) => coordinates(list.coordinates) + tour.manner,
    }
}

fn coordinates(coordinates: Coordinates) -> String {
    match coordinates {
        Coordinates::Numbers { first, rows_first: false } => {
            format!("x,y moves, counted from {first}")
        }
        Coordinates::Numbers { first, rows_first: true } => {
            format!("row,column moves, counted from {first}")
        }
        Coordinates::Chess => "moves in chess notation".to_owned(),
    }
}

/// The options under which a wrong `list` would be right. Which coordinate comes first, and what they
/// count from, matter only where the board or an end is given.
fn other_reading(
    task: &Task,
    hints: &Hints,
    tour: &WrittenTour,
    list: &MoveList,
) -> Option<String> {
    let Coordinates::Numbers { first, rows_first } = list.coordinates else { return None };
    if task.terrain.is_none() && task.from.is_none() && task.to.is_none() {
        return None;
    }
    let turned = format!("--layout {}", if rows_first { "moves" } else { "rows-first" });
    let shifted = format!("--count-from {}", 1 - first);
    let (may_turn, may_shift) =
        (hints.layout.is_none(), hints.first_number.is_none() && task.terrain.is_some());
    let readings = [
        (may_turn, first, !rows_first, turned.clone()),
        (may_shift, 1 - first, rows_first, shifted.clone()),
        (may_turn && may_shift, 1 - first, !rows_first, format!("{turned} {shifted}")),
    ];
    readings.into_iter().filter(|&(is_open, ..)| is_open).find_map(
        |(_, first, rows_first, options)| {
            let other = list.read_as(Coordinates::Numbers { first, rows_first });
            let is_right = task.judge_list(&other, tour.claims.as_ref()).ends.is_ok();
            let name = coordinates(other.coordinates);
            is_right.then(|| {
                format!("the list is right only as {name}; give {options} if that is meant")
            })
        },
    )
}

/// The end of the verdict on `reading`, which names the lines that were passed over.
pub fn skipped(reading: &Reading) -> String {
    let stopped = reading.tour.as_ref().ok().and_then(|tour| tour.stopped);
    let stopped =
        stopped.map(|line| format!("stopped at line {line}, as the text seems to have no end"));
    let skipped = knight_read::skipped(&reading.unused, |reason| reason == Reason::Puzzle);
    skipped.into_iter().chain(stopped).flat_map(|part| ["; ".to_owned(), part]).collect()
}
