//! Why a module cannot be translated.

use crate::PackError;

/// The cause, as the user will read it.
pub(super) struct Refusal(pub String);

pub(super) type Translated<T> = Result<T, Refusal>;

pub(super) fn unsupported(what: impl AsRef<str>) -> Refusal {
    Refusal(format!("cannot translate {} to C++", what.as_ref()))
}

impl From<wasmparser::BinaryReaderError> for Refusal {
    fn from(error: wasmparser::BinaryReaderError) -> Self {
        Self(format!("cannot read the WebAssembly module: {error}"))
    }
}

impl From<Refusal> for PackError {
    fn from(Refusal(cause): Refusal) -> Self {
        Self::Unsupported(cause)
    }
}
