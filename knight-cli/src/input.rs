//! Text from a file or stdin, as words that know their line.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, BufReader, Bytes, IsTerminal, Read};

use std::path::Path;
use std::rc::Rc;

use anyhow::{Context, Result};
use knight_core::text::{Word, Words};

use crate::outcome::tell;
use crate::progress;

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

/// Ends at the first read error, and leaves it where [`Text`] will find it.
struct UntilError {
    bytes: Bytes<BufReader<Box<dyn Read>>>,
    error: Rc<Cell<Option<io::Error>>>,
    /// Whether commas and semicolons are read as spaces.
    csv: bool,
}

impl Iterator for UntilError {
    type Item = u8;

    #[inline]
    fn next(&mut self) -> Option<u8> {
        let byte = self.bytes.next()?.map_err(|error| self.error.set(Some(error))).ok()?;
        Some(if self.csv && matches!(byte, b',' | b';') { b' ' } else { byte })
    }
}

pub struct Text {
    name: String,
    words: Words<UntilError>,
    peeked: Option<Word>,
    error: Rc<Cell<Option<io::Error>>>,
}

impl Text {
    pub fn open(path: &Path) -> Result<Self> {
        Self::new(path, false)
    }

    /// Text in which commas and semicolons part words too.
    pub fn open_csv(path: &Path) -> Result<Self> {
        Self::new(path, true)
    }

    fn new(path: &Path, csv: bool) -> Result<Self> {
        let error = Rc::default();
        let bytes = BufReader::with_capacity(64 << 10, open(path)?).bytes();
        let words = Words::new(UntilError { bytes, error: Rc::clone(&error), csv });
        Ok(Self { name: name(path), words, peeked: None, error })
    }

    /// The next word, which stays to be read.
    #[inline]
    pub fn peek(&mut self) -> Result<Option<&Word>> {
        if self.peeked.is_none() {
            self.peeked = self.words.next();
        }
        match self.error.take() {
            Some(error) => Err(error).context(format!("cannot read {}", self.name)),
            None => Ok(self.peeked.as_ref()),
        }
    }

    /// The line of the next word.
    pub fn next_line(&mut self) -> Result<Option<u64>> {
        Ok(self.peek()?.map(Word::line))
    }

    /// The next word, if it is on `line`.
    #[inline]
    pub fn word_on(&mut self, line: u64) -> Result<Option<Word>> {
        self.peek()?;
        Ok(self.peeked.take_if(|word| word.line() == line))
    }

    /// The next `N` words of `line` as integers. `shape` says what the line should hold.
    pub fn integers_on<const N: usize>(&mut self, line: u64, shape: &str) -> Result<[i64; N]> {
        let mut numbers = [0; N];
        for number in &mut numbers {
            let word = self
                .word_on(line)?
                .with_context(|| format!("{}: too few numbers for `{shape}`", self.place(line)))?;
            *number =
                integer(&word).map_err(anyhow::Error::msg).with_context(|| self.place(line))?;
        }
        Ok(numbers)
    }

    /// The line that reading has come to. After a final newline, that is the empty one below it.
    pub fn last_line(&self) -> u64 {
        self.words.line()
    }

    pub fn place(&self, line: u64) -> String {
        format!("{}, line {line}", self.name)
    }
}

/// The word's value, or what is wrong with it.
#[inline]
pub fn integer(word: &Word) -> Result<i64, String> {
    word.integer().map_err(|error| format!("'{word}' {error}"))
}
