//! Cuts a stream of bytes into lines of UTF-8 that end in `\n`, however the file was saved.

use std::iter;

use itertools::Itertools;
use knight_core::text::characters;

use super::Unreadable;

/// The longest line. A row of the widest grid that can be checked takes a third of this.
const MAX_LINE: usize = 1 << 30;
/// A line is given up once this many bytes of it hold no digit, space or symbol of a map. So
/// binary input without end gets its message at once.
const MAX_NOISE: usize = 1 << 20;

type Chunks<'a> = Box<dyn Iterator<Item = Vec<u8>> + 'a>;

/// ```text
/// buffer:  | lines that were read | whole lines | the start of a line |
///                                 ^ next        ^ whole
/// ```
pub struct Lines<'a> {
    chunks: Chunks<'a>,
    decoding: bool,
    after_cr: bool,
    buffer: Vec<u8>,
    next: usize,
    whole: usize,
    /// How many lines were read.
    count: u64,
}

impl<'a> Lines<'a> {
    /// The lines of `chunks`, which may be cut anywhere.
    pub fn new(chunks: impl Iterator<Item = Vec<u8>> + 'a) -> Self {
        let (chunks, buffer) = (Box::new(chunks.fuse()), Vec::new());
        Self { chunks, decoding: false, after_cr: false, buffer, next: 0, whole: 0, count: 0 }
    }

    /// The number of the next line, from 1.
    #[inline]
    pub(super) fn number(&self) -> u64 {
        self.count + 1
    }

    /// One or more whole lines, which stay to be read. It is empty at the end.
    #[inline]
    pub(super) fn peek(&mut self) -> Result<&[u8], Unreadable> {
        if self.next == self.whole {
            self.refill()?;
        }
        Ok(&self.buffer[self.next..self.whole])
    }

    /// Passes the next `lines`, which take `bytes` with their ends.
    #[inline]
    pub(super) fn pass(&mut self, lines: usize, bytes: usize) {
        self.next += bytes;
        self.count += lines as u64;
    }

    /// The next line without its end, and its number.
    pub(super) fn read(&mut self) -> Result<Option<(u64, &str)>, Unreadable> {
        let Some(length) = self.peek()?.iter().position(|&byte| byte == b'\n') else {
            return Ok(None);
        };
        let start = self.next;
        self.pass(1, length + 1);
        let line = std::str::from_utf8(&self.buffer[start..start + length]);
        Ok(Some((self.count, line.expect("each chunk is ASCII, or was decoded"))))
    }

    #[cold]
    fn refill(&mut self) -> Result<(), Unreadable> {
        self.buffer.drain(..self.next);
        (self.next, self.whole) = (0, 0);
        let mut noise = 0;
        while let Some(chunk) = self.chunk() {
            let start = self.buffer.len();
            self.buffer.extend(&chunk);
            if let Some(last) = last_line_end(&chunk) {
                self.whole = start + last + 1;
                return Ok(());
            }
            let telling = |byte: &u8| byte.is_ascii_digit() || b" .#".contains(byte);
            noise = if chunk.iter().any(telling) { 0 } else { noise + chunk.len() };
            let line = self.number();
            if noise > MAX_NOISE {
                return Err(Unreadable::Layout(format!("line {line} is not text with numbers")));
            } else if self.buffer.len() > MAX_LINE {
                return Err(Unreadable::Limit(format!("line {line} is over {MAX_LINE} bytes")));
            }
        }
        if !self.buffer.is_empty() {
            self.buffer.push(b'\n');
            self.whole = self.buffer.len();
        }
        Ok(())
    }

    /// The next chunk as UTF-8, with `\n` for each line end. ASCII needs no decoding, so the
    /// decoder takes over only at the first chunk that holds anything else.
    fn chunk(&mut self) -> Option<Vec<u8>> {
        let mut chunk = self.chunks.next()?;
        let is_usual = |byte: u8| byte.is_ascii() && !matches!(byte, 0x0b | 0x0c | 0x1a);
        if !self.decoding && !all(&chunk, is_usual) {
            self.decoding = true;
            let rest = std::mem::replace(&mut self.chunks, Box::new(iter::empty()));
            // It starts with the unfinished line, since a byte order mark parts words inside one.
            let unfinished = std::mem::take(&mut self.buffer);
            self.chunks = decode([unfinished, chunk].into_iter().chain(rest));
            return self.chunk();
        }
        if self.after_cr || !all(&chunk, |byte| byte != b'\r') {
            chunk.retain_mut(|byte| {
                let ends_crlf = self.after_cr && *byte == b'\n';
                self.after_cr = *byte == b'\r';
                if self.after_cr {
                    *byte = b'\n';
                }
                !ends_crlf
            });
        }
        Some(chunk)
    }
}

/// With no early exit, the compiler turns this into vector instructions.
fn all(bytes: &[u8], wanted: impl Fn(u8) -> bool) -> bool {
    bytes.iter().fold(true, |all, &byte| all & wanted(byte))
}

/// The rows of a large grid are half a chunk long, so the search goes by blocks.
fn last_line_end(chunk: &[u8]) -> Option<usize> {
    const BLOCK: usize = 64;
    let block = chunk.chunks(BLOCK).rposition(|block| !all(block, |byte| byte != b'\n'))?;
    chunk[..chunk.len().min((block + 1) * BLOCK)].iter().rposition(|&byte| byte == b'\n')
}

fn decode<'a>(chunks: impl Iterator<Item = Vec<u8>> + 'a) -> Chunks<'a> {
    /// Large enough that the cost of a chunk does not show.
    const CHARACTERS: usize = 4096;
    Box::new(characters(chunks.flatten()).batching(|characters| {
        let text: String = characters.take(CHARACTERS).collect();
        (!text.is_empty()).then(|| text.into_bytes())
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lines_are_the_same_wherever_the_chunks_are_cut() {
        let texts: [(&[u8], &[&str]); 4] = [
            (b"1 2\r\n\r\n3\r4\n\r5", &["1 2", "", "3", "4", "", "5"]),
            ("1\r\n\u{feff}2\u{feff}3\u{a0}é\x1a".as_bytes(), &["1", "2 3 é "]),
            ("12\u{feff}3\n".as_bytes(), &["12 3"]),
            (b"2B1\xff\xfe7\0\r\0\n\x008\0", &["2B1 7", "8"]),
        ];
        for (text, expected) in texts {
            for size in 1..=text.len() {
                let mut lines = Lines::new(text.chunks(size).map(<[u8]>::to_vec));
                let read = iter::from_fn(|| Some(lines.read().unwrap()?.1.to_owned()));
                assert_eq!(read.collect_vec(), expected);
            }
        }
    }
}
