//! Splits a line of separated values, as a spreadsheet saves it. An empty cell is a cell.

use std::io::{Cursor, SeekFrom};

use csv::{Position, Reader, ReaderBuilder, StringRecord};

/// The commonest of `,`, `;`, `|` and the tab outside quotes, if `line` has any.
#[must_use]
pub fn separator(line: &str) -> Option<u8> {
    let unquoted = || line.split('"').step_by(2).flat_map(str::bytes);
    let count = |separator| unquoted().filter(|&byte| byte == separator).count();
    // The last of equals wins, since a comma may be part of a number or of a note.
    (*b",;\t|").into_iter().filter(|&it| count(it) > 0).max_by_key(|&it| count(it))
}

/// Splits lines at one separator. It is slow to make, so one serves for a whole table.
pub struct Splitter {
    reader: Reader<Cursor<Vec<u8>>>,
    record: StringRecord,
}

impl Splitter {
    /// A splitter at `separator`.
    #[must_use]
    pub fn new(separator: u8) -> Self {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(separator).has_headers(false).flexible(true);
        Self { reader: builder.from_reader(Cursor::default()), record: StringRecord::new() }
    }

    /// The cells of `line`, without their quotes and the spaces around them.
    #[expect(clippy::missing_panics_doc, reason = "text in memory can always be read")]
    pub fn cells(&mut self, line: &str) -> impl Iterator<Item = &str> + Clone + use<'_> {
        line.as_bytes().clone_into(self.reader.get_mut().get_mut());
        let rewound = self.reader.seek_raw(SeekFrom::Start(0), Position::new());
        rewound.and_then(|()| self.reader.read_record(&mut self.record)).expect("it is text");
        self.record.iter().map(str::trim)
    }
}
