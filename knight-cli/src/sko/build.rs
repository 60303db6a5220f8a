//! `knight sko build`: an entry as a program of its own.

use std::path::{Path, PathBuf};

use anyhow::Result;
use sko_judge::Recipe;
use sko_judge::signals::with_signals_held;

use super::remark;
use crate::progress;

/// How to build an entry.
#[derive(clap::Args, Default, PartialEq)]
pub struct Options {
    /// The binary to build, if the package has several
    #[arg(long, value_name = "NAME")]
    bin: Option<String>,
    /// More flags for the C++ compiler, which win over the judge's. A sanitizer turns -static off
    #[arg(long, value_name = "FLAGS", allow_hyphen_values = true)]
    cxx_flags: Option<String>,
}

impl Options {
    /// Runs `build` under a spinner. A C++ compiler gets none, as it writes to the terminal itself.
    pub fn build<T>(&self, entry: &Path, debug: bool, build: impl FnOnce(&Recipe) -> T) -> T {
        let (binary, cxx_flags) = (self.bin.clone(), self.cxx_flags.clone());
        let recipe = Recipe { path: entry.to_owned(), binary, cxx_flags, debug };
        let _spinner = recipe.is_rust().then(|| progress::bar("building", None));
        build(&recipe)
    }
}

/// Make a program that plays one game from stdin, for a debugger or a profiler
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  knight sko build sko.cpp --debug -o sko && echo '13 at 7 10' | valgrind ./sko
  knight sko build sko.py -o lib && SKO_GAME='13 at 7 10' PYTHONPATH=lib python3 -m pdb sko.py

The game is 'N at X Y', 'N adaptive' or a board, on stdin or in SKO_GAME.")]
pub struct Args {
    /// A .cpp or .py file for the official library, or a .rs file or Cargo package that uses
    /// sko-lib-shim
    entry: PathBuf,
    #[command(flatten)]
    options: Options,
    /// Symbols and no optimisation, and for C++ no -static
    #[arg(long)]
    debug: bool,
    /// The program to make. For Python, a folder that gets our skolib.py
    #[arg(short, long, value_name = "PROGRAM")]
    output: PathBuf,
}

impl Args {
    pub fn run(self) -> Result<()> {
        with_signals_held(|| {
            let command = self
                .options
                .build(&self.entry, self.debug, |it| sko_judge::build(it, &self.output))?;
            remark(command.map(|command| format!("this plays a game from stdin: {command}")));
            Ok(())
        })
    }
}
