//! What is kept of an entry's stderr, which may be endless.

use std::collections::VecDeque;
use std::io::{self, Write};

/// How much of the end is quoted: about one screen.
const TAIL_BYTES: usize = 2000;

/// How much of the end is kept, for the sake of a sanitizer's report. A report lists at most 256
/// calls, so this leaves a thousand bytes for each.
const KEPT_BYTES: usize = 1 << 18;

/// The first line of a sanitizer's report has one of these.
const REPORT_OPENINGS: [&str; 2] = ["Sanitizer:", ": runtime error: "];

#[derive(Clone, Default)]
pub struct StderrLog {
    /// Whether everything is also passed on to the user.
    is_shown: bool,
    kept: VecDeque<u8>,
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
        self.kept.extend(bytes);
        self.kept.drain(..self.kept.len().saturating_sub(KEPT_BYTES));
    }

    /// The last screenful, or more if that is needed to show a sanitizer's report whole.
    fn tail(&self) -> String {
        let text = String::from_utf8_lossy(&Vec::from(self.kept.clone())).into_owned();
        let report = REPORT_OPENINGS.iter().filter_map(|opening| text.find(opening)).min();
        let report_line = report.map(|at| text[..at].rfind('\n').map_or(0, |end| end + 1));
        let screen = text.len().saturating_sub(TAIL_BYTES);
        let start = report_line.map_or(screen, |line| line.min(screen));
        String::from_utf8_lossy(&text.as_bytes()[start..]).into_owned()
    }

    /// The end of the text, indented to stand under a message. If the user has seen the text
    /// already, this gives nothing and only ends its last line.
    pub fn quoted(&self) -> String {
        if self.is_shown {
            if self.kept.back().is_some_and(|&byte| byte != b'\n') {
                let _ = writeln!(io::stderr());
            }
            return String::new();
        }
        self.tail().lines().flat_map(|line| ["\n  ", line]).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
