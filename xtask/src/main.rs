//! `cargo xtask`: writes the files that the three judges take, and tries them.

mod com;
mod dist;
mod verify;
mod workspace;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use workspace::Workspace;

/// Writes the files that the three judges take, and tries them.
#[derive(Parser)]
#[command(bin_name = "cargo xtask", after_help = "Example:\n  cargo xtask dist")]
enum Task {
    /// Write sko.cpp, uva10255.cpp and entry.com into dist/
    #[command(after_help = "Example:\n  cargo xtask dist")]
    Dist,
    /// Write them, build each as its judge does, run it and check its answers
    #[command(after_help = "Example, with another compiler:\n  CXX=g++-12 cargo xtask verify")]
    Verify,
}

fn run(task: &Task) -> Result<()> {
    let workspace = Workspace::new()?;
    match task {
        Task::Dist => dist::run(&workspace),
        Task::Verify => verify::run(&workspace),
    }
}

fn main() -> ExitCode {
    let Err(error) = run(&Task::parse()) else { return ExitCode::SUCCESS };
    eprintln!("xtask: {error:#}");
    ExitCode::FAILURE
}
