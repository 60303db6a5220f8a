//! The look of knight-core's part of the file: its own lines, in as few bytes as stay readable.

use proc_macro2::Literal;

use super::edits::Edits;
use super::syntax::{Tokens, extent, parse};
use crate::PackError;

/// `text` without comments and blank lines, and with a tab for each four spaces of indentation.
pub(super) fn compact(text: &str) -> Result<String, PackError> {
    let mut compact = String::new();
    let mut copied = 0;
    for token in Tokens::of(text)?.ranges {
        let gap = &text[copied..token.start];
        match gap.rsplit_once('\n') {
            _ if gap.is_empty() || compact.is_empty() => {}
            Some((_, indent)) => {
                let columns = indent.matches(' ').count() + 4 * indent.matches('\t').count();
                compact.push('\n');
                compact.push_str(&"\t".repeat(columns / 4));
            }
            None => compact.push(' '),
        }
        copied = token.end;
        compact.push_str(&text[token]);
    }
    Ok(compact + "\n")
}

/// Signs that need a space between them. Any sign of a pair's first string, followed directly by
/// any of its second, could be read as one longer token.
const JOINED: [(&str, &str); 8] = [
    ("+-*/%^!&|<>=.", "="),
    ("-=>", ">"),
    ("<", "<-"),
    ("&", "&"),
    ("|", "|"),
    (":", ":"),
    (".", "."),
    ("/", "/*"),
];

/// The output of [`compact`] with one line for each item, and no space that the lexer can spare.
pub(super) fn squeeze(text: &str) -> Result<String, PackError> {
    let is_wordlike = |letter: char| letter.is_alphanumeric() || "_'\"#".contains(letter);
    let tokens = Tokens::of(text)?;
    let mut squeezed = String::new();
    let mut copied = 0;
    for (index, range) in tokens.ranges.iter().enumerate() {
        let (gap, token) = (&text[copied..range.start], tokens.at(index));
        copied = range.end;
        if token == "," && matches!(tokens.at(index + 1), "}" | "]") {
            continue;
        }
        let last = squeezed.chars().next_back().unwrap_or(' ');
        let would_join = (is_wordlike(last) && token.starts_with(is_wordlike))
            || JOINED
                .iter()
                .any(|&(a, b)| a.contains(last) && token.starts_with(|c| b.contains(c)));
        if gap == "\n" && token != "}" && matches!(last, ';' | '}') {
            squeezed.push('\n');
        } else if !gap.is_empty() && would_join {
            squeezed.push(' ');
        }
        // A string that was continued over several lines loses their indentation.
        match token.contains('\n').then(|| syn::parse_str::<syn::LitStr>(token)) {
            Some(Ok(string)) => squeezed.push_str(&Literal::string(&string.value()).to_string()),
            _ => squeezed.push_str(token),
        }
    }
    Ok(squeezed + "\n")
}

/// Drops the modules that pruning has emptied, and joins neighbouring imports from the same module.
/// An empty public module stays if its name `is_mentioned`, since the user may import it.
pub(super) fn tidy(text: &str, is_mentioned: &dyn Fn(&str) -> bool) -> Result<String, PackError> {
    let mut edits = Edits::new(text);
    let items = parse(text)?.items;
    remove_empty_modules(&items, is_mentioned, &mut edits);
    join_imports(text, &items, &mut edits);
    Ok(edits.apply())
}

/// Returns whether nothing is left of `items`.
fn remove_empty_modules(
    items: &[syn::Item],
    is_mentioned: &dyn Fn(&str) -> bool,
    edits: &mut Edits,
) -> bool {
    let mut removed = 0;
    for item in items {
        if let syn::Item::Mod(syn::ItemMod { vis, ident, content: Some((_, inner)), .. }) = item
            && remove_empty_modules(inner, is_mentioned, edits)
            && !(matches!(vis, syn::Visibility::Public(_)) && is_mentioned(&ident.to_string()))
        {
            edits.remove(extent(item));
            removed += 1;
        }
    }
    removed == items.len()
}

fn join_imports(text: &str, items: &[syn::Item], edits: &mut Edits) {
    // `pub use a::b::C;` splits into `pub use a::b` and `C`.
    let parts = |item: &syn::Item| match item {
        syn::Item::Use(_) => text[extent(item)].trim_end_matches(';').rsplit_once("::"),
        _ => None,
    };
    let head = |item: &syn::Item| parts(item).map(|(head, _)| head);
    for run in items.chunk_by(|a, b| head(a).is_some() && head(a) == head(b)) {
        if let [first, .., last] = run {
            let names: Vec<_> = run.iter().filter_map(parts).map(|(_, name)| name).collect();
            let joined = format!("{}::{{{}}};", head(first).unwrap_or_default(), names.join(", "));
            edits.replace(extent(first).start..extent(last).end, joined);
        } else if let [syn::Item::Mod(syn::ItemMod { content: Some((_, inner)), .. })] = run {
            join_imports(text, inner, edits);
        }
    }
}
