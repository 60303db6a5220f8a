//! The figures of one game, and of many.

use std::cmp::Reverse;
use std::time::Duration;

use knight_core::Square;

/// How many of a board's worst positions are kept. Each gives three games on the next board, where
/// a slow entry has time for few.
const KEPT_WORST: usize = 3;

/// What one game took, or the most that any of several did.
#[derive(Clone, Copy, Default)]
pub struct Cost {
    pub questions: u64,
    /// How long the judge waited for the entry.
    pub wall_time: Duration,
    /// The entry's own CPU time and its peak in bytes, where they can be measured.
    pub cpu_time: Option<Duration>,
    pub memory: Option<u64>,
}

/// The games that were won on one board.
#[derive(Default)]
pub struct Tally {
    pub games: u64,
    pub most: Cost,
    total_questions: u64,
    /// Most questions first, then row by row, so the order of the games makes no difference.
    worst: Vec<(Reverse<u64>, Square)>,
}

impl Tally {
    pub fn add(&mut self, knight: Square, cost: Cost) {
        self.games += 1;
        self.total_questions += cost.questions;
        self.most = Cost {
            questions: self.most.questions.max(cost.questions),
            wall_time: self.most.wall_time.max(cost.wall_time),
            cpu_time: self.most.cpu_time.max(cost.cpu_time),
            memory: self.most.memory.max(cost.memory),
        };
        self.worst.push((Reverse(cost.questions), knight));
        self.worst.sort_unstable();
        self.worst.truncate(KEPT_WORST);
    }

    #[expect(clippy::cast_precision_loss, reason = "both counts are far below 2^52")]
    pub fn mean(&self) -> f64 {
        self.total_questions as f64 / self.games as f64
    }

    /// A few of the positions that took the most questions, from the very worst.
    pub fn worst_positions(&self) -> impl Iterator<Item = Square> {
        self.worst.iter().map(|&(_, knight)| knight)
    }

    pub fn worst_position(&self) -> Square {
        self.worst_positions().next().expect("every board gets at least one game")
    }
}
