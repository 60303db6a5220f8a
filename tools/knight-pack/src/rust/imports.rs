//! Fewer imports for knight-core's part of a long file.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use syn::Item;
use syn::visit::{self, Visit};

use super::edits::Edits;
use super::syntax::{Import, declared_by, extent, parse};
use crate::PackError;

/// Imports a name once, in the root, if it has the same meaning in every module. The modules then
/// get it by `use super::*`. In `text`, all that one module imports from another must be `pub`.
pub(super) fn share(text: &str) -> Result<String, PackError> {
    let mut survey = Survey::default();
    let file = parse(text)?;
    survey.visit_file(&file);

    let mut edits = Edits::new(text);
    for &(depth, module) in &survey.modules {
        if depth > 0 && matches!(module.vis, syn::Visibility::Inherited) {
            edits.insert(extent(&module.mod_token).start, "pub ");
        }
        let braces = module.content.iter().map(|(braces, _)| braces.span.open().byte_range());
        braces.for_each(|open| edits.insert(open.end, "use super::*;"));
    }
    let mut shared = BTreeSet::new();
    for item in &survey.private_imports {
        let mut left = String::new();
        for import in Import::all_of(item) {
            let name = import.name().filter(|name| import.path.last() == Some(name));
            match name.and_then(|name| survey.only_meaning(&name.to_string())) {
                Some(meaning) => shared.extend(meaning.path.clone()),
                None => _ = write!(left, "use {};", import.segments().join("::")),
            }
        }
        edits.replace(extent(item), left);
    }
    shared.retain(|path| !path.rsplit("::").take(1).any(|name| survey.exported.contains(name)));

    let mut text = edits.apply();
    for path in shared {
        let _ = writeln!(text, "use {path};");
    }
    Ok(text)
}

/// One of the things that a name stands for.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Meaning {
    /// The module that declares it, unless it is of `std`.
    home: Option<Vec<String>>,
    /// The path by which the root imports it. The root's own items need none, and neither do
    /// private ones, which are used only within the module that declares them.
    path: Option<String>,
}

#[derive(Default)]
struct Survey<'a> {
    /// The names of the modules around the item in hand.
    around: Vec<String>,
    /// Each module, after the number of those around it.
    modules: Vec<(usize, &'a syn::ItemMod)>,
    private_imports: Vec<&'a syn::ItemUse>,
    /// The names in the root's `pub use` items.
    exported: BTreeSet<String>,
    meanings: BTreeMap<String, BTreeSet<Meaning>>,
}

impl Survey<'_> {
    fn only_meaning(&self, name: &str) -> Option<&Meaning> {
        self.meanings.get(name).filter(|meanings| meanings.len() == 1)?.first()
    }
}

impl<'a> Visit<'a> for Survey<'a> {
    fn visit_item(&mut self, item: &'a Item) {
        if let Some((visibility, name)) = declared_by(item) {
            let is_public =
                matches!(visibility, syn::Visibility::Public(_)) || matches!(item, Item::Mod(_));
            let path = (is_public && !self.around.is_empty())
                .then(|| format!("{}::{name}", self.around.join("::")));
            let meaning = Meaning { home: Some(self.around.clone()), path };
            self.meanings.entry(name.to_string()).or_default().insert(meaning);
        }
        visit::visit_item(self, item);
    }

    fn visit_item_mod(&mut self, module: &'a syn::ItemMod) {
        self.modules.push((self.around.len(), module));
        self.around.push(module.ident.to_string());
        visit::visit_item_mod(self, module);
        self.around.pop();
    }

    fn visit_item_use(&mut self, item: &'a syn::ItemUse) {
        let is_private = matches!(item.vis, syn::Visibility::Inherited);
        for import in Import::all_of(item) {
            let Some(name) = import.name() else { continue };
            let meanings = self.meanings.entry(name.to_string()).or_default();
            if import.path.last() != Some(&name) {
                meanings.insert(Meaning { home: Some(self.around.clone()), path: None });
            } else if import.is_from_std() {
                meanings.insert(Meaning { home: None, path: Some(import.segments().join("::")) });
            }
            if !is_private && self.around.is_empty() {
                self.exported.insert(name.to_string());
            }
        }
        if is_private && item.attrs.is_empty() {
            self.private_imports.push(item);
        }
    }
}
