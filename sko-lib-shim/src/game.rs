//! One game, as its judge sees it.

use std::fmt;

use knight_core::Square;
use knight_core::locate::{Adversary, Arena, Oracle};

use crate::coordinates::FromOne;

/// A board and its knight. It prints as the line that describes it, such as `13 at 7 10`.
#[derive(Clone, Debug)]
pub struct Game {
    /// The board.
    pub arena: Arena,
    knight: Knight,
}

#[derive(Clone, Debug)]
enum Knight {
    Fixed(Square),
    Adaptive(Adversary),
}

impl Game {
    /// The game in which the knight stays on `knight`, a square of `arena`.
    #[must_use]
    pub const fn fixed(arena: Arena, knight: Square) -> Self {
        Self { arena, knight: Knight::Fixed(knight) }
    }

    /// The game against the adversary.
    #[must_use]
    pub const fn adaptive(arena: Arena) -> Self {
        Self { arena, knight: Knight::Adaptive(Adversary::new(arena)) }
    }

    /// The knight's square, unless the adversary moves it.
    #[must_use]
    pub const fn position(&self) -> Option<Square> {
        match self.knight {
            Knight::Fixed(knight) => Some(knight),
            Knight::Adaptive(_) => None,
        }
    }

    /// The knight's distance to `question`, a square of the board.
    pub fn answer(&mut self, question: Square) -> u32 {
        match &mut self.knight {
            Knight::Fixed(knight) => self.arena.distance(*knight, question),
            Knight::Adaptive(adversary) => adversary.distance_to(question),
        }
    }

    /// Why `guess` is wrong, if it is.
    #[must_use]
    pub fn objection(&self, guess: Square) -> Option<String> {
        match &self.knight {
            Knight::Fixed(knight) => {
                (*knight != guess).then(|| format!("the knight is on {}", FromOne(*knight)))
            }
            Knight::Adaptive(adversary) => adversary.alternative(guess).map(|other| {
                if adversary.allows(guess) {
                    format!("{} also fits every answer", FromOne(other))
                } else {
                    format!("the answers rule it out, and the knight can be on {}", FromOne(other))
                }
            }),
        }
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.position() {
            Some(Square { x, y }) => write!(f, "{} at {} {}", self.arena.side(), x + 1, y + 1),
            None => write!(f, "{} adaptive", self.arena.side()),
        }
    }
}
