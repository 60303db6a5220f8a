//! `knight count`.

mod arithmetic;
mod paths;
mod tours;

use anyhow::Result;

/// Count paths or tours, exactly
#[derive(clap::Subcommand)]
#[command(after_help = "\
Examples:
  knight count paths 8 --from a1 --to h8
  knight count tours 6 --closed")]
pub enum Command {
    Paths(paths::Args),
    Tours(tours::Args),
}

impl Command {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Paths(args) => args.run(),
            Self::Tours(args) => args.run(),
        }
    }
}
