//! `cargo xtask verify`: each file is built with its judge's command, run and checked.

mod hugi;
mod skoczek;
mod uva;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use xshell::{Cmd, Shell, cmd};

use crate::dist;
use crate::workspace::Workspace;

/// Stops the program at the first undefined behaviour.
const SANITIZER: &str = "-fsanitize=undefined -fno-sanitize-recover=all";

/// Makes any compiler extension an error.
const STANDARD_ONLY: [&str; 2] = ["-std=c++11", "-pedantic-errors"];

/// A compiler with its flags. The first of the list stands for the judge's own.
struct CppCompiler(String);

impl CppCompiler {
    fn command<'a>(&self, shell: &'a Shell) -> Cmd<'a> {
        let mut words = self.0.split_whitespace();
        shell.cmd(words.next().unwrap_or_default()).args(words)
    }
}

struct Verifier<'a> {
    /// A shell in a folder that holds the three files.
    shell: &'a Shell,
    compilers: [CppCompiler; 4],
    /// Holds the workspace's own release builds.
    release: PathBuf,
    knight: PathBuf,
}

pub fn run(workspace: &Workspace) -> Result<()> {
    ensure!(cfg!(all(target_os = "linux", target_arch = "x86_64")), "verify needs x86-64 Linux");
    let Workspace { shell, cargo, target, dist, scratch, .. } = workspace;
    let gxx = shell.var("CXX").unwrap_or_else(|_| "g++".to_owned());
    let compilers = [
        format!("{gxx} -m64"),
        format!("{gxx} -m32"),
        "clang++".into(),
        format!("{gxx} {SANITIZER}"),
    ]
    .map(CppCompiler);
    for (compiler, package) in compilers.iter().zip(["g++", "g++-multilib", "clang", "g++"]) {
        let probe =
            compiler.command(shell).args(["-x", "c++", "-", "-o"]).arg(scratch.join("probe"));
        capture(probe.stdin("#include <cstdlib>\nint main() {}")).with_context(|| {
            format!("cannot build with {}; install the package {package}", compiler.0)
        })?;
    }
    let dosbox = cmd!(shell, "dosbox --version").ignore_status().output();
    dosbox.ok().context("cannot run dosbox; install the package dosbox")?;

    dist::run(workspace)?;
    let packages = ["knight-cli", "sko-lib-shim", "sub-sko", "sub-uva-tour"].map(|it| ["-p", it]);
    cmd!(shell, "{cargo} build --quiet --locked --release")
        .args(packages.concat())
        .quiet()
        .run()?;

    let folder = scratch.join("verify");
    shell.remove_path(&folder)?;
    shell.create_dir(&folder)?;
    let library = ["sko-lib-shim/skolib/skolib.h", "sko-lib-shim/skolib/skolib.cpp"];
    let files = ["sko.cpp", "uva10255.cpp", "entry.com"].map(|file| dist.join(file));
    for file in library.map(PathBuf::from).into_iter().chain(files) {
        shell.copy_file(file, &folder)?;
    }
    let _inside = shell.push_dir(folder);

    let release = target.join("release");
    let verifier = Verifier { shell, compilers, knight: release.join("knight"), release };
    for file in ["sko.cpp", "uva10255.cpp"] {
        verifier.is_standard(file).context(file)?;
    }
    verifier.skoczek().context("sko.cpp")?;
    verifier.uva().context("uva10255.cpp")?;
    verifier.hugi().context("entry.com")
}

impl Verifier<'_> {
    fn is_standard(&self, file: &str) -> Result<()> {
        let source = self.shell.read_file(file)?;
        // Every extension that `-pedantic-errors` lets pass has two underscores in its name.
        for word in ["asm", "__", "#pragma"] {
            ensure!(!source.contains(word), "it contains `{word}`");
        }
        for compiler in &self.compilers {
            capture(
                compiler.command(self.shell).args(STANDARD_ONLY).args(["-fsyntax-only", file]),
            )?;
        }
        Ok(())
    }
}

/// A command's stdout and stderr. If it fails, the error holds its stderr.
fn capture(command: Cmd) -> Result<(Vec<u8>, String)> {
    let name = command.to_string();
    let output = command.ignore_status().output()?;
    let stderr = String::from_utf8_lossy(&output.stderr).into_owned();
    ensure!(output.status.success(), "`{name}` failed ({}):\n{stderr}", output.status);
    Ok((output.stdout, stderr))
}

/// A ratio of two times beside its target. A busy machine must not fail the run, so it is only
/// shown.
fn against_target(ratio: f64, most: f64) -> String {
    format!("{ratio:.2} times (target {most}: {})", if ratio <= most { "met" } else { "MISSED" })
}
