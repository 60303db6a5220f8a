//! Where a terminal shows the tokens of a line.

use std::ops::Range;

use crate::reading::token::Token;

/// Finds the columns that a terminal shows tokens in, from left to right.
pub struct Columns<'a> {
    line: &'a str,
    byte: usize,
    column: u32,
}

impl<'a> Columns<'a> {
    pub fn new(line: &'a str) -> Self {
        Self { line, byte: 0, column: 0 }
    }

    pub fn of(&mut self, token: Token) -> Range<u32> {
        self.advance(token.start)..self.advance(token.end)
    }

    fn advance(&mut self, byte: u32) -> u32 {
        const TAB: u32 = 8;
        for character in self.line[self.byte..byte as usize].chars() {
            let width = if character == '\t' { TAB - self.column % TAB } else { 1 };
            self.column = self.column.saturating_add(width);
        }
        self.byte = byte as usize;
        self.column
    }
}
