//! Splits a line of separated values, as a spreadsheet saves it. An empty cell is a cell.

use std::io::{Cursor, SeekFrom};

use csv::{Position, Reader, ReaderBuilder, StringRecord};

pub const BRACKETS: [char; 6] = ['(', '[', '{', ')', ']', '}'];

/// The commonest of `,`, `;`, `|` and the tab outside quotes, if `line` has any.
#[must_use]
pub fn separator(line: &str) -> Option<u8> {
    const SEPARATORS: [u8; 4] = *b",;\t|";
    let (mut counts, mut is_quoted) = ([0; 4], false);
    for byte in line.bytes() {
        is_quoted ^= byte == b'"';
        if let Some(at) = SEPARATORS.iter().position(|&it| it == byte && !is_quoted) {
            counts[at] += 1;
        }
    }
    // Of two that are equally common the later wins, since a comma may be part of a note.
    (0..4).filter(|&at| counts[at] > 0).max_by_key(|&at| counts[at]).map(|at| SEPARATORS[at])
}

/// What stands between the outer bars of `| a | b |`, or else all of `line`.
pub(crate) fn without_frame(line: &str) -> &str {
    line.trim_matches(' ').strip_prefix('|').and_then(|it| it.strip_suffix('|')).unwrap_or(line)
}

/// Whether `line` is a border of a table, such as `+---+` or `|-|-|`.
pub(crate) fn is_border(line: &str) -> bool {
    let is_box = |character: char| ('\u{2500}'..='\u{257f}').contains(&character);
    let line = line.trim();
    (line.starts_with(['+', '|']) || line.starts_with(is_box))
        && (!line.contains(' ') || line.contains("---"))
        && line.contains(['-', '=', '─', '═', '━'])
        && line.chars().all(|character| "+-=:| ".contains(character) || is_box(character))
}

/// Splits lines at one separator. It is slow to make, so one serves for a whole table.
pub struct Splitter {
    separator: u8,
    reader: Reader<Cursor<Vec<u8>>>,
    record: StringRecord,
}

impl Default for Splitter {
    fn default() -> Self {
        Self::new(b',')
    }
}

impl Splitter {
    /// A splitter at `separator`.
    #[must_use]
    pub fn new(separator: u8) -> Self {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(separator).has_headers(false).flexible(true);
        Self {
            separator,
            reader: builder.from_reader(Cursor::default()),
            record: StringRecord::new(),
        }
    }

    /// This splitter, changed to split at `separator`.
    pub fn at(&mut self, separator: u8) -> &mut Self {
        if separator != self.separator {
            *self = Self::new(separator);
        }
        self
    }

    /// The cells of `line`, without their quotes and the spaces around them.
    pub fn cells(&mut self, line: &str) -> impl Iterator<Item = &str> + Clone + use<'_> {
        line.as_bytes().clone_into(self.reader.get_mut().get_mut());
        let rewound = self.reader.seek_raw(SeekFrom::Start(0), Position::new());
        rewound.and_then(|()| self.reader.read_record(&mut self.record)).expect("it is text");
        self.record.iter().map(str::trim)
    }
}
