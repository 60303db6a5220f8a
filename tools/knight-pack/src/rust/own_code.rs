//! Fits the user's crates to a file in which knight-core and their own libraries are modules.
//!
//! A crate's name is known everywhere, but a module's only in its parent. So below the root,
//! `knight_core::Board` becomes `crate::knight_core::Board`. The rest stays as it was written.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use syn::ext::IdentExt;

use super::edits::Edits;
use super::own_library;
use super::scopes::Scopes;
use super::syntax::{Import, Tokens, extent, parse};
use crate::PackError;

/// How one of the user's crates lies in the file.
pub(super) struct Placement<'a> {
    /// The module that it becomes, if it is a library. The binary stays the root.
    pub(super) module: Option<&'a str>,
    /// For each crate that becomes a module, the name that this crate uses, and the module's name.
    pub(super) bundled: BTreeMap<&'a str, &'a str>,
    /// The features that Cargo switches on, and a bare compiler would not.
    pub(super) features: &'a [String],
    /// The macros that any of the user's libraries exports.
    pub(super) macros: &'a [String],
}

pub(super) struct OwnCode {
    pub(super) text: String,
    /// The first names of its paths, among them those of all the crates that it uses.
    pub(super) mentions: BTreeSet<String>,
}

pub(super) fn adapt(text: &str, placement: &Placement) -> Result<OwnCode, PackError> {
    let (file, tokens) = (parse(text)?, Tokens::of(text)?);
    let scopes = Scopes::of(&file);
    let root = placement.module.map_or("crate".to_owned(), |module| format!("crate::{module}"));
    let homes = placement
        .bundled
        .iter()
        .map(|(&name, module)| (name.to_owned(), format!("crate::{module}")));
    let mut adapter = Adapter {
        placement,
        scopes: &scopes,
        homes: homes.collect(),
        edits: Edits::new(text),
        mentions: BTreeSet::new(),
    };
    for item in &scopes.extern_crates {
        adapter.extern_crate(item, &root);
    }
    for item in &scopes.uses {
        adapter.use_item(item, &tokens);
    }
    adapter.tokens(&tokens, &root);
    if placement.module.is_some() {
        own_library::make_module(&file, &scopes, &mut adapter.edits);
    }
    Ok(OwnCode { text: adapter.edits.apply(), mentions: adapter.mentions })
}

struct Adapter<'a> {
    placement: &'a Placement<'a>,
    scopes: &'a Scopes<'a>,
    /// Each name that is no longer known everywhere, and the path that now leads to it.
    homes: Vec<(String, String)>,
    edits: Edits<'a>,
    mentions: BTreeSet<String>,
}

impl<'a> Adapter<'a> {
    /// The module that the crate `name` becomes.
    fn module_of(&self, name: &syn::Ident) -> Option<&'a str> {
        self.placement.bundled.get(&*name.to_string()).copied()
    }

    fn is_in_file_root(&self, at: usize) -> bool {
        self.placement.module.is_none() && self.scopes.modules_around(at).next().is_none()
    }

    fn extern_crate(&mut self, item: &syn::ItemExternCrate, root: &str) {
        let (name, range) = (&item.ident, extent(item));
        self.mentions.insert(name.unraw().to_string());
        let alias = item.rename.as_ref().map(|(_, alias)| alias);
        // In a crate's root, the item makes a name known everywhere.
        let is_lost = self.module_of(name).is_some() || self.placement.module.is_some();
        if is_lost && self.scopes.modules_around(range.start).next().is_none() {
            let known = alias.or((name == "alloc").then_some(name));
            self.homes.extend(known.map(|known| (known.to_string(), format!("{root}::{known}"))));
        }
        let Some(module) = self.module_of(name) else { return };
        match alias.unwrap_or(name) {
            known if known != module => {
                self.edits.replace(range, format!("pub(crate) use crate::{module} as {known};"));
            }
            _ if self.is_in_file_root(range.start) => self.edits.remove(range),
            _ => self.edits.replace(range, format!("pub(crate) use crate::{module};")),
        }
    }

    fn use_item(&mut self, item: &syn::ItemUse, tokens: &Tokens) {
        for import in Import::all_of(item) {
            let Some(&first) = import.path.first() else { continue };
            let index = tokens.ranges.partition_point(|token| token.start < extent(first).start);
            self.path_start(tokens, index);
            let is_whole_crate = import.path.len() == 1 && import.name().is_some();
            let module = self.module_of(first).filter(|_| is_whole_crate);
            let is_macro = |name: &String| import.path.last().is_some_and(|&last| last == name);
            // A crate is now a private module of the root, and its macros are no longer exported.
            if let syn::Visibility::Public(public) = &item.vis
                && (module.is_some() || self.placement.macros.iter().any(is_macro))
            {
                self.edits.replace(extent(public), "pub(crate)");
            }
            let Some(module) = module.filter(|_| import.name() == Some(first)) else { continue };
            if first != module {
                self.edits.insert(extent(import.leaf).end, format!(" as {first}"));
            } else if self.is_in_file_root(extent(item).start) {
                // The module has that name already.
                self.edits.insert(extent(item).start, "#[allow(unused_imports)]\n");
                self.edits.insert(extent(import.leaf).end, " as _");
            }
        }
    }

    /// Adapts the first name of a path.
    fn path_start(&mut self, tokens: &Tokens, index: usize) {
        let (name, at) = (tokens.at(index), tokens.ranges[index].start);
        let is_absolute = tokens.before(index, 1) == "::";
        if !is_absolute && self.scopes.hides(name, at) {
            return;
        }
        self.mentions.insert(name.trim_start_matches("r#").to_owned());
        let Some((_, home)) = self.homes.iter().find(|(moved, _)| moved == name) else { return };
        // A macro may be expanded in any module.
        let is_in_macro = self.scopes.macros.iter().any(|item| body_of(item).contains(&at));
        if is_absolute || is_in_macro || !self.is_in_file_root(at) {
            let range = tokens.spanning(index - usize::from(is_absolute), index);
            self.edits.replace(range, home);
        }
    }

    fn tokens(&mut self, tokens: &Tokens, root: &str) {
        let uses: Vec<_> = self.scopes.uses.iter().map(extent).collect();
        for index in tokens.indices() {
            let (range, next) = (tokens.ranges[index].clone(), tokens.at(index + 1));
            match tokens.at(index) {
                "crate" if next == "::" || next == "as" => self.edits.replace(range, root),
                "feature" if next == "=" && matches!(tokens.before(index, 1), "(" | ",") => {
                    let feature = tokens.at(index + 2).trim_matches('"');
                    if self.placement.features.iter().any(|enabled| enabled == feature) {
                        // The condition that always holds.
                        self.edits.replace(tokens.spanning(index, index + 2), "all()");
                    }
                }
                _ if tokens.starts_path(index)
                    && !uses.iter().any(|item| item.contains(&range.start)) =>
                {
                    self.path_start(tokens, index);
                }
                _ => {}
            }
        }
    }
}

fn body_of(item: &syn::ItemMacro) -> Range<usize> {
    item.mac.delimiter.span().join().byte_range()
}
