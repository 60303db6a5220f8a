//! `cargo xtask verify`: each file is built with its judge's command, run and checked.

use std::fmt::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use xshell::{Cmd, cmd};

use crate::dist;
use crate::workspace::{TARGET, Workspace, say};

/// The contest's time limit, in seconds.
const DOS_TIME_LIMIT: &str = "600";
const DOSBOX_SETTINGS: &str =
    "[cpu]\ncore=dynamic\ncycles=max\n[autoexec]\nmount c .\nc:\nentry.com > out.bin\nexit\n";

struct Verifier<'a> {
    workspace: &'a Workspace,
    compiler: String,
    /// Holds the workspace's own release builds.
    release: PathBuf,
    knight: PathBuf,
}

pub fn run(workspace: &Workspace) -> Result<()> {
    ensure!(
        cfg!(all(target_os = "linux", target_arch = "x86_64")),
        "the files run only on {TARGET}"
    );
    let Workspace { shell, cargo, target, dist, scratch, .. } = workspace;
    let compiler = shell.var("CXX").unwrap_or_else(|_| "g++".to_owned());
    for (tool, package) in
        [(compiler.as_str(), "g++"), ("dosbox", "dosbox"), ("timeout", "coreutils")]
    {
        let found = cmd!(shell, "{tool} --version").ignore_status().output();
        found.ok().with_context(|| format!("cannot run {tool}; install the package {package}"))?;
    }
    dist::run(workspace)?;
    cmd!(shell, "{cargo} build --quiet --locked --release -p knight-cli -p sko-lib-shim -p sub-sko -p sub-uva-tour").quiet().run()?;

    // Each judge's command runs in a folder that holds only what that judge has.
    let folder = scratch.join("verify");
    shell.remove_path(&folder)?;
    shell.create_dir(&folder)?;
    let ours =
        ["sko-lib-shim/skolib/skolib.h", "sko-lib-shim/skolib/skolib.cpp"].map(PathBuf::from);
    for file in
        ours.into_iter().chain(["sko.cpp", "uva10255.cpp", "entry.com"].map(|file| dist.join(file)))
    {
        shell.copy_file(file, &folder)?;
    }
    let _inside = shell.push_dir(folder);

    let release = target.join("release");
    let verifier = Verifier { workspace, compiler, knight: release.join("knight"), release };
    verifier.skoczek().context("sko.cpp")?;
    verifier.uva().context("uva10255.cpp")?;
    verifier.hugi().context("entry.com")
}

/// A command's stdout and stderr. If it fails, the error holds its stderr.
fn capture(command: Cmd) -> Result<(Vec<u8>, String)> {
    let name = command.to_string();
    let output = command.ignore_status().output()?;
    let stderr = String::from_utf8_lossy(&output.stderr).into_owned();
    ensure!(output.status.success(), "`{name}` failed ({}):\n{stderr}", output.status);
    Ok((output.stdout, stderr))
}

fn timed<T>(work: impl FnOnce() -> Result<T>) -> Result<(T, Duration)> {
    let started = Instant::now();
    Ok((work()?, started.elapsed()))
}

impl Verifier<'_> {
    fn skoczek(&self) -> Result<()> {
        let Self { workspace: Workspace { shell, .. }, compiler, release, knight } = self;
        let shim = release.join("libsko_lib_shim.a");
        // The shim's standard library needs the last three from a glibc before 2.34.
        capture(cmd!(
            shell,
            "{compiler} -O3 -static -std=c++17 skolib.cpp sko.cpp {shim} -o sko -lpthread -ldl -lrt"
        ))?;

        let mut games = Vec::new();
        for (side, square) in
            [("1", "1,1"), ("8", "8,2"), ("10", "3,7"), ("100", "3,7"), ("1000", "504,1000")]
        {
            games.push(cmd!(shell, "{knight} sko board {side} {square}").read()?);
        }
        for side in (4..=64).chain(988..=1000) {
            games
                .extend([format!("{side} adaptive"), format!("{side} at {} {side}", side / 2 + 2)]);
        }
        for game in &games {
            let play = |entry: PathBuf| {
                capture(cmd!(shell, "{entry}").env("SKO_TRANSCRIPT", "1").stdin(game))
            };
            let (generated, original) =
                (play(shell.current_dir().join("sko"))?, play(release.join("sub-sko"))?);
            let name = game.lines().next().unwrap_or_default();
            ensure!(
                generated == original,
                "on `{name}` it plays\n{}but sub-sko plays\n{}",
                generated.1,
                original.1
            );
        }
        capture(cmd!(shell, "{knight} sko stress --sizes 4..16 -- ./sko"))?;
        say(&format!("sko.cpp: ok, and the same questions as sub-sko in {} games", games.len()));
        Ok(())
    }

    fn uva(&self) -> Result<()> {
        let Self { workspace: Workspace { shell, .. }, compiler, release, knight } = self;
        capture(cmd!(
            shell,
            "{compiler} -lm -lcrypt -O2 -std=c++11 -pipe -DONLINE_JUDGE uva10255.cpp -o uva"
        ))?;

        let mut cases = String::new();
        for n in 2..=50 {
            for square in 0..n * n {
                writeln!(cases, "{n} {} {}", square / n + 1, square % n + 1)?;
            }
        }
        shell.write_file("all.in", &cases)?;
        let within_32_mb = "ulimit -v 32768 && exec ./uva < all.in";
        let ((output, _), time) = timed(|| capture(cmd!(shell, "sh -c {within_32_mb}")))?;
        let original = release.join("sub-uva-tour");
        ensure!(
            output == capture(cmd!(shell, "{original}").stdin(&cases))?.0,
            "its output differs from sub-uva-tour's"
        );
        capture(cmd!(shell, "{knight} check uva all.in -").stdin(output))?;
        say(&format!(
            "uva10255.cpp: ok on all {} cases, within 32 MB, in {time:.2?}",
            cases.lines().count()
        ));
        Ok(())
    }

    fn hugi(&self) -> Result<()> {
        let Self { workspace: Workspace { shell, .. }, knight, .. } = self;
        shell.write_file("dosbox.conf", DOSBOX_SETTINGS)?;
        let dosbox = cmd!(shell, "timeout --signal=KILL {DOS_TIME_LIMIT} dosbox -conf dosbox.conf");
        let headless = [("SDL_VIDEODRIVER", "dummy"), ("SDL_AUDIODRIVER", "dummy")];
        let (_, time) = timed(|| capture(dosbox.envs(headless)))?;
        capture(cmd!(shell, "{knight} check tour8 OUT.BIN"))?;
        say(&format!("entry.com: ok in DOSBox, in {time:.2?}"));
        Ok(())
    }
}
