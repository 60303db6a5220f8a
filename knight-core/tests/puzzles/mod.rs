//! Seeded puzzles that are cut from random tours. The benchmarks use them too.

use knight_core::{Board, Square};

use super::cut_boards::Witness;

/// A random `percent` of the steps of a random knight's tour, counted from 0.
pub fn clues(board: Board, percent: usize, seed: u64) -> Vec<(u64, Square)> {
    let mut clues: Vec<_> = (0..).zip(Witness::new(board, seed).squares).collect();
    fastrand::Rng::with_seed(!seed).shuffle(&mut clues);
    clues.truncate((clues.len() * percent + 50) / 100);
    clues
}
