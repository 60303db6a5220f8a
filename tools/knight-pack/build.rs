//! Lists the files of knight-core and sko-lib-shim, which this crate carries for lone files.
//!
//! `carried/` holds symbolic links to them. `cargo package` puts the files in the links' place, so
//! a built package has them too. It would skip a folder that holds a `Cargo.toml`, so the links to
//! the manifests end in `.in`.

use std::error::Error;
use std::fmt::Write;
use std::hash::{DefaultHasher, Hasher};
use std::path::Path;
use std::{env, fs};

use walkdir::WalkDir;

fn main() -> Result<(), Box<dyn Error>> {
    // The cache must tell builds of the packer apart even where they have the same version number.
    let mut digest = DefaultHasher::new();
    for entry in WalkDir::new("src/rust").sort_by_file_name() {
        digest.write(&fs::read(entry?.path()).unwrap_or_default());
    }
    println!("cargo::rustc-env=PACKER_DIGEST={}", digest.finish());
    println!("cargo::rerun-if-changed=src/rust\ncargo::rerun-if-changed=carried");

    let mut list = String::new();
    add_files(Path::new("carried"), Path::new(""), &mut list)?;
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("carried.rs"), format!("&[{list}]"))?)
}

/// Lists the file or folder at `source`, under the path `name`.
fn add_files(source: &Path, name: &Path, list: &mut String) -> Result<(), Box<dyn Error>> {
    if source.is_dir() {
        for entry in WalkDir::new(source).min_depth(1).max_depth(1).sort_by_file_name() {
            let entry = entry?;
            add_files(entry.path(), &name.join(entry.file_name()), list)?;
        }
    } else if let Ok(target) = fs::read_to_string(source)
        && target.starts_with("../")
    {
        // Git on Windows checks a link out as a file that holds its target.
        let target = source.with_file_name(target);
        println!("cargo::rerun-if-changed={}", target.display());
        add_files(&target, name, list)?;
    } else {
        let (name, file) = (name.to_string_lossy(), format!("/{}", source.display()));
        let path = format!("concat!(env!(\"CARGO_MANIFEST_DIR\"), {file:?})");
        writeln!(list, "({:?}, include_bytes!({path})),", name.trim_end_matches(".in"))?;
    }
    Ok(())
}
