//! A Rust entry for Skoczek as one C++ file, for the judge's own `skolib.h`.

mod replacement;

pub(crate) use replacement::{SHIM, replace_shim};

use crate::stand_in::{Build, Task};
use crate::{PackError, Packed, Program, SourceLimit};

const TASK: Task = Task {
    command: "knight pack sko",
    host: include_str!("host.cpp"),
    is_quiet: true,
    limits: SourceLimit::SKOCZEK,
};

/// Packs `program`, which calls sko-lib-shim, as standard C++11 that calls the judge's library.
///
/// # Errors
///
/// If the package does not use the shim, does not build for WebAssembly, or uses something that
/// cannot work on the judge, such as stdin, a file or a thread that runs beside another.
pub fn pack_sko(program: &Program) -> Result<Packed, PackError> {
    if !program.metadata.packages.iter().any(|package| package.name == SHIM) {
        let name = &program.package.name;
        return Err(PackError::Package(format!(
            "the package {name} does not depend on {SHIM}; \
             `knight pack rust` or `knight pack cpp` packs a program for any other task"
        )));
    }
    let mut build = Build::new(program, &TASK)?;
    let survey = build.survey()?;
    let mut warnings = Vec::new();
    if survey.calls("stdout_write") {
        warnings.push("the task forbids writing to stdout, so that output is dropped".to_owned());
    }
    if survey.calls("stdin_read") {
        return Err(PackError::Unsupported("the entry reads stdin, which the task forbids".into()));
    }
    survey.refuse_what_would_differ()?;
    Ok(Packed { source: build.source()?, warnings })
}
