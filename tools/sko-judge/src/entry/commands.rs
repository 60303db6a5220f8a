//! The command that runs Python, and commands as a user would type them.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use itertools::Itertools;

use super::tools::words_of;

/// Runs a Python entry with our `skolib.py`, whatever lies beside the entry.
pub const PYTHON_STARTER: &str = "skolib_start.py";

pub fn python() -> Vec<OsString> {
    words_of("PYTHON", if cfg!(windows) { "python" } else { "python3" })
}

/// The command that runs `source` with the `skolib.py` in `folder`. `options` are the interpreter's.
pub fn python_command(options: &[&str], folder: &Path, source: &Path) -> String {
    let interpreter = python().into_iter().map(quoted).chain(options.iter().map(quoted));
    interpreter.chain([path_word(&folder.join(PYTHON_STARTER)), path_word(source)]).join(" ")
}

/// `path` as one word that no command takes for an option.
pub fn path_word(path: &Path) -> String {
    let is_like_option = path.as_os_str().as_encoded_bytes().starts_with(b"-");
    if is_like_option { quoted(Path::new(".").join(path)) } else { quoted(path) }
}

/// `text` as one word for a shell.
pub fn quoted(text: impl AsRef<OsStr>) -> String {
    // Only a NUL cannot be quoted, and no argument or variable holds one.
    shlex::try_quote(&text.as_ref().to_string_lossy()).unwrap_or_default().into_owned()
}
