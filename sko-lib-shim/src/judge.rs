//! The one game that a process plays.

use std::fmt;
use std::io::{self, IsTerminal};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use knight_core::Square;
use knight_core::locate::{Arena, Oracle};

use crate::coordinates::{self, FromOne};
use crate::input::{self, FORMS, Knight};
use crate::settings::Settings;
use crate::verdict::{self, Verdict, note};

pub(crate) struct Judge {
    arena: Arena,
    knight: Knight,
    settings: Settings,
}

/// The game in progress. The first call reads it, and ends the process if it cannot.
pub(crate) fn current() -> MutexGuard<'static, Judge> {
    static JUDGE: LazyLock<Mutex<Judge>> = LazyLock::new(|| {
        Mutex::new(Judge::from_stdin().unwrap_or_else(|cause| Verdict::BadInput(cause).exit()))
    });
    JUDGE.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Judge {
    fn from_stdin() -> Result<Self, String> {
        crate::ffi::skolib_start();
        let settings = Settings::from_environment()?;
        if io::stdin().is_terminal() {
            note(format_args!("skolib: type {FORMS}, then end the input (Ctrl-D)"));
        }
        let (arena, knight) = input::read(io::stdin().lock())?;
        Ok(Self { arena, knight, settings })
    }

    pub(crate) fn side(&self) -> u32 {
        self.record(format_args!("daj_n() -> {}", self.arena.side()));
        self.arena.side()
    }

    pub(crate) fn ask(&mut self, x: i64, y: i64) -> u32 {
        let number = verdict::count_question();
        let question = self.square("pytanie", x, y);
        if let Some(limit) = self.settings.max_questions.filter(|&limit| number > limit) {
            Verdict::Failed(format!("question {number} is past the limit of {limit}")).exit();
        }
        let answer = match &mut self.knight {
            Knight::Fixed(knight) => self.arena.distance(*knight, question),
            Knight::Adaptive(adversary) => adversary.distance_to(question),
        };
        self.record(format_args!("pytanie({x}, {y}) -> {answer}"));
        answer
    }

    pub(crate) fn guess(&self, x: i64, y: i64) -> ! {
        self.record(format_args!("odpowiedz({x}, {y})"));
        let guess = self.square("odpowiedz", x, y);
        let objection = match &self.knight {
            Knight::Fixed(knight) => {
                (*knight != guess).then(|| format!("the knight is on {}", FromOne(*knight)))
            }
            Knight::Adaptive(adversary) => adversary.alternative(guess).map(|other| {
                let fits = if adversary.allows(guess) { "also fits" } else { "fits, unlike it," };
                format!("{} {fits} every answer", FromOne(other))
            }),
        };
        match objection {
            None => Verdict::Found(guess).exit(),
            Some(why) => Verdict::Failed(format!("wrong answer ({x}, {y}): {why}")).exit(),
        }
    }

    fn square(&self, function: &str, x: i64, y: i64) -> Square {
        let square = coordinates::square(self.arena, x, y);
        square.unwrap_or_else(|cause| Verdict::Failed(format!("{function}: {cause}")).exit())
    }

    fn record(&self, call: fmt::Arguments<'_>) {
        if self.settings.transcript {
            note(call);
        }
    }
}
