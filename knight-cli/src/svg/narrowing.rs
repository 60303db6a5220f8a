//! The positions of a game of Skoczek shrinking, with a panel for each question and for the guess.

use std::io::{self, Write};

use itertools::Itertools;
use knight_core::{Board, Square};
use sko_judge::{Ending, Explanation, FromOne, Step};

use super::shapes::{FAULT, INK, OUT_OF_REACH, PAPER};
use super::viewport::Viewport;
use super::{Point, point};

/// The most panels for questions. One that told nothing gets none, unless it has a note.
const MAX_PANELS: usize = 23;
const COLUMNS: usize = 3;
/// The side of a panel's board, and the size of a panel with its lettering.
const BOARD: u32 = 240;
const PANEL: (usize, usize) = (280, 335);
/// A board up to this side is always shown whole. On a larger one the panels close in.
const SMALL_SIDE: u32 = 20;
const FITS: &str = "#7db7e8";
const BETTER: &str = "#0b8f5a";

/// What a square can be marked as. Each has a shape of its own, so colour is never the only clue.
#[derive(Clone, Copy)]
enum Mark {
    Knight,
    Question,
    Better,
    Guess,
}

/// What one panel shows.
struct Panel<'a> {
    heading: String,
    detail: String,
    /// What went wrong here, if anything.
    note: Option<String>,
    /// The positions that fitted before and after. `None` stands for the whole board.
    before: Option<&'a [Square]>,
    left: Option<&'a [Square]>,
    marks: Vec<(Mark, Square)>,
}

pub fn narrowing(
    out: &mut impl Write,
    explanation: &Explanation,
    ending: Ending,
) -> io::Result<()> {
    let steps = explanation.steps.iter().enumerate();
    let panels = steps.filter_map(|(index, step)| {
        let panel = question_panel(explanation, ending, index, step);
        (step.before > step.left.len() as u64 || panel.note.is_some()).then_some(panel)
    });
    let mut panels: Vec<_> = panels.take(MAX_PANELS).collect();
    let (side, shown, asked) = (explanation.arena.side(), panels.len(), explanation.steps.len());
    let title =
        format!("The knight's positions on {side} × {side}; questions shown: {shown} of {asked}");
    panels.push(guess_panel(explanation, ending));
    let (width, height) = (COLUMNS * PANEL.0 + 20, panels.len().div_ceil(COLUMNS) * PANEL.1 + 95);
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" font-size="13" fill="{INK}">
<title>{title}</title>
<rect width="{width}" height="{height}" rx="12" fill="{PAPER}"/>
<text x="30" y="30" font-size="15" font-weight="bold">{title}</text>
<text x="30" y="50">Blue squares still fit, and grey ones were just ruled out. A dashed mark lies beyond the panel's edge.</text>"#
    )?;
    let legend = [
        (Mark::Knight, "the knight"),
        (Mark::Question, "the question"),
        (Mark::Better, "a better question"),
        (Mark::Guess, "the guess"),
    ];
    for (place, (kind, text)) in (0..).zip(legend) {
        let x = f64::from(38 + 160 * place);
        mark(out, kind, (x, 70.0), 7.0, false)?;
        writeln!(out, r#"<text x="{}" y="75">{text}</text>"#, x + 16.0)?;
    }
    for (place, panel) in panels.iter().enumerate() {
        let (x, y) = (30 + place % COLUMNS * PANEL.0, 150 + place / COLUMNS * PANEL.1);
        writeln!(out, r#"<g transform="translate({x} {y})">"#)?;
        panel.draw(out, explanation.arena.board())?;
        writeln!(out, "</g>")?;
    }
    writeln!(out, "</svg>")
}

fn question_panel<'a>(
    explanation: &'a Explanation,
    ending: Ending,
    index: usize,
    step: &'a Step,
) -> Panel<'a> {
    let mut marks = vec![(Mark::Knight, ending.knight), (Mark::Question, step.turn.question)];
    let mistake = explanation.mistake.as_ref().filter(|mistake| mistake.step == index);
    let mistake = mistake.map(|mistake| match mistake.better {
        Some(_) if step.before == 1 => "a mistake: the knight was found".to_owned(),
        Some(better) => {
            marks.push((Mark::Better, better));
            format!("a mistake; better: pytanie{}", FromOne(better))
        }
        None => "a mistake, here or before".to_owned(),
    });
    let formula = explanation.differing_formula(index, ending.knight).filter(|_| ending.is_lost);
    Panel {
        heading: format!(
            "{}. pytanie{} → {}",
            index + 1,
            FromOne(step.turn.question),
            step.turn.answer
        ),
        detail: format!("positions: {} → {}", step.before, step.left.len()),
        note: formula.map(|it| format!("the open plane's formula gives {it}")).or(mistake),
        before: index.checked_sub(1).map(|previous| &explanation.steps[previous].left[..]),
        left: Some(&step.left),
        marks,
    }
}

fn guess_panel(explanation: &Explanation, Ending { knight, guess, .. }: Ending) -> Panel<'_> {
    let left = explanation.steps.last().map(|step| &step.left[..]);
    Panel {
        heading: guess.map_or("no guess".to_owned(), |it| format!("odpowiedz{}", FromOne(it))),
        detail: format!("the knight is on {}", FromOne(knight)),
        note: guess.filter(|&guess| guess != knight).map(|_| "a wrong answer".to_owned()),
        before: left,
        left,
        marks: [(Mark::Knight, knight)]
            .into_iter()
            .chain(guess.map(|it| (Mark::Guess, it)))
            .collect(),
    }
}

impl Panel<'_> {
    fn draw(&self, out: &mut impl Write, board: Board) -> io::Result<()> {
        let view = match self.before.filter(|_| board.width() > SMALL_SIDE) {
            Some(before) => Viewport::around(board, before.iter().copied().map(point), 3),
            None => Viewport::of(board),
        };
        let cell = f64::from(BOARD) / f64::from(view.width().max(view.height()) as u32);
        let scaled = |cells: i64| f64::from(cells as u32) * cell;
        let centre =
            |(x, y): Point| (scaled(x - view.left) + cell / 2.0, scaled(y - view.top) + cell / 2.0);

        let Self { heading, detail, note, .. } = self;
        let [left, top, right, bottom] =
            [view.left, view.top, view.right, view.bottom].map(|it| it + 1);
        let (width, height) = (scaled(view.width()), scaled(view.height()));
        let ground = match (self.before, self.left) {
            (Some(_), _) => "white",
            (None, Some(_)) => OUT_OF_REACH,
            (None, None) => FITS,
        };
        writeln!(
            out,
            r##"<text y="-42" font-weight="bold">{heading}</text>
<text y="-26">{detail}</text>
<text y="-10" fill="{FAULT}">{}</text>
<rect width="{width:.1}" height="{height:.1}" fill="{ground}" stroke="#8a8a94"/>
<text y="{:.1}" font-size="11" fill="#8a8a94">x from {left} to {right}, y from {top} to {bottom}</text>"##,
            note.as_deref().unwrap_or_default(),
            height + 18.0,
        )?;
        // However large the board, a square is drawn large enough to see.
        let size = (0.9 * cell).max(2.5);
        let tile = |&square: &Square| {
            let (x, y) = centre(point(square));
            format!("M{:.1} {:.1}h{size:.1}v{size:.1}h-{size:.1}z", x - size / 2.0, y - size / 2.0)
        };
        for (class, squares, colour) in
            [("before", self.before, OUT_OF_REACH), ("left", self.left, FITS)]
        {
            if let Some(squares) = squares {
                let tiles = squares.iter().map(tile).dedup().join("");
                writeln!(out, r#"<path class="{class}" d="{tiles}" fill="{colour}"/>"#)?;
            }
        }
        self.marks.iter().try_for_each(|&(kind, square)| {
            let (at, radius) = (point(square), (0.35 * cell).clamp(6.0, 20.0));
            mark(out, kind, centre(view.nearest(at)), radius, !view.contains(at))
        })
    }
}

fn mark(
    out: &mut impl Write,
    kind: Mark,
    (x, y): (f64, f64),
    radius: f64,
    is_dashed: bool,
) -> io::Result<()> {
    let (r, across) = (format!("{radius:.1}"), format!("{:.1}", 2.0 * radius));
    let (class, colour, shape) = match kind {
        Mark::Knight => ("knight", INK, format!(r#"circle r="{:.1}" fill="{INK}""#, radius / 3.0)),
        Mark::Question => ("question", INK, format!(r#"circle r="{r}""#)),
        Mark::Better => ("better", BETTER, format!(r#"path d="M0 -{r}L{r} 0L0 {r}L-{r} 0z""#)),
        Mark::Guess => (
            "guess",
            FAULT,
            format!(r#"rect x="-{r}" y="-{r}" width="{across}" height="{across}""#),
        ),
    };
    let dashes = if is_dashed { "3 2" } else { "none" };
    writeln!(
        out,
        r#"<g class="{class}" transform="translate({x:.1} {y:.1})" fill="none" stroke="{colour}" stroke-width="2.5" stroke-dasharray="{dashes}"><{shape}/></g>"#
    )
}
