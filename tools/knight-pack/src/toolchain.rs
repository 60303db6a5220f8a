//! Builds for WebAssembly, and has rustup add what the toolchain lacks for that.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs};

use wait_timeout::ChildExt;

use crate::PackError;
use crate::program::{build_artifacts, run_build};

/// How long rustup may take. The download is about 20 MB, and without a network it may hang.
const RUSTUP_PATIENCE: Duration = Duration::from_secs(60);

const LINKER_FLAGS: [&str; 3] = [
    // This shows the translator which data is used.
    "-Clink-arg=--emit-relocs",
    // The translator puts the stack below address 0, so the linker need set none aside.
    "-Clink-arg=-zstack-size=16",
    // A function of C becomes an import, which the translator refuses by name.
    "-Clink-arg=--import-undefined",
];

/// Finishes the command `cargo rustc …` so that it builds a 32-bit module for [`translate`], runs
/// it, and returns the module. Where the target is missing, rustup is first asked to add it.
///
/// [`translate`]: crate::translate
///
/// # Errors
///
/// If the target is missing and cannot be added, or the package does not build.
pub fn build_wasm32(cargo_rustc: &mut Command) -> Result<Vec<u8>, PackError> {
    let target = "wasm32-unknown-unknown";
    require_target(target, cargo_rustc.get_current_dir().unwrap_or(Path::new(".")))?;
    build_module(cargo_rustc.args(["--target", target]), &[], &[])
}

/// Each crate gets `flags` in place of the user's own, and the last one gets `own_flags` too.
pub(crate) fn build_module(
    cargo_rustc: &mut Command,
    flags: &[String],
    own_flags: &[String],
) -> Result<Vec<u8>, PackError> {
    cargo_rustc.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
    let own_flags: Vec<_> = own_flags.iter().map(String::as_str).chain(LINKER_FLAGS).collect();
    let artifacts = build_artifacts(cargo_rustc, &own_flags)?;
    let mut files = artifacts.into_iter().flat_map(|artifact| artifact.filenames);
    // What was asked for is built last.
    let Some(file) = files.rfind(|file| file.extension() == Some("wasm")) else {
        return Err(PackError::Build("Cargo wrote no WebAssembly module".to_owned()));
    };
    fs::read(&file).map_err(PackError::io(format!("read {file}")))
}

/// Makes sure that the toolchain in use in `folder` has `target`.
///
/// # Errors
///
/// If rustup cannot add it. The message says what to install.
pub fn require_target(target: &str, folder: &Path) -> Result<(), PackError> {
    let libraries = ask_rustc(folder, &["--print", "target-libdir", "--target", target])?;
    require(&format!("rust-std-{target}"), libraries.as_ref(), folder)
}

/// The folder of the standard library's sources.
pub(crate) fn require_sources(folder: &Path) -> Result<PathBuf, PackError> {
    let sysroot = ask_rustc(folder, &["--print", "sysroot"])?;
    let sources = Path::new(&sysroot).join("lib/rustlib/src/rust/library");
    require("rust-src", &sources, folder).map(|()| sources)
}

/// Unless there are files in `place`, rustup gets a minute to add the `component` that has them.
fn require(component: &str, place: &Path, folder: &Path) -> Result<(), PackError> {
    let is_installed = || fs::read_dir(place).is_ok_and(|mut files| files.next().is_some());
    if is_installed() {
        return Ok(());
    }
    let cause = match add_component(component, folder) {
        Ok(()) if is_installed() => return Ok(()),
        Ok(()) => "rustup does not manage this toolchain".to_owned(),
        Err(cause) => cause,
    };
    Err(PackError::Toolchain(format!(
        "{} lacks {component}, and {cause}\n\
         Install it with one of these:\n  \
           rustup component add {component}\n  \
           micromamba create -n rust -c conda-forge rust=1.96.0 {component}=1.96.0 \
           && micromamba activate rust",
        ask_rustc(folder, &["--version"])?
    )))
}

pub(crate) fn ask_rustc(folder: &Path, question: &[&str]) -> Result<String, PackError> {
    Ok(String::from_utf8_lossy(&run_build(rustc(folder).args(question))?).trim().to_owned())
}

/// The compiler that is in use in `folder`.
pub(crate) fn rustc(folder: &Path) -> Command {
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()));
    rustc.current_dir(folder);
    rustc
}

fn add_component(component: &str, folder: &Path) -> Result<(), String> {
    let cannot_run = |error| format!("rustup cannot be run: {error}");
    // A file, unlike a pipe, can be read without waiting for all who hold it open.
    let log = tempfile::NamedTempFile::new().map_err(cannot_run)?;
    let mut rustup = Command::new("rustup")
        .args(["component", "add", component])
        .current_dir(folder)
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(log.reopen().map_err(cannot_run)?)
        .spawn()
        .map_err(cannot_run)?;
    match rustup.wait_timeout(RUSTUP_PATIENCE).map_err(cannot_run)? {
        Some(status) if status.success() => Ok(()),
        Some(_) => {
            let message = fs::read_to_string(log.path()).unwrap_or_default();
            Err(format!("rustup could not add it:\n{}", message.trim_end()))
        }
        None => {
            let _ = rustup.kill().and_then(|()| rustup.wait());
            Err(format!("rustup did not add it within {} s", RUSTUP_PATIENCE.as_secs()))
        }
    }
}
