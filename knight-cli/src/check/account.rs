//! The words of a verdict on a tour: what was found, how the text was read, and what was skipped.

use knight_core::Leaper;
use knight_read::tours::{
    Body, Coordinates, Doubt, Hints, MoveList, Outcome, Reading, WrittenTour,
};
use knight_read::{Reason, stretch};

use super::task::{Finding, Flaw, Task};
use super::{Rejection, Verdict};

/// The verdict on `tour`, unless a doubt about its reading keeps that from standing.
pub(super) fn verdict(
    task: &Task,
    hints: &Hints,
    tour: &WrittenTour,
    finding: &Finding,
) -> Verdict {
    let wording = finding.wording;
    let board = match finding.blocked.len() {
        0 => format!("the {} board", wording.board),
        1 => format!("the {} board with 1 hole", wording.board),
        holes => format!("the {} board with {holes} holes", wording.board),
    };
    let (layout, lines) = (layout(tour), stretch(*tour.lines.start(), *tour.lines.end()));
    let lines =
        format!("line{} {lines}", if tour.lines.start() == tour.lines.end() { "" } else { "s" });
    let (first, last) = match &finding.ends {
        Ok(ends) => *ends,
        Err(flaw) => {
            let (advice, is_turned) = advice(task, hints, tour, flaw).unwrap_or_default();
            let outcome = if flaw.may_lack_steps { Outcome::Short } else { Outcome::Faulty };
            let doubt = tour.doubt(Outcome::Turned).filter(|_| is_turned && !advice.is_empty());
            let found = format!("{}; read {lines} as {layout}, on {board}{advice}", flaw.why);
            return Err(match tour.doubt(outcome).or(doubt) {
                Some(Doubt { what, advice, .. }) => {
                    Rejection::Presentation(format!("{what}; as it was read, {found}; {advice}"))
                }
                None => Rejection::Wrong(found),
            });
        }
    };
    if let Some(Doubt { what, advice, .. }) = tour.doubt(Outcome::Right) {
        let why = format!("{what}; read {lines} as {layout}, on {board}; {advice}");
        return Err(Rejection::Presentation(why));
    }
    let kind = if wording.piece.attacks(last, first) { "a closed" } else { "an open" };
    let piece = if wording.piece == Leaper::KNIGHT {
        String::new()
    } else {
        format!(" by the {}", wording.piece)
    };
    // A knight that stops one square short, next to its start, leaves the very same grid.
    let zero_may_be_unvisited = matches!(&tour.body, Body::Grid(grid) if grid.first_number() == 0)
        && hints.first_number.is_none()
        && task.from.is_none();
    let doubt = if zero_may_be_unvisited {
        "; if its 0 is a square that was not visited, give --count-from 1"
    } else {
        ""
    };
    Ok(format!(
        "{kind} tour of {board} from {}{piece}; read {lines} as {layout}{doubt}",
        wording.name(first)
    ))
}

fn layout(tour: &WrittenTour) -> String {
    match &tour.body {
        Body::Grid(grid) => {
            let labels = if grid.has_labels { " with labels" } else { "" };
            format!("a grid{labels}, counted from {}", grid.first_number())
        }
        Body::List(list) => coordinates(list.coordinates),
        Body::Both(..) => "JSON with moves and a grid".to_owned(),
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

/// The option under which a wrong answer would or might be right, and whether it turns the pairs.
fn advice(task: &Task, hints: &Hints, tour: &WrittenTour, flaw: &Flaw) -> Option<(String, bool)> {
    let may_be_holes = flaw.is_unfinished && hints.blocked.is_empty() && !hints.strict;
    match &tour.body {
        Body::List(list) => other_reading(task, hints, tour, list),
        Body::Grid(_) | Body::Both(..) => may_be_holes.then(|| {
            ("; if the squares that are left are holes, give --blocked".to_owned(), false)
        }),
    }
}

/// Which coordinate comes first, and what they count from, matter only against the options.
fn other_reading(
    task: &Task,
    hints: &Hints,
    tour: &WrittenTour,
    list: &MoveList,
) -> Option<(String, bool)> {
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
            let name = coordinates(other.coordinates);
            let advice = format!("; as {name}, it would be right: give {options} if that is meant");
            task.judge_list(&other, tour.claims)
                .ends
                .is_ok()
                .then(|| (advice, options.contains("--layout")))
        },
    )
}

/// The end of the verdict on `reading`, which names the lines that were passed over.
pub fn skipped(reading: &Reading) -> String {
    let stopped = reading.tour.as_ref().ok().and_then(|tour| tour.stopped);
    let stopped = stopped.map(|line| format!("stopped at line {line}, as the text repeats itself"));
    let parts = knight_read::skipped(&reading.unused, Reason::is_grid).into_iter().chain(stopped);
    parts.flat_map(|part| ["; ".to_owned(), part]).collect()
}
