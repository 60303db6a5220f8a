//! Reads decorated text by its evidence: it tries a closed set of readings, and counts the moves
//! under each.
//!
//! | File | Job |
//! | --- | --- |
//! | `cell`, `sheet` | turn lines into cells, and note what stands between them |
//! | `grids`, `lists` | offer every reading of some cells |
//! | `search` | chooses among the offers |
//! | `leftovers` | says whether the cells that were not read could change a verdict |

pub mod cell;
mod found;
mod grids;
pub mod leftovers;
mod lists;
mod search;
mod sheet;
pub mod table;

pub use found::Found;
pub use search::search;
pub use sheet::Sheet;
