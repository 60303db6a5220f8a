//! Prints the whole of knight-core as one file, so that an old compiler can be tried on all of it.

use std::path::Path;

fn main() -> Result<(), knight_pack::PackError> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../knight-core/src/lib.rs");
    print!("{}", knight_pack::whole_core(&root)?);
    Ok(())
}
