//! Where things are, and which toolchain builds them.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::Shell;

pub struct Workspace {
    /// A shell in the workspace's root.
    pub shell: Shell,
    pub cargo: PathBuf,
    pub rustc: PathBuf,
    pub dist: PathBuf,
    pub target: PathBuf,
    /// For files between the source and `dist`.
    pub scratch: PathBuf,
}

impl Workspace {
    pub fn new() -> Result<Self> {
        let shell = Shell::new()?;
        let or = |variable: &str, default: &Path| {
            shell.var_os(variable).map_or(default.into(), PathBuf::from)
        };
        let manifest = or("CARGO_MANIFEST_DIR", env!("CARGO_MANIFEST_DIR").as_ref());
        let root = manifest.ancestors().nth(2).context("xtask is not in a workspace's tools/")?;
        let target = std::path::absolute(or("CARGO_TARGET_DIR", &root.join("target")))?;
        let (cargo, rustc) = (or("CARGO", "cargo".as_ref()), or("RUSTC", "rustc".as_ref()));
        shell.change_dir(root);
        shell.set_var("CARGO_TARGET_DIR", &target);
        let (dist, scratch) = (shell.create_dir("dist")?, shell.create_dir(target.join("xtask"))?);
        Ok(Self { shell, cargo, rustc, dist, target, scratch })
    }
}

/// Prints a line of the report. The files matter more, so a closed pipe does not stop the work.
pub fn say(line: &str) {
    let _ = writeln!(io::stdout(), "{line}");
}
