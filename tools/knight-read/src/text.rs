//! Bytes become numbered lines of text, however the file was saved.

use std::borrow::Cow;
use std::io::{self, ErrorKind, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use memchr::{memchr, memchr_iter, memrchr};

use crate::report::{ReadError, Reason, Unused, refuse};

/// As much as a pipe holds on Linux.
const CHUNK: usize = 64 << 10;
/// A longer line comes in pieces, so that one without end takes no more memory than this.
const PIECE: usize = 1 << 20;
/// A reader gives up after this many lines in a row that give it nothing.
const MAX_IDLE_LINES: u64 = 1 << 20;

/// Gives up on a text that goes on and on while it adds nothing.
#[derive(Default)]
pub(crate) struct Patience {
    lines: u64,
}

impl Patience {
    /// Counts the line with this `number`, given how many squares were `found` before it. A long
    /// line counts as several, so that long lines without end are given up as soon as short ones.
    pub fn spend(&mut self, number: u64, line: &str, found: u64) -> Result<(), ReadError> {
        self.lines += 1 + line.len() as u64 / 256;
        if self.lines > MAX_IDLE_LINES + 4 * found {
            refuse!(number => "the text goes on and on with no new square");
        }
        Ok(())
    }
}

/// `source` as UTF-8 without a byte order mark. It may be UTF-16, if it starts with that mark.
pub fn decoded(source: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)
}

/// A line without its end. All its kinds of space but the tab are `' '`.
pub struct Line<'a> {
    /// From 1.
    pub number: u64,
    /// What is not UTF-8 has become U+FFFD.
    pub text: Cow<'a, str>,
    /// Whether this is only a piece of a long line, and the next one goes on with it.
    pub is_cut: bool,
}

/// The lines of UTF-8, or of UTF-16 with its mark, that end in LF, CRLF or CR.
///
/// ```text
/// buffer:  | already read | whole lines | the start of a line | room for a chunk |
///                          ^ next        ^ whole               ^ filled
/// ```
pub struct Lines<'a> {
    source: Box<dyn Read + 'a>,
    buffer: Vec<u8>,
    next: usize,
    whole: usize,
    filled: usize,
    after_cr: bool,
    has_ended: bool,
    number: u64,
}

impl<'a> Lines<'a> {
    /// Reads `source` only as far as is needed for the next line.
    pub fn new(source: impl Read + 'a) -> Self {
        Self {
            source: Box::new(decoded(source)),
            buffer: Vec::new(),
            next: 0,
            whole: 0,
            filled: 0,
            after_cr: false,
            has_ended: false,
            number: 1,
        }
    }

    /// The next line, or `None` at the end.
    ///
    /// # Errors
    ///
    /// If the source fails.
    #[inline]
    pub fn next_line(&mut self) -> io::Result<Option<Line<'_>>> {
        let rest = self.peek()?;
        if rest.is_empty() {
            return Ok(None);
        }
        let end = memchr(b'\n', &rest[..rest.len().min(PIECE)]);
        let length = end.unwrap_or_else(|| place_to_cut(&rest[..PIECE]));
        let (start, number) = (self.next, self.number);
        self.pass(length + usize::from(end.is_some()), end.is_some().into());
        let text = with_plain_spaces(&self.buffer[start..start + length]);
        Ok(Some(Line { number, text, is_cut: end.is_none() }))
    }

    /// The number and the text of the next line, with all its pieces joined.
    pub(crate) fn next_whole_line(&mut self) -> Result<Option<(u64, String)>, ReadError> {
        const LONGEST: usize = 16 << 20;
        let mut text = String::new();
        while let Some(piece) = self.next_line()? {
            text += &piece.text;
            if !piece.is_cut {
                return Ok(Some((piece.number, text)));
            } else if text.len() >= LONGEST {
                refuse!(piece.number => "it is past the limit of {LONGEST} bytes for one line");
            }
        }
        Ok(None)
    }

    /// Passes over the first `count` lines.
    pub(crate) fn skip(&mut self, count: u64) -> Result<Vec<Unused>, ReadError> {
        while self.number <= count && self.next_whole_line()?.is_some() {}
        let skipped = Unused { lines: 1..=self.number - 1, reason: Reason::Asked };
        Ok(Vec::from_iter((self.number > 1).then_some(skipped)))
    }

    /// Whether the next line has to be waited for.
    #[must_use]
    pub fn is_drained(&self) -> bool {
        self.next >= self.whole
    }

    /// The number of the next line.
    #[inline]
    pub(crate) fn number(&self) -> u64 {
        self.number
    }

    /// Whole lines that end in `\n`, or else at least a piece of one. It is empty at the end.
    #[inline]
    pub(crate) fn peek(&mut self) -> io::Result<&[u8]> {
        if self.is_drained() {
            self.refill()?;
        }
        let end = if self.is_drained() { self.filled } else { self.whole };
        Ok(&self.buffer[self.next..end])
    }

    /// Passes `bytes` of what was peeked, which hold `lines` line ends.
    #[inline]
    pub(crate) fn pass(&mut self, bytes: usize, lines: u64) {
        self.next += bytes;
        self.number += lines;
    }

    /// Puts back `bytes`, which are the last that were passed.
    pub(crate) fn put_back(&mut self, bytes: &[u8]) {
        self.number -= memchr_iter(b'\n', bytes).count() as u64;
        if let Some(start) = self.next.checked_sub(bytes.len()) {
            self.next = start;
        } else {
            self.buffer.splice(..self.next, bytes.iter().copied());
            self.filled += bytes.len() - self.next;
            self.whole = memrchr(b'\n', &self.buffer[..self.filled]).map_or(0, |last| last + 1);
            self.next = 0;
        }
    }

    #[cold]
    fn refill(&mut self) -> io::Result<()> {
        if self.filled - self.next >= PIECE {
            return Ok(());
        }
        self.buffer.copy_within(self.next..self.filled, 0);
        (self.filled, self.next, self.whole) = (self.filled - self.next, 0, 0);
        while self.whole == 0 && self.filled < PIECE && !self.has_ended {
            let start = self.filled;
            self.buffer.resize(self.buffer.len().max(start + CHUNK), 0);
            match self.source.read(&mut self.buffer[start..start + CHUNK]) {
                Ok(0) => {
                    self.has_ended = true;
                    self.buffer[start] = b'\n';
                    self.filled += usize::from(start > 0);
                }
                Ok(length) => self.take_chunk(length),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
            let last = memrchr(b'\n', &self.buffer[start..self.filled]);
            self.whole = last.map_or(0, |last| start + last + 1);
        }
        Ok(())
    }

    /// Takes in the `length` bytes that were just read, with `\n` for each line end.
    fn take_chunk(&mut self, length: usize) {
        let chunk = self.filled..self.filled + length;
        if !self.after_cr && memchr(b'\r', &self.buffer[chunk.clone()]).is_none() {
            self.filled = chunk.end;
            return;
        }
        for at in chunk {
            let byte = self.buffer[at];
            self.buffer[self.filled] = if byte == b'\r' { b'\n' } else { byte };
            self.filled += usize::from(!(self.after_cr && byte == b'\n'));
            self.after_cr = byte == b'\r';
        }
    }
}

/// Where to end `piece` so that no number, square or pair in brackets is cut in two.
fn place_to_cut(piece: &[u8]) -> usize {
    let places: [fn(u8, u8) -> bool; 5] = [
        |before, after| b")]}".contains(&before) && after != b'-',
        |before, _| b" \t".contains(&before),
        |before, _| b",;|>".contains(&before),
        |before, after| before.is_ascii_digit() && (after.is_ascii_alphabetic() || after == b'-'),
        // Any byte but these starts a character of UTF-8.
        |_, after| !(0x80..0xc0).contains(&after),
    ];
    let near_the_end = || (piece.len() - 256..piece.len()).rev();
    let last =
        |suits: fn(u8, u8) -> bool| near_the_end().find(|&at| suits(piece[at - 1], piece[at]));
    places.into_iter().find_map(last).unwrap_or(piece.len())
}

/// Ctrl-Z and byte order marks are spaces too, since files that were joined have them inside.
#[inline]
pub(crate) fn with_plain_spaces(bytes: &[u8]) -> Cow<'_, str> {
    let is_odd_space = |character: char| {
        (character.is_whitespace() && !matches!(character, ' ' | '\t'))
            || matches!(character, '\x1a' | '\u{200b}' | '\u{2060}' | '\u{feff}')
    };
    let text = String::from_utf8_lossy(bytes);
    if bytes.iter().all(|byte| (b' '..=b'~').contains(byte)) || !text.contains(is_odd_space) {
        return text;
    }
    text.trim_start_matches('\u{feff}').replace(is_odd_space, " ").into()
}
