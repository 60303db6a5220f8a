//! One Rust file: the user's code, and the part of knight-core that it reaches.

use crate::{PackError, Packed, Program};

/// Packs `program` as one Rust file.
///
/// # Errors
///
/// If the package does not build.
pub fn pack_rust(program: &Program) -> Result<Packed, PackError> {
    Err(PackError::Unsupported(format!("{} cannot be packed as Rust yet", program.name())))
}
