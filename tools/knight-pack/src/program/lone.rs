//! The temporary package around a lone `.rs` file.
//!
//! Its binary is the user's file where it lies, so the compiler's messages name that, and
//! `mod name;` and `include!` find what is beside it.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::cargo::{cargo_in, run_build};
use crate::PackError;
use crate::rust::files::{self, Joined};

/// The path and the contents of each source of the [`LIBRARIES`], as `build.rs` lists them.
const CARRIED: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/carried.rs"));

/// The crates that a lone file may use, each with its dependencies.
const LIBRARIES: [(&str, &str); 2] = [
    ("knight-core", "smallvec = '1.15'"),
    (
        "sko-lib-shim",
        "knight-core.path = '../knight-core'\nitertools = '0.14'\n\
         [target.'cfg(unix)'.dependencies]\nlibc = '0.2'",
    ),
];

#[derive(Debug)]
pub(super) struct LonePackage {
    scratch: TempDir,
    file: PathBuf,
    /// The file and all that it loads.
    pub(super) sources: Vec<PathBuf>,
    /// Those of the [`LIBRARIES`] that it names. The others need not be fetched or built.
    libraries: Vec<&'static str>,
}

impl LonePackage {
    /// A package in which `file` builds.
    pub(super) fn around(file: &Path) -> Result<Self, PackError> {
        let unreadable = || PackError::io(format!("read {}", file.display()));
        let bytes = fs::read(file).map_err(unreadable())?;
        let file = std::path::absolute(file).map_err(unreadable())?;
        // If it cannot be parsed, the compiler will say why, and better.
        let Joined { text, sources } = files::join(&file).unwrap_or_else(|_| Joined {
            text: String::from_utf8_lossy(&bytes).into(),
            sources: vec![file.clone()],
        });
        let names = LIBRARIES.iter().map(|&(name, _)| name);
        let libraries = names.filter(|name| text.contains(&name.replace('-', "_"))).collect();
        let scratch = tempfile::tempdir().map_err(PackError::io("make a temporary folder"))?;
        let package = Self { scratch, file, sources, libraries };
        package.unpack_libraries()?;
        package.choose_edition()?;
        Ok(package)
    }

    pub(super) fn manifest(&self) -> PathBuf {
        self.scratch.path().join("Cargo.toml")
    }

    /// Where Cargo has checked the package already.
    pub(super) fn target_folder(&self) -> PathBuf {
        self.scratch.path().join("target")
    }

    /// The folder of the user's file.
    pub(super) fn folder(&self) -> &Path {
        self.file.parent().unwrap_or(&self.file)
    }

    fn write(&self, name: &str, contents: &[u8]) -> Result<(), PackError> {
        let path = self.scratch.path().join(name);
        (path.parent().map_or(Ok(()), fs::create_dir_all))
            .and_then(|()| fs::write(&path, contents))
            .map_err(PackError::io(format!("write {}", path.display())))
    }

    fn unpack_libraries(&self) -> Result<(), PackError> {
        for (name, dependencies) in LIBRARIES {
            let manifest = manifest_of(name, "2024", dependencies);
            self.write(&format!("{name}/Cargo.toml"), manifest.as_bytes())?;
        }
        CARRIED.iter().try_for_each(|(name, contents)| self.write(name, contents))
    }

    /// A file does not say its edition. It gets 2021, which most judges use, unless it needs 2024.
    fn choose_edition(&self) -> Result<(), PackError> {
        self.write_manifest("2021")?;
        // Whoever installed the command has these crates, so the network is seldom needed.
        self.cargo(&["fetch", "--offline"]).or_else(|_| self.cargo(&["fetch"]))?;
        let Err(PackError::Build(older)) = self.cargo(&["check"]) else { return Ok(()) };
        self.write_manifest("2024")?;
        let Err(PackError::Build(newer)) = self.cargo(&["check"]) else { return Ok(()) };
        // The wrong edition only adds to the real errors.
        let mut message = if newer.len() < older.len() { newer } else { older };
        if message.contains("crate `") && message.contains("cargo add") {
            message += "\nA lone file may use knight_core and sko_lib_shim. \
                        For any other crate, make it a Cargo package.";
        }
        Err(PackError::Build(message))
    }

    fn write_manifest(&self, edition: &str) -> Result<(), PackError> {
        let name = package_name(&self.file);
        let by_path = |library: &&str| format!("{library}.path = '{library}'\n");
        let dependencies: String = self.libraries.iter().map(by_path).collect();
        // A string of JSON is one of TOML too.
        let path = serde_json::to_string(&self.file).map_err(|error| {
            PackError::Package(format!("Cargo cannot take {}: {error}", self.file.display()))
        })?;
        let manifest = manifest_of(&name, edition, &dependencies)
            + &format!("[[bin]]\nname = '{name}'\npath = {path}\n[workspace]\n");
        self.write("Cargo.toml", manifest.as_bytes())
    }

    fn cargo(&self, arguments: &[&str]) -> Result<Vec<u8>, PackError> {
        let mut cargo = cargo_in(self.folder());
        cargo.args(arguments).args(["--quiet", "--manifest-path"]).arg(self.manifest());
        run_build(cargo.env("CARGO_TARGET_DIR", self.target_folder()))
    }
}

fn manifest_of(name: &str, edition: &str, dependencies: &str) -> String {
    let version = env!("CARGO_PKG_VERSION");
    format!(
        "[package]\nname = '{name}'\nversion = '{version}'\nedition = '{edition}'\n\
         [dependencies]\n{dependencies}\n"
    )
}

/// `a.rs` gives `a-rs`, and `439.rs` gives `_439-rs`. No name that Cargo reserves ends like that.
fn package_name(file: &Path) -> String {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let name = name.replace(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_', "-");
    if name.starts_with(char::is_alphabetic) { name } else { format!("_{name}") }
}
