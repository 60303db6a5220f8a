//! Packages for the tests of `pack_rust`, written to a temporary folder.

use std::fs;
use std::process::Command;

use knight_pack::{PackError, Packed, Program, pack_rust};
use tempfile::TempDir;

/// Packs the package `user` of `files`, in which a line `--- PATH` starts each file.
pub fn pack(files: &str) -> Result<Packed, PackError> {
    let folder = TempDir::new().unwrap();
    for file in files.split("\n--- ").skip(1) {
        let (path, text) = file.split_once('\n').unwrap();
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let packed = pack_rust(&Program::find(&folder.path().join("user"), None)?);
    assert!(!folder.path().join("user/target").exists(), "packing must leave nothing behind");
    packed
}

/// The `Cargo.toml` of the package `name` in `folder`, with `rest` as its dependencies.
pub fn manifest(folder: &str, name: &str, rest: &str) -> String {
    format!(
        "\n--- {folder}/Cargo.toml\n[package]\nname = '{name}'\nedition = '2024'\n\
         [dependencies]\n{rest}\n"
    )
}

/// What `source` prints when bare rustc builds it, which must give no warning.
pub fn output_of(source: &str) -> String {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("packed.rs"), source).unwrap();
    let mut rustc = Command::new("rustc");
    rustc.current_dir(&folder).args(["--edition=2021", "-Dwarnings", "packed.rs"]);
    let built = rustc.output().unwrap();
    assert!(built.status.success(), "{source}\n{}", String::from_utf8_lossy(&built.stderr));
    let ran = Command::new(folder.path().join("packed")).output().unwrap();
    assert!(ran.status.success());
    String::from_utf8(ran.stdout).unwrap()
}
