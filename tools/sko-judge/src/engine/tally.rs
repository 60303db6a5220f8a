//! The figures of one game, and of many.

use std::cmp::Reverse;
use std::time::{Duration, SystemTime};

use knight_core::Square;
use knight_core::locate::Arena;
use sko_lib_shim::internal::Game;

/// How many of a board's worst positions are kept. Each gives three games to play first on the next
/// board, and a slow entry has time for only a few.
const KEPT_WORST: usize = 3;

/// What one game took, or the most that any of several did.
#[derive(Clone, Copy, Default)]
pub struct Cost {
    /// The calls of `pytanie`.
    pub questions: u64,
    /// The entry's own CPU time, where it can be measured.
    pub cpu_time: Option<Duration>,
    /// Its peak of resident bytes, likewise.
    pub memory: Option<u64>,
    /// Its peak of mapped bytes, used or not, likewise.
    pub address_space: Option<u64>,
    /// Whether it could have opened a file, or started a thread or a process, unnoticed.
    pub is_unwatched: bool,
}

impl Cost {
    /// The greater of each figure.
    #[must_use]
    pub fn max(self, other: Self) -> Self {
        Self {
            questions: self.questions.max(other.questions),
            cpu_time: self.cpu_time.max(other.cpu_time),
            memory: self.memory.max(other.memory),
            address_space: self.address_space.max(other.address_space),
            is_unwatched: self.is_unwatched || other.is_unwatched,
        }
    }
}

/// A game that the entry won, or is still playing.
#[derive(Clone, Copy)]
pub struct Win {
    pub cost: Cost,
    pub opening: Option<Square>,
    /// A hash of its questions, to tell whether another game had the same.
    pub fingerprint: u64,
    /// When its process made its first call. By then an entry has chosen its seed, as a rule.
    pub began: SystemTime,
}

impl Win {
    pub fn starting_now() -> Self {
        let cost = Cost { is_unwatched: true, ..Cost::default() };
        Self { cost, opening: None, fingerprint: 0, began: SystemTime::now() }
    }
}

/// The games that were played on one board.
pub struct Tally {
    /// The board.
    pub arena: Arena,
    /// How many the entry won. The other figures are of those.
    won: u64,
    /// How many it lost.
    pub failed: u64,
    /// The most that a game took.
    pub most: Cost,
    total_questions: u64,
    /// Most questions first, then row by row, so the order of the games makes no difference.
    worst: Vec<(Square, Win)>,
    /// The first position, row by row, that was lost.
    first_lost: Option<Square>,
}

impl Tally {
    pub(super) fn new(arena: Arena) -> Self {
        let (most, worst) = (Cost::default(), Vec::new());
        Self { arena, won: 0, failed: 0, most, total_questions: 0, worst, first_lost: None }
    }

    pub(super) fn add_win(&mut self, knight: Square, win: Win) {
        self.won += 1;
        self.total_questions += win.cost.questions;
        self.most = self.most.max(win.cost);
        self.worst.push((knight, win));
        self.worst.sort_unstable_by_key(|(knight, win)| (Reverse(win.cost.questions), *knight));
        self.worst.truncate(KEPT_WORST);
    }

    pub(super) fn add_loss(&mut self, knight: Square) {
        self.failed += 1;
        self.first_lost = Some(self.first_lost.map_or(knight, |first| first.min(knight)));
    }

    /// A few of the games that took the most questions, from the very worst.
    pub(super) fn worst(&self) -> &[(Square, Win)] {
        &self.worst
    }

    /// The games that were won or lost.
    pub fn played(&self) -> u64 {
        self.won + self.failed
    }

    /// Whether every position was played.
    pub fn is_complete(&self) -> bool {
        self.played() == self.arena.board().area()
    }

    /// The mean number of questions, if any game was won.
    #[expect(clippy::cast_precision_loss, reason = "both counts are far below 2^52")]
    pub fn mean(&self) -> Option<f64> {
        (self.won > 0).then(|| self.total_questions as f64 / self.won as f64)
    }

    /// A game that was lost, or else one that took the most questions.
    pub fn worst_game(&self) -> Game {
        Game::fixed(self.arena, self.first_lost.unwrap_or_else(|| self.worst[0].0))
    }
}
