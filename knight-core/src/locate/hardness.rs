//! How hard it is to find a knight among some positions, for a player who makes no mistake.
//!
//! On a small board exact search says so. On a larger one it is too slow, so a small set is cut
//! down to its densest part and the board around that, and a large set is only estimated.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::{Arena, fewest_questions};
use crate::{Board, Square};

/// On boards up to this side, every set is searched exactly. That takes up to 0.3 s.
const EXACT_SIDE: u32 = 10;

/// On larger boards, sets up to this size are searched, by the questions around them. It is a
/// little more than two good questions leave.
const SEARCHED_POSITIONS: usize = 16;

/// A clump is the positions within this many rows and columns of one of them. Where two rings
/// cross, they share a patch that is no wider.
const CLUMP_RADIUS: u32 = 12;

/// How far around a clump the questions are tried. Our own strategy never needs more than 7.
const MARGIN: u32 = 8;

/// Greater is harder. By the derived order, a set too large to search is harder than any other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Hardness {
    /// Minimax search gave the questions that are needed.
    Searched { questions: u32, positions: usize },
    /// Too many to search, so judged by what the best of a few next questions may leave.
    Estimated { after_next: usize, positions: usize },
}

pub(super) struct Assessor {
    arena: Arena,
    /// Clumps repeat along a ring, and cropping makes the repeats equal. The key is the cropped
    /// board's width and height, and the clump on it.
    searched: BTreeMap<(u32, u32, Vec<Square>), u32>,
}

impl Assessor {
    pub(super) fn new(arena: Arena) -> Self {
        Self { arena, searched: BTreeMap::new() }
    }

    pub(super) fn hardness(&mut self, set: &[Square]) -> Hardness {
        let positions = set.len();
        let (board, set) = if self.arena.side() <= EXACT_SIDE {
            (self.arena.board(), set.to_vec())
        } else if positions <= SEARCHED_POSITIONS {
            self.crop(&largest_clump(set))
        } else {
            return Hardness::Estimated { after_next: self.after_next_question(set), positions };
        };
        let key = (board.width(), board.height(), set);
        let questions = *self.searched.entry(key).or_insert_with_key(|(_, _, set)| {
            fewest_questions(board, set).expect("the set and its board are within the limits")
        });
        Hardness::Searched { questions, positions }
    }

    /// The part of the board within [`MARGIN`] of `clump`, and the clump's squares on it.
    fn crop(&self, clump: &[Square]) -> (Board, Vec<Square>) {
        let span = |axis: fn(&Square) -> u32| {
            let low = clump.iter().map(axis).min().unwrap_or(0).saturating_sub(MARGIN);
            let high = clump.iter().map(axis).max().unwrap_or(0) + MARGIN;
            (low, self.arena.side().min(high + 1) - low)
        };
        let ((left, width), (top, height)) = (span(|square| square.x), span(|square| square.y));
        let board = Board::new(width, height).expect("a part of a board is a board");
        (board, clump.iter().map(|square| Square::new(square.x - left, square.y - top)).collect())
    }

    /// The most positions that can be left by the best question on a corner or an end of `set`.
    fn after_next_question(&self, set: &[Square]) -> usize {
        let last = self.arena.side() - 1;
        let corners = [(0, 0), (last, 0), (0, last), (last, last)].map(|(x, y)| Square::new(x, y));
        let largest_group = |&question: &Square| {
            let mut sizes = alloc::vec![0; self.arena.distance_bound() as usize + 1];
            for &position in set {
                sizes[self.arena.distance(position, question) as usize] += 1;
            }
            sizes.into_iter().max().unwrap_or(0)
        };
        corners.iter().chain(set.first()).chain(set.last()).map(largest_group).min().unwrap_or(0)
    }
}

fn largest_clump(set: &[Square]) -> Vec<Square> {
    let around = |centre: &Square| -> Vec<Square> {
        let gap = |square: &Square| square.x.abs_diff(centre.x).max(square.y.abs_diff(centre.y));
        set.iter().copied().filter(|square| gap(square) <= CLUMP_RADIUS).collect()
    };
    set.iter().map(around).max_by_key(Vec::len).unwrap_or_default()
}
