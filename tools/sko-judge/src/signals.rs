//! Signals that end this command, such as Ctrl-C. They are held back until the command has removed
//! its temporary files and ended the programs that it started.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::process::census;

/// How often a build looks for a signal.
const TICK: Duration = Duration::from_millis(50);

/// How many ticks a build gets after a signal, to return and remove its files.
const TICKS_OF_GRACE: u32 = 6;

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
    end_if_signalled();
    result
}

/// Runs `build`, which waits for other programs. A signal that is sent to this process alone does
/// not reach them, so they are ended here. If `build` still does not return, this process ends.
pub fn interruptibly<T>(build: impl FnOnce() -> Result<T>) -> Result<T> {
    // Children that are there already, as a shell's `>(tee log)` is, are not part of the build.
    let spared = census::family(std::process::id());
    let (at_work, has_ended) = mpsc::channel::<()>();
    let watch = move || {
        let mut ticks_since_signal = 0;
        while has_ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            if check().is_err() {
                // On Linux, a compiler whose parent is ended first then stays in the family.
                #[cfg(target_os = "linux")]
                let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
                census::end_family(std::process::id(), &spared);
                ticks_since_signal += 1;
            }
            if ticks_since_signal > TICKS_OF_GRACE {
                end_if_signalled();
            }
        }
    };
    thread::scope(|scope| {
        let _at_work = at_work;
        thread::Builder::new().spawn_scoped(scope, watch).context("cannot start a thread")?;
        build()
    })
}

fn end_if_signalled() {
    #[cfg(unix)]
    if let signal @ 1.. = RECEIVED.load(Ordering::SeqCst) {
        let _ = signal_hook::low_level::emulate_default_handler(signal as i32);
    }
}

/// Fails once such a signal has come.
pub fn check() -> Result<()> {
    ensure!(RECEIVED.load(Ordering::SeqCst) == 0, "stopped by a signal");
    Ok(())
}

/// Whether this command was started with `signal` ignored, as `nohup` does. Only Linux tells.
#[cfg(target_os = "linux")]
fn is_ignored(signal: i32) -> bool {
    let status = procfs::process::Process::myself().and_then(|myself| myself.status());
    status.is_ok_and(|status| status.sigign >> (signal - 1) & 1 == 1)
}

#[cfg(all(unix, not(target_os = "linux")))]
fn is_ignored(_signal: i32) -> bool {
    false
}
