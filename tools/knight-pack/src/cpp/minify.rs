//! Writes C++ tokens in few bytes: short names, and no space that the compiler does not need.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::tokens::{is_word, would_merge};

/// The words that are not ours to rename. The others of that kind follow a `::` or a `.`, or are
/// macros in capitals.
const RESERVED: &str = "bool break case char class const default double else false float for \
    goto if inline int long return short signed sizeof static static_cast std stderr \
    stdout switch template true typedef unsigned void volatile while knight_main";

/// A line ends at the first statement's end past this column, so that editors and forms cope.
const LINE_LENGTH: usize = 160;

const LETTERS: &[u8; 52] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// What gets a short name. A local one stands for a different name in each function.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role<'a> {
    Global(&'a str),
    /// The function's Nth most used parameter or variable.
    Local(usize),
    /// The function's Nth most used label.
    Label(usize),
}

/// Joins the tokens. No local name is also a global one, so no name comes to hide another.
pub(super) fn minify(tokens: &[&str]) -> String {
    let roles = roles(tokens);
    // Labels have a name space of their own, so they can use the same short names again.
    let others = roles.iter().flatten().filter(|role| !matches!(role, Role::Label(_)));
    let ranks = ranks(others.copied());

    let (mut text, mut line_start) = (String::new(), 0);
    for (&token, role) in tokens.iter().zip(roles) {
        let token = match role {
            None => token.to_owned(),
            Some(Role::Label(rank)) => short_name(rank),
            Some(role) => short_name(ranks[&role]),
        };
        if would_merge(&text, &token) {
            text.push(' ');
        }
        text.push_str(&token);
        if token == ";" && text.len() - line_start >= LINE_LENGTH {
            text.push('\n');
        }
        if text.ends_with('\n') {
            line_start = text.len();
        }
    }
    text
}

/// The role of each token that is ours to rename. A name is global if it ever stands outside all
/// brackets.
fn roles<'a>(tokens: &[&'a str]) -> Vec<Option<Role<'a>>> {
    let (mut globals, mut definitions) = (BTreeSet::new(), vec![Vec::new()]);
    let mut depth = 0;
    for (index, &token) in tokens.iter().enumerate() {
        let name = is_ours(tokens, index).then_some(token);
        depth += i32::from(matches!(token, "(" | "{")) - i32::from(matches!(token, ")" | "}"));
        globals.extend(name.filter(|_| depth == 0));
        definitions.last_mut().into_iter().for_each(|names| names.push(name));
        if depth == 0 && token == "}" {
            definitions.push(Vec::new());
        }
    }
    let mut roles = Vec::new();
    for names in definitions {
        let own = names.iter().flatten().copied().filter(|name| !globals.contains(name));
        let labels = ranks(own.clone().filter(|name| name.starts_with("label")));
        let locals = ranks(own.filter(|name| !labels.contains_key(name)));
        let role = |name| match (labels.get(name), locals.get(name)) {
            (Some(&rank), _) => Role::Label(rank),
            (_, Some(&rank)) => Role::Local(rank),
            _ => Role::Global(name),
        };
        roles.extend(names.into_iter().map(|name| name.map(role)));
    }
    roles
}

fn is_ours(tokens: &[&str], index: usize) -> bool {
    let token = tokens[index];
    is_word(token)
        && token.contains(|character: char| character.is_ascii_lowercase())
        && !matches!(tokens[..index].last(), Some(&("::" | ".")))
        && !RESERVED.split(' ').any(|word| word == token)
}

/// Numbers the different items from 0, the most frequent first.
fn ranks<T: Ord>(items: impl Iterator<Item = T>) -> BTreeMap<T, usize> {
    let mut counts = BTreeMap::<T, usize>::new();
    items.for_each(|item| *counts.entry(item).or_default() += 1);
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, count)| Reverse(count));
    counts.into_iter().map(|(item, _)| item).zip(0..).collect()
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
