//! Holds a tour that was read against what was asked.

use std::borrow::Cow;

use knight_core::tour::{Fault, GridFault, GridOrder, Problem};
use knight_core::{Board, Leaper, MoveSet, Square};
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
    pub count_from: Option<u32>,
    pub piece: Option<MoveSet>,
    /// Whether an answer may say where the holes are and what the piece is. When grading it may
    /// not.
    pub takes_answers_word: bool,
    /// Whether nothing is guessed. A list then may not end with its start again.
    pub is_strict: bool,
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
}

impl Flaw {
    fn new(why: String, step: Option<u64>) -> Self {
        Self { why, step, is_unfinished: false }
    }
}

impl Task {
    /// A grid's 0 is not its first step if `--from` names the square of its 1.
    pub fn judge(&self, tour: &mut WrittenTour) -> Finding<'_> {
        if let (Body::Grid(grid), Some(from), None) = (&mut tour.body, self.from, &tour.claims)
            && self.count_from.is_none()
            && let Some(start) = from.square(grid.board)
        {
            grid.count_from_one_at(start);
        }
        match &tour.body {
            Body::Grid(grid) => self.judge_grid(grid, tour.claims.as_ref()),
            Body::List(list) => self.judge_list(list, tour.claims.as_ref()),
        }
    }

    pub fn piece(&self, claims: Option<&Claims>) -> MoveSet {
        let claimed = claims.filter(|_| self.takes_answers_word).and_then(|it| it.piece.as_ref());
        self.piece.as_ref().or(claimed).cloned().unwrap_or_else(|| Leaper::KNIGHT.into())
    }

    fn wording(
        &self,
        board: Board,
        naming: Naming,
        blocked: &[Square],
        claims: Option<&Claims>,
    ) -> Wording {
        let piece = self.piece(claims);
        Wording { piece, free: board.area() - blocked.len() as u64, ..Wording::new(board, naming) }
    }

    pub fn judge_list(&self, list: &MoveList, claims: Option<&Claims>) -> Finding<'_> {
        let (board, blocked) = match &self.terrain {
            Some(terrain) => (terrain.board, &terrain.blocked[..]),
            None => {
                (claims.map_or_else(|| list.board(&self.piece(claims)), |it| it.board), &[][..])
            }
        };
        let naming = match list.coordinates {
            Coordinates::Numbers { first, rows_first: false } => Naming::Xy { first },
            Coordinates::Numbers { first, rows_first: true } => Naming::Yx { first },
            Coordinates::Chess => Naming::Chess,
        };
        let wording = self.wording(board, naming, blocked, claims);
        let squares = list.squares(board);
        // The start again, after every square, only says that the tour is closed.
        let returns = !self.is_strict
            && list.steps() as u64 == wording.free + 1
            && list.steps() > 2
            && squares.clone().next() == squares.clone().next_back();
        let squares = squares.take(list.steps() - usize::from(returns));
        let ends =
            self.check(squares, &wording, blocked, claims, false).and_then(|(first, last)| {
                if returns && !wording.piece.attacks(last, first) {
                    let fault = Fault::NotAMove { step: wording.free, from: last, to: first };
                    return Err(Flaw::new(wording.fault(fault, None), Some(wording.free)));
                }
                Ok((first, last))
            });
        Finding { wording, blocked: blocked.into(), ends }
    }

    fn judge_grid(&self, grid: &StepGrid, claims: Option<&Claims>) -> Finding<'_> {
        let board = grid.board;
        let blocked: Cow<[Square]> = match &self.terrain {
            Some(terrain) if terrain.board == board => terrain.blocked[..].into(),
            _ if self.takes_answers_word => grid.holes().into(),
            _ => Cow::default(),
        };
        let wording = Wording {
            first_step: grid.first_number.into(),
            ..self.wording(board, Naming::Xy { first: 1 }, &blocked, claims)
        };
        let ends = (|| {
            let wanted =
                self.terrain.as_ref().map(|terrain| terrain.board).or(claims.map(|it| it.board));
            if let Some(wanted) = wanted.filter(|&wanted| wanted != board) {
                return Err(Flaw::new(format!("the board is {board}, but must be {wanted}"), None));
            }
            let order = GridOrder::new(board, grid.steps()).map_err(|fault| {
                let step = match fault {
                    GridFault::Repeated { step, .. } => Some(step + 1),
                    GridFault::Missing { step } => Some(step),
                    _ => None,
                };
                Flaw::new(wording.grid_fault(fault), step)
            })?;
            let ends =
                self.check(order.squares(), &wording, &blocked, claims, grid.ranks_run_down)?;
            let moves = claims.and_then(|claims| claims.moves.as_ref());
            if moves.is_some_and(|list| !list.squares(board).eq(order.squares())) {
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
        wording: &Wording,
        blocked: &[Square],
        claims: Option<&Claims>,
        ranks_run_down: bool,
    ) -> Result<(Square, Square), Flaw> {
        let Wording { board, ref piece, .. } = *wording;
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
            }
        })?;
        let (first, last) =
            first.zip(last).ok_or_else(|| Flaw::new("no square is visited".to_owned(), None))?;
        if let Some(claimed) = claims.map(|it| it.board).filter(|&claimed| claimed != board) {
            return Err(Flaw::new(format!("it gives its size as {claimed}"), None));
        } else if claims.is_some_and(|it| it.is_closed) && !piece.attacks(last, first) {
            return Err(Flaw::new(
                wording.fault(Fault::NotClosed { last, first }, None),
                Some(count),
            ));
        }
        Ok((first, last))
    }
}
