//! The private modules that the targets test, compiled a second time from their own files.
//!
//! They stand at the same paths as at home, so that their `crate::` imports hold.

#[path = "../../knight-cli/src/values/mod.rs"]
pub mod values;

#[path = "../../knight-cli/src/reading/mod.rs"]
pub mod reading;
