//! One Rust file: the user's code, and the part of knight-core that it reaches.
//!
//! ```text
//!   main.rs and its modules    bundle, files, own_code   as written
//!   mod their_library { … }    and own_library           as written, each that the binary uses
//!   mod knight_core { … }      core_module, prune        without comments, only what is reached
//!                              shorten                   in a long file, with short names too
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
mod names;
mod own_code;
mod own_library;
mod prune;
mod reach;
mod scopes;
mod shorten;
mod syntax;

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::Path;

use crate::sko::SHIM;
use crate::{PackError, Packed, Program, packed};
use bundle::Bundle;
use compiler::Compiler;
use dependencies::Dependencies;
use syntax::Tokens;

/// The lints that a pattern can trip once an enum has lost variants, or stands in the same crate.
const PATTERN_LINTS: [&str; 2] = ["irrefutable_let_patterns", "unreachable_patterns"];

/// In a longer file knight-core's part gives up its layout and its names. With the
/// header it is just under the 20,000 bytes that a program which uses distances is held to.
const MAX_ROOMY_BYTES: usize = 19_500;

/// The line between the user's code and ours.
const DIVIDER: &str = "// The part of knight-core that the code above reaches.";

/// Packs `program` as one Rust file.
///
/// # Errors
///
/// If the package does not build, or needs more of Cargo than one file can hold.
pub fn pack_rust(program: &Program) -> Result<Packed, PackError> {
    let workshop = program.workshop()?;
    let dependencies = Dependencies::of(program, &workshop)?;
    let Bundle { text: mut source, core, foreign } = bundle::bundle(&dependencies)?;
    let others: BTreeSet<&str> =
        foreign.values().map(|&id| &*dependencies.libraries[id].package).collect();
    let mut warnings = Vec::new();
    if !others.is_empty() {
        let names = others.iter().copied().collect::<Vec<_>>().join(", ");
        warnings.push(format!("the file still needs these crates, which few judges have: {names}"));
    }
    if others.contains(SHIM) {
        warnings.push("an entry for Skoczek is packed by `knight pack sko`".to_owned());
    }

    let crates = dependencies.flags(&foreign);
    let compiler =
        Compiler::new(program.folder().to_owned(), dependencies.edition, crates, &source);
    if let Some((core, module)) = core {
        source = append_core(&source, &core.root, &module, &compiler, &mut warnings)?;
    }
    let source = finish(&source, program, &compiler)?;
    warnings.extend(try_other_edition(&source, compiler)?);
    Ok(Packed { source, warnings })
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

/// `own_code`, and below it as `module` the part that it reaches of the crate at `root`.
fn append_core(
    own_code: &str,
    root: &Path,
    module: &str,
    compiler: &Compiler,
    warnings: &mut Vec<String>,
) -> Result<String, PackError> {
    let tokens = Tokens::of(own_code)?;
    let whole = core_module::read(root, module, &tokens.macro_names())?;
    // Pruning leaves fields that nothing reads, and patterns that can no longer fail.
    let allowing = |lints| format!("{own_code}\n{DIVIDER}\n#[allow({lints})]\nmod {module} {{\n");
    let mut preamble = allowing("unused, irrefutable_let_patterns");
    let pruned = prune::prune(compiler, &preamble, &whole)?;
    if pruned.is_loose {
        warnings.push("the file holds more of knight-core than the program reaches".to_owned());
    }
    let is_mentioned = |name: &str| {
        let is_in_path = |index| matches!(tokens.before(index, 1), "::" | "{" | ",");
        tokens.indices().any(|index| tokens.at(index) == name && is_in_path(index))
    };
    let mut text = layout::tidy(&pruned.text, &is_mentioned)?;
    if preamble.len() + text.len() > MAX_ROOMY_BYTES {
        preamble = allowing("warnings");
        text = shorten::shorten(compiler, &preamble, own_code, &text)?;
    }
    Ok(format!("{preamble}{text}}}\n"))
}

/// Adds the header, and makes sure that the file compiles.
fn finish(body: &str, program: &Program, compiler: &Compiler) -> Result<String, PackError> {
    let mut header = packed::header("knight pack rust", &program.package.name);
    let complaints = compiler.complaints(body, &PATTERN_LINTS)?;
    // The `_` arm that a `#[non_exhaustive]` enum demands of the user may now match nothing.
    let own_length = body.rfind(DIVIDER).unwrap_or(0);
    if complaints.iter().any(|complaint| !complaint.is_error && complaint.at < own_length) {
        let _ = writeln!(header, "#![allow({})]", PATTERN_LINTS.join(", "));
    }
    let source = format!("{header}\n{body}");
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

/// Judges choose the edition, so the user hears of code that needs the package's own.
fn try_other_edition(source: &str, mut compiler: Compiler) -> Result<Option<String>, PackError> {
    compiler.edition = if compiler.edition == "2021" { "2024" } else { "2021" };
    let error = compiler.complaints(source, &[])?.into_iter().next();
    Ok(error.map(|error| {
        let line = 1 + source.bytes().take(error.at).filter(|&byte| byte == b'\n').count();
        format!("in edition {}, line {line} does not build: {}", compiler.edition, error.message)
    }))
}
