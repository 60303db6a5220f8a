//! The package that is made in the cache for a lone `.rs` file.
//!
//! Its binary is the user's file where it lies, so the compiler's messages name that, and
//! `mod name;` and `include!` find what is beside it. All lone files share one entry of the cache,
//! so the libraries are built once.

use std::fs;
use std::path::{Path, PathBuf};

use super::solution;
use crate::PackError;
use crate::cache::{Entry, digest};
use crate::rust::files::{self, Joined};

/// The path and the contents of each file of knight-core and sko-lib-shim, from `build.rs`.
const CARRIED: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/carried.rs"));

/// Each line goes into the manifest if the file has all the names before it, where `a|b` means
/// either name. So a crate that the file does not use is neither fetched nor built.
const DEPENDENCIES: [(&[&str], &str); 5] = [
    (&["knight_core"], "knight-core.path = '../../carried/knight-core'\n"),
    (&["sko_lib_shim"], "sko-lib-shim.path = '../../carried/sko-lib-shim'\n"),
    (&["itertools"], "itertools = '0.14'\n"),
    (&["proconio"], "proconio.version = '0.5'\n"),
    (&["proconio", "fastout|derive_readable"], "proconio.features = ['derive']\n"),
];

/// The file that holds [`LoneFile::solution`]. Messages get the user's path in place of this name.
const SOLUTION_FILE: &str = "completed-solution.rs";

#[derive(Debug)]
pub(super) struct LoneFile {
    pub(super) path: PathBuf,
    /// The file and all that it loads.
    pub(super) sources: Vec<PathBuf>,
    dependencies: String,
    /// If the file has LeetCode's shape, this is the whole program that is built in its place.
    pub(super) solution: Option<String>,
}

impl LoneFile {
    pub(super) fn read(file: &Path) -> Result<Self, PackError> {
        let unreadable = || PackError::io(format!("read {}", file.display()));
        let bytes = fs::read(file).map_err(unreadable())?;
        let path = std::path::absolute(file).map_err(unreadable())?;
        // If it cannot be parsed, the compiler will say why, and better.
        let joined = files::join(&path).unwrap_or_else(|_| Joined {
            text: String::from_utf8_lossy(&bytes).into(),
            sources: vec![path.clone()],
        });
        let names = joined.names();
        let is_named = |choices: &&str| choices.split('|').any(|name| names.contains(&name));
        let needed = DEPENDENCIES.iter().filter(|(wanted, _)| wanted.iter().all(is_named));
        let dependencies = needed.map(|&(_, line)| line).collect();
        let solution = solution::complete(&joined.text);
        Ok(Self { path, sources: joined.sources, dependencies, solution })
    }

    /// The entry that all lone files share, with the carried libraries in it.
    pub(super) fn lock_entry() -> Result<Entry, PackError> {
        let entry = Entry::lock("lone", CARRIED)?;
        for (name, contents) in CARRIED {
            entry.write(Path::new("carried").join(name), contents)?;
        }
        Ok(entry)
    }

    /// Returns the manifest's path, which is the same for every `edition`.
    pub(super) fn write_manifest(
        &self,
        entry: &Entry,
        edition: &str,
    ) -> Result<PathBuf, PackError> {
        let (name, dependencies) = (package_name(&self.path), &self.dependencies);
        let folder = Path::new("packages").join(digest(&self.path));
        let root = match &self.solution {
            Some(program) => &entry.write(folder.join(SOLUTION_FILE), program)?,
            None => &self.path,
        };
        // A string of JSON is one of TOML too.
        let path = serde_json::to_string(root).map_err(|error| {
            PackError::Package(format!("Cargo cannot take {}: {error}", self.path.display()))
        })?;
        let manifest = format!(
            "[package]\nname = '{name}'\nversion = '0.1.0'\nedition = '{edition}'\n\
             [[bin]]\nname = '{name}'\npath = {path}\n\
             [dependencies]\n{dependencies}[workspace]\nresolver = '3'\n"
        );
        entry.write(folder.join("Cargo.toml"), manifest)
    }

    /// A file does not say its edition. It gets 2021, which most judges use, unless `build` succeeds
    /// only with 2024. The manifest keeps the edition that was chosen.
    pub(super) fn in_either_edition<T>(
        &self,
        entry: &Entry,
        build: impl Fn() -> Result<T, PackError>,
    ) -> Result<T, PackError> {
        let mut messages = Vec::new();
        for edition in ["2021", "2024"] {
            self.write_manifest(entry, edition)?;
            match build() {
                Err(PackError::Build(message)) => messages.push(message),
                other => return other,
            }
        }
        // The wrong edition adds false errors to the real ones, so the shorter message is shown.
        let mut message = messages.into_iter().min_by_key(String::len).unwrap_or_default();
        if message.contains("crate `") && message.contains("cargo add") {
            message += "\nA lone file may use knight_core, sko_lib_shim, proconio and itertools. \
                        For any other crate, make it a Cargo package.";
        }
        Err(PackError::Build(message.replace(SOLUTION_FILE, &self.path.to_string_lossy())))
    }
}

/// `a.rs` gives `a-rs`, and `439.rs` gives `_439-rs`. No name that Cargo reserves ends like that.
fn package_name(file: &Path) -> String {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let name = name.replace(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_', "-");
    if name.starts_with(char::is_alphabetic) { name } else { format!("_{name}") }
}
