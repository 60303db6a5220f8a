//! What to tell the user about an entry that crashed, or that could not be watched.

use std::env;
use std::path::Path;
use std::process::ExitStatus;

use itertools::Itertools;
use sko_lib_shim::internal::{GAME_VARIABLE, Game};

use super::commands::{path_word, python_command, quoted};
use super::{Entry, Kind, Recipe};

/// The exit status of a Rust program that panics.
const PANIC_STATUS: i32 = 101;

impl Entry {
    /// How to have every rule of the real judges checked, as a sentence that follows a remark.
    pub(crate) fn way_to_be_watched(&self) -> &'static str {
        match self.origin {
            Some((Kind::Cpp | Kind::Python, _)) => "",
            Some((Kind::Rust, _)) => {
                ". Judge the file that `knight pack sko` makes, since that is what you submit"
            }
            _ => {
                ". Judge its C++ or Python source, or for Rust the file that `knight pack sko` makes"
            }
        }
    }

    /// What more `status` says of this entry, in words that follow it. Often that is nothing.
    pub(crate) fn meaning_of(&self, status: ExitStatus) -> &'static str {
        match &self.origin {
            _ if status.code() != Some(PANIC_STATUS) => "",
            Some((Kind::Cpp, recipe)) if knight_pack::is_generated(&recipe.path) => {
                ", as Rust does on a panic. A packed file does not say why, so judge its package"
            }
            Some((Kind::Cpp | Kind::Python, _)) => "",
            _ => ", as Rust does on a panic",
        }
    }

    /// The lines that take a user to the place where `game` ended with `status`, in a debugger.
    /// `stack` is the limit in bytes that it had.
    pub(crate) fn debugging(
        &self,
        status: ExitStatus,
        game: &Game,
        stack: Option<u64>,
    ) -> Option<String> {
        let (kind, recipe) = self.origin.as_ref()?;
        let output = Path::new(if *kind == Kind::Python { "sko-pdb" } else { "sko-debug" });
        let mut commands = Vec::new();
        let debugger = if *kind == Kind::Python {
            commands.push(build_command(*kind, recipe, output));
            let pdb = python_command(&["-m", "pdb", "-c", "continue"], output, &recipe.path);
            commands.push(format!("{GAME_VARIABLE}='{game}' {pdb}"));
            "pdb"
        } else {
            let program = if *kind == Kind::Program { recipe.path.as_path() } else { output };
            commands.extend((*kind != Kind::Program).then(|| build_command(*kind, recipe, output)));
            commands.push(format!("echo '{game}' > sko-debug.in"));
            commands.extend(stack.map(|bytes| format!("ulimit -S -s {}", bytes >> 10)));
            // A signal stops gdb by itself.
            let stop = match status.code() {
                None => "",
                Some(PANIC_STATUS) if *kind != Kind::Cpp => "-ex 'break rust_panic' ",
                Some(_) => "-ex 'catch syscall exit_group' ",
            };
            let program = path_word(program);
            commands.push(format!("gdb -q {stop}-ex 'run < sko-debug.in' -ex backtrace {program}"));
            "gdb"
        };
        Some(format!("\nTo see it in {debugger}:\n  {}", commands.join("\n  ")))
    }
}

fn build_command(kind: Kind, recipe: &Recipe, output: &Path) -> String {
    let compiler = env::var_os("CXX").filter(|_| kind == Kind::Cpp);
    let words = [
        compiler.map(|compiler| format!("CXX={}", quoted(compiler))),
        Some(format!("knight sko build {} --debug", path_word(&recipe.path))),
        recipe.binary.as_ref().map(|name| format!("--bin {}", quoted(name))),
        recipe.cxx_flags.as_ref().map(|flags| format!("--cxx-flags={}", quoted(flags))),
        Some(format!("-o {}", path_word(output))),
    ];
    words.into_iter().flatten().join(" ")
}
