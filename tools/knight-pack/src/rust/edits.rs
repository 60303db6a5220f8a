//! Changes to a text that leave the rest of it as it was written.

use std::cmp::Reverse;
use std::ops::Range;

/// Replacements in one text. Every position refers to the unchanged text.
pub(super) struct Edits<'a> {
    text: &'a str,
    replacements: Vec<(Range<usize>, String)>,
}

impl<'a> Edits<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, replacements: Vec::new() }
    }

    /// A replacement that lies within a longer one has no effect.
    pub(super) fn replace(&mut self, range: Range<usize>, with: impl Into<String>) {
        self.replacements.push((range, with.into()));
    }

    pub(super) fn insert(&mut self, at: usize, text: impl Into<String>) {
        self.replace(at..at, text);
    }

    /// Removes `range` and leaves no gap: with its line break if it fills its lines, and otherwise
    /// with the spaces after it.
    pub(super) fn remove(&mut self, range: Range<usize>) {
        let before = self.text[..range.start].trim_end_matches([' ', '\t']);
        let after = self.text[range.end..].trim_start_matches([' ', '\t']);
        let end = self.text.len() - after.len();
        if (before.is_empty() || before.ends_with('\n')) && after.starts_with('\n') {
            self.replace(before.len()..end + 1, "");
        } else {
            self.replace(range.start..end, "");
        }
    }

    pub(super) fn apply(self) -> String {
        self.apply_traced().text
    }

    pub(super) fn apply_traced(mut self) -> Edited {
        // At one position, insertions come first and then the longest replacement.
        self.replacements.sort_by_key(|(at, _)| (at.start, !at.is_empty(), Reverse(at.end)));
        let mut edited = Edited { text: String::new(), stretches: vec![(0, 0)] };
        let mut copied = 0;
        for (range, with) in &self.replacements {
            if range.start >= copied {
                edited.text.push_str(&self.text[copied..range.start]);
                edited.text.push_str(with);
                copied = range.end;
                edited.stretches.push((edited.text.len(), copied));
            }
        }
        edited.text.push_str(&self.text[copied..]);
        edited
    }
}

/// A changed text that knows where its parts came from.
pub(super) struct Edited {
    pub(super) text: String,
    /// Where each copied stretch starts, in this text and in the unchanged one.
    stretches: Vec<(usize, usize)>,
}

impl Edited {
    /// The position in the unchanged text of a byte that was copied from it, or that starts a
    /// replacement.
    pub(super) fn origin(&self, at: usize) -> usize {
        let stretch = self.stretches.partition_point(|&(start, _)| start <= at) - 1;
        let (start, origin) = self.stretches[stretch];
        origin + (at - start)
    }
}
