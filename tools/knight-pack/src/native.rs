//! Builds a program for this machine, to be run and not packed.

use std::fs;
use std::path::{Path, PathBuf};

use crate::cache::Entry;
use crate::{PackError, Program};

/// Symbols and no optimisation, whatever the package's own profile says.
const DEBUG: [&str; 3] = [
    "--config=profile.dev.opt-level=0",
    "--config=profile.dev.debug=true",
    "--config=profile.dev.strip=false",
];

/// A program in the cache. Until this is dropped, no other build can replace it, or even start.
#[derive(Debug)]
pub struct Executable {
    /// Where it lies.
    pub path: PathBuf,
    _entry: Entry,
}

impl Executable {
    /// Copies the program into `folder`, and gives the path of the copy.
    ///
    /// # Errors
    ///
    /// If the copy cannot be written.
    pub fn copy_to(self, folder: &Path) -> Result<PathBuf, PackError> {
        let copy = folder.join(self.path.file_name().unwrap_or_default());
        fs::copy(&self.path, &copy).map_err(PackError::io(format!("write {}", copy.display())))?;
        Ok(copy)
    }
}

impl Program {
    /// Makes a release build or, with `debug`, one for a debugger.
    ///
    /// # Errors
    ///
    /// With the compiler's own message, if the package does not build.
    #[doc(hidden)]
    pub fn build(&self, debug: bool) -> Result<Executable, PackError> {
        let workshop = self.workshop()?;
        let built =
            workshop.build_natively("build", if debug { &DEBUG } else { &["--release"] })?;
        let path = built.into_iter().filter_map(|artifact| artifact.executable).next_back();
        let none_made = || PackError::Package(format!("Cargo made no program {}", self.name()));
        Ok(Executable { path: path.ok_or_else(none_made)?.into(), _entry: workshop.entry })
    }
}
