//! The members of JSON objects, such as `knight tour --format json` writes.
//!
//! A member that describes the tour is noted as a claim. One whose value is an array is read like
//! any other text, and the rest are skipped.

use knight_core::Leaper;

use super::scan::Scanner;
use super::sheet::Claims;
use super::words;
use crate::reading::token::{Symbol, Token};

/// Whether `token` is the name of a member. `"x":` and the like belong to a single square.
fn is_name(line: &str, token: Token) -> bool {
    token.symbol == Symbol::Word
        && line[..token.start as usize].ends_with(['"', '\''])
        && line[token.end as usize..]
            .strip_prefix(['"', '\''])
            .is_some_and(|rest| rest.trim_start().starts_with(':'))
        && !words::is_filler(line, token)
}

/// The tokens of a line, cut before each member. A line without any stays whole.
pub fn members<'a>(line: &str, tokens: &'a mut [Token]) -> impl Iterator<Item = &'a mut [Token]> {
    let blank = tokens.is_empty().then_some(&mut [][..]);
    tokens.chunk_by_mut(move |_, &next| !is_name(line, next)).chain(blank)
}

impl Scanner {
    /// Deals with the member that `tokens` start with, if any, and returns those left to read.
    pub fn take_member<'a>(
        &mut self,
        line: &str,
        tokens: &'a mut [Token],
    ) -> Option<&'a mut [Token]> {
        if self.take_piece(tokens) {
            return None;
        }
        let Some(&name) = tokens.first().filter(|&&first| is_name(line, first)) else {
            return Some(tokens);
        };
        self.start_afresh();
        if self.after_open || self.object.is_none() {
            self.object = Some(self.sheet.objects.len() as u32);
            self.sheet.objects.push(Claims::default());
        }
        let claims = self.sheet.objects.last_mut()?;
        // After the name comes its colon.
        let value = &mut tokens[2..];
        let number = |index: usize| match value.get(index)?.symbol {
            Symbol::Number(number) => u32::try_from(number).ok(),
            _ => None,
        };
        let is_array = value.first().is_some_and(|first| first.symbol == Symbol::Open);
        match name.text(line) {
            "width" if number(0).is_some() => claims.width = number(0),
            "height" if number(0).is_some() => claims.height = number(0),
            "closed" if value.first().is_some_and(|word| word.is_any(line, &["true", "false"])) => {
                claims.closed = Some(value[0].is_any(line, &["true"]));
            }
            "piece" if is_array => self.piece = Some(Vec::new()),
            name if is_array => {
                if name == "grid" {
                    claims.grid_start = Some(self.sheet.cells.len());
                }
                return Some(value);
            }
            _ => self.skip(),
        }
        self.take_piece(value);
        None
    }

    /// Reads on in `"piece": [1, 2]`, which may have each token on a line of its own. Returns
    /// whether `tokens` were part of it.
    fn take_piece(&mut self, tokens: &[Token]) -> bool {
        let Some(lengths) = &mut self.piece else { return false };
        for token in tokens {
            match token.symbol {
                Symbol::Number(length @ 0..) if lengths.len() < 2 => lengths.push(length as u32),
                Symbol::Open | Symbol::Comma => {}
                _ => {
                    if let (&[a, b], Some(claims)) = (&lengths[..], self.sheet.objects.last_mut()) {
                        claims.piece = Leaper::new(a, b);
                    }
                    self.piece = None;
                    return token.symbol == Symbol::Close;
                }
            }
        }
        true
    }
}
