//! How a command ends: its message and its exit code.

use std::fmt;
use std::io::{self, Write};
use std::process::ExitCode;

/// The request was sound and its answer is "no". Any other error is the request's fault.
#[derive(Debug)]
pub struct Negative(pub String);

impl fmt::Display for Negative {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Negative {}

/// The reader left before the verdict. That ends the run quietly, but must not look like a pass.
#[derive(Debug)]
pub struct Unfinished;

impl fmt::Display for Unfinished {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("stdout was closed before the verdict")
    }
}

impl std::error::Error for Unfinished {}

/// The exit code of a [`Negative`].
const NEGATIVE: u8 = 1;
/// The exit code of any other error, outside `check`.
pub const FAILED: u8 = 2;
/// The exit code when a check itself fails.
pub const CHECK_FAILED: u8 = 3;
/// What a shell reports for a program that a closed pipe ended.
const CLOSED_PIPE: u8 = 141;

pub fn report(result: anyhow::Result<()>) -> ExitCode {
    let Err(error) = result else { return ExitCode::SUCCESS };
    if error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    if error.is::<Unfinished>() {
        return ExitCode::from(CLOSED_PIPE);
    }
    tell(format_args!("knight: {error:#}"));
    ExitCode::from(if error.is::<Negative>() { NEGATIVE } else { FAILED })
}

/// Writes a line to stderr. If that is closed, the exit code is all that is left to say.
pub fn tell(line: fmt::Arguments) {
    let _ = writeln!(io::stderr(), "{line}");
}
