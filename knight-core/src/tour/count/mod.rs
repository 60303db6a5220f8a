//! Counts tours without listing them.
