//! Pictures. They hold only numbers and fixed words, so no text needs escaping.

mod canvas;
mod heat_map;
mod tour;

pub use canvas::Canvas;
pub use heat_map::heat_map;
pub use tour::tour;
