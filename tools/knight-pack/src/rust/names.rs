//! Gives the modules, types, functions and fields of knight-core names of one or two letters.
//!
//! A name is replaced everywhere or nowhere, and by one that the file does not contain. So every
//! use of something of the core still finds what it found before. A use of something of `std` that
//! has the same name finds nothing, and the compiler says so.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use syn::visit::{self, Visit};

use super::edits::{Edited, Edits};
use super::syntax::{Import, Tokens, declared_by, extent, parse, words};
use crate::PackError;

/// Shorter names gain little, and many of them, like `len` and `new`, are in `std` too.
const SHORTEST_REPLACED: usize = 4;

pub(super) struct Renaming {
    text: String,
    /// Each name that is to change, and the places where it stands.
    places: BTreeMap<String, Vec<Range<usize>>>,
    /// The new names, shortest first.
    fresh: Vec<String>,
}

impl Renaming {
    /// `own_names` are those in the user's code, which neither change nor are given out.
    pub(super) fn new(text: &str, own_names: &BTreeSet<&str>) -> Result<Self, PackError> {
        let tokens = Tokens::of(text)?;
        let mut names = Names::default();
        names.visit_file(&parse(text)?);
        // `{:?}` prints the names of a type, its variants and its fields.
        let printed = tokens.types_that_derive("Debug");
        let is_printed = |at: &usize| {
            let token = tokens.ranges.partition_point(|token| token.start < *at);
            printed.iter().any(|derived| derived.body.contains(&token))
        };
        let members = names.members.iter().filter(|(at, _)| is_printed(at));
        let mut kept: BTreeSet<&str> = members.map(|(_, name)| name.as_str()).collect();
        kept.extend(printed.iter().map(|derived| derived.name).chain(tokens.names_in_strings()));
        kept.extend(own_names.iter().copied().chain(names.fixed.iter().map(String::as_str)));

        let mut places = BTreeMap::<_, Vec<_>>::new();
        for index in tokens.indices() {
            let name = tokens.at(index);
            if name.len() >= SHORTEST_REPLACED
                && names.declared.contains(name)
                && !kept.contains(name)
            {
                places.entry(name.to_owned()).or_default().push(tokens.ranges[index].clone());
            }
        }
        let taken: BTreeSet<&str> = words(text).chain(own_names.iter().copied()).collect();
        let letters = || ('A'..='Z').chain('a'..='z');
        let pairs = letters().flat_map(|a| letters().map(move |b| format!("{a}{b}")));
        let fresh = (letters().map(String::from).chain(pairs))
            .filter(|name| !taken.contains(&**name) && name != "Ok")
            .filter(|name| syn::parse_str::<syn::Ident>(name).is_ok());
        Ok(Self { text: text.to_owned(), places, fresh: fresh.collect() })
    }

    /// The text with the new names. The commonest get the shortest.
    pub(super) fn apply(&self) -> Edited {
        let mut by_count: Vec<_> = self.places.values().collect();
        by_count.sort_by_key(|places| Reverse(places.len()));
        let mut edits = Edits::new(&self.text);
        for (places, name) in by_count.into_iter().zip(&self.fresh) {
            for place in places {
                edits.replace(place.clone(), name);
            }
        }
        edits.apply_traced()
    }

    /// Leaves the name at this position of the old text as it is. Returns whether that is a change.
    pub(super) fn keep_name_at(&mut self, at: usize) -> bool {
        let name = self.text.get(at..).and_then(|rest| words(rest).next());
        name.is_some_and(|name| self.places.remove(name).is_some())
    }
}

#[derive(Default)]
struct Names {
    declared: BTreeSet<String>,
    /// The fields and variants among them, each with its position.
    members: Vec<(usize, String)>,
    /// The names that never change: imports from `std`, and the items of traits. A trait's method
    /// may call a method of `std` with the same name, and would call itself if both were renamed.
    fixed: BTreeSet<String>,
}

impl Names {
    fn add_member(&mut self, name: &syn::Ident) {
        self.declared.insert(name.to_string());
        self.members.push((extent(name).start, name.to_string()));
    }
}

impl Visit<'_> for Names {
    fn visit_item(&mut self, item: &syn::Item) {
        self.declared.extend(declared_by(item).map(|(_, name)| name.to_string()));
        match item {
            syn::Item::Impl(block) if block.trait_.is_some() => {
                self.fixed.extend(block.items.iter().filter_map(|item| match item {
                    syn::ImplItem::Const(constant) => Some(constant.ident.to_string()),
                    syn::ImplItem::Fn(method) => Some(method.sig.ident.to_string()),
                    syn::ImplItem::Type(alias) => Some(alias.ident.to_string()),
                    _ => None,
                }));
            }
            syn::Item::Use(item) => {
                for import in Import::all_of(item) {
                    let names = import.path.iter().map(ToString::to_string);
                    self.fixed.extend(names.filter(|_| import.is_from_std()));
                    if let syn::UseTree::Rename(renaming) = import.leaf {
                        self.declared.insert(renaming.rename.to_string());
                    }
                }
            }
            _ => {}
        }
        visit::visit_item(self, item);
    }

    fn visit_trait_item_fn(&mut self, method: &syn::TraitItemFn) {
        self.fixed.insert(method.sig.ident.to_string());
        visit::visit_trait_item_fn(self, method);
    }

    fn visit_impl_item_const(&mut self, constant: &syn::ImplItemConst) {
        self.declared.insert(constant.ident.to_string());
        visit::visit_impl_item_const(self, constant);
    }

    fn visit_signature(&mut self, signature: &syn::Signature) {
        self.declared.insert(signature.ident.to_string());
        visit::visit_signature(self, signature);
    }

    fn visit_field(&mut self, field: &syn::Field) {
        field.ident.iter().for_each(|name| self.add_member(name));
    }

    fn visit_variant(&mut self, variant: &syn::Variant) {
        self.add_member(&variant.ident);
        visit::visit_variant(self, variant);
    }

    /// In a pattern, a name that starts with a capital is a variant such as `None`, not a variable.
    fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
        let name = pattern.ident.to_string();
        self.declared.extend(name.starts_with(char::is_lowercase).then_some(name));
        visit::visit_pat_ident(self, pattern);
    }
}
