//! Pairs of squares, two to a line.
