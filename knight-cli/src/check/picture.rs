//! `--draw`: the tour as it was read, right or wrong.

use std::path::Path;

use anyhow::Result;
use knight_core::Square;
use knight_read::tours::{Body, WrittenTour};

use super::rules::Naming;
use super::task::Finding;
use crate::svg::Walk;
use crate::values::Notation;

pub fn save(tour: &WrittenTour, finding: &Finding, path: &Path) -> Result<()> {
    let wording = &finding.wording;
    let board = wording.board;
    let mut fault =
        finding.ends.as_ref().err().and_then(|flaw| flaw.step).map(|step| step as usize);
    let squares: Vec<Square> = match &tour.body {
        Body::List(list) => list.squares(board).collect(),
        Body::Grid(grid) => {
            // Sorting gives an order even to a grid that repeats a step or lacks one. Up to the
            // first such, each step stands at its own index.
            let numbered = grid.numbered();
            fault = (0..).zip(&numbered).position(|(index, &(step, _))| step != index).or(fault);
            numbered.into_iter().map(|(_, square)| square).collect()
        }
    };
    let caption = match &finding.ends {
        Ok(_) => {
            format!("A right {}'s tour, {} × {}", wording.piece, board.width(), board.height())
        }
        Err(flaw) => format!("Wrong: {}", flaw.why),
    };
    // A coordinate before the first has wrapped.
    let point = |square: &Square| (i64::from(square.x as i32), i64::from(square.y as i32));
    Walk {
        board,
        piece: &wording.piece,
        notation: if matches!(wording.naming, Naming::Chess) {
            Notation::Chess
        } else {
            Notation::Xy
        },
        blocked: &finding.blocked,
        steps: squares.iter().map(point),
        first_number: wording.first_step,
        fault,
        caption: &caption,
    }
    .save(path)
}
