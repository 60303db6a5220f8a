//! Builds an entry to Skoczek, watches it and plays every game. It serves the `knight` command, and has no stable API.
