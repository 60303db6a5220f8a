//! `knight completions`.

use std::io::Write;

use anyhow::Result;
use clap_complete::Shell;

use crate::output::Destination;

/// Write a script that makes a shell complete the commands and options
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  source <(knight completions bash)
  knight completions fish -o ~/.config/fish/completions/knight.fish")]
pub struct Args {
    /// The shell that will run the script
    shell: Shell,
    #[command(flatten)]
    destination: Destination,
}

impl Args {
    pub fn run(self, mut command: clap::Command) -> Result<()> {
        // The generator panics at a failed write, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "knight", &mut script);
        self.destination.write(0, |out| out.write_all(&script))
    }
}
