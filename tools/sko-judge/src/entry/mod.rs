//! From what the user names to a command that plays: a source file, a package or a program.

mod advice;
mod commands;
mod tools;

use std::convert::Infallible;
use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use knight_pack::Program;
use sko_lib_shim::internal::HEADER;
use tempfile::TempDir;

use crate::process::{Measure, socket_from_parent};
use crate::signals::interruptibly;
use commands::{PYTHON_STARTER, python, python_command};
use tools::{compile, words_of};

/// The flags of the task's statement.
const JUDGE_FLAGS: [&str; 3] = ["-O3", "-static", "-std=c++17"];

/// The sanitizers that keep a shadow of the program's memory.
const SHADOWING_SANITIZERS: [&str; 5] = ["address", "hwaddress", "leak", "memory", "thread"];

/// The files that stand in for the task's library, by the names under which an entry gets them.
const CPP_FILES: [(&str, &str); 3] = [
    ("skolib.h", HEADER),
    ("skolib_relay.cpp", include_str!("../../relay/skolib_relay.cpp")),
    ("skolib_watch.h", include_str!("../../relay/skolib_watch.h")),
];
const PYTHON_FILES: [(&str, &str); 2] = [
    ("skolib.py", include_str!("../../relay/skolib_relay.py")),
    (PYTHON_STARTER, include_str!("../../relay/skolib_start.py")),
];

/// What the user names as an entry, and how to build it.
#[derive(Clone, Default)]
pub struct Recipe {
    /// A source file, a Cargo package or a program.
    pub path: PathBuf,
    /// Chooses among the binaries of a Cargo package.
    pub binary: Option<String>,
    /// More flags for the C++ compiler, as a shell would split them.
    pub cxx_flags: Option<String>,
    /// Symbols, and no optimisation.
    pub debug: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Cpp,
    Python,
    Rust,
    /// A program that is already built.
    Program,
}

impl Recipe {
    /// Whether Cargo builds it, which takes long and writes nothing meanwhile.
    pub fn is_rust(&self) -> bool {
        self.kind().is_ok_and(|kind| kind == Kind::Rust)
    }

    fn kind(&self) -> Result<Kind> {
        let (path, name) = (&self.path, self.path.display());
        let is_folder = fs::metadata(path).with_context(|| format!("cannot read {name}"))?.is_dir();
        let kind = match kind_by_name(path) {
            _ if is_folder => Kind::Rust,
            Some(kind) => kind,
            None if is_program(path) => Kind::Program,
            None => bail!("{name} is not a .cpp or .py file, a Rust file or package, or a program"),
        };
        let is_fit = |given: bool, wanted| !given || kind == wanted;
        ensure!(
            is_fit(self.binary.is_some(), Kind::Rust),
            "--bin is for Cargo packages, and {name} is none"
        );
        ensure!(
            is_fit(self.cxx_flags.is_some(), Kind::Cpp),
            "--cxx-flags is for C++ files, and {name} is none"
        );
        Ok(kind)
    }
}

fn kind_by_name(path: &Path) -> Option<Kind> {
    match path.extension()?.to_string_lossy().to_lowercase().as_str() {
        "cpp" | "cc" | "cxx" | "c++" => Some(Kind::Cpp),
        "py" => Some(Kind::Python),
        "rs" => Some(Kind::Rust),
        _ => path.ends_with("Cargo.toml").then_some(Kind::Rust),
    }
}

/// A command that plays one game each time it is started.
pub struct Entry {
    program: OsString,
    arguments: Vec<OsString>,
    /// What it was made from, unless it was given as a command.
    origin: Option<(Kind, Recipe)>,
    measure: Measure,
    /// What was built is removed with the entry.
    _folder: Option<TempDir>,
}

impl Entry {
    /// A program and its arguments, as they are.
    pub fn of_words(words: &[OsString]) -> Result<Self> {
        let (program, arguments) = words.split_first().context("no entry was given")?;
        let (program, arguments) = (program.clone(), arguments.to_vec());
        Ok(Self { program, arguments, origin: None, measure: Measure::Resident, _folder: None })
    }

    /// Builds the entry in a temporary folder, if it needs that.
    pub fn new(recipe: &Recipe) -> Result<Self> {
        Self::built(recipe, cfg!(target_os = "linux"))
    }

    /// With `is_watched`, a C++ entry gets the code that stops its forbidden calls.
    fn built(recipe: &Recipe, is_watched: bool) -> Result<Self> {
        let kind = recipe.kind()?;
        // A tool could take a relative path for an option, and the system would look it up in PATH.
        let path = path::absolute(&recipe.path)?;
        let folder = TempDir::with_prefix("knight-").context("cannot make a temporary folder")?;
        let entry = match kind {
            Kind::Cpp => Self::of_cpp(&path, recipe, folder.path(), is_watched),
            Kind::Python => Self::of_python(&path, folder.path()),
            Kind::Rust => Self::of_rust(recipe, folder.path()),
            Kind::Program => Self::of_words(&[path.into()]),
        }?;
        Ok(Self { origin: Some((kind, recipe.clone())), _folder: Some(folder), ..entry })
    }

    pub(crate) fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments);
        // Without PYTHONHASHSEED, the order of a set of strings differs from one process to the
        // next. Without ASAN_OPTIONS, a leak would fail an entry, which no judge minds. The
        // last keeps NumPy from starting threads, whose stacks would pass the memory limit.
        for (name, value) in [
            ("PYTHONHASHSEED", "0"),
            ("ASAN_OPTIONS", "detect_leaks=0"),
            ("OPENBLAS_NUM_THREADS", "1"),
        ] {
            if env::var_os(name).is_none() {
                command.env(name, value);
            }
        }
        // Some systems would map all their locales into Python, which can fill its address space.
        if matches!(self.origin, Some((Kind::Python, _))) {
            command.env("LC_ALL", "C");
        }
        command
    }

    /// Whether it was built with a relay, and so is sure to call the judge.
    pub(crate) fn has_relay(&self) -> bool {
        matches!(self.origin, Some((Kind::Cpp | Kind::Python, _)))
    }

    /// Whether it was given as source code, and so is sure not to be a wrapper.
    pub(crate) fn was_built_here(&self) -> bool {
        !matches!(self.origin, None | Some((Kind::Program, _)))
    }

    pub(crate) fn measure(&self) -> Measure {
        self.measure
    }

    fn of_cpp(source: &Path, recipe: &Recipe, folder: &Path, is_watched: bool) -> Result<Self> {
        write_files(folder, &CPP_FILES)?;
        let words = words_of("CXX", "g++");
        let own_flags = shlex::split(recipe.cxx_flags.as_deref().unwrap_or_default())
            .context("--cxx-flags has a quote that is not closed")?;
        let sanitizers: Vec<&str> = (words.iter().filter_map(|word| word.to_str()))
            .chain(own_flags.iter().map(String::as_str))
            .filter_map(|flag| flag.strip_prefix("-fsanitize="))
            .flat_map(|list| list.split(','))
            .collect();

        let mut flags = JUDGE_FLAGS.to_vec();
        // Sanitizers and valgrind take the place of parts of the C library, and macOS has no static
        // one.
        if !sanitizers.is_empty() || recipe.debug || cfg!(target_os = "macos") {
            flags.retain(|&flag| flag != "-static");
        }
        if !sanitizers.is_empty() {
            // A report must name lines and end the game, since a game that passes shows no stderr.
            flags.extend(["-g", "-fno-sanitize-recover=all"]);
        }
        if is_watched && sanitizers.is_empty() {
            flags.push("-DSKO_WATCH_SYSTEM_CALLS");
        } else if is_watched {
            flags.extend(["-DSKO_WATCH_LIBRARY_CALLS", "-Wl,--wrap=open"]);
        }
        if recipe.debug {
            flags.extend(["-g", "-O0"]);
        }
        if cfg!(windows) {
            flags.push("-Wl,--stack,0x10000000");
        }
        let program = folder.join("entry").with_extension(env::consts::EXE_EXTENSION);
        let mut compiler = Self::of_words(&words)?.command();
        compiler.args(flags).arg("-I").arg(folder).arg(folder.join("skolib_relay.cpp"));
        compiler.args(["-x", "c++"]).arg(source);
        if !own_flags.is_empty() {
            compiler.args(["-x", "none"]).args(&own_flags);
        }
        compiler.args(cfg!(windows).then_some("-lws2_32")).arg("-o").arg(&program);
        // A compiler that is stopped leaves its temporary files where they get removed.
        compile(compiler.env("TMPDIR", folder), "CXX", source)?;
        let measure = if sanitizers.iter().any(|name| SHADOWING_SANITIZERS.contains(name)) {
            Measure::ResidentWithShadow
        } else if sanitizers.is_empty() {
            Measure::AddressSpace
        } else {
            Measure::Resident
        };
        Ok(Self { measure, ..Self::of_words(&[program.into()])? })
    }

    fn of_python(source: &Path, folder: &Path) -> Result<Self> {
        write_files(folder, &PYTHON_FILES)?;
        let mut words = python();
        // -B leaves no __pycache__ beside the entry, and -u shows a `print` as soon as it is made.
        words.extend(["-B".into(), "-u".into(), folder.join(PYTHON_STARTER).into(), source.into()]);
        let entry = Self::of_words(&words)?;
        compile(entry.command().arg("--check"), "PYTHON", source)?;
        Ok(Self { measure: Measure::AddressSpace, ..entry })
    }

    fn of_rust(recipe: &Recipe, folder: &Path) -> Result<Self> {
        let program = interruptibly(|| {
            let program = Program::find(&recipe.path, recipe.binary.as_deref())?;
            Ok(program.build(recipe.debug)?.copy_to(folder)?)
        })?;
        Self::of_words(&[program.into()])
    }
}

/// Makes `output`, a program that plays one game from stdin. For Python it is a folder that gets
/// our `skolib.py`, and the result is then the command that runs the entry with it.
pub fn build(recipe: &Recipe, output: &Path) -> Result<Option<String>> {
    let (kind, name) = (recipe.kind()?, output.display());
    ensure!(kind != Kind::Program, "{} is a program already", recipe.path.display());
    let is_entry = same_file::is_same_file(&recipe.path, output).unwrap_or(false);
    let holds_text = output.is_file() && fs::read_to_string(output).is_ok_and(|it| !it.is_empty());
    ensure!(
        kind_by_name(output).is_none() && !holds_text && !is_entry,
        "-o {name} names a source file, and must name the {} to make",
        if kind == Kind::Python { "folder" } else { "program" }
    );
    let entry = Entry::built(recipe, false)?;
    let cannot_write = || format!("cannot write {name}");
    if kind == Kind::Python {
        let present = fs::read(output.join("skolib.py")).ok();
        ensure!(
            present.is_none() || output.join(PYTHON_STARTER).exists(),
            "{name} has another skolib.py, which would be lost; name a new folder"
        );
        fs::create_dir_all(output).with_context(cannot_write)?;
        write_files(output, &PYTHON_FILES)?;
        return Ok(Some(python_command(&[], output, &recipe.path)));
    }
    // A program that a debugger has open can be removed, but not written to.
    if output.is_file() {
        fs::remove_file(output).with_context(cannot_write)?;
    }
    fs::copy(&entry.program, output).with_context(cannot_write)?;
    Ok(None)
}

/// Plays the shim's game for the program that started this process, which [`build`] made, and ends
/// the process with the verdict. `connection` is a descriptor, or on Windows a port.
pub fn serve(connection: u16) -> Result<Infallible> {
    let socket = socket_from_parent(connection)
        .context("only a program from `knight sko build` can start this")?;
    sko_lib_shim::internal::serve(&socket)
}

/// Writes each text with the path of this command in the place of `@KNIGHT@`.
fn write_files(folder: &Path, files: &[(&str, &str)]) -> Result<()> {
    let knight = env::current_exe().unwrap_or_else(|_| "knight".into());
    // C++ and Python read these escapes alike.
    let escape = |&byte: &u8| match byte {
        b'/' | b'.' | b'-' | b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' => char::from(byte).into(),
        _ => format!("\\{byte:03o}"),
    };
    let knight: String = knight.as_os_str().as_encoded_bytes().iter().map(escape).collect();
    files.iter().try_for_each(|(name, text)| {
        let path = folder.join(name);
        fs::write(&path, text.replace("@KNIGHT@", &knight))
            .with_context(|| format!("cannot write {}", path.display()))
    })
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
