//! `cargo xtask dist`.

use std::process::Command;

use anyhow::{Result, ensure};
use knight_pack::SourceLimit;
use xshell::cmd;

use crate::com;
use crate::workspace::{Workspace, say};

/// The DOS program must be smaller than the one public entry, which has 64 bytes.
const COM_BUDGET: usize = 63;

/// A C++ file that is translated from a Rust crate.
struct Submission {
    file: &'static str,
    source_crate: &'static str,
    /// The feature of `submission-glue` that exports the crate's entry point.
    feature: &'static str,
    /// The C++ that calls it.
    host: &'static str,
    judge: &'static str,
    limits: &'static [SourceLimit],
    /// Our own bound on its size. It leaves room, since the judges' limits are unconfirmed.
    budget: usize,
}

const SUBMISSIONS: [Submission; 2] = [
    Submission {
        file: "sko.cpp",
        source_crate: "sub-sko",
        feature: "sko",
        host: include_str!("../hosts/sko.cpp"),
        judge: "Skoczek, on Szkopuł or as QOJ problem 11487",
        limits: SourceLimit::SKOCZEK,
        budget: 25_000,
    },
    Submission {
        file: "uva10255.cpp",
        source_crate: "sub-uva-tour",
        feature: "uva",
        host: include_str!("../hosts/uva10255.cpp"),
        judge: "problem 10255 of the UVa Online Judge",
        limits: SourceLimit::UVA,
        budget: 32_000,
    },
];

pub fn run(workspace: &Workspace) -> Result<()> {
    for submission in &SUBMISSIONS {
        let Submission { file, judge, limits, budget, .. } = submission;
        let source = submission.generate(workspace)?;
        let mut purpose = (*judge).to_owned();
        for limit in *limits {
            ensure!(
                limit.admits(&source),
                "{file} has {} bytes: too long for {limit}",
                source.len()
            );
            purpose = format!("{purpose}; within {limit}");
        }
        write(workspace, file, source.as_bytes(), *budget, &purpose)?;
    }
    let purpose = "Hugi Compo 23, which is over; it runs under MS-DOS";
    write(workspace, "entry.com", &com::assemble(workspace)?, COM_BUDGET, purpose)
}

fn write(
    workspace: &Workspace,
    file: &str,
    bytes: &[u8],
    budget: usize,
    purpose: &str,
) -> Result<()> {
    let size = bytes.len();
    ensure!(size <= budget, "{file} has {size} bytes, but must stay within {budget}");
    workspace.shell.write_file(workspace.dist.join(file), bytes)?;
    say(&format!("dist/{file:12} {size:6} bytes  for {purpose}"));
    Ok(())
}

impl Submission {
    fn generate(&self, workspace: &Workspace) -> Result<String> {
        let Workspace { shell, cargo, .. } = workspace;
        let build = cmd!(shell, "{cargo} rustc --quiet --locked -p submission-glue")
            .args(["--crate-type", "cdylib", "--profile", "submission"])
            .args(["--no-default-features", "--features", self.feature]);
        let wasm = knight_pack::build_wasm32(&mut Command::from(build))?;
        let code = knight_pack::translate(&wasm, self.host)?;
        Ok(knight_pack::header("cargo xtask dist", self.source_crate) + &code)
    }
}
