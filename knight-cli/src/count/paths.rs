//! `knight count paths`.

use anyhow::{Result, bail};

/// Count paths
#[derive(clap::Args)]
pub struct Args {}

impl Args {
    pub fn run(self) -> Result<()> {
        bail!("counting paths is not built yet")
    }
}
