//! From what the user names to a command that plays: a source file, a package or a program.

use std::ffi::OsString;
use std::path::{self, Path};
use std::process::{Command, Stdio};
use std::{env, fs, io};

use anyhow::{Context, Result, bail, ensure};
use knight_pack::Program;
use tempfile::TempDir;

use crate::progress;

/// The flags of the task's statement.
const JUDGE_FLAGS: [&str; 3] = ["-O3", "-static", "-std=c++17"];

/// A command that plays one game each time it is started.
pub struct Entry {
    program: OsString,
    arguments: Vec<OsString>,
    /// It was built with this command's own `skolib`, and so is sure to call the judge.
    pub has_our_skolib: bool,
    /// What was built is removed with the entry.
    _folder: Option<TempDir>,
}

impl Entry {
    /// A program and its arguments, as they are.
    pub fn of_words(words: &[OsString]) -> Result<Self> {
        let (program, arguments) = words.split_first().context("no entry was given")?;
        let (program, arguments) = (program.clone(), arguments.to_vec());
        Ok(Self { program, arguments, has_our_skolib: false, _folder: None })
    }

    /// Builds `path` if it needs that. `binary` chooses among those of a Cargo package.
    pub fn at(path: &Path, binary: Option<&str>) -> Result<Self> {
        let cannot_read = || format!("cannot read {}", path.display());
        let is_package = fs::metadata(path).with_context(cannot_read)?.is_dir();
        if is_package || path.ends_with("Cargo.toml") {
            return Self::of_package(path, binary);
        }
        ensure!(binary.is_none(), "--bin is for Cargo packages, and {} is none", path.display());
        // A tool could take a relative path for an option, and the system would look it up in PATH.
        let path = path::absolute(path).with_context(cannot_read)?;
        match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
            "cpp" | "cc" | "cxx" | "c++" => Self::of_cpp(&path),
            "py" => Self::of_python(&path),
            "rs" => bail!("a Rust entry is a Cargo package: give the folder with its Cargo.toml"),
            _ if is_program(&path) => Self::of_words(&[path.into()]),
            _ => bail!("{} is not a .cpp or .py file, a package or a program", path.display()),
        }
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments);
        // Otherwise the order of a Python set of strings differs from one process to the next.
        if env::var_os("PYTHONHASHSEED").is_none() {
            command.env("PYTHONHASHSEED", "0");
        }
        command
    }

    fn of_cpp(source: &Path) -> Result<Self> {
        let folder = folder_with(&[
            ("skolib.h", include_str!("skolib/skolib.h")),
            ("skolib.cpp", include_str!("skolib/skolib.cpp")),
        ])?;
        let program = folder.path().join("entry").with_extension(env::consts::EXE_EXTENSION);
        let mut compiler = Self::of_words(&tool("CXX", "g++"))?.command();
        // macOS has no static C library.
        let is_possible = |flag: &&str| *flag != "-static" || !cfg!(target_os = "macos");
        compiler.args(JUDGE_FLAGS.into_iter().filter(is_possible)).arg("-I").arg(folder.path());
        compiler.arg(folder.path().join("skolib.cpp")).args(["-x", "c++"]).arg(source);
        compiler.arg("-o").arg(&program).args(cfg!(windows).then_some("-lws2_32"));
        compile(compiler, "CXX", source)?;
        let program = program.into();
        Ok(Self { program, arguments: Vec::new(), has_our_skolib: true, _folder: Some(folder) })
    }

    fn of_python(source: &Path) -> Result<Self> {
        let folder = folder_with(&[
            ("skolib.py", include_str!("skolib/skolib.py")),
            ("start.py", include_str!("skolib/start.py")),
        ])?;
        let mut words = tool("PYTHON", if cfg!(windows) { "python" } else { "python3" });
        // -B leaves no __pycache__ beside the entry, and -u shows a `print` as soon as it is made.
        words.extend(["-B".into(), "-u".into()]);
        words.extend([folder.path().join("start.py").into(), source.into()]);
        let entry = Self { has_our_skolib: true, _folder: Some(folder), ..Self::of_words(&words)? };
        let mut check = entry.command();
        check.arg("--check");
        compile(check, "PYTHON", source)?;
        Ok(entry)
    }

    fn of_package(path: &Path, binary: Option<&str>) -> Result<Self> {
        let _spinner = progress::bar("building", None);
        let folder = folder_with(&[])?;
        let program = Program::find(path, binary)?.build_native(folder.path())?;
        Ok(Self { _folder: Some(folder), ..Self::of_words(&[program.into()])? })
    }
}

fn folder_with(files: &[(&str, &str)]) -> Result<TempDir> {
    let folder = TempDir::with_prefix("knight-").context("cannot make a temporary folder")?;
    for (name, text) in files {
        fs::write(folder.path().join(name), text).context("cannot write a temporary file")?;
    }
    Ok(folder)
}

/// The words of the tool that `variable` names: a path, or a command such as `g++ -m32`.
fn tool(variable: &str, default: &str) -> Vec<OsString> {
    let value = env::var_os(variable).unwrap_or_default();
    if Path::new(&value).is_file() {
        return vec![value];
    }
    let words: Vec<_> = value.to_string_lossy().split_whitespace().map(OsString::from).collect();
    if words.is_empty() { vec![default.into()] } else { words }
}

/// Runs a compiler, whose messages go to stderr as they are.
fn compile(mut compiler: Command, variable: &str, source: &Path) -> Result<()> {
    let status =
        compiler.stdin(Stdio::null()).stdout(io::stderr()).status().with_context(|| {
            format!("cannot run {} ({variable} chooses another)", compiler.get_program().display())
        })?;
    ensure!(status.success(), "{} does not compile", source.display());
    Ok(())
}

#[cfg(unix)]
fn is_program(path: &Path) -> bool {
    rustix::fs::access(path, rustix::fs::Access::EXEC_OK).is_ok()
}

#[cfg(not(unix))]
fn is_program(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["exe", "bat", "cmd"].iter().any(|known| extension.eq_ignore_ascii_case(known))
}
