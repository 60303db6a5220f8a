//! What is kept of an entry's stderr, which may be endless.

use std::collections::{BTreeSet, VecDeque};
use std::io::{self, Write};

/// How much of the end is quoted: about one screen.
const TAIL_BYTES: usize = 2000;

/// How much of the end is kept, for the sake of a sanitizer's report. One with the deepest stack
/// that they print, 256 calls, has room for a thousand bytes in each.
const KEPT_BYTES: usize = 1 << 18;

/// The first line of a sanitizer's report has one of these.
const REPORT_OPENINGS: [&str; 2] = ["Sanitizer:", ": runtime error: "];

/// What the standalone shim writes before its count.
const COUNT_LABEL: &[u8] = b"questions: ";

/// The most different counts that are kept, however many lines an entry writes that look like one.
const MAX_COUNTS: usize = 1 << 16;

#[derive(Clone, Default)]
pub struct StderrLog {
    /// Whether everything is also passed on to the user.
    is_shown: bool,
    kept: VecDeque<u8>,
    /// How much of a line `questions: M` has just been read.
    reading: CountReading,
    counts: BTreeSet<u64>,
}

#[derive(Clone, Copy, Default)]
struct CountReading {
    label_bytes: usize,
    number: Option<u64>,
}

impl StderrLog {
    pub fn new(is_shown: bool) -> Self {
        Self { is_shown, ..Self::default() }
    }

    pub fn is_shown(&self) -> bool {
        self.is_shown
    }

    pub fn add(&mut self, bytes: &[u8]) {
        if self.is_shown {
            let _ = io::stderr().write_all(bytes);
        }
        for &byte in bytes {
            self.look_for_count(byte);
        }
        self.kept.extend(bytes);
        self.kept.drain(..self.kept.len().saturating_sub(KEPT_BYTES));
    }

    /// The last screenful, or more if that is needed to show a sanitizer's report whole.
    pub fn tail(&self) -> String {
        let text = String::from_utf8_lossy(&Vec::from(self.kept.clone())).into_owned();
        let report = REPORT_OPENINGS.iter().filter_map(|opening| text.find(opening)).min();
        let report_line = report.map(|at| text[..at].rfind('\n').map_or(0, |end| end + 1));
        let screen = text.len().saturating_sub(TAIL_BYTES);
        let start = report_line.map_or(screen, |line| line.min(screen));
        String::from_utf8_lossy(&text.as_bytes()[start..]).into_owned()
    }

    /// The end of the text, indented to stand under a message. Of text that the user has seen
    /// already, only its last line is finished.
    pub fn quoted(&self) -> String {
        if self.is_shown {
            if self.kept.back().is_some_and(|&byte| byte != b'\n') {
                let _ = writeln!(io::stderr());
            }
            return String::new();
        }
        self.tail().lines().flat_map(|line| ["\n  ", line]).collect()
    }

    /// Each M of a line that ends in `questions: M`, from the least.
    pub fn counts(&self) -> Vec<u64> {
        let mut ended = self.clone();
        ended.look_for_count(b'\n');
        ended.counts.into_iter().collect()
    }

    fn look_for_count(&mut self, byte: u8) {
        let CountReading { label_bytes, number } = self.reading;
        match (COUNT_LABEL.get(label_bytes), byte) {
            (Some(&next), _) if byte == next => self.reading.label_bytes += 1,
            (None, b'0'..=b'9') => {
                let tens = number.unwrap_or(0).saturating_mul(10);
                self.reading.number = Some(tens.saturating_add((byte - b'0').into()));
            }
            _ => {
                if matches!(byte, b'\r' | b'\n') && self.counts.len() < MAX_COUNTS {
                    self.counts.extend(number);
                }
                // The label's first letter comes nowhere else in it, so only this byte can begin
                // one.
                let label_bytes = (byte == COUNT_LABEL[0]).into();
                self.reading = CountReading { label_bytes, number: None };
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_found_however_the_text_is_cut() {
        let text =
            b"qquestions: 12\r\nquestions: 3 so far\nquestions: \nxquestions: 7\nquestions: 0";
        for size in 1..=text.len() {
            let mut log = StderrLog::default();
            text.chunks(size).for_each(|piece| log.add(piece));
            assert_eq!(log.counts(), [0, 7, 12]);
            assert_eq!(log.tail().as_bytes(), text);
        }
    }

    #[test]
    fn only_a_sanitizers_report_is_quoted_past_one_screen() {
        let (noise, mut log) = ("noise\n".repeat(1000), StderrLog::default());
        log.add(noise.as_bytes());
        assert_eq!(log.tail().len(), TAIL_BYTES);
        let report = format!("==7==ERROR: AddressSanitizer: overflow\n{}", "  #0 f\n".repeat(999));
        log.add(report.as_bytes());
        assert_eq!(log.tail(), report);
    }
}
