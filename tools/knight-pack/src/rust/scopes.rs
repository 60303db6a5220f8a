//! The modules, blocks and macros of a crate, as far as they decide what a path's first name means.

use std::ops::Range;

use syn::Item;
use syn::visit::{self, Visit};

use super::syntax::{Import, extent};

/// A module or a block.
pub(super) struct Scope {
    pub(super) range: Range<usize>,
    /// This is `None` for a block.
    pub(super) module_name: Option<String>,
    /// The modules and types that it defines or imports. They hide crates of the same name.
    names: Vec<String>,
}

/// Every scope of a crate, each before those within it, and the items that mention other crates.
#[derive(Default)]
pub(super) struct Scopes<'a> {
    all: Vec<Scope>,
    pub(super) uses: Vec<&'a syn::ItemUse>,
    pub(super) extern_crates: Vec<&'a syn::ItemExternCrate>,
    pub(super) macros: Vec<&'a syn::ItemMacro>,
}

impl<'a> Scopes<'a> {
    pub(super) fn of(file: &'a syn::File) -> Self {
        let mut scopes = Self::default();
        scopes.open(0..usize::MAX, None, &file.items);
        scopes.visit_file(file);
        scopes
    }

    fn open(
        &mut self,
        range: Range<usize>,
        module_name: Option<String>,
        items: impl IntoIterator<Item = &'a Item>,
    ) {
        let names = items.into_iter().flat_map(names_of).map(ToString::to_string).collect();
        self.all.push(Scope { range, module_name, names });
    }

    /// The scopes around a position, from the innermost out.
    fn around(&self, at: usize) -> impl Iterator<Item = &Scope> {
        self.all.iter().rev().filter(move |scope| scope.range.contains(&at))
    }

    /// The modules around a position, from the innermost out. There are none in the crate's root.
    pub(super) fn modules_around(&self, at: usize) -> impl Iterator<Item = &Scope> {
        self.around(at).filter(|scope| scope.module_name.is_some())
    }

    /// Whether `name` means something of this crate at a position. A module does not see the names
    /// of its parent, but a block does.
    pub(super) fn hides(&self, name: &str, at: usize) -> bool {
        for scope in self.around(at) {
            if scope.names.iter().any(|own| own == name) {
                return true;
            }
            if scope.module_name.is_some() {
                break;
            }
        }
        false
    }
}

fn names_of(item: &Item) -> Vec<&syn::Ident> {
    match item {
        Item::Mod(module) => vec![&module.ident],
        Item::Enum(enumeration) => vec![&enumeration.ident],
        Item::Struct(structure) => vec![&structure.ident],
        // In `use name;` and `use name::name;`, the first name still means the crate.
        Item::Use(item) => Import::all_of(item)
            .iter()
            .filter_map(|import| import.name().filter(|name| import.path.first() != Some(name)))
            .collect(),
        _ => Vec::new(),
    }
}

impl<'a> Visit<'a> for Scopes<'a> {
    fn visit_item_mod(&mut self, module: &'a syn::ItemMod) {
        if let Some((braces, items)) = &module.content {
            self.open(braces.span.join().byte_range(), Some(module.ident.to_string()), items);
        }
        visit::visit_item_mod(self, module);
    }

    fn visit_block(&mut self, block: &'a syn::Block) {
        let items = block.stmts.iter().filter_map(|statement| match statement {
            syn::Stmt::Item(item) => Some(item),
            _ => None,
        });
        self.open(extent(&block.brace_token.span.join()), None, items);
        visit::visit_block(self, block);
    }

    fn visit_item_use(&mut self, item: &'a syn::ItemUse) {
        self.uses.push(item);
    }

    fn visit_item_extern_crate(&mut self, item: &'a syn::ItemExternCrate) {
        self.extern_crates.push(item);
    }

    fn visit_item_macro(&mut self, item: &'a syn::ItemMacro) {
        self.macros.push(item);
    }
}
