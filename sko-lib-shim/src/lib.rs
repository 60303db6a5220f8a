//! A local judge for Skoczek, in place of the task's `skolib`.
//!
//! An entry calls [`daj_n`], [`pytanie`] and [`odpowiedz`]. Squares count from 1, with x the
//! column. Under `knight sko judge` the calls go to that command, which plays every position. In a
//! program that runs on its own, the first call reads all of stdin, which holds one of these:
//!
//! | Input | The knight |
//! | --- | --- |
//! | `N`, then N rows of N distances | stands on the 0 |
//! | `N at X Y` | stands on (X, Y) |
//! | `N adaptive` | is moved by an adversary, to wherever the answers so far allow |
//!
//! The judge ends the process: with 0 for a right answer, 1 for a failed entry and 2 for bad input.
//! After 0 or 1, the last line on stderr is `questions: M`. `SKO_TRANSCRIPT=1` shows each call on
//! stderr, and `SKO_MAX_QUESTIONS=M` fails an entry that asks more. `SKO_GAME` holds the game in
//! place of stdin, for a debugger that needs stdin itself.
//!
//! A program that uses any of the three functions fails if it ends without [`odpowiedz`].
//!
//! # Examples
//!
//! ```no_run,standalone_crate
//! use sko_lib_shim::{daj_n, odpowiedz, pytanie};
//!
//! let n = daj_n();
//! for y in 1..=n {
//!     for x in 1..=n {
//!         if pytanie(x, y) == 0 {
//!             odpowiedz(x, y);
//!         }
//!     }
//! }
//! ```

mod c_library;
mod calls;
mod coordinates;
mod distance_map;
mod ffi;
mod game;
mod game_text;
mod remote;
mod settings;
mod standalone;
mod verdict;
mod wire;

/// What the `knight` command of the same version shares with the shim. It may change at any time.
#[doc(hidden)]
pub mod internal {
    pub use crate::calls::serve;
    pub use crate::coordinates::{FromOne, square_from_one};
    pub use crate::game::Game;
    pub use crate::game_text::read_game;
    pub use crate::settings::{GAME_VARIABLE, Settings};
    pub use crate::wire::{ADDRESS_VARIABLE, Message, Order, Signal, Socket};

    /// The text of `skolib.h`.
    pub const HEADER: &str = include_str!("../skolib/skolib.h");
}

/// The side of the board.
#[must_use]
#[inline]
pub fn daj_n() -> i32 {
    ffi::start_on_load();
    calls::side()
}

/// The fewest moves that take the knight to (`x`, `y`). O(1) for a fixed knight.
///
/// A square off the board, or a question past the limit, ends the process with status 1.
#[expect(clippy::must_use_candidate, reason = "a question counts even if its answer is dropped")]
#[inline]
pub fn pytanie(x: i32, y: i32) -> i32 {
    ffi::start_on_load();
    calls::ask(x.into(), y.into())
}

/// Names the knight's square and ends the process, with status 0 if it is right and 1 if not.
#[inline]
pub fn odpowiedz(x: i32, y: i32) -> ! {
    ffi::start_on_load();
    calls::guess_and_exit(x.into(), y.into())
}
