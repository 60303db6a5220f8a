//! The route from a Rust program to C++, for `pack cpp` and `pack sko` alike.
//!
//! WebAssembly's `std` has no streams, clocks or threads. So the program and its dependencies are
//! built against the stand-in in `std/`, which calls the C++ in `host/`. Only public names of the
//! real `std` are replaced, by Rust's own rules for imports.
//!
//! | Build | Shows |
//! | --- | --- |
//! | Unoptimised | what the program calls, since nothing is inlined: see `survey` |
//! | For speed | the file, if all judges take it |
//! | For size | the file, if more judges take it than the fast one |

mod flags;
mod survey;

use std::fs;
use std::path::{Path, PathBuf};

use survey::Survey;
use tempfile::TempDir;

use crate::packed::header;
use crate::program::run_build;
use crate::toolchain::{WASM_TARGET, build_wasm_with, require_target, rustc};
use crate::{PackError, Program, SourceLimit, cpp};

const STD: [(&str, &str); 5] = [
    ("lib.rs", include_str!("std/lib.rs")),
    ("heap.rs", include_str!("std/heap.rs")),
    ("io.rs", include_str!("std/io.rs")),
    ("thread.rs", include_str!("std/thread.rs")),
    ("time.rs", include_str!("std/time.rs")),
];

/// Cargo's profile. The translator reads the names of functions, so those are not stripped.
const PROFILE: [&str; 5] = [
    "inherits = 'release'",
    "codegen-units = 1",
    "panic = 'abort'",
    "debug = false",
    "strip = 'debuginfo'",
];

/// LLVM unrolls less for WebAssembly than for a processor, and g++ `-O2` does not make up for it.
/// With this, a loop over a knight's eight moves is unrolled, and a BFS takes 40% less time.
const UNROLLING: &str = "-Cllvm-args=-unroll-threshold=800";

/// What differs between the two packers.
pub(crate) struct Task {
    pub command: &'static str,
    /// The C++ for the standard streams, and for whatever else the judge offers.
    pub host: &'static str,
    /// Whether all that the program prints is dropped.
    pub is_quiet: bool,
    pub limits: &'static [SourceLimit],
}

/// The builds of one program, in a temporary folder.
pub(crate) struct Build<'a> {
    program: &'a Program,
    task: &'a Task,
    scratch: TempDir,
    /// Cargo's settings, each a line of TOML.
    settings: Vec<String>,
    user_flags: Vec<String>,
    /// The folder of the compiled stand-in.
    stand_in: PathBuf,
}

impl<'a> Build<'a> {
    pub fn new(program: &'a Program, task: &'a Task) -> Result<Self, PackError> {
        require_target(WASM_TARGET, program.folder())?;
        let scratch = tempfile::tempdir().map_err(PackError::io("make a temporary folder"))?;
        let settings = PROFILE.map(|line| format!("profile.packed.{line}")).into();
        let (user_flags, stand_in) = Default::default();
        let mut build = Self { program, task, scratch, settings, user_flags, stand_in };
        let probe = build.write("probe", &flags::PROBE)?;
        build.user_flags = flags::of_user(program.folder(), &probe)?;
        build.compile_stand_in("host_allocator")?;
        Ok(build)
    }

    /// Writes `files`, each a name and a text, to a new folder among the temporary ones.
    pub fn write(&self, name: &str, files: &[(&str, &str)]) -> Result<PathBuf, PackError> {
        let folder = self.scratch.path().join(name);
        fs::create_dir(&folder)
            .and_then(|()| files.iter().try_for_each(|(name, it)| fs::write(folder.join(name), it)))
            .map_err(PackError::io(format!("write to {}", folder.display())))?;
        Ok(folder)
    }

    /// Adds a line to Cargo's settings.
    pub fn configure(&mut self, setting: String) {
        self.settings.push(setting);
    }

    /// Finds what the program calls. This comes before [`Self::source`].
    pub fn survey(&mut self) -> Result<Survey, PackError> {
        let wasm = match self.module("0") {
            // A program can have only one allocator, so ours gives way.
            Err(PackError::Build(message)) if message.contains("#[global_allocator]") => {
                self.compile_stand_in("own_allocator")?;
                self.module("0")
            }
            wasm => wasm,
        };
        Survey::of(&wasm?)
    }

    /// The finished file.
    pub fn source(&self) -> Result<String, PackError> {
        let Task { limits, .. } = self.task;
        let judges = |source: &str| limits.iter().filter(|limit| limit.admits(source)).count();
        let fast = self.module("3")?;
        survey::check_threads(&fast)?;
        let fast = self.translate(&fast)?;
        if judges(&fast) == limits.len() {
            return Ok(fast);
        }
        let small = self.translate(&self.module("'s'")?)?;
        Ok(if judges(&small) > judges(&fast) { small } else { fast })
    }

    /// Each `variant` gets a folder of its own, so that Cargo sees the change in its flags.
    fn compile_stand_in(&mut self, variant: &str) -> Result<(), PackError> {
        self.stand_in = self.write(variant, &STD)?;
        let mut rustc = rustc(self.program.folder());
        rustc.arg(self.stand_in.join("lib.rs")).arg("--out-dir").arg(&self.stand_in);
        rustc.args(["--crate-name=knight_std", "--crate-type=rlib", "--edition=2024"]);
        rustc.args(["--target", WASM_TARGET, "-Copt-level=s", "-Cpanic=abort", "--cfg", variant]);
        rustc.args(self.task.is_quiet.then_some("--cfg=quiet"));
        run_build(rustc.arg(without_path(&self.stand_in))).map(drop)
    }

    fn module(&self, opt_level: &str) -> Result<Vec<u8>, PackError> {
        let mut cargo = self.program.cargo("rustc");
        cargo.args(["--profile", "packed", "--target-dir"]).arg(self.scratch.path().join("target"));
        let optimisation = [
            format!("profile.packed.opt-level = {opt_level}"),
            format!("profile.packed.lto = {}", opt_level != "0"),
        ];
        for setting in self.settings.iter().chain(&optimisation) {
            cargo.args(["--config", setting]);
        }
        let stand_in = self.stand_in.display();
        let our_flags = [
            format!("--extern=std={stand_in}/libknight_std.rlib"),
            format!("-Ldependency={stand_in}"),
            without_path(self.program.folder()),
        ];
        let unrolling = Vec::from_iter((opt_level == "3").then(|| UNROLLING.to_owned()));
        build_wasm_with(&mut cargo, &[&self.user_flags[..], &our_flags, &unrolling].concat())
    }

    fn translate(&self, wasm: &[u8]) -> Result<String, PackError> {
        let host = [
            include_str!("host/heap.cpp"),
            include_str!("host/clocks.cpp"),
            self.task.host,
            include_str!("host/process.cpp"),
        ];
        // Some judges refuse a C++ file that spells the keyword for assembly, even inside a word.
        let package = self.program.package.name.replace("asm", "a*m");
        Ok(header(self.task.command, &package) + &cpp::translate_with_files(wasm, &host)?)
    }
}

/// The flag that keeps this machine's `folder` out of the places that panics name.
fn without_path(folder: &Path) -> String {
    format!("--remap-path-prefix={}=", folder.display())
}
