//! Builds for WebAssembly, and has rustup add that target where it is missing.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs};

use wait_timeout::ChildExt;

use crate::PackError;
use crate::program::{build_artifacts, run_build};

pub(crate) const WASM_TARGET: &str = "wasm32-unknown-unknown";

/// How long rustup may take. The download is about 20 MB, and without a network it may hang.
const RUSTUP_PATIENCE: Duration = Duration::from_secs(60);

/// `--emit-relocs` shows the translator which data is used. The translator also puts the stack
/// below address 0, so the linker need set none aside, and addresses get fewer digits.
const LINKER_FLAGS: [&str; 2] = ["-Clink-arg=--emit-relocs", "-Clink-arg=-zstack-size=16"];

/// Finishes the command `cargo rustc …` so that it builds a module for [`translate`], runs it,
/// and returns the module. Where the target is missing, rustup is first asked to add it.
///
/// [`translate`]: crate::translate
///
/// # Errors
///
/// If the target is missing and cannot be added, or the package does not build.
pub fn build_wasm(cargo_rustc: &mut Command) -> Result<Vec<u8>, PackError> {
    require_target(WASM_TARGET, cargo_rustc.get_current_dir().unwrap_or(Path::new(".")))?;
    build_wasm_with(cargo_rustc, &[])
}

/// The same, where the target is there. Each crate gets `flags` in place of the user's own.
pub(crate) fn build_wasm_with(
    cargo_rustc: &mut Command,
    flags: &[String],
) -> Result<Vec<u8>, PackError> {
    cargo_rustc.args(["--target", WASM_TARGET]).env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
    let artifacts = build_artifacts(cargo_rustc, &LINKER_FLAGS)?;
    let mut files = artifacts.into_iter().flat_map(|artifact| artifact.filenames);
    // What was asked for is built last.
    let Some(file) = files.rfind(|file| file.extension() == Some("wasm")) else {
        return Err(PackError::Build("Cargo wrote no WebAssembly module".to_owned()));
    };
    fs::read(&file).map_err(PackError::io(format!("read {file}")))
}

/// Makes sure that the toolchain in use in `folder` has `target`. If not, rustup gets a minute
/// to add it.
///
/// # Errors
///
/// If that fails. The message says what to install.
pub fn require_target(target: &str, folder: &Path) -> Result<(), PackError> {
    let rustc = |arguments: &[&str]| -> Result<String, PackError> {
        let output = run_build(rustc(folder).args(arguments))?;
        Ok(String::from_utf8_lossy(&output).trim().to_owned())
    };
    let libraries = rustc(&["--print", "target-libdir", "--target", target])?;
    let is_installed = || fs::read_dir(&libraries).is_ok_and(|mut files| files.next().is_some());
    if is_installed() {
        return Ok(());
    }
    let cause = match add_target(target, folder) {
        Ok(()) if is_installed() => return Ok(()),
        Ok(()) => "rustup does not manage this toolchain".to_owned(),
        Err(cause) => cause,
    };
    Err(PackError::Toolchain(format!(
        "{} lacks the target {target}, and {cause}\n\
         Install it with one of these:\n  \
           rustup target add {target}\n  \
           micromamba create -n rust -c conda-forge rust=1.96.0 rust-std-{target}=1.96.0 \
           && micromamba activate rust",
        rustc(&["--version"])?
    )))
}

/// The compiler that is in use in `folder`.
pub(crate) fn rustc(folder: &Path) -> Command {
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()));
    rustc.current_dir(folder);
    rustc
}

fn add_target(target: &str, folder: &Path) -> Result<(), String> {
    let cannot_run = |error| format!("rustup cannot be run: {error}");
    // A file, unlike a pipe, can be read without waiting for all who hold it open.
    let log = tempfile::NamedTempFile::new().map_err(cannot_run)?;
    let mut rustup = Command::new("rustup")
        .args(["target", "add", target])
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
