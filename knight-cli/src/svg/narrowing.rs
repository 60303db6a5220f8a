//! The positions of a game of Skoczek shrinking, with a panel for each question.

use std::io::{self, Write};

use itertools::Itertools;
use knight_core::Square;
use sko_judge::{Explanation, FromOne, Step};

use super::point;
use super::shapes::{FAULT, INK, OUT_OF_REACH, PAPER};
use super::viewport::Viewport;

/// The most panels. Questions that told nothing get none, unless one is the mistake.
const MAX_PANELS: usize = 24;
const COLUMNS: usize = 3;
/// The side of a panel's board, and the size of a panel with its lettering.
const BOARD: u32 = 240;
const PANEL: (usize, usize) = (280, 320);
/// A board up to this side is always shown whole. On a larger one the panels close in.
const SMALL_SIDE: u32 = 20;
const FITS: &str = "#1d6fb8";

pub fn narrowing(out: &mut impl Write, explanation: &Explanation) -> io::Result<()> {
    let mistake = explanation.mistake.as_ref().map(|mistake| mistake.step);
    let is_worth_a_panel = |&(index, step): &(usize, &Step)| {
        step.before > step.left.len() as u64 || mistake == Some(index)
    };
    let steps = explanation.steps.iter().enumerate();
    let shown: Vec<_> = steps.filter(is_worth_a_panel).take(MAX_PANELS).collect();
    let (width, height) = (COLUMNS * PANEL.0 + 20, shown.len().div_ceil(COLUMNS) * PANEL.1 + 70);
    let (side, asked) = (explanation.arena.side(), explanation.steps.len());
    let title = format!(
        "The knight's positions on {side} × {side}; questions shown: {} of {asked}",
        shown.len()
    );
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" font-size="13" fill="{INK}">
<title>{title}</title>
<rect width="{width}" height="{height}" rx="12" fill="{PAPER}"/>
<text x="30" y="30" font-size="15" font-weight="bold">{title}</text>
<text x="30" y="50">Blue squares still fit, and grey ones were just ruled out. The ring is the question, dashed if beyond the edge.</text>"#
    )?;
    for (place, &(index, _)) in shown.iter().enumerate() {
        let (x, y) = (30 + place % COLUMNS * PANEL.0, 110 + place / COLUMNS * PANEL.1);
        writeln!(out, r#"<g class="question" transform="translate({x} {y})">"#)?;
        panel(out, explanation, index)?;
        writeln!(out, "</g>")?;
    }
    writeln!(out, "</svg>")
}

fn panel(out: &mut impl Write, explanation: &Explanation, index: usize) -> io::Result<()> {
    let (board, step) = (explanation.arena.board(), &explanation.steps[index]);
    let before = index.checked_sub(1).map(|previous| &explanation.steps[previous].left[..]);
    let view = match before.filter(|_| board.width() > SMALL_SIDE) {
        Some(before) => Viewport::around(board, before.iter().copied().map(point), 3),
        None => Viewport::of(board),
    };
    let cell = f64::from(BOARD) / f64::from(view.width().max(view.height()) as u32);
    let scaled = |cells: i64| f64::from(cells as u32) * cell;
    let centre = |(x, y)| (scaled(x - view.left) + cell / 2.0, scaled(y - view.top) + cell / 2.0);

    let (colour, note) = match explanation.mistake.as_ref().filter(|it| it.step == index) {
        Some(mistake) if mistake.better.is_some() => (FAULT, ", a mistake"),
        Some(_) => (FAULT, ", a mistake by now"),
        None => (INK, ""),
    };
    let (number, question, answer) = (index + 1, FromOne(step.turn.question), step.turn.answer);
    let [left, top, right, bottom] =
        [view.left, view.top, view.right, view.bottom].map(|it| it + 1);
    let (width, height) = (scaled(view.width()), scaled(view.height()));
    let ground = if before.is_none() { OUT_OF_REACH } else { "white" };
    writeln!(
        out,
        r##"<text y="-28" font-weight="bold" fill="{colour}">{number}. pytanie{question} → {answer}</text>
<text y="-11" fill="{colour}">positions: {} → {}{note}</text>
<rect width="{width:.1}" height="{height:.1}" fill="{ground}" stroke="#8a8a94"/>
<text y="{:.1}" font-size="11" fill="#8a8a94">x from {left} to {right}, y from {top} to {bottom}</text>"##,
        step.before,
        step.left.len(),
        height + 18.0,
    )?;
    // Each square is a stroke with no length and square ends. It stays in sight on any board.
    let dot = |&square: &Square| {
        let (x, y) = centre(point(square));
        format!("M{x:.1} {y:.1}h0")
    };
    for (class, squares, colour) in
        [("before", before.unwrap_or_default(), OUT_OF_REACH), ("left", &step.left, FITS)]
    {
        let (dots, size) = (squares.iter().map(dot).dedup().join(""), (0.9 * cell).max(2.5));
        writeln!(
            out,
            r#"<path class="{class}" d="{dots}" stroke="{colour}" stroke-width="{size:.1}" stroke-linecap="square"/>"#
        )?;
    }
    let asked = point(step.turn.question);
    let ((x, y), radius) = (centre(view.nearest(asked)), (0.35 * cell).max(6.0));
    let dashes = if view.contains(asked) { "none" } else { "3 3" };
    writeln!(
        out,
        r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="none" stroke="{colour}" stroke-width="2.5" stroke-dasharray="{dashes}"/>"#
    )
}
