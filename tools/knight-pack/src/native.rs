//! Builds a program for this machine, to be run and not packed.

use std::convert::Infallible;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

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
    path: PathBuf,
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

    /// Runs the program in this process's place, with its streams, its signals and its exit code.
    ///
    /// # Errors
    ///
    /// If the program cannot be started.
    pub fn take_over(self, arguments: &[OsString]) -> Result<Infallible, PackError> {
        let cannot_run = PackError::io(format!("run {}", self.path.display()));
        #[cfg(unix)]
        {
            use std::os::unix::process::CommandExt;
            // The system closes the cache's lock once it has opened the program. A later build
            // makes a new file, and leaves the running one alone.
            Err(cannot_run(Command::new(&self.path).args(arguments).exec()))
        }
        #[cfg(not(unix))]
        {
            // Windows lets no build replace a running program, so a copy runs.
            let folder = tempfile::tempdir().map_err(PackError::io("make a temporary folder"))?;
            let status = Command::new(self.copy_to(folder.path())?).args(arguments).status();
            drop(folder);
            std::process::exit(status.map_err(cannot_run)?.code().unwrap_or(1))
        }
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
