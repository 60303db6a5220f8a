//! An entry for Skoczek, from the XXX Polish Olympiad in Informatics.
//!
//! The strategy is [`knight_core::locate`]. This crate speaks the task's interface, which counts
//! squares from 1.

#![no_std]
#![forbid(unsafe_code)]

use knight_core::Square;
pub use knight_core::locate::LocateError;
use knight_core::locate::locate;

/// Plays one game through the task's three functions, in O(n) time and memory.
///
/// # Errors
///
/// If the board's size is not one that the game has, or if no position fits the answers.
/// `odpowiedz` is then not called.
///
/// # Examples
///
/// ```
/// use knight_core::{Board, Square, distance};
///
/// let (board, knight) = (Board::square(8)?, Square::new(7, 1));
/// let pytanie = |x, y| {
///     let square = Square::new(x as u32 - 1, y as u32 - 1);
///     distance::between(board, knight, square).unwrap().unwrap() as i32
/// };
/// let mut answer = None;
/// sub_sko::play(|| 8, pytanie, |x, y| answer = Some((x, y)))?;
/// assert_eq!(answer, Some((8, 2)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn play(
    daj_n: impl FnOnce() -> i32,
    mut pytanie: impl FnMut(i32, i32) -> i32,
    odpowiedz: impl FnOnce(i32, i32),
) -> Result<(), LocateError> {
    let side = u32::try_from(daj_n()).unwrap_or(0);
    let knight = locate(side, &mut |square| {
        let (x, y) = from_one(square);
        // No position fits a negative distance, nor the largest one.
        u32::try_from(pytanie(x, y)).unwrap_or(u32::MAX)
    })?;
    let (x, y) = from_one(knight);
    odpowiedz(x, y);
    Ok(())
}

const fn from_one(square: Square) -> (i32, i32) {
    (square.x as i32 + 1, square.y as i32 + 1)
}
