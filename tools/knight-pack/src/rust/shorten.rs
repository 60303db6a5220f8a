//! Makes knight-core's part of a long file as short as it can be, with the same behaviour.

use std::collections::BTreeSet;

use syn::visit::{self, Visit};

use super::compiler::{Compiler, Complaint};
use super::edits::Edits;
use super::names::Renaming;
use super::syntax::{Tokens, extent, parse, words};
use super::{imports, layout, locals};
use crate::PackError;

/// `core` is the part of the file between `preamble` and a closing brace. `own_code` is the user's.
pub(super) fn shorten(
    compiler: &Compiler,
    preamble: &str,
    own_code: &str,
    core: &str,
) -> Result<String, PackError> {
    let errors = |core: &str| compiler.complaints(&format!("{preamble}{core}}}\n"), &[]);
    let tokens = Tokens::of(own_code)?;
    let own_names = tokens.names().collect();

    let core = drop_unused_debug(core, &errors)?;
    let core = locals::shorten(&core)?;
    let shared = imports::share(&widen_visibility(&core, &own_names)?)?;
    let core = if errors(&shared)?.is_empty() { shared } else { core };
    let mut renaming = Renaming::new(&core, &own_names)?;
    // A name that `std` has too must stay. The compiler shows which, by an error at the new name.
    let core = loop {
        let renamed = renaming.apply();
        let errors = errors(&renamed.text)?;
        if errors.is_empty() {
            break renamed.text;
        }
        let places = errors.iter().filter_map(|error| error.at.checked_sub(preamble.len()));
        if places.filter(|&at| renaming.keep_name_at(renamed.origin(at))).count() == 0 {
            break core;
        }
    };
    layout::squeeze(&core)
}

/// Leaves `Debug` derived only for the types that the program can print. The names of the others,
/// and of their fields, are then free to change.
fn drop_unused_debug(
    core: &str,
    errors: &dyn Fn(&str) -> Result<Vec<Complaint>, PackError>,
) -> Result<String, PackError> {
    let tokens = Tokens::of(core)?;
    let mut unused = tokens.types_that_derive("Debug");
    loop {
        let mut edits = Edits::new(core);
        for derived in &unused {
            let has_comma = tokens.at(derived.at + 1) == ",";
            edits.remove(tokens.spanning(derived.at, derived.at + usize::from(has_comma)));
        }
        let text = edits.apply();
        let errors = errors(&text)?;
        if errors.is_empty() {
            return Ok(text);
        }
        // An error names the type that is printed, and that prints the types within it.
        let mut printed: Vec<&str> = errors.iter().flat_map(|it| words(&it.message)).collect();
        let before = unused.len();
        while let Some(name) = printed.pop() {
            let found = unused.extract_if(.., |derived| derived.name == name);
            printed.extend(found.flat_map(|derived| derived.body).map(|index| tokens.at(index)));
        }
        if unused.len() == before {
            return Ok(core.to_owned());
        }
    }
}

/// Writes `pub` for `pub(super)` and the like. A method is spared if the user's code has its name,
/// since it could take the place of one of their own.
fn widen_visibility(core: &str, own_names: &BTreeSet<&str>) -> Result<String, PackError> {
    struct Widener<'a>(Edits<'a>, &'a BTreeSet<&'a str>);

    impl Visit<'_> for Widener<'_> {
        fn visit_impl_item(&mut self, item: &syn::ImplItem) {
            match item {
                syn::ImplItem::Fn(syn::ImplItemFn {
                    sig: syn::Signature { ident, .. }, ..
                })
                | syn::ImplItem::Const(syn::ImplItemConst { ident, .. })
                    if self.1.contains(&*ident.to_string()) => {}
                _ => visit::visit_impl_item(self, item),
            }
        }

        fn visit_visibility(&mut self, visibility: &syn::Visibility) {
            if let syn::Visibility::Restricted(_) = visibility {
                self.0.replace(extent(visibility), "pub ");
            }
        }
    }

    let mut widener = Widener(Edits::new(core), own_names);
    widener.visit_file(&parse(core)?);
    Ok(widener.0.apply())
}
