//! One Rust file: the user's code, and the part of knight-core that it reaches.
//!
//! ```text
//!   main.rs and its modules    bundle, files, own_code   as written
//!   mod their_library { … }    and own_library           as written, each that the binary uses
//!   mod knight_core { … }      marked, prune             without comments, only what is reached
//!                              shorten                   with short names, if it would be too long
//! ```

mod bundle;
mod compiler;
mod core_module;
mod dependencies;
mod edits;
pub(crate) mod files;
mod fragments;
mod imports;
mod layout;
mod locals;
mod marked;
mod names;
mod own_code;
mod own_library;
mod prune;
mod reach;
mod scopes;
mod shorten;
pub(crate) mod syntax;

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::Path;

use crate::program::solution::{JUDGES_MAIN, JUDGES_TYPE};
use crate::sko::SHIM;
use crate::{PackError, Packed, Program, SourceLimit, packed};
use bundle::Bundle;
use compiler::Compiler;
use dependencies::Dependencies;
use marked::MarkedCore;
use syntax::Tokens;

/// The lints that a pattern can trip once an enum has lost variants, or stands in the same crate.
const PATTERN_LINTS: [&str; 2] = ["irrefutable_let_patterns", "unreachable_patterns"];

/// The line between the user's code and ours.
const DIVIDER: &str = "// The part of knight-core that the code above reaches.";

/// Packs `program` as one Rust file.
///
/// # Errors
///
/// If the package does not build, or needs more of Cargo than one file can hold.
pub fn pack_rust(program: &Program) -> Result<Packed, PackError> {
    let workshop = program.workshop_for_any_shape()?;
    let dependencies = Dependencies::of(program, &workshop)?;
    let Bundle { text: mut source, core, foreign } = bundle::bundle(&dependencies)?;
    let others: BTreeSet<&str> =
        foreign.values().map(|&id| &*dependencies.libraries[id].package).collect();
    let mut warnings = Vec::new();
    if !others.is_empty() {
        let names = others.iter().copied().collect::<Vec<_>>().join(", ");
        warnings.push(format!(
            "these crates are left to the judge: {names} \
             (AtCoder has proconio and itertools, and most judges have no crates)"
        ));
    }
    if others.contains(SHIM) {
        warnings.push("an entry for Skoczek is packed by `knight pack sko`".to_owned());
    }

    let crates = dependencies.flags(&foreign);
    let compiler =
        Compiler::new(program.folder().to_owned(), dependencies.edition, crates, &source);
    if let Some((core, module)) = core {
        let smallest_limit = SourceLimit::RUST.iter().map(|limit| limit.bytes).min().unwrap_or(0);
        let space = smallest_limit - header(program, true).len();
        source = append_core(&source, &core.root, &module, space, &compiler, &mut warnings)?;
    }
    let source = finish(&source, program, &compiler)?;
    warnings.extend(try_other_edition(&source, compiler)?);
    Ok(Packed {
        source: source.replacen(JUDGES_TYPE, "", 1).replacen(JUDGES_MAIN, "", 1),
        warnings,
    })
}

/// The whole of the knight-core whose `lib.rs` is `root`, as a library in one file with no lint
/// allowed. It is for holding the crate to an old compiler.
///
/// # Errors
///
/// If a file cannot be read or parsed.
pub fn whole_core(root: &Path) -> Result<String, PackError> {
    Ok(format!("pub mod knight_core {{\n{}}}\n", core_module::read(root, "knight_core", &[])?))
}

/// `own_code`, and below it as `module` the part that it reaches of the crate at `root`. That
/// part stays as readable as `space` bytes allow.
fn append_core(
    own_code: &str,
    root: &Path,
    module: &str,
    space: usize,
    compiler: &Compiler,
    warnings: &mut Vec<String>,
) -> Result<String, PackError> {
    let tokens = Tokens::of(own_code)?;
    // Pruning leaves fields that nothing reads, and patterns that can no longer fail.
    let allowing = |lints| format!("{own_code}\n{DIVIDER}\n#[allow({lints})]\nmod {module} {{\n");
    let mut preamble = allowing("unused, irrefutable_let_patterns");
    let core = MarkedCore::open(root, module, tokens.macro_names(), compiler)?;
    let pruned = core.prune_for(own_code, &preamble)?;
    if pruned.is_loose {
        warnings.push("the file holds more of knight-core than the program reaches".to_owned());
    }
    let is_mentioned = |name: &str| {
        let is_in_path = |index| matches!(tokens.before(index, 1), "::" | "{" | ",");
        tokens.indices().any(|index| tokens.at(index) == name && is_in_path(index))
    };
    let mut text = layout::tidy(&pruned.text, &is_mentioned)?;
    let fits = |text: &str| format!("{preamble}{text}}}\n").len() <= space;
    if !fits(&text) {
        let squeezed = layout::squeeze(&text)?;
        if fits(&squeezed) {
            text = squeezed;
        } else {
            preamble = allowing("warnings");
            text = shorten::shorten(compiler, &preamble, own_code, &text)?;
        }
    }
    Ok(format!("{preamble}{text}}}\n"))
}

/// The top of the file. LeetCode puts code of its own first, so an attribute cannot stand there.
fn header(program: &Program, allows_patterns: bool) -> String {
    let mut header = packed::header("knight pack rust", &program.package.name);
    if allows_patterns && !program.is_solution() {
        let _ = writeln!(header, "#![allow({})]", PATTERN_LINTS.join(", "));
    }
    header + "\n"
}

/// Adds the header, and makes sure that the file compiles.
fn finish(body: &str, program: &Program, compiler: &Compiler) -> Result<String, PackError> {
    let complaints = compiler.complaints(body, &PATTERN_LINTS)?;
    // The `_` arm that a `#[non_exhaustive]` enum demands of the user may now match nothing.
    let own_length = body.rfind(DIVIDER).unwrap_or(0);
    let has_idle_pattern = complaints.iter().any(|it| !it.is_error && it.at < own_length);
    let source = header(program, has_idle_pattern) + body;
    if complaints.iter().any(|complaint| complaint.is_error) {
        compiler.require(&source).map_err(|error| match error {
            PackError::Build(message) => PackError::Unsupported(format!(
                "the package builds with Cargo, but not as one file:\n{message}"
            )),
            other => other,
        })?;
    }
    Ok(source)
}

/// Judges choose the edition, so the user is warned if the file builds in only one.
fn try_other_edition(source: &str, mut compiler: Compiler) -> Result<Option<String>, PackError> {
    compiler.edition = if compiler.edition == "2021" { "2024" } else { "2021" };
    let error = compiler.complaints(source, &[])?.into_iter().next();
    Ok(error.map(|error| {
        let line = 1 + source.bytes().take(error.at).filter(|&byte| byte == b'\n').count();
        format!("in edition {}, line {line} does not build: {}", compiler.edition, error.message)
    }))
}
