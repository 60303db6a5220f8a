//! The words of a verdict on a tour: what was found, how the text was read, and what was skipped.

use itertools::Itertools;
use knight_core::Leaper;

use super::task::{Finding, Flaw, Task};
use super::{Rejection, Verdict};
use crate::reading::tours::{Body, Coordinates, Hints, MoveList, Page, WrittenTour};

/// More stretches of skipped lines than this are only counted.
const MAX_LISTED: usize = 12;

/// The verdict on one of a text's `tours`.
pub(super) fn verdict(
    task: &Task,
    hints: &Hints,
    tour: &WrittenTour,
    finding: &Finding,
    tours: usize,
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
            let advice = advice(task, hints, tour, flaw)
                .map(|advice| format!("; {advice}"))
                .unwrap_or_default();
            return Err(Rejection::Wrong(format!(
                "{}; read {lines} as {layout}, on {board}{advice}",
                flaw.why
            )));
        }
    };
    if let Some(remark) =
        tour.remarks.iter().find(|remark| !remark.fits(wording.board, first, wording.free, tours))
    {
        let line = remark.last_line;
        let advice = if line < *tour.lines.start() {
            format!("; if it is a title, give --skip {line}")
        } else {
            String::new()
        };
        return Err(Rejection::Presentation(format!(
            "line {line} is not part of the tour, nor its size or start; read {lines} as {layout}, on {board}{advice}"
        )));
    }
    if task.terrain.is_none() && !finding.blocked.is_empty() && tour.claims.board().is_none() {
        return Err(Rejection::Presentation(format!(
            "# may be a hole, or a square that was not visited; read {lines} as {layout}, on {board}; if they are holes, give --blocked"
        )));
    }
    if wording.free == 1 && hints.board.is_none() && tour.is_among_prose {
        return Err(Rejection::Presentation(format!(
            "{lines} may be a tour of one square, or only a number; give --size {} if it is the tour",
            wording.board
        )));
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

/// The option under which a wrong answer would or might be right.
fn advice(task: &Task, hints: &Hints, tour: &WrittenTour, flaw: &Flaw) -> Option<String> {
    let may_be_holes = flaw.is_unfinished && hints.blocked.is_empty() && !hints.strict;
    match &tour.body {
        Body::List(list) => other_reading(task, hints, tour, list),
        Body::Grid(_) | Body::Both(..) => may_be_holes
            .then(|| "if the squares that are left are holes, give --blocked".to_owned()),
    }
}

/// Which coordinate comes first, and what they count from, matter only against the options.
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
            let is_right = task.judge_list(&other, tour.claims).ends.is_ok();
            is_right.then(|| {
                format!(
                    "as {}, it would be right: give {options} if that is meant",
                    coordinates(other.coordinates)
                )
            })
        },
    )
}

/// The end of the verdict on item `index` of `page`, which names the lines that were passed over.
pub fn skipped(page: &Page, index: usize, tour: Option<&WrittenTour>) -> String {
    let remarks = tour
        .iter()
        .flat_map(|tour| &tour.remarks)
        .flat_map(|remark| remark.first_line..=remark.last_line);
    let lines = page.skipped(index).iter().copied().merge(remarks.sorted()).dedup().collect_vec();
    let stretches = lines
        .chunk_by(|a, b| a + 1 == *b)
        .map(|run| stretch(run[0], run[run.len() - 1]))
        .collect_vec();
    let listed = stretches.iter().take(MAX_LISTED).join(", ");
    let skipped = match lines.len() {
        0 => String::new(),
        1 => format!("; skipped line {listed}"),
        _ if stretches.len() <= MAX_LISTED => format!("; skipped lines {listed}"),
        count => format!("; skipped lines {listed} and more, {count} in all"),
    };
    match page.stopped().filter(|_| index + 1 == page.count()) {
        Some(line) => format!("{skipped}; stopped at line {line}, as the text repeats itself"),
        None => skipped,
    }
}

fn stretch(first: u64, last: u64) -> String {
    if first == last { first.to_string() } else { format!("{first}-{last}") }
}
