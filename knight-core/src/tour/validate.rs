//! Checks a sequence of squares against the rules, and names the first step that breaks one.

use core::fmt;

use super::Kind;
use super::demand::{Demand, Ending};
use super::visits::{MoveLog, Taken};
use crate::{Board, Error, Square};

/// The first thing wrong with a would-be tour. Steps count from 0.
///
/// It does not hold the piece, so `Display` suits the knight. For any piece, and for steps and
/// squares from 1, use [`Fault::naming`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)] // Each variant's sentence names its fields.
pub enum Fault {
    /// `step` lands on `square`, which is off the board.
    OffBoard { step: u64, square: Square },
    /// `step` goes `from` one square `to` another that is not a move away.
    NotAMove { step: u64, from: Square, to: Square },
    /// `step` lands on `square`, as step `first` did.
    Revisit { step: u64, square: Square, first: u64 },
    /// It ends after `steps` squares, and `missing` is the first that it never visits.
    Incomplete { steps: u64, missing: Square },
    /// It must be closed, but its `last` square is not a move from its `first`.
    NotClosed { last: Square, first: Square },
    /// `step` lands on `square`, which is blocked.
    Blocked { step: u64, square: Square },
    /// It starts on `found` instead of `wanted`.
    WrongStart { found: Square, wanted: Square },
    /// It ends on `found` instead of `wanted`.
    WrongEnd { found: Square, wanted: Square },
    /// It was not checked: the board is past [`Board::MAX_STORED_AREA`], or the problem is
    /// malformed.
    Unchecked(Error),
}

impl Fault {
    /// The fault in words that name `piece`, with steps counted from `first_step` and each square
    /// written as `name` gives it.
    ///
    /// # Examples
    ///
    /// ```
    /// use knight_core::tour::Problem;
    /// use knight_core::{Board, Leaper, Square};
    ///
    /// let camel = Leaper::new(1, 3).unwrap();
    /// let problem = Problem::new(Board::square(8)?).piece(camel);
    /// let fault = problem.check([Square::new(0, 0), Square::new(1, 2)]).unwrap_err();
    /// let words = fault.naming(camel, 1, |at| format!("{},{}", at.x + 1, at.y + 1));
    /// assert_eq!(words.to_string(), "step 2: 1,1 to 2,3 is not a (1, 3) leaper's move");
    /// # Ok::<(), knight_core::Error>(())
    /// ```
    pub fn naming<D: fmt::Display>(
        self,
        piece: impl fmt::Display,
        first_step: u64,
        name: impl Fn(Square) -> D,
    ) -> impl fmt::Display {
        Worded(move |f: &mut fmt::Formatter<'_>| match self {
            Self::Unchecked(Error::Blocked(at)) => write!(f, "{} is a blocked square", name(at)),
            Self::Unchecked(Error::OffBoard(at)) => write!(f, "{} is off the board", name(at)),
            _ => self.write(f, &piece, first_step, &name),
        })
    }

    fn write<D: fmt::Display>(
        self,
        f: &mut fmt::Formatter<'_>,
        piece: &impl fmt::Display,
        first_step: u64,
        name: &impl Fn(Square) -> D,
    ) -> fmt::Result {
        let number = |step: u64| step.saturating_add(first_step);
        match self {
            Self::OffBoard { step, square } => {
                write!(f, "step {}: {} is off the board", number(step), name(square))
            }
            Self::NotAMove { step, from, to } => {
                let (step, from, to) = (number(step), name(from), name(to));
                write!(f, "step {step}: {from} to {to} is not a {piece}'s move")
            }
            Self::Revisit { step, square, first } => {
                let (step, square, first) = (number(step), name(square), number(first));
                write!(f, "step {step}: {square} was already visited at step {first}")
            }
            Self::Incomplete { steps, missing } => {
                write!(f, "the tour ends after {steps} squares and never visits {}", name(missing))
            }
            Self::NotClosed { last, first } => {
                let (last, first) = (name(last), name(first));
                write!(
                    f,
                    "the last square, {last}, is not a {piece}'s move from the first, {first}"
                )
            }
            Self::Blocked { step, square } => {
                write!(f, "step {}: {} is blocked", number(step), name(square))
            }
            Self::WrongStart { found, wanted } => {
                write!(f, "it starts on {}, not {}", name(found), name(wanted))
            }
            Self::WrongEnd { found, wanted } => {
                write!(f, "it ends on {}, not {}", name(found), name(wanted))
            }
            Self::Unchecked(error) => fmt::Display::fmt(&error, f),
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Where a knight's move is the fault, the piece was another.
        let piece = match *self {
            Self::NotAMove { from, to, .. } | Self::NotClosed { last: from, first: to }
                if from.attacks(to) =>
            {
                "given piece"
            }
            _ => "knight",
        };
        self.write(f, &piece, 0, &|square| square)
    }
}

/// Text that a closure writes.
pub(super) struct Worded<F>(pub(super) F);

impl<F: Fn(&mut fmt::Formatter<'_>) -> fmt::Result> fmt::Display for Worded<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0(f)
    }
}

impl core::error::Error for Fault {}

/// Checks that `squares` is a tour of `board`. O(area) time and memory.
///
/// # Errors
///
/// The first [`Fault`].
///
/// # Examples
///
/// ```
/// use knight_core::tour::{Kind, validate};
/// use knight_core::{Board, Square};
///
/// let squares = [Square::new(0, 0), Square::new(1, 2), Square::new(2, 2)];
/// let fault = validate(Board::square(5)?, squares, Kind::Open).unwrap_err();
/// assert_eq!(fault.to_string(), "step 2: (1, 2) to (2, 2) is not a knight's move");
/// # Ok::<(), knight_core::Error>(())
/// ```
pub fn validate(
    board: Board,
    squares: impl IntoIterator<Item = Square>,
    kind: Kind,
) -> Result<(), Fault> {
    let ending = if kind == Kind::Closed { Ending::Closed } else { Ending::Anywhere };
    check(&Demand { ending, ..Demand::new(board) }, squares)
}

/// The first fault of `squares` as the tour that `demand` asks for.
pub(super) fn check(
    demand: &Demand,
    squares: impl IntoIterator<Item = Square>,
) -> Result<(), Fault> {
    let Demand { board, ref mover, .. } = *demand;
    let area = board.storable(Board::MAX_STORED_AREA).map_err(Fault::Unchecked)?;
    demand.require_sound().map_err(Fault::Unchecked)?;
    let squares = squares.into_iter();
    let most = squares.size_hint().1.and_then(|most| most.checked_add(demand.blocked.len()));
    let mut taken = Taken::new(area, most);
    for &square in &demand.blocked {
        taken.insert(board.index(square));
    }
    let mut moves = MoveLog::default();
    let mut ends: Option<(Square, Square)> = None;
    let mut step = 0;
    for square in squares {
        if !board.contains(square) {
            return Err(Fault::OffBoard { step, square });
        }
        match (ends, demand.start) {
            (None, Some(wanted)) if wanted != square => {
                return Err(Fault::WrongStart { found: square, wanted });
            }
            (Some((_, from)), _) if !mover.attacks(from, square) => {
                return Err(Fault::NotAMove { step, from, to: square });
            }
            (Some((_, from)), _) => moves.push(from, square),
            (None, _) => {}
        }
        let start = ends.map_or(square, |(start, _)| start);
        if !taken.insert(board.index(square)) {
            return Err(match demand.blocked.binary_search(&square) {
                Ok(_) => Fault::Blocked { step, square },
                Err(_) => Fault::Revisit { step, square, first: moves.step_of(square, start) },
            });
        }
        step += 1;
        ends = Some((start, square));
    }
    // No square was visited twice, so the count shows whether any is left.
    if step < (area - demand.blocked.len()) as u64 {
        if let Some(missing) = board.squares().find(|&square| taken.insert(board.index(square))) {
            return Err(Fault::Incomplete { steps: step, missing });
        }
    }
    match (ends, demand.ending) {
        (Some((first, last)), Ending::Closed) if !mover.attacks(last, first) => {
            Err(Fault::NotClosed { last, first })
        }
        (Some((_, found)), Ending::At(wanted)) if found != wanted => {
            Err(Fault::WrongEnd { found, wanted })
        }
        _ => Ok(()),
    }
}
