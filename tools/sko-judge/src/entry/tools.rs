//! Runs the compilers.

use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{env, io, thread};

use anyhow::{Context, Result, ensure};

use crate::process::Offspring;
use crate::signals;

/// How soon a signal stops a build.
const TICK: Duration = Duration::from_millis(50);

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

/// Runs `build`, which waits for other programs. A signal that is sent to this process alone does
/// not reach them, so they are ended here.
pub fn interruptibly<T>(build: impl FnOnce() -> Result<T>) -> Result<T> {
    let mut tools = Offspring::from_now_on();
    let (at_work, has_ended) = mpsc::channel::<()>();
    let watch = move || {
        while has_ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            if signals::check().is_err() {
                tools.end_all();
            }
        }
    };
    thread::scope(|scope| {
        let _at_work = at_work;
        thread::Builder::new().spawn_scoped(scope, watch).context("cannot start a thread")?;
        build()
    })
}
