//! One game of a proof, played against a knight that stands still.

use super::Oracle;
use super::arena::Arena;
use crate::Square;

/// Answers truly for one knight, and keeps the score.
pub(super) struct TrueAnswers {
    arena: Arena,
    knight: Square,
    questions: u32,
    /// Whether the knight and every question so far are on the board.
    is_legal: bool,
}

impl Oracle for TrueAnswers {
    fn distance_to(&mut self, square: Square) -> u32 {
        self.questions += 1;
        self.is_legal &= self.arena.board().contains(square);
        if self.is_legal { self.arena.distance(self.knight, square) } else { u32::MAX }
    }
}

/// The questions of one game: the opening, which must be answered `first_answer`, and those that
/// `play` asks after it. `None` if the game is lost.
pub(super) fn count_questions(
    arena: Arena,
    knight: Square,
    first_answer: u32,
    play: impl FnOnce(&mut TrueAnswers) -> Option<Square>,
) -> Option<u32> {
    let is_legal = arena.board().contains(knight);
    let mut oracle = TrueAnswers { arena, knight, questions: 0, is_legal };
    let is_found =
        arena.ask_opening(&mut oracle) == first_answer && play(&mut oracle) == Some(knight);
    (is_found && oracle.is_legal).then_some(oracle.questions)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The real strategy never loses, so faulty ones stand in for it.
    #[test]
    fn each_way_to_go_wrong_loses_the_game() {
        let (arena, knight) = (Arena::new(8).unwrap(), Square::new(2, 3));
        assert_eq!(count_questions(arena, knight, 1, |_| Some(knight)), Some(1));
        assert_eq!(count_questions(arena, knight, 3, |_| Some(knight)), None);
        assert_eq!(count_questions(arena, knight, 1, |_| Some(Square::new(2, 1))), None);
        assert_eq!(count_questions(arena, knight, 1, |_| None), None);
        let asks_off_the_board = |oracle: &mut TrueAnswers| {
            oracle.distance_to(Square::new(8, 0));
            Some(knight)
        };
        assert_eq!(count_questions(arena, knight, 1, asks_off_the_board), None);
    }
}
