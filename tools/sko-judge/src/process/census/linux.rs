//! The census on Linux, from `/proc`.

use std::fs::{self, File};
use std::io::Read;

use rustix::process::{
    Pid, Signal, WaitOptions, getpid, kill_process, set_child_subreaper, waitpid,
};

use super::{Census, Peak};

/// The start of a process's status file holds all that is read here, unless it is in a great many
/// user groups.
const STATUS_BYTES: usize = 4096;

/// Counts the process group of `leader`.
///
/// Games share that group, so what they leave running piles up in it. Past `most` processes, those
/// whose parent has ended are ended too, and not counted.
pub fn take(leader: u32, most: usize) -> Census {
    let leader = leader as i32;
    let mut group: Vec<Pid> = all_processes().filter(|&id| group_of(id) == leader).collect();
    if group.len() > most {
        let is_orphan = |&mut id: &mut Pid| id.as_raw_pid() != leader && is_our_child(id);
        group.extract_if(.., is_orphan).for_each(end);
    }
    let largest_memory = group.iter().filter_map(|&id| status_fields(id, ["VmHWM:"])[0]).max();
    Census { processes: group.len(), largest_memory: largest_memory.unwrap_or(0) << 10 }
}

/// rustix has this call too, but cannot give group 0, which the kernel's threads are in. Reading
/// each process's file instead is far slower.
#[expect(unsafe_code, reason = "a call into the C library")]
fn group_of(process: Pid) -> i32 {
    // SAFETY: it takes and gives plain numbers.
    unsafe { libc::getpgid(process.as_raw_pid()) }
}

pub fn peak_memory(process: u32) -> Peak {
    let Some(id) = process.try_into().ok().and_then(Pid::from_raw) else { return Peak::default() };
    let [resident, address_space] =
        status_fields(id, ["VmHWM:", "VmPeak:"]).map(|kilobytes| Some(kilobytes? << 10));
    Peak { resident, address_space }
}

/// The processes that this one starts from now on, and all that they start.
pub struct Offspring {
    /// Children that were there before, as a shell's `>(tee log)` is.
    strangers: Vec<Pid>,
}

impl Offspring {
    pub fn from_now_on() -> Self {
        Self { strangers: our_children() }
    }

    pub fn end_all(&mut self) {
        adopt_orphans();
        // Ending one child hands us its children, so this goes on until none is left.
        loop {
            let mut children = our_children();
            children.retain(|id| !self.strangers.contains(id));
            if children.is_empty() {
                return;
            }
            self.strangers
                .extend(children.iter().filter(|&&id| kill_process(id, Signal::KILL).is_err()));
            children.into_iter().for_each(end);
        }
    }
}

/// While it lives, a process whose parent ends becomes a child of this one. Dropping it ends them
/// all, even those that left the entry's process group.
pub struct OrphanGuard(Offspring);

impl OrphanGuard {
    pub fn new() -> Self {
        adopt_orphans();
        Self(Offspring::from_now_on())
    }
}

impl Drop for OrphanGuard {
    fn drop(&mut self) {
        self.0.end_all();
    }
}

/// If this is refused, ending the process group still catches nearly everything.
fn adopt_orphans() {
    let _ = set_child_subreaper(Some(getpid()));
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
    status_fields(process, ["PPid:"]) == [Some(std::process::id().into())]
}

fn all_processes() -> impl Iterator<Item = Pid> {
    let files = fs::read_dir("/proc").into_iter().flatten().flatten();
    files.filter_map(|file| Pid::from_raw(file.file_name().to_str()?.parse().ok()?))
}

fn status_fields<const N: usize>(process: Pid, names: [&str; N]) -> [Option<u64>; N] {
    let mut status = [0; STATUS_BYTES];
    let file = File::open(format!("/proc/{}/status", process.as_raw_nonzero()));
    let length = file.and_then(|mut file| file.read(&mut status)).unwrap_or(0);
    names.map(|name| {
        let mut lines = status[..length].split(|&byte| byte == b'\n');
        let value = lines.find_map(|line| line.strip_prefix(name.as_bytes()))?;
        str::from_utf8(value).ok()?.split_whitespace().next()?.parse().ok()
    })
}
