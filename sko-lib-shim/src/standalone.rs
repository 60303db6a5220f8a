//! The judge of an entry that runs on its own: one game, from stdin.

use std::env;
use std::io::{self, IsTerminal};

use knight_core::Square;

use crate::coordinates;
use crate::game::Game;
use crate::game_text::{self, FORMS};
use crate::settings::GAME_VARIABLE;
use crate::verdict::{self, GameVerdict, note};

pub(crate) struct StandaloneJudge {
    game: Game,
    max_questions: Option<u64>,
}

impl StandaloneJudge {
    pub(crate) fn read(max_questions: Option<u64>) -> Result<Self, String> {
        if let Some(text) = env::var_os(GAME_VARIABLE).filter(|text| !text.is_empty()) {
            let game = game_text::read_game(text.as_encoded_bytes(), "it")
                .map_err(|cause| format!("{GAME_VARIABLE}: {cause}"))?;
            return Ok(Self { game, max_questions });
        }
        if io::stdin().is_terminal() {
            note(format_args!("skolib: type {FORMS}, then end the input (Ctrl-D)"));
        }
        Ok(Self { game: game_text::read_game(io::stdin().lock(), "stdin")?, max_questions })
    }

    pub(crate) const fn side(&self) -> u32 {
        self.game.arena.side()
    }

    pub(crate) fn ask(&mut self, x: i64, y: i64) -> u32 {
        let number = verdict::count_question();
        let question = self.square("pytanie", x, y);
        if let Some(limit) = self.max_questions.filter(|&limit| number > limit) {
            GameVerdict::Failed(format!("question {number} is past the limit of {limit}")).exit();
        }
        self.game.answer(question)
    }

    pub(crate) fn verdict_on(&self, x: i64, y: i64) -> GameVerdict {
        let guess = self.square("odpowiedz", x, y);
        match self.game.objection(guess) {
            None => GameVerdict::Found(guess),
            Some(why) => GameVerdict::Failed(format!("wrong answer ({x}, {y}): {why}")),
        }
    }

    fn square(&self, function: &str, x: i64, y: i64) -> Square {
        verdict::refuse_call_after_guess();
        let square = coordinates::square_from_one(self.game.arena, x, y);
        square.unwrap_or_else(|cause| GameVerdict::Failed(format!("{function}: {cause}")).exit())
    }
}
