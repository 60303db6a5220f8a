//! Why no file was made.

use std::io;

/// Why no file was made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PackError {
    /// The path names no package, or no single binary of one.
    #[error("{0}")]
    Package(String),
    /// Cargo or the compiler refused the package. This holds their own message.
    #[error("the program does not build:\n{0}")]
    Build(String),
    /// A part of the Rust toolchain is missing. This says what to install.
    #[error("{0}")]
    Toolchain(String),
    /// The program builds, but uses something that cannot be packed. This names it.
    #[error("{0}")]
    Unsupported(String),
    /// A file or a process could not be used.
    #[error("cannot {action}")]
    Io {
        /// What was tried, such as `read src/main.rs`.
        action: String,
        /// The system's reason.
        source: io::Error,
    },
}

impl PackError {
    /// For `map_err`: `fs::read(path).map_err(PackError::io("read the module"))`.
    pub(crate) fn io(action: impl Into<String>) -> impl FnOnce(io::Error) -> Self {
        move |source| Self::Io { action: action.into(), source }
    }
}
