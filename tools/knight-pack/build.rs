//! Lists the sources of knight-core and sko-lib-shim, which this crate carries for lone files.
//!
//! `carried/` holds symbolic links to them. `cargo package` puts the files in the links' place, so
//! a built package has them too. Cargo's `links` key would do the same, but a user's lock file
//! could then never hold two copies of either crate.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use walkdir::WalkDir;

const LINKS: [&str; 3] = ["knight-core/src", "sko-lib-shim/src", "sko-lib-shim/skolib"];

fn main() -> Result<(), Box<dyn Error>> {
    let mut list = String::new();
    for link in LINKS {
        let mut folder = Path::new("carried").join(link);
        // Git on Windows checks a link out as a file that holds its target.
        if folder.is_file() {
            folder.set_file_name(fs::read_to_string(&folder)?);
        }
        println!("cargo::rerun-if-changed={}", folder.display());
        for entry in WalkDir::new(&folder).sort_by_file_name() {
            let file = entry?.into_path();
            if file.is_file() {
                let name = Path::new(link).join(file.strip_prefix(&folder)?).display().to_string();
                let file = format!("/{}", file.display());
                let path = format!("concat!(env!(\"CARGO_MANIFEST_DIR\"), {file:?})");
                writeln!(list, "({name:?}, include_bytes!({path})),")?;
            }
        }
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("carried.rs"), format!("&[{list}]"))?)
}
