//! Writes C++ tokens in few bytes: short names, and no space that the compiler does not need.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use super::tokens::{is_word, number_of, would_merge};

/// The words that are not ours to rename. The others of that kind follow a `::` or a `.`, or are
/// macros in capitals.
const RESERVED: &str = "auto bool break case char class const default double else false float for \
    goto if inline int long noreturn nullptr return short signed sizeof static_cast std stderr \
    stdout switch template true typedef unsigned void volatile while knight_main";

/// A line ends at the first statement's end past this column, so that editors and forms cope.
const LINE_LENGTH: usize = 160;

const LETTERS: &[u8; 52] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// Joins the tokens. Each name gets its own short one, so no name comes to hide another.
pub(super) fn minify(tokens: &[&str]) -> String {
    let short_names = short_names(tokens);
    let mut text = String::new();
    let (mut previous, mut line_start) = ("", 0);
    for (index, &token) in tokens.iter().enumerate() {
        let token = if is_ours(tokens, index) { &short_names[token] } else { token };
        if would_merge(previous, token) {
            text.push(' ');
        }
        text.push_str(token);
        if token == ";" && text.len() - line_start >= LINE_LENGTH {
            text.push('\n');
            line_start = text.len();
        }
        previous = token;
    }
    text
}

fn is_ours(tokens: &[&str], index: usize) -> bool {
    let token = tokens[index];
    is_word(token)
        && token.contains(|character: char| character.is_ascii_lowercase())
        && !matches!(tokens[..index].last(), Some(&("::" | ".")))
        && !RESERVED.split(' ').any(|word| word == token)
}

/// The most frequent names get the shortest.
fn short_names<'a>(tokens: &[&'a str]) -> HashMap<&'a str, String> {
    let mut counts = BTreeMap::<&str, usize>::new();
    for index in (0..tokens.len()).filter(|&index| is_ours(tokens, index)) {
        *counts.entry(tokens[index]).or_default() += 1;
    }
    let mut names: Vec<_> = counts.into_iter().collect();
    names.sort_by_key(|&(_, count)| Reverse(count));
    // Labels have a name space of their own, so they can use the same short names again.
    let (labels, others): (Vec<_>, Vec<_>) = names
        .into_iter()
        .map(|(name, _)| name)
        .partition(|name| number_of(name, "label").is_some());
    let ranked = labels.into_iter().enumerate().chain(others.into_iter().enumerate());
    ranked.map(|(rank, name)| (name, short_name(rank))).collect()
}

/// `a` to `Z`, then `a0` to `Z0`, `a1` and so on. With one letter, none can be a keyword.
fn short_name(rank: usize) -> String {
    let letter = char::from(LETTERS[rank % LETTERS.len()]);
    match rank / LETTERS.len() {
        0 => letter.to_string(),
        round => format!("{letter}{}", round - 1),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpp::tokens::tokens;

    #[test]
    fn renames_only_our_names_and_keeps_needed_spaces() {
        let source = "int size(int max) { return std::max(max - -max, EOF) + ::size().count; }";
        let expected = "int b(int a){return std::max(a- -a,EOF)+::size().count;}";
        assert_eq!(minify(&tokens(source).collect::<Vec<_>>()), expected);
    }
}
