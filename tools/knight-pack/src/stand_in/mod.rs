//! The route from a Rust program to C++, for `pack cpp` and `pack sko` alike.
//!
//! WebAssembly's `std` has no streams, clocks or threads. So the program and its dependencies are
//! built against the stand-in in `std/`, which calls the C++ in `host/`. Only public names of the
//! real `std` are replaced, by Rust's own rules for imports.
//!
//! | Build | Shows |
//! | --- | --- |
//! | A native check | the user's own errors, so that any later one is due to packing |
//! | Unoptimised | what the program calls, since nothing is inlined: see `survey` |
//! | For speed | the file, if all judges take it |
//! | For size | the file, if more judges take it than the fast one |

mod flags;
mod platform;
mod survey;
mod sysroot;

use std::collections::BTreeSet;
use std::path::Path;

use survey::Survey;

use crate::cache::{Entry, digest};
use crate::packed::header;
use crate::program::{Workshop, run_build};
use crate::toolchain::{build_module, rustc};
use crate::{PackError, Program, SourceLimit, cpp};

const STD: [(&str, &str); 8] = [
    ("lib.rs", include_str!("std/lib.rs")),
    ("fs.rs", include_str!("std/fs.rs")),
    ("heap.rs", include_str!("std/heap.rs")),
    ("io.rs", include_str!("std/io.rs")),
    ("local.rs", include_str!("std/local.rs")),
    ("os.rs", include_str!("std/os.rs")),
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

/// Each has a profile of its own, so that Cargo keeps the dependencies of all three.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Goal {
    Survey,
    Speed,
    Size,
}

/// The builds of one program.
pub(crate) struct Build<'a> {
    program: &'a Program,
    task: &'a Task,
    workshop: Workshop<'a>,
    sysroot: Entry,
    stand_in: Entry,
    /// Cargo's settings, each a line of TOML.
    settings: Vec<String>,
    user_flags: Vec<String>,
}

impl<'a> Build<'a> {
    pub fn new(program: &'a Program, task: &'a Task) -> Result<Self, PackError> {
        let workshop = program.workshop()?;
        platform::check(program, &workshop.build_natively("check", &["--release"])?)?;
        let user_flags = flags::of_user(program.folder(), &workshop.entry)?;
        // A package may hold entries for Skoczek beside other programs, and the shim needs a system.
        let settings = Vec::from_iter(crate::sko::replace_shim(program, &workshop.entry)?);
        let sysroot = sysroot::lock(program.folder())?;
        let stand_in = lock_stand_in(program.folder(), &sysroot, task, "host_allocator")?;
        Ok(Self { program, task, workshop, sysroot, stand_in, settings, user_flags })
    }

    /// Finds what the program calls. This comes before [`Self::source`].
    pub fn survey(&mut self) -> Result<Survey, PackError> {
        let wasm = match self.module(Goal::Survey) {
            // A program can have only one allocator, so ours gives way.
            Err(PackError::Unsupported(message)) if message.contains("#[global_allocator]") => {
                let folder = self.program.folder();
                self.stand_in = lock_stand_in(folder, &self.sysroot, self.task, "own_allocator")?;
                self.module(Goal::Survey)
            }
            wasm => wasm,
        };
        Survey::of(&wasm?)
    }

    /// The finished file.
    pub fn source(&self) -> Result<String, PackError> {
        let Task { limits, .. } = self.task;
        let judges = |source: &str| limits.iter().filter(|limit| limit.admits(source)).count();
        let fast = self.module(Goal::Speed)?;
        survey::check_threads(&fast)?;
        let mut source = self.translate(&fast)?;
        if judges(&source) < limits.len() {
            let small = self.translate(&self.module(Goal::Size)?)?;
            if judges(&small) > judges(&source) {
                source = small;
            }
        }
        Ok(source)
    }

    fn module(&self, goal: Goal) -> Result<Vec<u8>, PackError> {
        let (profile, optimisation) = match goal {
            Goal::Survey => ("packed-survey", ["opt-level = 0", "lto = false"]),
            Goal::Speed => ("packed-speed", ["opt-level = 3", "lto = true"]),
            Goal::Size => ("packed-size", ["opt-level = 's'", "lto = true"]),
        };
        // Cargo keeps one build for each profile, and each stand-in needs its own.
        let profile = format!("{profile}-{}", digest(self.stand_in.path()));
        let mut lines: Vec<_> = PROFILE.iter().chain(&optimisation).map(|&it| it.into()).collect();
        if goal == Goal::Survey {
            // A level that the user sets for one package would win over the profile's own.
            let packages = &self.program.metadata.packages;
            let names: BTreeSet<_> = packages.iter().map(|package| &package.name).collect();
            lines.extend(names.iter().map(|name| format!("package.{name}.opt-level = 0")));
        }
        let settings =
            format!("{}\n[profile.{profile}]\n{}", self.settings.join("\n"), lines.join("\n"));

        let mut cargo = self.workshop.cargo("rustc")?;
        cargo.args(["--target", sysroot::TARGET, "--profile", &profile, "--config"]);
        cargo.arg(self.workshop.entry.write("packing.toml", settings)?);
        let stand_in = self.stand_in.path().display();
        let mut flags = self.user_flags.clone();
        flags.extend([
            format!("--sysroot={}", self.sysroot.path().display()),
            format!("--extern=std={stand_in}/libknight_std.rlib"),
            format!("-Ldependency={stand_in}"),
            without_path(self.workshop.entry.path()),
        ]);
        flags.extend((goal == Goal::Speed).then(|| UNROLLING.to_owned()));
        let mut own_flags = platform::linux_flags();
        own_flags.push(without_path(self.program.folder()));

        build_module(&mut cargo, &flags, &own_flags).map_err(|error| match error {
            PackError::Build(message) => PackError::Unsupported(format!(
                "{message}\nThe program builds for this machine, but what is named above cannot be \
                 packed: a packed program has no operating system and no x86 instructions."
            )),
            other => other,
        })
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

/// The compiled stand-in. Its folder differs with all that it is made from, and so do Cargo's flags.
fn lock_stand_in(
    folder: &Path,
    sysroot: &Entry,
    task: &Task,
    allocator: &str,
) -> Result<Entry, PackError> {
    let entry = Entry::lock("stand-in", (sysroot.path(), STD, task.is_quiet, allocator))?;
    entry.fill_once(|place| {
        STD.iter().try_for_each(|(name, source)| entry.write(name, source).map(drop))?;
        let mut rustc = rustc(folder);
        rustc.arg(place.join("lib.rs")).arg("--out-dir").arg(place).arg(without_path(place));
        rustc.args(["--crate-name=knight_std", "--crate-type=rlib", "--edition=2024"]);
        rustc.args(["--target", sysroot::TARGET, "--sysroot"]).arg(sysroot.path());
        rustc.args(["-Copt-level=s", "-Cpanic=abort", "--cfg", allocator]);
        rustc.args(task.is_quiet.then_some("--cfg=quiet"));
        run_build(rustc.stdin(entry.shared_lock()?)).map(drop)
    })?;
    Ok(entry)
}

/// The flag that keeps this machine's `folder` out of the places that panics name.
fn without_path(folder: &Path) -> String {
    format!("--remap-path-prefix={}=", folder.display())
}
