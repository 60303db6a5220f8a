//! Lists tours in the order of their squares.
