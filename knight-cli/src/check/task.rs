//! Holds a tour that was read against what was asked.

use std::borrow::Cow;

use knight_core::tour::{Fault, GridFault, GridOrder, Problem};
use knight_core::{Board, Leaper, Square};
use knight_read::tours::{Body, Claims, Coordinates, MoveList, StepGrid, WrittenTour};

use super::rules::{Naming, Wording};
use crate::blocked::Terrain;
use crate::setting::with_ends;
use crate::values::Place;

/// What the options ask of a tour.
pub struct Task {
    pub terrain: Option<Terrain>,
    pub from: Option<Place>,
    pub to: Option<Place>,
    pub closed: bool,
    pub piece: Option<Leaper>,
    /// Whether an answer may say where the holes are and what the piece is. When grading it may
    /// not.
    pub takes_answers_word: bool,
    /// Whether a list may end with its start again.
    pub may_return: bool,
}

/// What became of one tour.
pub struct Finding<'a> {
    pub wording: Wording,
    pub blocked: Cow<'a, [Square]>,
    /// The first and the last square of a right tour.
    pub ends: Result<(Square, Square), Flaw>,
}

pub struct Flaw {
    pub why: String,
    /// The index of the step to blame, if any. The count of steps blames the way that they end.
    pub step: Option<u64>,
    /// Whether the only fault is that squares are left.
    pub is_unfinished: bool,
    /// Whether steps that were not read could mend it.
    pub may_lack_steps: bool,
}

impl Flaw {
    fn new(why: String, step: Option<u64>) -> Self {
        Self { why, step, is_unfinished: false, may_lack_steps: step.is_none() }
    }
}

impl Task {
    pub fn judge(&self, tour: &WrittenTour) -> Finding<'_> {
        match &tour.body {
            Body::Grid(grid) => self.judge_grid(grid, None, tour.claims),
            Body::Both(grid, list) => self.judge_grid(grid, Some(list), tour.claims),
            Body::List(list) => self.judge_list(list, tour.claims),
        }
    }

    fn wording(&self, board: Board, naming: Naming, blocked: &[Square], claims: Claims) -> Wording {
        let piece = self
            .piece
            .or(claims.piece.filter(|_| self.takes_answers_word))
            .unwrap_or(Leaper::KNIGHT);
        Wording { piece, free: board.area() - blocked.len() as u64, ..Wording::new(board, naming) }
    }

    pub fn judge_list(&self, list: &MoveList, claims: Claims) -> Finding<'_> {
        let (board, blocked) = match &self.terrain {
            Some(terrain) => (terrain.board, &terrain.blocked[..]),
            None => (claims.board.unwrap_or_else(|| list.board()), &[][..]),
        };
        let naming = match list.coordinates {
            Coordinates::Numbers { first, rows_first: false } => Naming::Xy { first },
            Coordinates::Numbers { first, rows_first: true } => Naming::Yx { first },
            Coordinates::Chess => Naming::Chess,
        };
        let wording = self.wording(board, naming, blocked, claims);
        let squares = list.squares(board);
        // The start again, after every square, only says that the tour is closed.
        let returns = self.may_return
            && list.steps() as u64 == wording.free + 1
            && list.steps() > 2
            && squares.clone().next() == squares.clone().next_back();
        let squares = squares.take(list.steps() - usize::from(returns));
        let ends =
            self.check(squares, wording, blocked, claims, false).and_then(|(first, last)| {
                if returns && !wording.piece.attacks(last, first) {
                    let fault = Fault::NotAMove { step: wording.free, from: last, to: first };
                    return Err(Flaw::new(wording.fault(fault, None), Some(wording.free)));
                }
                Ok((first, last))
            });
        Finding { wording, blocked: blocked.into(), ends }
    }

    fn judge_grid(&self, grid: &StepGrid, list: Option<&MoveList>, claims: Claims) -> Finding<'_> {
        let board = grid.board;
        let blocked: Cow<[Square]> = match &self.terrain {
            Some(terrain) if terrain.board == board => terrain.blocked[..].into(),
            // `null` is a hole only where the size stands beside it, as `knight tour` writes it.
            _ if self.takes_answers_word => grid.holes(claims.board.is_some()).into(),
            _ => Cow::default(),
        };
        let wording = Wording {
            first_step: grid.first_number().into(),
            ..self.wording(board, Naming::Xy { first: 1 }, &blocked, claims)
        };
        let ends = (|| {
            let wanted = self.terrain.as_ref().map(|terrain| terrain.board).or(claims.board);
            if let Some(wanted) = wanted.filter(|&wanted| wanted != board) {
                return Err(Flaw::new(format!("the board is {board}, but must be {wanted}"), None));
            }
            let order = GridOrder::new(board, grid.steps()).map_err(|fault| {
                let step = match fault {
                    GridFault::Repeated { step, .. } => Some(step + 1),
                    GridFault::Missing { step } => Some(step),
                    _ => None,
                };
                let may_lack_steps = !matches!(fault, GridFault::Repeated { .. });
                Flaw { may_lack_steps, ..Flaw::new(wording.grid_fault(fault), step) }
            })?;
            let ends =
                self.check(order.squares(), wording, &blocked, claims, grid.ranks_run_down)?;
            if list.is_some_and(|list| !list.squares(board).eq(order.squares())) {
                return Err(Flaw::new(
                    "the moves and the grid are not the same tour".to_owned(),
                    None,
                ));
            }
            Ok(ends)
        })();
        Finding { wording, blocked, ends }
    }

    /// With `ranks_run_down`, the answer's own labels put a1 at the top.
    fn check(
        &self,
        squares: impl ExactSizeIterator<Item = Square> + DoubleEndedIterator + Clone,
        wording: Wording,
        blocked: &[Square],
        claims: Claims,
        ranks_run_down: bool,
    ) -> Result<(Square, Square), Flaw> {
        let Wording { board, piece, .. } = wording;
        let find = |place: Place, name: &str| {
            let place = match place {
                Place::Chess(name) if ranks_run_down => {
                    Place::Xy(Square::new(name.file, name.rank))
                }
                place => place,
            };
            let square = place.on(board, name).map_err(|why| Flaw::new(why.to_string(), None))?;
            let is_hole = blocked.binary_search(&square).is_ok();
            if is_hole {
                Err(Flaw::new(format!("{name} {place} is shown as a hole"), None))
            } else {
                Ok(square)
            }
        };
        let from = self.from.map(|from| find(from, "--from")).transpose()?;
        let to = self.to.map(|to| find(to, "--to")).transpose()?;
        let problem = Problem::new(board).piece(piece).blocked(blocked.iter().copied());
        let problem = with_ends(problem, from, to, self.closed);
        let (first, last) = (squares.clone().next(), squares.clone().next_back());
        let count = squares.len() as u64;
        problem.check(squares).map_err(|fault| {
            let step = match fault {
                Fault::OffBoard { step, .. }
                | Fault::NotAMove { step, .. }
                | Fault::Revisit { step, .. }
                | Fault::Blocked { step, .. } => step,
                Fault::WrongStart { .. } => 0,
                _ => count,
            };
            Flaw {
                why: wording.fault(fault, last),
                step: Some(step),
                is_unfinished: matches!(fault, Fault::Incomplete { .. }),
                may_lack_steps: step == count || matches!(fault, Fault::WrongStart { .. }),
            }
        })?;
        let (first, last) =
            first.zip(last).ok_or_else(|| Flaw::new("no square is visited".to_owned(), None))?;
        if let Some(claimed) = claims.board.filter(|&claimed| claimed != board) {
            return Err(Flaw::new(format!("it gives its size as {claimed}"), None));
        } else if claims.is_closed && !piece.attacks(last, first) {
            return Err(Flaw::new(
                wording.fault(Fault::NotClosed { last, first }, None),
                Some(count),
            ));
        }
        Ok((first, last))
    }
}
