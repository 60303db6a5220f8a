//! One size's closed tour, ready to be printed from any start.

use alloc::vec;
use alloc::vec::Vec;

use knight_core::tour::{Kind, Tour};
use knight_core::{Board, Square};

/// The columns that a number takes.
const FIELD: usize = 5;

/// The bytes in a grid of `side` rows.
pub(crate) const fn text_len(side: u32) -> usize {
    side as usize * (FIELD * side as usize + 1)
}

pub(crate) struct Circuit {
    /// Always even.
    side: u32,
    /// The step of each square, row by row.
    steps: Vec<u16>,
    /// The printed numbers from 1 to the area, and then the same again. To number the tour from
    /// another start, it is enough to begin reading this table at a later place.
    fields: Vec<u64>,
}

impl Circuit {
    /// The circuit of an even board from 6 to 98.
    pub(crate) fn new(board: Board) -> Self {
        let Ok(tour) = Tour::divide(board, Square::new(0, 0), Kind::Closed) else {
            unreachable!("the tests close a tour on every size");
        };
        let area = board.area() as usize;
        let (mut steps, mut fields) = (vec![0; area], vec![0; 2 * area]);
        for (index, square) in board.squares().enumerate() {
            steps[index] = tour.step_of(square).unwrap_or_default() as u16;
            fields[index] = field(index + 1);
            fields[index + area] = fields[index];
        }
        Self { side: board.width(), steps, fields }
    }

    /// Writes the grid, numbered from `start`, to the front of `room`, and returns its length.
    pub(crate) fn print(&self, start: Square, room: &mut [u8]) -> usize {
        let side = self.side as usize;
        let first = self.steps[start.y as usize * side + start.x as usize];
        let fields = &self.fields[self.steps.len() - usize::from(first)..];
        let lines = room.chunks_exact_mut(FIELD * side + 1);
        for (line, steps) in lines.zip(self.steps.chunks_exact(side)) {
            let (pairs, newline) = line.as_chunks_mut::<{ 2 * FIELD }>();
            // Two fields fill one 8-byte and one 2-byte store.
            for (text, &[left, right]) in pairs.iter_mut().zip(steps.as_chunks().0) {
                let (left, right) = (fields[usize::from(left)], fields[usize::from(right)]);
                text[..8].copy_from_slice(&(left | right << 40).to_le_bytes());
                text[8..].copy_from_slice(&((right >> 24) as u16).to_le_bytes());
            }
            newline[0] = b'\n';
        }
        text_len(self.side)
    }
}

/// `number` right-justified in [`FIELD`] columns, as the low bytes of a little-endian word.
fn field(mut number: usize) -> u64 {
    let mut text = 0;
    for _ in 0..FIELD {
        text = text << 8 | u64::from(if number == 0 { b' ' } else { b'0' + (number % 10) as u8 });
        number /= 10;
    }
    text
}
