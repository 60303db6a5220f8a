//! Builds a package's binary for this machine, to be run and not packed.

use std::path::{Path, PathBuf};

use crate::program::build_artifacts;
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
        cargo.args(["--release", "--target-dir"]).arg(target);
        let mut programs =
            build_artifacts(&mut cargo, &[])?.into_iter().filter_map(|it| it.executable);
        let none_made = || PackError::Package(format!("Cargo made no program {}", self.name()));
        programs.next_back().map(PathBuf::from).ok_or_else(none_made)
    }
}
