//! Gives local variables names of one letter. Fields and types keep theirs, since `{:?}` shows
//! them.
//!
//! Within one function a name is replaced everywhere or nowhere, and by a letter that the function
//! does not contain. So every use still finds the binding that it found before.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::Range;

use syn::visit::{self, Visit};

use super::edits::Edits;
use super::syntax::{Import, extent, parse, words};
use crate::PackError;

/// The functions that need no import.
const PRELUDE: [&str; 5] = ["align_of", "align_of_val", "drop", "size_of", "size_of_val"];

pub(super) fn shorten(text: &str) -> Result<String, PackError> {
    let mut names = Names::default();
    names.items.extend(PRELUDE.map(String::from));
    names.visit_file(&parse(text)?);

    let mut edits = Edits::new(text);
    for function in &names.functions {
        let within = |ranges: &[Range<usize>]| -> Vec<Range<usize>> {
            ranges.iter().filter(|range| function.contains(&range.start)).cloned().collect()
        };
        let (values, shorthands) = (within(&names.values), within(&names.shorthands));
        let places = |name| values.iter().filter(move |&place| &text[place.clone()] == name);
        // In a macro's arguments, a variable cannot be told from anything else.
        let in_macros: BTreeSet<&str> =
            within(&names.macros).into_iter().flat_map(|call| words(&text[call])).collect();
        let mut locals: Vec<&str> = (within(&names.bindings).into_iter().map(|at| &text[at]))
            .filter(|&name| name.len() > 1 && name.starts_with(char::is_lowercase))
            .filter(|&name| !in_macros.contains(name) && !names.items.contains(name))
            .collect();
        locals.sort_by_cached_key(|&name| (Reverse(name.len() * places(name).count()), name));
        locals.dedup();

        let taken: BTreeSet<&str> = words(&text[function.clone()]).collect();
        let is_free = |letter: &String| !taken.contains(&**letter) && !names.items.contains(letter);
        for (name, letter) in locals.into_iter().zip(('a'..='z').map(String::from).filter(is_free))
        {
            for place in places(name) {
                edits.replace(place.clone(), &letter);
                if let Some(field) = shorthands.iter().find(|field| field.end == place.end) {
                    edits.insert(field.start, format!("{name}: "));
                }
            }
        }
    }
    Ok(edits.apply())
}

/// Where a text has names that may be variables.
#[derive(Default)]
struct Names {
    /// The functions that are not nested in another function.
    functions: Vec<Range<usize>>,
    /// The names that patterns bind.
    bindings: Vec<Range<usize>>,
    /// The bindings, and each name that is an expression by itself.
    values: Vec<Range<usize>>,
    /// The `x` of `Square { x, .. }`, which is both a field and a variable.
    shorthands: Vec<Range<usize>>,
    macros: Vec<Range<usize>>,
    /// The names of functions and imports. A name among these may not be a variable at all.
    items: BTreeSet<String>,
}

impl Names {
    fn add_function(&mut self, range: Range<usize>) {
        if self.functions.last().is_none_or(|outer| outer.end <= range.start) {
            self.functions.push(range);
        }
    }
}

impl Visit<'_> for Names {
    fn visit_item_fn(&mut self, function: &syn::ItemFn) {
        self.items.insert(function.sig.ident.to_string());
        self.add_function(extent(function));
        visit::visit_item_fn(self, function);
    }

    fn visit_impl_item_fn(&mut self, method: &syn::ImplItemFn) {
        self.add_function(extent(method));
        visit::visit_impl_item_fn(self, method);
    }

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        let imports = Import::all_of(item);
        self.items.extend(imports.iter().filter_map(Import::name).map(ToString::to_string));
    }

    fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
        self.bindings.push(extent(&pattern.ident));
        self.values.push(extent(&pattern.ident));
        visit::visit_pat_ident(self, pattern);
    }

    fn visit_expr_path(&mut self, path: &syn::ExprPath) {
        self.values.push(extent(path));
    }

    fn visit_field_pat(&mut self, field: &syn::FieldPat) {
        self.shorthands.extend(field.colon_token.is_none().then(|| extent(&field.pat)));
        visit::visit_field_pat(self, field);
    }

    fn visit_field_value(&mut self, field: &syn::FieldValue) {
        self.shorthands.extend(field.colon_token.is_none().then(|| extent(&field.expr)));
        visit::visit_field_value(self, field);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.macros.push(extent(call));
    }
}
