//! Has rustc check a single file, as a judge would build it, and reads what it says.

use std::ffi::OsString;
use std::hash::Hash;
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel, DiagnosticSpan};

use crate::PackError;
use crate::program::run_build;
use crate::toolchain::rustc;

pub(super) const UNUSED_IMPORTS: &str = "unused_imports";

/// The `cfg` conditions that differ between judges, each with the flag that changes it. The packed
/// file must build whether a condition holds or not.
const SWITCHES: [(&str, &str); 2] =
    [("debug_assertions", "-Cdebug-assertions=off"), ("ONLINE_JUDGE", "--cfg=ONLINE_JUDGE")];

/// The name that the file has in the compiler's messages.
const FILE_NAME: &str = "packed.rs";

/// An error or a warning, at one place in the file.
#[derive(PartialEq, Eq)]
pub(super) struct Complaint {
    pub(super) at: usize,
    pub(super) is_error: bool,
    /// The lint's name or the error's number.
    pub(super) code: String,
    pub(super) message: String,
}

#[derive(Clone)]
pub(super) struct Compiler {
    /// The package's folder, whose toolchain applies.
    folder: PathBuf,
    pub(super) edition: &'static str,
    /// The flags for every check, such as those that find other crates.
    flags: Vec<OsString>,
    /// Every mix of the flags of those [`SWITCHES`] that the user's code mentions.
    settings: Vec<Vec<&'static str>>,
}

impl Compiler {
    pub(super) fn new(
        folder: PathBuf,
        edition: &'static str,
        flags: Vec<OsString>,
        own_code: &str,
    ) -> Self {
        let mut settings = vec![Vec::new()];
        for &(_, flag) in SWITCHES.iter().filter(|(condition, _)| own_code.contains(condition)) {
            settings.extend(settings.clone().into_iter().map(|flags| [flags, vec![flag]].concat()));
        }
        Self { folder, edition, flags, settings }
    }

    pub(super) fn with<'a>(&self, flags: impl IntoIterator<Item = &'a str>) -> Self {
        let mut compiler = self.clone();
        compiler.flags.extend(flags.into_iter().map(OsString::from));
        compiler
    }

    /// All that decides what it makes of a file that uses no other crate.
    pub(super) fn identity(&self) -> Result<impl Hash, PackError> {
        Ok((run_build(rustc(&self.folder).arg("-vV"))?, self.edition, &self.settings))
    }

    /// Runs `run` on the command that checks `source`.
    fn with_command<T>(
        &self,
        source: &str,
        flags: &[&str],
        run: impl FnOnce(&mut Command) -> Result<T, PackError>,
    ) -> Result<T, PackError> {
        let scratch = tempfile::tempdir().map_err(PackError::io("make a temporary folder"))?;
        let file = scratch.path().join(FILE_NAME);
        fs::write(&file, source).map_err(PackError::io(format!("write {}", file.display())))?;
        let mut remap = OsString::from("--remap-path-prefix=");
        remap.extend([scratch.path().as_os_str(), "=".as_ref()]);

        let mut rustc = rustc(&self.folder);
        rustc.args(["--edition", self.edition, "--cap-lints=allow"]);
        rustc.args(["--emit=metadata", "--out-dir"]).arg(scratch.path());
        // Under `cargo run` these are set, and `env!` would find what no judge has.
        for (name, _) in env::vars_os().filter(|(name, _)| is_set_by_cargo(name)) {
            rustc.env_remove(name);
        }
        run(rustc.arg(remap).args(&self.flags).args(flags).arg(file))
    }

    /// Fails with the compiler's own message unless `source` compiles.
    pub(super) fn require(&self, source: &str) -> Result<(), PackError> {
        let check = |flags: &Vec<_>| self.with_command(source, flags, run_build).map(drop);
        self.settings.iter().try_for_each(check)
    }

    /// The errors in `source`, and the warnings of `lints`, whatever its attributes allow.
    pub(super) fn complaints(
        &self,
        source: &str,
        lints: &[&str],
    ) -> Result<Vec<Complaint>, PackError> {
        let mut reports = Vec::new();
        for flags in &self.settings {
            reports.push(self.with_command(source, flags, |rustc| read_complaints(rustc, lints))?);
        }
        // An import is unused only if it is so in every setting.
        let unused: Vec<Vec<usize>> = (reports.iter())
            .map(|list| list.iter().filter(|one| one.code == UNUSED_IMPORTS).map(|one| one.at))
            .map(Iterator::collect)
            .collect();
        let holds = |complaint: &Complaint| {
            complaint.code != UNUSED_IMPORTS
                || unused.iter().all(|list| list.contains(&complaint.at))
        };
        Ok(reports.into_iter().flatten().filter(holds).collect())
    }
}

fn is_set_by_cargo(name: &OsString) -> bool {
    let name = name.to_string_lossy();
    name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_") || name == "OUT_DIR"
}

fn read_complaints(rustc: &mut Command, lints: &[&str]) -> Result<Vec<Complaint>, PackError> {
    rustc.args(["--error-format=json", "--json=diagnostic-short"]);
    rustc.args(lints.iter().map(|lint| format!("--force-warn={lint}")));
    let output = rustc.output().map_err(PackError::io("run rustc"))?;
    if output.status.code().is_none() {
        return Err(PackError::Build(format!("rustc was stopped ({})", output.status)));
    }
    let said = String::from_utf8_lossy(&output.stderr);
    let mut complaints = Vec::new();
    for diagnostic in said.lines().filter_map(|line| serde_json::from_str(line).ok()) {
        let Diagnostic { message, code, level, spans, .. } = diagnostic;
        let code = code.map(|code| code.code).unwrap_or_default();
        let is_error = level == DiagnosticLevel::Error;
        if is_error || lints.contains(&&*code) {
            let places = spans.iter().filter(|span| span.is_primary).filter_map(place_in_file);
            let complaint =
                |at| Complaint { at, is_error, code: code.clone(), message: message.clone() };
            complaints.extend(places.map(complaint));
        }
    }
    if !output.status.success() && !complaints.iter().any(|complaint| complaint.is_error) {
        // Some errors, such as a missing `main`, have no place. They count against the user's code.
        complaints.push(Complaint {
            at: 0,
            is_error: true,
            code: String::new(),
            message: said.into(),
        });
    }
    Ok(complaints)
}

/// Where a span is in our file or, if it lies in a macro of `std`, where that is called.
fn place_in_file(span: &DiagnosticSpan) -> Option<usize> {
    if span.file_name == FILE_NAME {
        Some(span.byte_start as usize)
    } else {
        place_in_file(&span.expansion.as_ref()?.span)
    }
}
