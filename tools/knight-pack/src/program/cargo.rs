//! Runs Cargo, and reads what it says.

use std::env;
use std::path::Path;
use std::process::Command;

use cargo_metadata::{Artifact, Message};

use crate::PackError;

/// Cargo, with the toolchain and the settings that apply in `folder`.
pub(crate) fn cargo_in(folder: &Path) -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.current_dir(folder);
    cargo
}

/// Runs Cargo or rustc and returns its stdout. A failure keeps the tool's own message.
pub(crate) fn run_build(command: &mut Command) -> Result<Vec<u8>, PackError> {
    let tool = command.get_program().display().to_string();
    let output = command.output().map_err(PackError::io(format!("run {tool}")))?;
    if !output.status.success() {
        return Err(PackError::Build(String::from_utf8_lossy(&output.stderr).trim_end().into()));
    }
    Ok(output.stdout)
}

/// Runs a Cargo command that builds, and returns what it made, in order. `rustc_flags` are for
/// `cargo rustc`.
pub(crate) fn build_artifacts(
    cargo: &mut Command,
    rustc_flags: &[&str],
) -> Result<Vec<Artifact>, PackError> {
    cargo.arg("--message-format=json-render-diagnostics");
    if !rustc_flags.is_empty() {
        cargo.arg("--").args(rustc_flags);
    }
    let messages = run_build(cargo)?;
    let artifacts = Message::parse_stream(&messages[..]).filter_map(|message| match message {
        Ok(Message::CompilerArtifact(artifact)) => Some(artifact),
        _ => None,
    });
    Ok(artifacts.collect())
}
