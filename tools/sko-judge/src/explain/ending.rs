//! How a game ended, and the likeliest cause if it was lost.
//!
//! Most entries compute distances by the formula for the open plane. A board differs from that
//! beside a corner, whose diagonal neighbour is 4 moves away and not 2, and between the corners of
//! the 4x4 board. An entry that overlooks this rules out the true knight.

use knight_core::{Square, distance};
use sko_lib_shim::internal::Game;

use super::Explanation;

/// Where the knight was, and what the entry made of it.
#[derive(Clone, Copy)]
pub struct Ending {
    /// The knight's square. Against the adversary it is one that fits every answer, and that
    /// refutes the guess if any does.
    pub knight: Square,
    /// The square that the entry named, if it got so far.
    pub guess: Option<Square>,
    /// Whether the entry lost, for any reason.
    pub is_lost: bool,
}

impl Explanation {
    /// The ending of `game`, whose questions these are.
    pub fn ending(&self, game: &Game, guess: Option<Square>, is_lost: bool) -> Ending {
        let named = guess.unwrap_or_default();
        let knight = game.position().or_else(|| self.alternative_to(named)).unwrap_or(named);
        Ending { knight, guess, is_lost }
    }

    /// What the formula for the open plane gives from `square` to the question at `index`, if the
    /// board gives something else.
    pub fn differing_formula(&self, index: usize, square: Square) -> Option<u64> {
        let question = self.steps[index].turn.question;
        let offset = |from: u32, to: u32| i64::from(to) - i64::from(from);
        let on_plane =
            distance::on_plane(offset(square.x, question.x), offset(square.y, question.y));
        (on_plane != u64::from(self.arena.distance(square, question))).then_some(on_plane)
    }
}
