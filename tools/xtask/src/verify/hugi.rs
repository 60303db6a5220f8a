//! `entry.com`, in DOSBox.

use std::time::Instant;

use anyhow::Result;
use xshell::cmd;

use super::{Verifier, capture};
use crate::workspace::say;

/// The contest's time limit, in seconds.
const TIME_LIMIT: &str = "600";
const DOSBOX_SETTINGS: &str =
    "[cpu]\ncore=dynamic\ncycles=max\n[autoexec]\nmount c .\nc:\nentry.com > out.bin\nexit\n";

impl Verifier<'_> {
    pub(super) fn hugi(&self) -> Result<()> {
        let Self { shell, knight, .. } = self;
        shell.write_file("dosbox.conf", DOSBOX_SETTINGS)?;
        let dosbox = cmd!(shell, "timeout --signal=KILL {TIME_LIMIT} dosbox -conf dosbox.conf");
        let started = Instant::now();
        capture(dosbox.envs([("SDL_VIDEODRIVER", "dummy"), ("SDL_AUDIODRIVER", "dummy")]))?;
        let time = started.elapsed();
        capture(cmd!(shell, "{knight} check tour8 OUT.BIN"))?;
        say(&format!("entry.com: ok in DOSBox, in {time:.2?}"));
        Ok(())
    }
}
