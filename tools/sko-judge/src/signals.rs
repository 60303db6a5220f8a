//! Signals that end this command. They are held back until its temporary files are gone, and any
//! entry too, whose process group they do not reach.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use anyhow::{Result, ensure};

/// The signal that has come, or 0.
static RECEIVED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// Runs `work`, which calls [`check`] wherever it can stop. Then a signal that came has its usual
/// effect.
pub fn with_signals_held(work: impl FnOnce() -> Result<()>) -> Result<()> {
    #[cfg(unix)]
    for &signal in signal_hook::consts::TERM_SIGNALS.iter().chain([&signal_hook::consts::SIGHUP]) {
        if !is_ignored(signal) {
            signal_hook::flag::register_usize(signal, Arc::clone(&RECEIVED), signal as usize)?;
        }
    }
    let result = work();
    #[cfg(unix)]
    if let signal @ 1.. = RECEIVED.load(Ordering::SeqCst) {
        signal_hook::low_level::emulate_default_handler(signal as i32)?;
    }
    result
}

/// Fails once such a signal has come.
pub fn check() -> Result<()> {
    ensure!(RECEIVED.load(Ordering::SeqCst) == 0, "stopped by a signal");
    Ok(())
}

/// Whether whoever started this command asked for that, as `nohup` does. Only Linux tells.
#[cfg(unix)]
fn is_ignored(signal: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let mask = mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok());
    mask.is_some_and(|mask| mask >> (signal - 1) & 1 == 1)
}
