//! A Rust entry for Skoczek as one C++ file, for the judge's own `skolib.h`.

use std::fs;
use std::path::Path;

use crate::packed::header;
use crate::{PackError, Packed, Program, build_wasm, cpp};

pub(crate) const SHIM: &str = "sko-lib-shim";

/// Cargo's settings for the build. `paths` swaps the shim for its stand-in wherever the shim comes
/// from, and leaves no trace in the manifest or the lock file. Link-time optimisation would inline
/// the functions of `std` that the translator finds by name, and stripping would lose the names.
const SETTINGS: &str = "\
paths = ['sko-lib-shim']

[profile.packed]
inherits = 'release'
opt-level = 's'
codegen-units = 1
panic = 'abort'
lto = false
debug = false
strip = 'debuginfo'
";

/// Packs `program`, which calls sko-lib-shim, as standard C++11 that calls the judge's library.
///
/// # Errors
///
/// If the package does not use the shim, does not build for WebAssembly, or uses something that
/// cannot be translated, such as a thread.
pub fn pack_sko(program: &Program) -> Result<Packed, PackError> {
    let wasm = build(program)?;
    let names = cpp::function_names(&wasm)?;
    let uses = |path: &str| names.iter().any(|name| name.starts_with(path));
    if uses("std::thread::spawnhook::run_spawn_hooks") {
        return Err(PackError::Unsupported(
            "the entry starts a thread, which a packed entry cannot do; \
             if that is only for a larger stack, call the function directly"
                .to_owned(),
        ));
    }
    let mut warnings = Vec::new();
    if uses("std::io::stdio::_print") || uses("std::io::stdio::stdout") {
        warnings.push("the task forbids writing to stdout, so that output is dropped".to_owned());
    }
    if uses("std::io::stdio::stdin") {
        warnings.push("the task forbids reading stdin, so the entry finds it empty".to_owned());
    }
    let code = cpp::translate(&wasm, include_str!("host.cpp"))?;
    // Some judges refuse a C++ file that spells the keyword for assembly, even inside a word.
    let package = program.package.name.replace("asm", "a*m");
    Ok(Packed { source: header("knight pack sko", &package) + &code, warnings })
}

/// Builds the entry in a temporary folder.
fn build(program: &Program) -> Result<Vec<u8>, PackError> {
    let Some(shim) = program.metadata.packages.iter().find(|package| package.name == SHIM) else {
        let name = &program.package.name;
        return Err(PackError::Package(format!(
            "the package {name} does not depend on {SHIM}; \
             `knight pack rust` packs a program for any other task"
        )));
    };
    let scratch = tempfile::tempdir().map_err(PackError::io("make a temporary folder"))?;
    // Cargo reads a path in this file from the parent of the file's folder.
    let settings = scratch.path().join(SHIM).join("settings.toml");
    write_stand_in(&scratch.path().join(SHIM), &shim.version.to_string())
        .and_then(|()| fs::write(&settings, SETTINGS))
        .map_err(PackError::io(format!("write to {}", scratch.path().display())))?;

    let mut cargo = program.cargo("rustc");
    cargo.args(["--profile", "packed", "--config"]).arg(settings);
    build_wasm(cargo.arg("--target-dir").arg(scratch.path().join("target")))
}

fn write_stand_in(folder: &Path, version: &str) -> std::io::Result<()> {
    let manifest = format!(
        "[package]\nname = '{SHIM}'\nversion = '{version}'\nedition = '2024'\n\
         [lib]\npath = 'lib.rs'\n[workspace]\n"
    );
    fs::create_dir(folder)?;
    fs::write(folder.join("Cargo.toml"), manifest)?;
    fs::write(folder.join("lib.rs"), include_str!("stand_in.rs"))
}
