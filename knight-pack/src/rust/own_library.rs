//! What the package's own library needs to become a module: chiefly, that macros keep their scope.

use super::edits::Edits;
use super::scopes::Scopes;
use super::syntax::{Tokens, extent, parse};
use crate::PackError;

/// Attributes that only a crate's root may have.
const ROOT_ATTRIBUTES: [&str; 5] =
    ["no_std", "crate_name", "crate_type", "recursion_limit", "type_length_limit"];

pub(super) fn make_module(library: &syn::File, scopes: &Scopes, edits: &mut Edits) {
    for attribute in &library.attrs {
        if ROOT_ATTRIBUTES.iter().any(|name| attribute.path().is_ident(name)) {
            edits.remove(extent(attribute));
        }
    }
    // An exported macro would land in the file's root. Imports hand it up to the library's instead.
    for item in &scopes.macros {
        let (Some(export), Some(name)) = (marked(&item.attrs, "macro_export"), &item.ident) else {
            continue;
        };
        edits.remove(extent(export));
        edits.insert(extent(item).end, format!("\npub(crate) use {name};"));
        for module in scopes.modules_around(extent(item).start) {
            let child = module.module_name.as_deref().unwrap_or_default();
            edits.insert(module.range.end, format!("\npub(crate) use self::{child}::{name};"));
        }
    }
}

fn marked<'a>(attributes: &'a [syn::Attribute], name: &str) -> Option<&'a syn::Attribute> {
    attributes.iter().find(|attribute| attribute.path().is_ident(name))
}

/// The binary and the library `name`, with a path before each macro call that would otherwise
/// change its meaning in one file.
pub(super) fn qualify_macros(
    binary: &str,
    library: &str,
    name: &str,
) -> Result<[String; 2], PackError> {
    let (binary_file, library_file) = (parse(binary)?, parse(library)?);
    let (binary_scopes, library_scopes) = (Scopes::of(&binary_file), Scopes::of(&library_file));
    // `#[macro_use] extern crate` made the library's macros known throughout the binary.
    let takes_all = (binary_scopes.extern_crates.iter())
        .any(|item| item.ident == name && marked(&item.attrs, "macro_use").is_some());
    let is_taken = |called: &str| {
        let mut exported =
            library_scopes.macros.iter().filter(|one| marked(&one.attrs, "macro_export").is_some());
        takes_all && exported.any(|item| item.ident.as_ref().is_some_and(|name| name == called))
    };
    // The binary's macros now stand above the library, where they would hide those of `std`.
    let above = Tokens::of(binary)?.macro_names();
    Ok([
        prefix_calls(binary, &binary_scopes, name, &is_taken)?,
        prefix_calls(library, &library_scopes, "std", &|called| above.contains(&called))?,
    ])
}

/// Puts `home::` before the calls of the `chosen` macros, unless the crate has its own of the name.
fn prefix_calls(
    text: &str,
    scopes: &Scopes,
    home: &str,
    chosen: &dyn Fn(&str) -> bool,
) -> Result<String, PackError> {
    let tokens = Tokens::of(text)?;
    let defined = tokens.macro_names();
    let mut edits = Edits::new(text);
    for index in tokens.indices().filter(|&index| tokens.calls_macro(index)) {
        let (name, at) = (tokens.at(index), tokens.ranges[index].start);
        if chosen(name) && !defined.contains(&name) && !scopes.hides(name, at) {
            edits.insert(at, format!("{home}::"));
        }
    }
    Ok(edits.apply())
}
