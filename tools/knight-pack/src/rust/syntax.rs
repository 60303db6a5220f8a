//! Rust source as a syntax tree or as a flat list of tokens, with positions in its text.

use std::ops::Range;

use proc_macro2::{Span, TokenStream, TokenTree};
use syn::spanned::Spanned;

use crate::PackError;

pub(crate) fn parse(text: &str) -> Result<syn::File, PackError> {
    syn::parse_str(text).map_err(|error| unreadable(text, error.span(), &error))
}

fn unreadable(text: &str, place: Span, cause: &dyn std::error::Error) -> PackError {
    let line = text.lines().nth(place.start().line.saturating_sub(1)).unwrap_or_default();
    PackError::Unsupported(format!("cannot parse `{}`: {cause}", line.trim()))
}

/// The bytes that `node` was parsed from, with its attributes.
pub(crate) fn extent(node: &impl Spanned) -> Range<usize> {
    node.span().byte_range()
}

/// The visibility and the name of the module, type, trait, function or constant that `item` is.
pub(super) fn declared_by(item: &syn::Item) -> Option<(&syn::Visibility, &syn::Ident)> {
    use syn::Item;
    match item {
        Item::Const(syn::ItemConst { vis, ident, .. })
        | Item::Enum(syn::ItemEnum { vis, ident, .. })
        | Item::Fn(syn::ItemFn { vis, sig: syn::Signature { ident, .. }, .. })
        | Item::Mod(syn::ItemMod { vis, ident, .. })
        | Item::Static(syn::ItemStatic { vis, ident, .. })
        | Item::Struct(syn::ItemStruct { vis, ident, .. })
        | Item::Trait(syn::ItemTrait { vis, ident, .. })
        | Item::Type(syn::ItemType { vis, ident, .. }) => Some((vis, ident)),
        _ => None,
    }
}

/// The runs of letters, digits and underscores in `text`, those in its strings too.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
}

/// The tokens of a text, without its comments. Brackets and `::` are tokens too.
///
/// A syntax tree does not look into macros, so whatever may stand in one is found here.
pub(super) struct Tokens<'a> {
    text: &'a str,
    pub(super) ranges: Vec<Range<usize>>,
}

impl<'a> Tokens<'a> {
    pub(super) fn of(text: &'a str) -> Result<Self, PackError> {
        let stream = text.parse::<TokenStream>();
        let mut tokens = Self { text, ranges: Vec::new() };
        tokens.append(stream.map_err(|error| unreadable(text, error.span(), &error))?);
        Ok(tokens)
    }

    fn append(&mut self, stream: TokenStream) {
        for tree in stream {
            let range = tree.span().byte_range();
            let written = &self.text[range.clone()];
            match (tree, self.ranges.last_mut()) {
                // The lexer turns a doc comment into an attribute.
                _ if written.starts_with("//") || written.starts_with("/*") => {}
                (TokenTree::Group(group), _) => {
                    self.ranges.push(range.start..range.start + 1);
                    self.append(group.stream());
                    self.ranges.push(range.end - 1..range.end);
                }
                (_, Some(last)) if &self.text[last.start..range.end] == "::" => last.end += 1,
                _ => self.ranges.push(range),
            }
        }
    }

    pub(super) fn indices(&self) -> Range<usize> {
        0..self.ranges.len()
    }

    /// The token at `index`, or "" past the end.
    pub(super) fn at(&self, index: usize) -> &'a str {
        self.ranges.get(index).map_or("", |range| &self.text[range.clone()])
    }

    /// The token `distance` places before `index`, or "" before the start.
    pub(super) fn before(&self, index: usize, distance: usize) -> &'a str {
        index.checked_sub(distance).map_or("", |earlier| self.at(earlier))
    }

    /// The bytes from the token `first` to the token `last`, with both.
    pub(super) fn spanning(&self, first: usize, last: usize) -> Range<usize> {
        self.ranges[first].start..self.ranges[last].end
    }

    /// Whether the token is the `a` of `a::b` or `::a::b`, and not of `x::a::b` or `$a::b`.
    pub(super) fn starts_path(&self, index: usize) -> bool {
        let is_segment = |token: &str| {
            matches!(token, "self" | "Self" | "super" | "crate")
                || syn::parse_str::<syn::Ident>(token).is_ok()
        };
        self.at(index + 1) == "::"
            && match self.before(index, 1) {
                "::" => !is_segment(self.before(index, 2)),
                "." => self.before(index, 2) == ".",
                other => other != "$",
            }
    }

    /// Whether the token is the `a` of `a!(…)`, with no path before it.
    pub(super) fn calls_macro(&self, index: usize) -> bool {
        self.at(index + 1) == "!"
            && matches!(self.at(index + 2), "(" | "[" | "{")
            && !matches!(self.before(index, 1), "::" | "$")
            // This rules out a keyword before a negation, as in `if !(…)`.
            && syn::parse_str::<syn::Ident>(self.at(index)).is_ok()
    }

    /// The first token from `start` on that is `wanted`, outside the brackets that open on the way.
    pub(super) fn find_at_level(&self, start: usize, wanted: &str) -> Option<usize> {
        let mut depth = 0;
        for index in start..self.ranges.len() {
            match self.at(index) {
                token if token == wanted && depth == 0 => return Some(index),
                "(" | "[" | "{" => depth += 1,
                ")" | "]" | "}" if depth == 0 => break,
                ")" | "]" | "}" => depth -= 1,
                _ => {}
            }
        }
        None
    }

    /// The names in the text, with those that a format string may take by `{name}`.
    pub(super) fn names(&self) -> impl Iterator<Item = &'a str> {
        let tokens = self.indices().map(|index| self.at(index).trim_start_matches("r#"));
        tokens.chain(self.names_in_strings())
    }

    /// The words that stand in braces within a string.
    pub(super) fn names_in_strings(&self) -> impl Iterator<Item = &'a str> {
        let strings = self.indices().map(|index| self.at(index)).filter(|it| it.contains('"'));
        let openings = strings.flat_map(|string| string.split('{').skip(1));
        openings.filter_map(|rest| rest.split('}').next()).flat_map(words)
    }

    /// The structs and enums that derive the trait `wanted`.
    pub(super) fn types_that_derive(&self, wanted: &str) -> Vec<Derived<'a>> {
        let derived = |derive: usize| {
            let at = self.find_at_level(derive + 2, wanted)?;
            let keyword =
                (at..self.ranges.len()).find(|&it| matches!(self.at(it), "struct" | "enum"))?;
            let end = [";", "{"].iter().filter_map(|end| self.find_at_level(keyword, end)).min()?;
            let end = if self.at(end) == "{" { self.find_at_level(end + 1, "}")? } else { end };
            Some(Derived { at, name: self.at(keyword + 1), body: keyword + 2..end })
        };
        let is_derive = |&index: &usize| (self.before(index, 1), self.at(index)) == ("[", "derive");
        self.indices().filter(is_derive).filter_map(derived).collect()
    }

    /// The names that `macro_rules!` defines.
    pub(super) fn macro_names(&self) -> Vec<&'a str> {
        let definitions = self.indices().filter(|&index| self.at(index) == "macro_rules");
        definitions.map(|index| self.at(index + 2)).collect()
    }
}

/// A type that derives some trait. Its places are those of [`Tokens`].
pub(super) struct Derived<'a> {
    /// Where the attribute names the trait.
    pub(super) at: usize,
    pub(super) name: &'a str,
    /// Its fields or variants.
    pub(super) body: Range<usize>,
}

/// One name that a `use` item imports.
pub(super) struct Import<'a> {
    /// `use a::{self}` has the path `a`, and `use a::*` has it too.
    pub(super) path: Vec<&'a syn::Ident>,
    /// The name, the renaming or the star that ends it.
    pub(super) leaf: &'a syn::UseTree,
}

impl<'a> Import<'a> {
    pub(super) fn all_of(item: &'a syn::ItemUse) -> Vec<Self> {
        Self::below(&[], &item.tree)
    }

    fn below(prefix: &[&'a syn::Ident], tree: &'a syn::UseTree) -> Vec<Self> {
        use syn::{UseName, UseRename, UseTree};
        match tree {
            UseTree::Path(path) => Self::below(&[prefix, &[&path.ident]].concat(), &path.tree),
            UseTree::Group(group) => {
                group.items.iter().flat_map(|tree| Self::below(prefix, tree)).collect()
            }
            UseTree::Name(UseName { ident }) | UseTree::Rename(UseRename { ident, .. })
                if ident != "self" || prefix.is_empty() =>
            {
                vec![Self { path: [prefix, &[ident]].concat(), leaf: tree }]
            }
            _ => vec![Self { path: prefix.to_vec(), leaf: tree }],
        }
    }

    pub(super) fn is_from_std(&self) -> bool {
        self.path.first().is_some_and(|&first| first == "std")
    }

    /// The parts between its `::`, of which the last may be `*` or `a as b`.
    pub(super) fn segments(&self) -> Vec<String> {
        let mut segments: Vec<String> = self.path.iter().map(ToString::to_string).collect();
        match (self.leaf, segments.last_mut()) {
            (syn::UseTree::Glob(_), _) => segments.push("*".to_owned()),
            (syn::UseTree::Rename(renaming), Some(last)) => {
                *last = format!("{last} as {}", renaming.rename);
            }
            _ => {}
        }
        segments
    }

    /// The name that it goes by where it is imported. A star has none.
    pub(super) fn name(&self) -> Option<&'a syn::Ident> {
        match self.leaf {
            syn::UseTree::Glob(_) => None,
            syn::UseTree::Rename(renaming) => Some(&renaming.rename),
            _ => self.path.last().copied(),
        }
    }
}
