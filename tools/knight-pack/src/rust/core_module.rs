//! Turns the crate knight-core into the body of a module that needs only `std`.

use std::path::Path;

use syn::visit::{self, Visit};

use super::edits::Edits;
use super::syntax::{Import, Tokens, extent, parse};
use super::{files, layout};
use crate::PackError;

/// Attributes that mean nothing to a program that is only to be built and run.
const IDLE_ATTRIBUTES: [&str; 10] = [
    "allow",
    "deny",
    "deprecated",
    "doc",
    "expect",
    "forbid",
    "must_use",
    "no_std",
    "non_exhaustive",
    "warn",
];

/// Imports that `std` makes needless: those of its prelude, and what `Vec` replaces.
const NEEDLESS_IMPORTS: [&str; 6] = [
    "alloc::boxed::Box",
    "alloc::string::String",
    "alloc::string::ToString",
    "alloc::vec::Vec",
    "smallvec::SmallVec",
    "smallvec::smallvec",
];

/// The whole crate at `root`, for the module `name` of the file's root. Each import has a `use` of
/// its own, so that it can be removed alone.
///
/// `foreign_macros` are defined earlier in the file, where they would hide those of `std`.
pub(super) fn read(root: &Path, name: &str, foreign_macros: &[&str]) -> Result<String, PackError> {
    let text = layout::compact(&files::join(root)?.text)?;
    let mut trimmer = Trimmer { text: &text, edits: Edits::new(&text), depth: 0 };
    trimmer.visit_file(&parse(&text)?);
    layout::compact(&map_names(&trimmer.edits.apply(), name, foreign_macros)?)
}

struct Trimmer<'a> {
    text: &'a str,
    edits: Edits<'a>,
    /// The number of modules around the item in hand.
    depth: usize,
}

impl Trimmer<'_> {
    /// Removes `node` if one of the attributes at its start keeps it to the crate's own tests.
    fn remove_if_test(&mut self, node: &impl syn::spanned::Spanned) {
        let range = extent(node);
        let lines = self.text[range.clone()].lines().map(str::trim);
        let mut attributes = lines.take_while(|line| line.starts_with("#["));
        if attributes.any(|line| line.starts_with("#[cfg(test)]") || line == "#[cfg(doctest)]") {
            self.edits.remove(range);
        }
    }

    /// Narrows `pub(crate)` to the core's module. Otherwise the user's code would see such a method,
    /// and it would take the place of a method of the same name in their own trait.
    fn visibility<'a>(&'a self, visibility: &syn::Visibility) -> &'a str {
        match (&self.text[extent(visibility)], self.depth) {
            ("pub(crate)", 0) => "",
            ("pub(crate)", 1) => "pub(super)",
            // Like every path from `crate`, this one is later pointed at the core's module.
            ("pub(crate)", _) => "pub(in crate)",
            (other, _) => other,
        }
    }
}

impl Visit<'_> for Trimmer<'_> {
    fn visit_attribute(&mut self, attribute: &syn::Attribute) {
        if IDLE_ATTRIBUTES.iter().any(|name| attribute.path().is_ident(name)) {
            self.edits.remove(extent(attribute));
        }
    }

    fn visit_item(&mut self, item: &syn::Item) {
        self.remove_if_test(item);
        visit::visit_item(self, item);
    }

    fn visit_impl_item(&mut self, item: &syn::ImplItem) {
        self.remove_if_test(item);
        visit::visit_impl_item(self, item);
    }

    fn visit_item_extern_crate(&mut self, item: &syn::ItemExternCrate) {
        self.edits.remove(extent(item));
    }

    fn visit_item_mod(&mut self, module: &syn::ItemMod) {
        module.attrs.iter().for_each(|attribute| self.visit_attribute(attribute));
        self.visit_visibility(&module.vis);
        self.depth += 1;
        module.content.iter().flat_map(|(_, items)| items).for_each(|item| self.visit_item(item));
        self.depth -= 1;
    }

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        let start = extent(item).start;
        let line = &self.text[self.text[..start].rfind('\n').map_or(0, |end| end + 1)..];
        let indent = &line[..line.len() - line.trim_start().len()];
        let visibility = self.visibility(&item.vis);
        let space = if visibility.is_empty() { "" } else { " " };
        let mut lines = Vec::new();
        for import in Import::all_of(item) {
            let path = import.segments().join("::");
            if NEEDLESS_IMPORTS.contains(&&*path) {
                continue;
            }
            let conditions = item.attrs.iter().filter(|attribute| attribute.path().is_ident("cfg"));
            let conditions: String = conditions.map(|cfg| &self.text[extent(cfg)]).collect();
            lines.push(format!("{conditions}{visibility}{space}use {path};"));
        }
        self.edits.replace(extent(item), lines.join(&format!("\n{indent}")));
    }

    fn visit_visibility(&mut self, visibility: &syn::Visibility) {
        if let syn::Visibility::Restricted(_) = visibility {
            match self.visibility(visibility).to_owned() {
                private if private.is_empty() => self.edits.remove(extent(visibility)),
                restricted => self.edits.replace(extent(visibility), restricted),
            }
        }
    }
}

/// Points `crate` at the module, `core` and `alloc` at `std`, and `SmallVec<[T; N]>` at `Vec<T>`.
fn map_names(text: &str, module: &str, foreign_macros: &[&str]) -> Result<String, PackError> {
    let tokens = Tokens::of(text)?;
    let own_macros = tokens.macro_names();
    let is_hidden = |name| foreign_macros.contains(&name) && !own_macros.contains(&name);
    let mut edits = Edits::new(text);
    for index in tokens.indices() {
        let (range, previous) = (tokens.ranges[index].clone(), tokens.before(index, 1));
        match tokens.at(index) {
            "crate" if tokens.at(index + 1) == "::" || previous == "in" => {
                edits.replace(range, format!("crate::{module}"));
            }
            "core" | "alloc" if tokens.starts_path(index) => edits.replace(range, "std"),
            "smallvec" if tokens.at(index + 1) == "!" => edits.replace(range, "std::vec"),
            "smallvec" if tokens.starts_path(index) => {
                edits.replace(tokens.spanning(index, index + 1), "");
            }
            "SmallVec" => {
                edits.replace(range, "Vec");
                let open = index + 2 + usize::from(tokens.at(index + 1) == "::");
                if (tokens.before(open, 1), tokens.at(open)) == ("<", "[")
                    && let Some(semicolon) = tokens.find_at_level(open + 1, ";")
                    && let Some(close) = tokens.find_at_level(semicolon, "]")
                {
                    edits.replace(tokens.spanning(open, open), "");
                    edits.replace(tokens.spanning(semicolon, close), "");
                }
            }
            name if tokens.calls_macro(index) && is_hidden(name) => {
                edits.replace(range, format!("std::{name}"));
            }
            _ => {}
        }
    }
    Ok(edits.apply())
}
