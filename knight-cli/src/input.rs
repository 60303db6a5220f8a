//! Input from a file or stdin.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::iter::{self, Flatten};
use std::path::Path;

use anyhow::{Context, Result};
use itertools::Itertools;
use knight_core::text::{Word, Words};

use crate::outcome::tell;
use crate::progress;
use crate::reading::Lines;

/// What messages call the input at `path`. `-` is stdin.
pub fn name(path: &Path) -> String {
    if path == Path::new("-") { "stdin".to_owned() } else { path.display().to_string() }
}

/// The bytes at `path`, with a progress bar unless someone is typing them.
pub fn open(path: &Path) -> Result<Box<dyn Read>> {
    if path != Path::new("-") {
        let file = File::open(path).with_context(|| format!("cannot read {}", name(path)))?;
        let size = file.metadata().ok().map(|metadata| metadata.len()).filter(|&size| size > 0);
        Ok(Box::new(progress::bar("reading", size).wrap_read(file)))
    } else if io::stdin().is_terminal() {
        tell(format_args!("knight: reading stdin; end it with Ctrl-D"));
        Ok(Box::new(io::stdin()))
    } else {
        Ok(Box::new(progress::bar("reading", None).wrap_read(io::stdin())))
    }
}

/// Runs `read` on `source`, which came from `path`, in chunks. A read error ends them, and takes
/// the place of the result.
fn with_chunks<T>(
    path: &Path,
    source: impl Read,
    read: impl FnOnce(&mut dyn Iterator<Item = Vec<u8>>) -> T,
) -> Result<T> {
    /// As much as a pipe holds on Linux.
    const CHUNK: usize = 64 << 10;
    let mut source = BufReader::with_capacity(CHUNK, source);
    let chunks = iter::from_fn(|| {
        loop {
            match source.fill_buf().map(<[u8]>::to_vec) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Ok(chunk) => {
                    source.consume(chunk.len());
                    return (!chunk.is_empty()).then_some(Ok(chunk));
                }
                failed => return Some(failed),
            }
        }
    });
    chunks
        .process_results(|mut chunks| read(&mut chunks))
        .with_context(|| format!("cannot read {}", name(path)))
}

/// Runs `read` on the lines of `source`, which came from `path`.
pub fn with_lines<T>(path: &Path, source: impl Read, read: impl FnOnce(Lines) -> T) -> Result<T> {
    with_chunks(path, source, |chunks| read(Lines::new(chunks)))
}

type Bytes<'a> = Flatten<&'a mut dyn Iterator<Item = Vec<u8>>>;

/// Runs `read` on the bytes at `path`.
pub fn with_bytes<T>(path: &Path, read: impl FnOnce(Bytes) -> T) -> Result<T> {
    with_chunks(path, open(path)?, |chunks| read(chunks.flatten()))
}

/// Runs `read` on the words at `path`.
pub fn with_words<T>(path: &Path, read: impl FnOnce(Text) -> T) -> Result<T> {
    with_bytes(path, |bytes| read(Text { words: Words::new(bytes), peeked: None }))
}

/// Words that know their line, for formats that are fixed.
pub struct Text<'a> {
    words: Words<Bytes<'a>>,
    peeked: Option<Word>,
}

impl Text<'_> {
    /// The next word, which stays to be read.
    #[inline]
    pub fn peek(&mut self) -> Option<&Word> {
        if self.peeked.is_none() {
            self.peeked = self.words.next();
        }
        self.peeked.as_ref()
    }

    /// The line of the next word.
    pub fn next_line(&mut self) -> Option<u64> {
        self.peek().map(Word::line)
    }

    /// The next word, if it is on `line`.
    #[inline]
    pub fn word_on(&mut self, line: u64) -> Option<Word> {
        self.peek();
        self.peeked.take_if(|word| word.line() == line)
    }

    /// The line that reading has come to. After a final newline, that is the empty one below it.
    pub fn last_line(&self) -> u64 {
        self.words.line()
    }
}

/// The word's value, or what is wrong with it.
#[inline]
pub fn integer(word: &Word) -> Result<i64, String> {
    word.integer().map_err(|error| format!("'{word}' {error}"))
}
