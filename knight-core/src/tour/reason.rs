//! The proofs that a [`Problem`](super::Problem) has no tour, and their wording.

use core::fmt;

use super::Obstacle;
use crate::Square;

/// A proof that no tour exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// The board would have no such knight's tour wherever it ended.
    Rectangle(Obstacle),
    /// Every move changes colour, so the number of squares rules out the colours of these ends.
    EndColours {
        /// The first square.
        from: Square,
        /// The last square.
        to: Square,
    },
    /// The tour has more than one square, so it cannot both start and end on this one.
    SameEnds(Square),
    /// Every square is blocked.
    NoFreeSquare,
    /// No sequence of moves joins two of the free squares.
    Unreachable {
        /// One of them.
        from: Square,
        /// The other.
        to: Square,
    },
    /// Part of the board lies behind a single square, so an end of the tour must lie there. But the
    /// tour is closed, or its ends are given or needed in other such parts.
    Pocket {
        /// A square of that part.
        inside: Square,
        /// The only square that leads to it.
        entrance: Square,
    },
    /// The colours alternate along a tour, and one is too common for that. For a piece that keeps
    /// to one colour of the chessboard, the colours are stripes that each of its moves changes.
    ColourCounts {
        /// A square of the more common colour.
        square: Square,
        /// The free squares of that colour.
        more: u32,
        /// The free squares of the other.
        fewer: u32,
    },
    /// The colours alternate along a tour, so both its ends have the more common one.
    EndOnRarerColour {
        /// The given end that does not.
        end: Square,
        /// The free squares of the other colour.
        more: u32,
        /// The free squares of this end's colour.
        fewer: u32,
    },
    /// Both colours are equally common, so a tour's ends differ in colour, and the given ones do
    /// not.
    EndsAlike {
        /// The first square.
        from: Square,
        /// The last square.
        to: Square,
        /// The free squares of each colour.
        each: u32,
    },
    /// A square with no move to spare must use all that it has, and no loop may close early.
    /// Following these rules leads to a contradiction at this square.
    ForcedMoves(Square),
    /// Some squares need more moves than their neighbours can take.
    Crowded {
        /// One of them.
        square: Square,
        /// Their number.
        squares: u32,
        /// How many moves they lack at best.
        missing: u32,
    },
    /// Every way between two squares takes a move that would leave some square short of moves.
    Separated {
        /// One of them.
        from: Square,
        /// The other.
        to: Square,
    },
    /// An exhaustive search found no tour.
    Exhausted {
        /// The number of free squares.
        squares: u32,
    },
    /// Each square can be given a toll, which every move to or from it pays. All tours would cost
    /// the same, but even the cheapest moves that connect the squares cost more than that.
    Tolls,
}

impl Reason {
    /// The reason in words, with each square written as `name` gives it. `Display` writes them as
    /// the library counts.
    pub fn naming<D: fmt::Display>(self, name: impl Fn(Square) -> D) -> impl fmt::Display {
        Named { reason: self, name }
    }
}

struct Named<F> {
    reason: Reason,
    name: F,
}

impl<D: fmt::Display, F: Fn(Square) -> D> fmt::Display for Named<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = &self.name;
        match self.reason {
            Reason::Rectangle(obstacle) => obstacle.fmt(f),
            Reason::EndColours { from, to } => {
                let (have, need) = if from.is_even() == to.is_even() {
                    ("have the same colour", "an even number of squares has ends of both colours")
                } else {
                    ("differ in colour", "an odd number of squares has ends of one colour")
                };
                let (from, to) = (name(from), name(to));
                write!(
                    f,
                    "{from} and {to} {have}, but every move changes colour, so a tour of {need}"
                )
            }
            Reason::SameEnds(square) => {
                write!(f, "a tour visits {} once, so it cannot start and end there", name(square))
            }
            Reason::NoFreeSquare => f.write_str("every square is blocked"),
            Reason::Unreachable { from, to } => {
                write!(f, "no sequence of moves leads from {} to {}", name(from), name(to))
            }
            Reason::Pocket { inside, entrance } => write!(
                f,
                "{} is in a part of the board that only {} leads to, so the tour would have to \
                 start or end in that part, and it has no end to spare",
                name(inside),
                name(entrance)
            ),
            Reason::ColourCounts { square, more, fewer } => {
                let tour = if more - fewer == 1 { "closed tour" } else { "tour" };
                write!(
                    f,
                    "the colours alternate along a {tour}, but the free squares number {more} of \
                     the colour of {} and {fewer} of the other",
                    name(square)
                )
            }
            Reason::EndOnRarerColour { end, more, fewer } => write!(
                f,
                "the free squares number {fewer} of the colour of {} and {more} of the other, and \
                 the colours alternate, so a tour starts and ends on the other",
                name(end)
            ),
            Reason::EndsAlike { from, to, each } => write!(
                f,
                "{} and {} have the same colour, but the free squares number {each} of each, and \
                 the colours alternate, so a tour has one end on each",
                name(from),
                name(to)
            ),
            Reason::ForcedMoves(square) => write!(
                f,
                "a square with no move to spare must use all that it has, and no loop may close \
                 early; following these two rules leads to a contradiction at {}",
                name(square)
            ),
            Reason::Crowded { square, squares, missing } => write!(
                f,
                "{squares} squares, among them {}, need more moves than their \
                 neighbours can take: {missing} more",
                name(square)
            ),
            Reason::Separated { from, to } => write!(
                f,
                "every way from {} to {} takes a move that would leave some square short of moves",
                name(from),
                name(to)
            ),
            Reason::Exhausted { squares } => {
                write!(f, "an exhaustive search of the {squares} free squares found none")
            }
            Reason::Tolls => f.write_str(
                "the squares can be given tolls by which every way to connect them costs more \
                 than a tour would",
            ),
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.naming(|square| square).fmt(f)
    }
}
