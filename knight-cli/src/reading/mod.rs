//! All guessing of how a person's file is laid out. It hands on typed values, and does no I/O.
//!
//! ```text
//!                            ┌─► tours: grids and lists of moves
//! bytes ─► lines ─► token ───┤
//!                            └─► holes: maps and lists of blocked squares
//! ```
//!
//! A layout is chosen by the look of the text, never by trying layouts until one gives a right
//! answer. Whatever is passed over is reported.

mod header;
pub mod holes;
mod lines;
mod number;
mod token;
pub mod tours;

use std::fmt;

pub use lines::Lines;

/// Why a text gives no value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unreadable {
    /// It has no layout that is known, or more than one.
    Layout(String),
    /// Its layout is clear, and what it says cannot be right.
    Content(String),
    /// It is past a limit.
    Limit(String),
}

impl fmt::Display for Unreadable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Layout(why) | Self::Content(why) | Self::Limit(why)) = self;
        f.write_str(why)
    }
}

impl std::error::Error for Unreadable {}

/// `text` in quotes, cut short and made safe to print.
fn quote(text: &str) -> String {
    /// Enough for any number.
    const SHOWN: usize = 24;
    let safe = |character: char| if character.is_control() { '\u{fffd}' } else { character };
    let shown: String = text.chars().take(SHOWN).map(safe).collect();
    format!("'{shown}{}'", if text.chars().nth(SHOWN).is_some() { "..." } else { "" })
}
