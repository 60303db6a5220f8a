//! `knight run`: builds a Rust program for this machine, and runs it.

use std::ffi::OsString;

use anyhow::Result;
use sko_judge::signals::{self, with_signals_held};

use crate::pack::Source;
use crate::progress;

/// Build a Rust file with knight-core, optimised as a judge would, and run it
///
/// The program gets this command's stdin, stdout and stderr, and gives it its exit code. Builds are
/// kept in the user's cache folder, or in the one that KNIGHT_CACHE names.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  knight run a.rs <sample.in\n  oj test -c \"knight run a.rs\"")]
#[expect(clippy::doc_markdown, reason = "the help would show the backticks")]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// The program's own arguments
    #[arg(last = true)]
    arguments: Vec<OsString>,
}

impl Args {
    pub fn run(&self) -> Result<()> {
        with_signals_held(|| {
            let bar = progress::bar("building", None);
            let executable = signals::interruptibly(|| Ok(self.source.find()?.build(false)?));
            bar.finish_and_clear();
            signals::check()?;
            // Most judges let the stack take as much as their memory limit.
            sko_judge::raise_stack(256 << 20);
            match executable?.take_over(&self.arguments)? {}
        })
    }
}
