//! Finds the tours in a text.
//!
//! | File | Takes | Gives |
//! | --- | --- | --- |
//! | `line` | the tokens of a line | its class: space, words, steps or garbled |
//! | `rows`, `json` | steps | rows of cells |
//! | `cut` | rows | a `passage` for each tour or note |
//! | `grid`, `list` | a passage, by its `look` | a typed `tour` |
//! | `page` | tours, notes and words | each tour with its unused lines and its `doubt`s |
//!
//! `scan` leads each line through them.

mod cut;
mod doubt;
mod grid;
mod hints;
mod json;
mod line;
mod list;
mod look;
mod page;
pub(crate) mod passage;
mod rows;
mod scan;
mod tour;

pub use doubt::{Doubt, Outcome};
pub use grid::StepGrid;
pub use hints::{Claims, Hints, Layout};
pub use list::{Coordinates, MoveList};
pub use page::{MAX_TOURS, Reading};
pub use scan::read;
pub use tour::{Body, WrittenTour};
