//! Builds Rust's `std` for 64-bit WebAssembly, for which no toolchain ships one.
//!
//! This is the only build that gets Rust's unstable switch. The user's crates see the result as a
//! sysroot like any other.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::PackError;
use crate::cache::Entry;
use crate::program::{build_artifacts, cargo_in};
use crate::toolchain::{ask_rustc, require_sources};

pub(super) const TARGET: &str = "wasm64-unknown-unknown";

/// The feature `optimize_for_size` would save more bytes, but it changes the order in which
/// `sort_unstable` leaves equal elements, and so what some programs print. Functions
/// that are alike must not be merged, since the survey goes by their names.
const FLAGS: [&str; 5] = [
    "-Zforce-unstable-if-unmarked",
    "-Zmerge-functions=disabled",
    "-Cembed-bitcode=yes",
    "-Cpanic=abort",
    "-Copt-level=s",
];

/// A file of the library, a text in it, and what takes that text's place. Each makes packed files
/// shorter, and costs only bytes where a later Rust no longer has the text.
const PATCHES: [(&str, &str, &str); 3] = [
    // The text of an `Err` from `main` is never shown.
    (
        "std/src/process.rs",
        r#"io::attempt_print_to_stderr(format_args_nl!("Error: {err:?}"));"#,
        "",
    ),
    // Before and after `main`, there is nothing to set up and no panic to catch.
    (
        "std/src/rt.rs",
        "\n    lang_start_internal(",
        "\n    return main().report().to_i32() as isize;\n    lang_start_internal(",
    ),
    // The translator looks for this function by name. See `cpp/reach.rs`.
    ("core/src/fmt/mod.rs", "\npub fn write(", "\n#[inline(never)]\npub fn write("),
];

/// The sysroot for the toolchain that is in use in `folder`. The first call builds it.
pub(super) fn lock(folder: &Path) -> Result<Entry, PackError> {
    let toolchain = ask_rustc(folder, &["--version", "--verbose"])?;
    let entry = Entry::lock("std", (&toolchain, FLAGS, PATCHES))?;
    entry.fill_once(|_| {
        let name = toolchain.lines().next().unwrap_or_default();
        let sources = require_sources(folder)?;
        let _ = writeln!(
            io::stderr(),
            "Building a 64-bit std for {name}. This takes about half a minute, and is done once."
        );
        build(&sources, folder, &entry).map_err(|error| match error {
            PackError::Build(message) => PackError::Toolchain(format!(
                "{message}\n{name} could not build std for {TARGET}. Rust 1.88 and 1.96 can, if \
                 Cargo can fetch the few crates that std uses: rustup default 1.96"
            )),
            other => other,
        })
    })?;
    Ok(entry)
}

fn build(sources: &Path, folder: &Path, entry: &Entry) -> Result<(), PackError> {
    let scratch = entry.path().join("scratch");
    copy_patched(sources, &scratch)
        .map_err(PackError::io(format!("copy {}", sources.display())))?;

    let mut cargo = cargo_in(folder);
    cargo.args(["build", "--quiet", "--release", "--target", TARGET]);
    cargo.args(["--features", "compiler-builtins-mem"]);
    // The user's own settings for release builds must not reach a library that all packs share.
    for setting in ["debug-assertions", "overflow-checks", "debug", "lto"] {
        cargo.arg(format!("--config=profile.release.{setting}=false"));
    }
    cargo.arg("--manifest-path").arg(scratch.join("std/Cargo.toml"));
    cargo.arg("--target-dir").arg(scratch.join("target")).stdin(entry.shared_lock()?);
    cargo.env("RUSTC_BOOTSTRAP", "1").env("CARGO_ENCODED_RUSTFLAGS", FLAGS.join("\x1f"));

    let libraries = Path::new("lib/rustlib").join(TARGET).join("lib");
    for file in build_artifacts(&mut cargo, &[])?.iter().flat_map(|it| &it.filenames) {
        if file.extension() == Some("rlib") {
            let library = fs::read(file).map_err(PackError::io(format!("read {file}")))?;
            entry.write(libraries.join(file.file_name().unwrap_or_default()), library)?;
        }
    }
    fs::remove_dir_all(&scratch).map_err(PackError::io(format!("delete {}", scratch.display())))
}

fn copy_patched(sources: &Path, copy: &Path) -> io::Result<()> {
    // Debian's sources are made of links, and some systems' are read-only.
    for entry in WalkDir::new(sources).follow_links(true) {
        let from = entry?.into_path();
        let to = copy.join(from.iter().skip(sources.iter().count()).collect::<PathBuf>());
        if from.is_dir() { fs::create_dir(to)? } else { fs::write(to, fs::read(from)?)? }
    }
    for (file, text, replacement) in PATCHES {
        if let Ok(source) = fs::read_to_string(copy.join(file)) {
            fs::write(copy.join(file), source.replacen(text, replacement, 1))?;
        }
    }
    Ok(())
}
