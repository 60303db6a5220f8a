//! Fewer and shorter imports for knight-core's part of a long file.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::ops::Range;

use syn::Item;
use syn::visit::{self, Visit};

use super::edits::Edits;
use super::syntax::{Import, Tokens, declared_by, extent, parse};
use crate::PackError;

/// The commonest names that need no import.
const PRELUDE: [&str; 9] =
    ["Iterator", "Option", "Result", "Some", "Vec", "bool", "u32", "u64", "usize"];

/// Imports a name once, in the root, if it has the same meaning in every module. The modules then
/// get it by `use super::*`. In `text`, all that one module imports from another must be `pub`.
///
/// A type that cannot be renamed, since `own_names` has it or `{:?}` prints it, gets a second name
/// that can.
pub(super) fn share(text: &str, own_names: &BTreeSet<&str>) -> Result<String, PackError> {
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

    let printed = Tokens::of(text)?.types_that_derive("Debug");
    for (name, places) in &survey.path_starts {
        let is_kept = own_names.contains(&**name) || printed.iter().any(|it| it.name == name);
        let path = match survey.only_meaning(name) {
            Some(meaning) if is_kept && name.starts_with(char::is_uppercase) => {
                meaning.path.as_ref()
            }
            _ if PRELUDE.contains(&&**name) && !survey.meanings.contains_key(name) => Some(name),
            _ => None,
        };
        // The second name will have two letters at most. It must save more than its import takes.
        if let Some(path) = path
            && places.len() * name.len().saturating_sub(2) > name.len() + 7
        {
            for place in places {
                edits.insert(place.start, "alias_");
            }
            shared.insert(format!("{path} as alias_{name}"));
        }
    }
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
    /// Where each name starts a path, outside imports, attributes and macros.
    path_starts: BTreeMap<String, Vec<Range<usize>>>,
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

    fn visit_path(&mut self, path: &'a syn::Path) {
        if let (None, Some(first)) = (path.leading_colon, path.segments.first()) {
            self.path_starts.entry(first.ident.to_string()).or_default().push(extent(&first.ident));
        }
        visit::visit_path(self, path);
    }

    fn visit_attribute(&mut self, _: &syn::Attribute) {}
}

/// Gives each module one `use` for its private imports, and one for its public ones.
pub(super) fn nest(text: &str) -> Result<String, PackError> {
    let mut edits = Edits::new(text);
    nest_among(text, &parse(text)?.items, &mut edits);
    Ok(edits.apply())
}

fn nest_among(text: &str, items: &[syn::Item], edits: &mut Edits) {
    let mut by_visibility = BTreeMap::<&str, (usize, Vec<Vec<String>>)>::new();
    for item in items {
        match item {
            syn::Item::Mod(syn::ItemMod { content: Some((_, inner)), .. }) => {
                nest_among(text, inner, edits);
            }
            syn::Item::Use(item) if item.attrs.is_empty() && item.leading_colon.is_none() => {
                let visibility = &text[extent(item).start..extent(&item.use_token).start];
                let first = (extent(item).start, Vec::new());
                let (_, paths) = by_visibility.entry(visibility).or_insert(first);
                paths.extend(Import::all_of(item).iter().map(Import::segments));
                edits.replace(extent(item), "");
            }
            _ => {}
        }
    }
    for (visibility, (start, mut paths)) in by_visibility {
        paths.sort();
        let paths: Vec<&[String]> = paths.iter().map(Vec::as_slice).collect();
        edits.insert(start, format!("{visibility}use {};", use_tree(&paths)));
    }
}

/// The sorted paths `a::b`, `a::b::C` and `a::D` as `a::{b::{self, C}, D}`.
fn use_tree(paths: &[&[String]]) -> String {
    let branch = |group: &[&[String]]| match group {
        [[]] => "self".to_owned(),
        [only] => only.join("::"),
        _ => {
            let rests: Vec<_> = group.iter().map(|path| &path[1..]).collect();
            format!("{}::{}", group[0][0], use_tree(&rests))
        }
    };
    let groups = paths.chunk_by(|a, b| a != b && a.first() == b.first());
    match &groups.map(branch).collect::<Vec<_>>()[..] {
        [only] => only.clone(),
        branches => format!("{{{}}}", branches.join(",")),
    }
}
