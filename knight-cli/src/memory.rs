//! Turns running out of memory into a message and an exit code, where Rust would abort.
//!
//! The allocator is the one place that sees every allocation, the core's and other crates' too.
//! Leaving from there damages no output file, since a file gets its name only once it is whole.
//! Linux may grant more than it has and kill the process later, so work that can fill the machine
//! also watches its [`Usage`].

#![allow(unsafe_code, reason = "an allocator is the boundary to the system's")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{fmt, fs, io};

use indicatif::DecimalBytes;
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate};

use crate::outcome::{self, tell};

#[global_allocator]
static ALLOCATOR: ExitWhenFull = ExitWhenFull;

static IS_CHECKER: AtomicBool = AtomicBool::new(false);

/// From now on, running out of memory exits with 3, because a judge reads 2 as the answer's fault.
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
    pub left: u64,
}

impl Usage {
    /// This is more than all threads can allocate between two checks of the memory.
    const RESERVE: u64 = 200_000_000;

    pub fn now() -> Self {
        let mut system = sysinfo::System::new();
        system.refresh_memory();
        let used = sysinfo::get_current_pid().ok().and_then(|pid| {
            let memory = ProcessRefreshKind::nothing().without_tasks().with_memory();
            system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, memory);
            Some(system.process(pid)?.memory())
        });
        let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
        let container = left_in_groups(&groups, Path::new("/sys/fs/cgroup"));
        let machine = system.available_memory() + system.free_swap();
        Self { used: used.unwrap_or(0), left: machine.min(container.unwrap_or(u64::MAX)) }
    }

    /// A small process is not stopped, because it did not cause the shortage.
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

/// The least memory that is left in any of this process's control `groups`, or in a group above one.
/// The kernel shows them under `root`. Cached files do not count, since it gives those up first.
fn left_in_groups(groups: &str, root: &Path) -> Option<u64> {
    let left = |folder: &Path, limit: &str, key: &str| {
        let read = |name: &str| fs::read_to_string(folder.join(name)).ok();
        let used =
            read("memory.stat")?.lines().find_map(|it| it.strip_prefix(key)?.parse().ok())?;
        Some(read(limit)?.trim().parse::<u64>().ok()?.saturating_sub(used))
    };
    let of_line = |line: &str| {
        let (controllers, path) = line.split_once(':')?.1.split_once(":/")?;
        let (limit, key) = match controllers {
            "" => ("memory.max", "anon "),
            "memory" => ("memory.limit_in_bytes", "total_rss "),
            _ => return None,
        };
        let folders = Path::new(path).ancestors().map(|group| root.join(controllers).join(group));
        folders.filter_map(|folder| left(&folder, limit, key)).min()
    };
    groups.lines().filter_map(of_line).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_limit_on_any_group_above_the_process_counts() {
        let root = tempfile::tempdir().unwrap();
        for (group, file, limit, stat) in [
            ("a", "memory.max", "1000\n", "file 700\nanon 100\n"),
            ("a/b", "memory.max", "max\n", "anon 50\n"),
            ("memory/c", "memory.limit_in_bytes", "500\n", "rss 1\ntotal_rss 200\n"),
        ] {
            let folder = root.path().join(group);
            fs::create_dir_all(&folder).unwrap();
            fs::write(folder.join(file), limit).unwrap();
            fs::write(folder.join("memory.stat"), stat).unwrap();
        }
        let left = ["0::/a/b\n", "4:memory:/c/d\n0::/\n", "0::/\n"]
            .map(|it| left_in_groups(it, root.path()));
        assert_eq!(left, [Some(900), Some(300), None]);
    }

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
