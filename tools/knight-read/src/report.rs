//! What a reader has to say beside its result: why there is none, and which lines it did not use.

use std::ops::RangeInclusive;
use std::{fmt, io};

use itertools::Itertools;

/// Why a text gives no value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    /// Who or what is at fault.
    pub kind: ErrorKind,
    /// The line at fault, from 1, unless it is the text as a whole.
    pub line: Option<u64>,
    /// The cause in words, without the line.
    pub why: String,
}

/// The kinds of [`ReadError`], which a checker turns into different verdicts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// The text has no layout that is known, or more than one.
    Layout,
    /// Its layout is clear, and what it says cannot be right.
    Content,
    /// It is past a limit.
    Limit,
    /// Its bytes could not be read.
    Source,
}

impl ReadError {
    /// An error on `line`, which is a number or `None`.
    pub fn new(kind: ErrorKind, line: impl Into<Option<u64>>, why: impl Into<String>) -> Self {
        Self { kind, line: line.into(), why: why.into() }
    }
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        Self::new(ErrorKind::Source, None, error.to_string())
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.why),
            None => f.write_str(&self.why),
        }
    }
}

impl std::error::Error for ReadError {}

/// Returns an error of [`ErrorKind::Layout`]: `refuse!(line => "{word} is no square")`.
macro_rules! refuse {
    ($line:expr => $($why:tt)*) => {
        return Err($crate::ReadError::new($crate::ErrorKind::Layout, $line, format!($($why)*)))
    };
}
pub(crate) use refuse;

/// Lines that were passed over, in whole or in part.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unused {
    /// Their numbers, from 1.
    pub lines: RangeInclusive<u64>,
    /// What they were taken for.
    pub reason: Reason,
}

/// What unused lines were taken for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// A title, a prompt or a footer.
    Words,
    /// Words after a row or a square, which was itself read.
    Comment,
    /// Numbers or symbols beside a tour or a map, such as its size.
    Note,
    /// A grid that shows no step, or only some steps of the tour after it.
    Puzzle,
    /// The caller asked for it.
    Asked,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Words => "words",
            Self::Comment => "just its comment",
            Self::Note => "a note",
            Self::Puzzle => "an empty board or the puzzle",
            Self::Asked => "as asked",
        })
    }
}

/// Adds `lines` to `unused`, joined to the last entry if they go on from it.
pub(crate) fn pass_over(unused: &mut Vec<Unused>, lines: RangeInclusive<u64>, reason: Reason) {
    match unused.last_mut() {
        Some(last)
            if last.reason == reason
                && (*last.lines.start()..=last.lines.end() + 1).contains(lines.start()) =>
        {
            last.lines = *last.lines.start()..=*lines.end().max(last.lines.end());
        }
        _ => unused.push(Unused { lines, reason }),
    }
}

/// Such as `skipped lines 1-2 (words), 9`, or `None` for no lines. A reason is given if `is_told`.
pub fn skipped(unused: &[Unused], is_told: fn(Reason) -> bool) -> Option<String> {
    /// More stretches than this are only counted.
    const LISTED: usize = 12;
    let runs = unused.iter().map(|unused| {
        (*unused.lines.start(), *unused.lines.end(), Some(unused.reason).filter(|&it| is_told(it)))
    });
    let runs = runs.sorted_by_key(|&(first, ..)| first).coalesce(|a, b| {
        if b.0 <= a.1 + 1 && a.2 == b.2 { Ok((a.0, a.1.max(b.1), a.2)) } else { Err((a, b)) }
    });
    let runs = runs.collect_vec();
    let listed = runs.iter().take(LISTED).format_with(", ", |&(first, last, reason), write| {
        write(&if first == last { first.to_string() } else { format!("{first}-{last}") })?;
        reason.map_or(Ok(()), |reason| write(&format_args!(" ({reason})")))
    });
    match runs.iter().map(|(first, last, _)| last - first + 1).sum::<u64>() {
        0 => None,
        1 => Some(format!("skipped line {listed}")),
        _ if runs.len() <= LISTED => Some(format!("skipped lines {listed}")),
        count => Some(format!("skipped lines {listed} and more, {count} in all")),
    }
}

/// `text` in quotes, cut short and made safe to print.
#[must_use]
pub fn quote(text: &str) -> String {
    /// Enough for any number.
    const SHOWN: usize = 24;
    let safe = |character: char| if character.is_control() { '\u{fffd}' } else { character };
    let shown: String = text.chars().take(SHOWN).map(safe).collect();
    format!("'{shown}{}'", if text.chars().nth(SHOWN).is_some() { "..." } else { "" })
}
