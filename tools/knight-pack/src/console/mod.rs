//! An ordinary program, which reads stdin and writes stdout, as one C++ file.

use crate::sko::SHIM;
use crate::stand_in::{Build, Task};
use crate::{PackError, Packed, Program, SourceLimit};

const TASK: Task = Task {
    command: "knight pack cpp",
    host: include_str!("host.cpp"),
    is_quiet: false,
    limits: SourceLimit::CPP,
};

/// Packs `program`, which uses the standard streams, as one C++ file.
///
/// # Errors
///
/// If the package does not build for WebAssembly, or uses something that cannot work on a judge,
/// such as a file or a thread that runs beside another. The error names it.
pub fn pack_cpp(program: &Program) -> Result<Packed, PackError> {
    let mut build = Build::new(program, &TASK)?;
    let survey = build.survey()?;
    if ["daj_n", "pytanie", "odpowiedz"].iter().any(|name| survey.calls(name)) {
        return Err(PackError::Unsupported(format!(
            "the program calls {SHIM}; `knight pack sko` packs an entry for Skoczek"
        )));
    }
    survey.refuse_what_would_differ()?;
    let (source, mut warnings) = (build.source()?, Vec::new());
    if source.contains("#include <chrono>") {
        warnings.push("the program reads a clock, so its C++ needs C++11 or later".to_owned());
    }
    Ok(Packed { source, warnings })
}
