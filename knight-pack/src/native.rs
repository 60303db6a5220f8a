//! Builds a package's binary for this machine, to be run and not packed.

use std::path::{Path, PathBuf};

use cargo_metadata::Message;

use crate::program::run_build;
use crate::{PackError, Program};

impl Program {
    /// Makes a release build in the folder `target`, and gives the path of the program.
    ///
    /// # Errors
    ///
    /// With the compiler's own message, if the package does not build.
    #[doc(hidden)]
    pub fn build_native(&self, target: &Path) -> Result<PathBuf, PackError> {
        let mut cargo = self.cargo("build");
        cargo.args(["--release", "--message-format=json-render-diagnostics", "--target-dir"]);
        let messages = run_build(cargo.arg(target))?;
        let programs = Message::parse_stream(&messages[..]).filter_map(|message| match message {
            Ok(Message::CompilerArtifact(artifact)) => artifact.executable,
            _ => None,
        });
        let none_made = || PackError::Package(format!("Cargo made no program {}", self.name()));
        programs.last().map(PathBuf::from).ok_or_else(none_made)
    }
}
