//! Turns a library of the user's into a module. Most of the work is to keep its macros in scope.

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

/// The macros that `library` marks `#[macro_export]`.
pub(super) fn exported_macros(library: &str) -> Result<Vec<String>, PackError> {
    let file = parse(library)?;
    let macros = Scopes::of(&file).macros.into_iter();
    let exported = macros.filter(|item| marked(&item.attrs, "macro_export").is_some());
    Ok(exported.flat_map(|item| &item.ident).map(ToString::to_string).collect())
}

/// `#[macro_export(local_inner_macros)]` has a macro call other macros of its own crate, wherever
/// it is expanded. The attribute has to go, so each such call gets its path.
pub(super) fn qualify_inner_macros(library: &str) -> Result<String, PackError> {
    let (file, tokens) = (parse(library)?, Tokens::of(library)?);
    let mut edits = Edits::new(library);
    for item in Scopes::of(&file).macros {
        if marked(&item.attrs, "macro_export").is_some_and(|it| it.meta.require_list().is_ok()) {
            let body = item.mac.delimiter.span().join().byte_range();
            let calls = tokens.indices().filter(|&index| tokens.calls_macro(index));
            for at in calls.map(|index| tokens.ranges[index].start).filter(|at| body.contains(at)) {
                edits.insert(at, "$crate::");
            }
        }
    }
    Ok(edits.apply())
}

/// The binary's macros will stand above `library`, where they would hide those of `std`. So each
/// call of such a name gets its path.
pub(super) fn protect_std_macros(library: &str, binary: &str) -> Result<String, PackError> {
    let above = Tokens::of(binary)?.macro_names();
    prefix_calls(library, |_, called| above.contains(&called).then(|| "std".to_owned()))
}

/// `#[macro_use] extern crate` makes a library's macros known throughout `text`. That is lost when
/// the library becomes a module, so each call gets its path. `exports` lists a library's macros.
pub(super) fn qualify_macro_use<'a>(
    text: &str,
    exports: impl Fn(&str) -> Option<&'a Vec<String>>,
) -> Result<String, PackError> {
    prefix_calls(text, |scopes, called| {
        let items = scopes.extern_crates.iter();
        let taken = items.filter(|item| marked(&item.attrs, "macro_use").is_some());
        let has_it = |name: &String| exports(name).into_iter().flatten().any(|it| it == called);
        taken.map(|item| item.ident.to_string()).find(has_it)
    })
}

/// Puts the crate that `home_of` gives before the calls of a macro, unless the text has its own of
/// that name.
fn prefix_calls(
    text: &str,
    home_of: impl Fn(&Scopes, &str) -> Option<String>,
) -> Result<String, PackError> {
    let (file, tokens) = (parse(text)?, Tokens::of(text)?);
    let scopes = Scopes::of(&file);
    let defined = tokens.macro_names();
    let mut edits = Edits::new(text);
    for index in tokens.indices().filter(|&index| tokens.calls_macro(index)) {
        let (name, at) = (tokens.at(index), tokens.ranges[index].start);
        if let Some(home) = home_of(&scopes, name)
            && !defined.contains(&name)
            && !scopes.hides(name, at)
        {
            edits.insert(at, format!("{home}::"));
        }
    }
    Ok(edits.apply())
}
