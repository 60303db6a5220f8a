//! Input from a file or stdin.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::iter::{self, Flatten};
use std::path::Path;

use anyhow::{Context, Error, Result, anyhow};
use itertools::Itertools;
use knight_core::Leaper;
use knight_core::text::{Word, Words};
use knight_read::puzzle::{self, Puzzle};
use knight_read::{ErrorKind, ReadError, Unused};

use crate::outcome::tell;
use crate::progress;

/// Whether `path` is `-`, which stands for stdin.
pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// What messages call the input at `path`.
pub fn name(path: &Path) -> String {
    if is_stdin(path) { "stdin".to_owned() } else { path.display().to_string() }
}

/// The bytes at `path`, with a progress bar unless someone is typing them.
pub fn open(path: &Path) -> Result<Box<dyn Read>> {
    if !is_stdin(path) {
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

/// `why`, said of the input at `path`.
pub fn blame(path: &Path, why: impl Into<ReadError>) -> Error {
    match why.into() {
        why if why.kind == ErrorKind::Source => anyhow!("cannot read {}: {why}", name(path)),
        why if why.line.is_some() => anyhow!("{}, {why}", name(path)),
        why => anyhow!("{}: {why}", name(path)),
    }
}

/// Names the lines of the input at `path` that were passed over, if there are any.
pub fn unused(path: &Path, unused: &[Unused]) -> Option<String> {
    knight_read::skipped(unused, |_| true).map(|skipped| format!("{}: {skipped}", name(path)))
}

pub fn tell_unused(path: &Path, lines: &[Unused]) {
    if let Some(unused) = unused(path, lines) {
        tell(format_args!("knight: {unused}"));
    }
}

/// The partly numbered grid at `path`, whose steps count from `first_step`.
pub fn puzzle(path: &Path, first_step: u32, piece: Leaper) -> Result<Puzzle> {
    let puzzle = puzzle::read(open(path)?, first_step, piece).map_err(|why| blame(path, why))?;
    tell_unused(path, &puzzle.unused);
    Ok(puzzle)
}

type Bytes<'a> = Flatten<&'a mut dyn Iterator<Item = Vec<u8>>>;

/// Runs `read` on the bytes at `path`. A read error ends them, and takes the place of the result.
/// So does white space without end, as [`io::ErrorKind::InvalidData`].
pub fn with_bytes<T>(path: &Path, read: impl FnOnce(Bytes) -> T) -> Result<T> {
    /// As much as a pipe holds on Linux.
    const CHUNK: usize = 64 << 10;
    const MAX_BLANK: usize = 16 << 20;
    let (mut source, mut blank) = (BufReader::with_capacity(CHUNK, open(path)?), 0);
    let chunks = iter::from_fn(|| {
        loop {
            match source.fill_buf().map(<[u8]>::to_vec) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Ok(_) if blank > MAX_BLANK => {
                    let why = "it goes on and on with only spaces or blank lines";
                    return Some(Err(io::Error::new(io::ErrorKind::InvalidData, why)));
                }
                Ok(chunk) => {
                    source.consume(chunk.len());
                    blank = if chunk.trim_ascii().is_empty() { blank + chunk.len() } else { 0 };
                    return (!chunk.is_empty()).then_some(Ok(chunk));
                }
                failed => return Some(failed),
            }
        }
    });
    chunks
        .process_results(|mut chunks| read((&mut chunks as &mut dyn Iterator<Item = _>).flatten()))
        .with_context(|| format!("cannot read {}", name(path)))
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
