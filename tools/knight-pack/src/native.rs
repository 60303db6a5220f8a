//! Builds a package's binary for this machine, to be run and not packed.

use std::ffi::OsStr;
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
        self.build_with(&["--release"], target)
    }

    /// The same with symbols and no optimisation, whatever the package's own profile says.
    ///
    /// # Errors
    ///
    /// With the compiler's own message, if the package does not build.
    #[doc(hidden)]
    pub fn build_native_debug(&self, target: &Path) -> Result<PathBuf, PackError> {
        let settings = ["opt-level=0", "debug=true", "strip=false"];
        self.build_with(&settings.map(|setting| format!("--config=profile.dev.{setting}")), target)
    }

    fn build_with(&self, flags: &[impl AsRef<OsStr>], target: &Path) -> Result<PathBuf, PackError> {
        let mut cargo = self.cargo("build");
        cargo.args(flags).arg("--target-dir").arg(target);
        let mut programs =
            build_artifacts(&mut cargo, &[])?.into_iter().filter_map(|it| it.executable);
        let none_made = || PackError::Package(format!("Cargo made no program {}", self.name()));
        programs.next_back().map(PathBuf::from).ok_or_else(none_made)
    }
}
