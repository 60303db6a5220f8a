//! Completes a tour of which some steps are given.
