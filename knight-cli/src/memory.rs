//! Turns running out of memory into a message and an exit code, where Rust would abort.
//!
//! The allocator is the one place that sees every allocation, the core's and other crates' too.
//! Leaving from there damages no output file, since a file gets its name only once it is whole.
//! Linux may grant more than it has and kill the process later, so work that can fill the machine
//! also watches its [`Usage`].

#![allow(unsafe_code, reason = "an allocator is the boundary to the system's")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicBool, Ordering};
use std::{fmt, io};

use indicatif::DecimalBytes;
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate};

use crate::outcome::{self, tell};

#[global_allocator]
static ALLOCATOR: ExitWhenFull = ExitWhenFull;

static IS_CHECKER: AtomicBool = AtomicBool::new(false);

/// From now on the failure is reported as a checker's, to whose caller 2 would blame the answer.
pub fn fail_as_checker() {
    IS_CHECKER.store(true, Ordering::Relaxed);
}

struct ExitWhenFull;

// SAFETY: every call goes to `System` as it came, and every block that is returned is `System`'s.
// `granted` does not unwind.
unsafe impl GlobalAlloc for ExitWhenFull {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        granted(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        granted(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller keeps the same contract, and `block` is `System`'s.
        granted(unsafe { System.realloc(block, layout, size) }, size)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller keeps the same contract, and `block` is `System`'s.
        unsafe { System.dealloc(block, layout) }
    }
}

#[inline]
fn granted(block: *mut u8, size: usize) -> *mut u8 {
    if block.is_null() {
        out_of_memory(format_args!("the system refused {size} more bytes"));
    }
    block
}

/// Stderr has no buffer, so this needs no memory itself.
#[cold]
fn out_of_memory(cause: fmt::Arguments) -> ! {
    // Other threads that run out wait here, so there is one message.
    let _stderr = io::stderr().lock();
    let (prefix, code) = if IS_CHECKER.load(Ordering::Relaxed) {
        ("FAIL", outcome::CHECK_FAILED)
    } else {
        ("knight:", outcome::FAILED)
    };
    tell(format_args!("{prefix} out of memory: {cause}"));
    // `process::exit` would run this thread's destructors, which may allocate and so come back here.
    // SAFETY: `_exit` asks nothing of its caller.
    unsafe { libc::_exit(code.into()) }
}

/// Bytes of memory, at one moment.
pub struct Usage {
    /// By this process.
    pub used: u64,
    /// Of the machine or the container, whichever has less.
    left: u64,
}

impl Usage {
    /// More than all cores allocate between two looks.
    const RESERVE: u64 = 200_000_000;

    pub fn now() -> Self {
        let mut system = sysinfo::System::new();
        system.refresh_memory();
        let used = sysinfo::get_current_pid().ok().and_then(|pid| {
            let memory = ProcessRefreshKind::nothing().without_tasks().with_memory();
            system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, memory);
            Some(system.process(pid)?.memory())
        });
        let container = system.cgroup_limits().map(|it| it.total_memory.saturating_sub(it.rss));
        let machine = system.available_memory() + system.free_swap();
        Self { used: used.unwrap_or(0), left: machine.min(container.unwrap_or(u64::MAX)) }
    }

    /// Small work goes on, since it is not what fills the machine.
    fn is_critical(&self) -> bool {
        self.left < Self::RESERVE.min(self.used / 2)
    }

    /// Ends the program before Linux would kill it. Other systems refuse an allocation instead.
    pub fn exit_if_critical(&self) {
        if cfg!(target_os = "linux") && self.is_critical() {
            let (used, left) = (DecimalBytes(self.used), DecimalBytes(self.left));
            out_of_memory(format_args!("it has taken {used}, and only {left} are left"));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Usage;

    #[test]
    fn only_large_work_on_a_full_machine_is_critical() {
        let is_critical =
            |used: u64, left: u64| Usage { used: used << 20, left: left << 20 }.is_critical();
        assert!(is_critical(8000, 150) && is_critical(200, 50));
        assert!(!is_critical(8000, 300) && !is_critical(20, 50));
        let now = Usage::now();
        assert!(now.used > 0 && !now.is_critical());
    }
}
