//! What a contestant would write without the library.

use std::collections::VecDeque;

use knight_core::{Board, Square};

pub const JUMPS: [(i32, i32); 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

/// Tries all eight jumps against the edges.
#[inline]
pub fn moves(board: Board, from: Square) -> impl Iterator<Item = Square> {
    JUMPS
        .iter()
        .map(move |&(dx, dy)| {
            Square::new(from.x.wrapping_add_signed(dx), from.y.wrapping_add_signed(dy))
        })
        .filter(move |to| to.x < board.width() && to.y < board.height())
}

pub fn index(board: Board, square: Square) -> usize {
    (square.y * board.width() + square.x) as usize
}

/// The plain queue BFS. Like the routines that it is set against, it reuses its memory.
pub struct QueueBfs {
    board: Board,
    pub distances: Vec<u32>,
    queue: VecDeque<Square>,
}

impl QueueBfs {
    const UNSEEN: u32 = u32::MAX;
    pub const BLOCKED: u32 = u32::MAX - 1;

    pub fn new(board: Board) -> Self {
        Self { board, distances: vec![0; board.area() as usize], queue: VecDeque::new() }
    }

    pub fn run(&mut self, source: Square, blocked: &[Square]) {
        self.search(JUMPS, source, blocked, None);
    }

    /// The same with any `jumps`. It stops when it comes to `goal`.
    #[expect(clippy::inline_always, reason = "the jumps must stay constants")]
    #[inline(always)]
    pub fn search<const N: usize>(
        &mut self,
        jumps: [(i32, i32); N],
        source: Square,
        blocked: &[Square],
        goal: Option<Square>,
    ) {
        let (board, distances, queue) = (self.board, &mut self.distances[..], &mut self.queue);
        distances.fill(Self::UNSEEN);
        for &square in blocked {
            distances[index(board, square)] = Self::BLOCKED;
        }
        distances[index(board, source)] = 0;
        queue.push_back(source);
        while let Some(square) = queue.pop_front() {
            if Some(square) == goal {
                return queue.clear();
            }
            let distance = distances[index(board, square)] + 1;
            for (dx, dy) in jumps {
                let (x, y) = (square.x.wrapping_add_signed(dx), square.y.wrapping_add_signed(dy));
                let next = Square::new(x, y);
                if x < board.width()
                    && y < board.height()
                    && distances[index(board, next)] == Self::UNSEEN
                {
                    distances[index(board, next)] = distance;
                    queue.push_back(next);
                }
            }
        }
    }
}
