//! `knight count tours`.

use anyhow::{Result, bail};

/// Count tours
#[derive(clap::Args)]
pub struct Args {}

impl Args {
    pub fn run(self) -> Result<()> {
        bail!("counting tours is not built yet")
    }
}
