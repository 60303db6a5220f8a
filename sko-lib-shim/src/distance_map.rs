//! Checks that a stream of numbers is one knight's distance map, in O(n) memory.
//!
//! The knight is unknown until its 0 arrives. Until then the check keeps the positions that fit
//! every number so far, and any one of them can give those numbers again.

use knight_core::Square;
use knight_core::locate::Arena;

use crate::coordinates::FromOne;

const ORIGIN: Square = Square::new(0, 0);

pub(crate) struct MapCheck {
    arena: Arena,
    /// The positions that fit every number before `misfit`.
    knights: Vec<Square>,
    /// The first number that left no position.
    misfit: Option<(Square, i64)>,
    first_zero: Option<Square>,
}

impl MapCheck {
    /// Starts from the top left square's number.
    pub(crate) fn new(arena: Arena, number: i64) -> Self {
        let fits = |&knight: &Square| i64::from(arena.distance(knight, ORIGIN)) == number;
        let knights: Vec<_> = arena.board().squares().filter(fits).collect();
        let misfit = knights.is_empty().then_some((ORIGIN, number));
        Self { arena, knights, misfit, first_zero: (number == 0).then_some(ORIGIN) }
    }

    /// Takes the next square's number, row by row.
    #[inline]
    pub(crate) fn add(&mut self, square: Square, number: i64) {
        if number == 0 {
            self.first_zero.get_or_insert(square);
        }
        if self.misfit.is_some() {
            return;
        }
        let fits = |&knight: &Square| i64::from(self.arena.distance(knight, square)) == number;
        if !self.knights.iter().any(fits) {
            self.misfit = Some((square, number));
        } else if self.knights.len() > 1 {
            self.knights.retain(fits);
        }
    }

    /// The knight, or the first square whose number is wrong for a knight on the first 0.
    pub(crate) fn finish(self) -> Result<Square, String> {
        let knight = self.first_zero.ok_or("the board has no 0, so it has no knight")?;
        let Some(misfit) = self.misfit else { return Ok(knight) };

        let truth = |square| i64::from(self.arena.distance(knight, square));
        let earlier = self.knights.first().and_then(|&stand_in| {
            let squares = self.arena.board().squares().take_while(|&square| square != misfit.0);
            squares
                .map(|square| (square, self.arena.distance(stand_in, square).into()))
                .find(|&(square, number)| number != truth(square))
        });
        let (square, number) = earlier.unwrap_or(misfit);
        Err(format!(
            "row {}, column {} holds {number}, but its distance from the 0 at {} is {}",
            square.y + 1,
            square.x + 1,
            FromOne(knight),
            truth(square),
        ))
    }
}
