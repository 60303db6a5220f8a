//! Finds tours and boards in people's text. It serves the `knight` command, and has no stable API.
