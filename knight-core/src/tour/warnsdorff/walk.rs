//! The rule itself. Ties go to the move that leads most away from the centre, so the path clears
//! the edges first and spirals inward.
//!
//! The board is kept as a grid of *cells* with a border around it, so that no jump needs a test:
//!
//! ```text
//!   # # # # # # # #
//!   # # # # # # # #
//!   # # 2 3 3 2 # #      a free square holds the number of its free neighbours
//!   # # 2 2 2 2 # #      # holds TAKEN, less one for each visited neighbour
//!   # # 2 3 3 2 # #      a visited square holds TAKEN plus its free neighbours
//!   # # # # # # # #
//!   # # # # # # # #
//! ```

use alloc::vec;
use alloc::vec::Vec;

use crate::moves::JUMPS;
use crate::{Board, Square};

/// The width of the border: the length of the longest jump.
const BORDER: usize = 2;
/// The most *exits*, or free neighbours, that a square can have.
const MAX_EXITS: u8 = 8;
/// Added to the exits of a visited or border cell. Each of its eight neighbours takes one away,
/// which leaves it far above [`MAX_EXITS`].
const TAKEN: u8 = 32;

/// Each of the eight jumps gets one key, and the least key wins, so the choice has no branch:
///
/// ```text
///   63        40 39                          3 2      0
///   ┌───────────┬─────────────────────────────┬────────┐
///   │   exits   │ how far inward, signed      │  jump  │
///   └───────────┴─────────────────────────────┴────────┘
/// ```
///
/// The fields are added, so a negative middle field borrows from the exits. It is under 2³² in
/// size even on the longest board, too little to change the order of two different exit counts.
const EXITS_SHIFT: u32 = 40;
const JUMP_BITS: u32 = 3;
/// Keys of free squares lie below this, and those of taken cells above.
const DEAD_END: i64 = (TAKEN as i64 / 2) << EXITS_SHIFT;

/// A path that grows by the rule.
pub(super) struct Walker {
    pub(super) board: Board,
    /// The square that it spirals toward.
    centre: Square,
    path: Vec<Square>,
    /// For each square's cell: its free neighbours, plus [`TAKEN`] once it is visited.
    exits: Vec<u8>,
    /// For each visited cell: its index in `path`.
    places: Vec<u32>,
}

impl Walker {
    pub(super) fn new(board: Board, centre: Square) -> Self {
        let cells = (board.width() as usize + 2 * BORDER) * (board.height() as usize + 2 * BORDER);
        let path = Vec::with_capacity(board.area() as usize);
        let mut walker =
            Self { board, centre, path, exits: vec![TAKEN; cells], places: vec![0; cells] };
        board.squares().for_each(|square| {
            let cell = walker.cell(square);
            walker.exits[cell] = board.moves(square).len() as u8;
        });
        walker
    }

    fn stride(&self) -> usize {
        self.board.width() as usize + 2 * BORDER
    }

    fn cell(&self, square: Square) -> usize {
        (square.y as usize + BORDER) * self.stride() + square.x as usize + BORDER
    }

    pub(super) fn path(&self) -> &[Square] {
        &self.path
    }

    pub(super) fn into_path(self) -> Vec<Square> {
        self.path
    }

    /// The index in the path of a square that it has visited.
    pub(super) fn place(&self, square: Square) -> usize {
        self.places[self.cell(square)] as usize
    }

    pub(super) fn is_free(&self, square: Square) -> bool {
        self.exits[self.cell(square)] <= MAX_EXITS
    }

    /// Visits `head` and follows the rule from there. Returns the dead end.
    pub(super) fn walk(&mut self, mut head: Square) -> Square {
        let (stride, mut cell) = (self.stride() as isize, self.cell(head));
        let cell_steps = JUMPS.map(|jump| jump.dy as isize * stride + jump.dx as isize);
        let exits = &mut self.exits[..];
        loop {
            exits[cell] += TAKEN;
            self.places[cell] = self.path.len() as u32;
            self.path.push(head);

            // How far a jump leads inward is its dot product with the way to the centre.
            let toward = |centre: u32, at: u32| (i64::from(centre) - i64::from(at)) << JUMP_BITS;
            let (inward_x, inward_y) =
                (toward(self.centre.x, head.x), toward(self.centre.y, head.y));
            let mut least_key = i64::MAX;
            for (index, jump) in JUMPS.iter().enumerate() {
                let left = &mut exits[cell.wrapping_add_signed(cell_steps[index])];
                *left -= 1;
                let inward = inward_x * i64::from(jump.dx) + inward_y * i64::from(jump.dy);
                least_key =
                    least_key.min((i64::from(*left) << EXITS_SHIFT) + inward + index as i64);
            }
            if least_key > DEAD_END {
                return head;
            }
            let index = least_key as usize % (1 << JUMP_BITS);
            head = head.shifted(JUMPS[index]);
            cell = cell.wrapping_add_signed(cell_steps[index]);
        }
    }

    /// Reverses the path from index `cut` on, and returns its new head.
    pub(super) fn reverse_from(&mut self, cut: usize) -> Square {
        let head = self.path[cut];
        self.path[cut..].reverse();
        for place in cut..self.path.len() {
            let cell = self.cell(self.path[place]);
            self.places[cell] = place as u32;
        }
        head
    }
}
