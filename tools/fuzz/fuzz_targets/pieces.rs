//! A source that pauses, as a pipe may anywhere.

use std::io::{Read, Result};

struct Pieces<'a>(&'a [u8], usize);

/// `text`, at most `length` bytes at a time.
pub fn of(text: &[u8], length: usize) -> impl Read {
    Pieces(text, length)
}

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        let length = buffer.len().min(self.1);
        self.0.read(&mut buffer[..length])
    }
}
