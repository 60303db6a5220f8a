//! Builds an entry to Skoczek, watches it and plays every game. It serves the `knight` command, and
//! has no stable API.
//!
//! An [`Entry`] is what the user names, made ready to run. An [`Engine`] plays it: one [`Game`], or
//! every position of a board. An [`Explanation`] then tells how well one game was played.

#![allow(clippy::missing_errors_doc, reason = "an error is a `Failure` or a message for the user")]
#![allow(clippy::must_use_candidate, reason = "the command is the only caller")]

mod engine;
mod entry;
mod explain;
mod game;
mod process;
pub mod signals;

pub use engine::{Cost, Engine, Failure, Replays, Rules, Tally};
pub use entry::{Entry, Recipe, build, serve};
pub use explain::{Ending, Explanation, Mistake, Need, Step, least_possible};
pub use game::{Record, Turn, game_of};
pub use process::raise_stack;
pub use sko_lib_shim::internal::{FromOne, Game, Settings};
