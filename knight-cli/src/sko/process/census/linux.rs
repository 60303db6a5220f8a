//! The census on Linux, from `/proc`.

use std::fs::{self, File};
use std::io::Read;

use rustix::process::{
    Pid, Signal, WaitOptions, getpid, kill_process, set_child_subreaper, waitpid,
};

use super::Census;

/// The start of a process's status file holds all that is read here, unless it is in a great many
/// user groups.
const STATUS_BYTES: usize = 4096;

// SAFETY: this is the C library's own signature. rustix has the call too, but cannot give group 0,
// which the kernel's threads are in. Reading each process's file instead is far slower.
#[expect(unsafe_code, reason = "a call into the C library")]
unsafe extern "C" {
    safe fn getpgid(process: i32) -> i32;
}

/// Counts the process group of `leader`.
///
/// Games share that group, so what they leave running piles up in it. Past `most` processes, those
/// whose parent has ended are ended too, and not counted.
pub fn take(leader: u32, most: usize) -> Census {
    let leader = leader as i32;
    let mut group: Vec<Pid> =
        all_processes().filter(|&id| getpgid(id.as_raw_pid()) == leader).collect();
    if group.len() > most {
        let is_orphan = |&mut id: &mut Pid| id.as_raw_pid() != leader && is_our_child(id);
        group.extract_if(.., is_orphan).for_each(end);
    }
    let largest_memory = group.iter().filter_map(|&id| status_field(id, "VmHWM:")).max();
    Census { processes: group.len(), largest_memory: largest_memory.unwrap_or(0) << 10 }
}

/// The most bytes that a running process has held at once.
pub fn peak_memory(process: u32) -> Option<u64> {
    Some(status_field(Pid::from_raw(process.try_into().ok()?)?, "VmHWM:")? << 10)
}

/// While it lives, a process whose parent ends becomes a child of this one. Dropping it ends them
/// all, even those that left the entry's process group.
pub struct OrphanGuard {
    /// Children that were there before, as a shell's `>(tee log)` is.
    strangers: Vec<Pid>,
}

impl OrphanGuard {
    pub fn new() -> Self {
        // If this is refused, ending the process group still catches nearly everything.
        let _ = set_child_subreaper(Some(getpid()));
        Self { strangers: our_children() }
    }
}

impl Drop for OrphanGuard {
    fn drop(&mut self) {
        // Ending one orphan hands us its children, so this goes on until none is left.
        loop {
            let mut orphans = our_children();
            orphans.retain(|id| !self.strangers.contains(id));
            if orphans.is_empty() {
                return;
            }
            self.strangers
                .extend(orphans.iter().filter(|&&id| kill_process(id, Signal::KILL).is_err()));
            orphans.into_iter().for_each(end);
        }
    }
}

/// Ends a child of this process. Its id cannot pass to another process before it is reaped here.
fn end(child: Pid) {
    if kill_process(child, Signal::KILL).is_ok() {
        let _ = waitpid(Some(child), WaitOptions::empty());
    }
}

fn our_children() -> Vec<Pid> {
    all_processes().filter(|&id| is_our_child(id)).collect()
}

fn is_our_child(process: Pid) -> bool {
    status_field(process, "PPid:") == Some(std::process::id().into())
}

fn all_processes() -> impl Iterator<Item = Pid> {
    let files = fs::read_dir("/proc").into_iter().flatten().flatten();
    files.filter_map(|file| Pid::from_raw(file.file_name().to_str()?.parse().ok()?))
}

fn status_field(process: Pid, name: &str) -> Option<u64> {
    let mut status = [0; STATUS_BYTES];
    let mut file = File::open(format!("/proc/{}/status", process.as_raw_nonzero())).ok()?;
    let length = file.read(&mut status).ok()?;
    let mut lines = status[..length].split(|&byte| byte == b'\n');
    let value = lines.find_map(|line| line.strip_prefix(name.as_bytes()))?;
    str::from_utf8(value).ok()?.split_whitespace().next()?.parse().ok()
}
