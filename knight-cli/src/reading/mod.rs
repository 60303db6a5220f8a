//! The readers are in `knight-read`.
