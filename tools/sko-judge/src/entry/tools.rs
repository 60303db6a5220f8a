//! Runs the compilers.

use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, io};

use anyhow::{Context, Result, ensure};

use crate::signals::interruptibly;

/// The words of the tool that `variable` names: a path, or a command such as `g++ -m32`.
pub fn words_of(variable: &str, default: &str) -> Vec<OsString> {
    let value = env::var_os(variable).unwrap_or_default();
    if Path::new(&value).is_file() {
        return vec![value];
    }
    let words: Vec<_> = value.to_string_lossy().split_whitespace().map(OsString::from).collect();
    if words.is_empty() { vec![default.into()] } else { words }
}

/// Runs a compiler, whose messages go to stderr as they are.
pub fn compile(compiler: &mut Command, variable: &str, source: &Path) -> Result<()> {
    let status = interruptibly(|| {
        compiler.stdin(Stdio::null()).stdout(io::stderr()).status().with_context(|| {
            format!("cannot run {} ({variable} chooses another)", compiler.get_program().display())
        })
    })?;
    ensure!(status.success(), "{} does not compile", source.display());
    Ok(())
}
