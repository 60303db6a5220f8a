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
enum XtaskCommand {
    /// Write sko.cpp, uva10255.cpp and entry.com into dist/
    #[command(after_help = "Example:\n  cargo xtask dist")]
    Dist,
    /// Write them, build each as its judge does, run it and check its answers
    #[command(after_help = "Example, with another compiler:\n  CXX=g++-12 cargo xtask verify")]
    Verify,
}

fn run(command: &XtaskCommand) -> Result<()> {
    let workspace = Workspace::new()?;
    match command {
        XtaskCommand::Dist => dist::run(&workspace),
        XtaskCommand::Verify => verify::run(&workspace),
    }
}

fn main() -> ExitCode {
    let Err(error) = run(&XtaskCommand::parse()) else { return ExitCode::SUCCESS };
    eprintln!("xtask: {error:#}");
    ExitCode::FAILURE
}
