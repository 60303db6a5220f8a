//! An error that is the entry's fault, and so a verdict.

use std::fmt;

/// What the entry did wrong, in words that follow "the entry".
#[derive(Debug)]
pub struct Foul(pub String);

impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the entry {}", self.0)
    }
}

impl std::error::Error for Foul {}

impl Foul {
    pub fn of_stdout(written: &[u8]) -> Self {
        let text = String::from_utf8_lossy(written);
        let line = text.lines().next().unwrap_or_default();
        let shown = if line.trim().is_empty() { &text } else { line };
        Self(format!("wrote '{}' to stdout, which the task forbids", shown.escape_debug()))
    }

    pub fn of_stdin() -> Self {
        Self("read stdin, which the task forbids: take n from daj_n()".to_owned())
    }
}
