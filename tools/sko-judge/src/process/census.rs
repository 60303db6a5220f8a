//! What the system tells of running processes: their memory, and which of them started which.

use std::thread;
use std::time::Duration;

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System};

/// How many times a family is searched for survivors, since each may start another as it is ended.
const ROUNDS_OF_ENDING: u32 = 100;

/// The most bytes that a running process has had at once, where the system tells.
#[derive(Default)]
pub struct Peak {
    pub resident: Option<u64>,
    pub address_space: Option<u64>,
}

#[cfg(target_os = "linux")]
pub fn peak_memory(process: u32) -> Peak {
    let status = procfs::process::Process::new(process as i32).and_then(|it| it.status());
    let bytes = |kilobytes: Option<u64>| Some(kilobytes? << 10);
    let peak = status.map(|it| Peak { resident: bytes(it.vmhwm), address_space: bytes(it.vmpeak) });
    peak.unwrap_or_default()
}

/// macOS and Windows tell only what a process holds now.
#[cfg(not(target_os = "linux"))]
pub fn peak_memory(process: u32) -> Peak {
    let id = Pid::from_u32(process);
    let resident = look_at(ProcessesToUpdate::Some(&[id])).process(id).map(Process::memory);
    Peak { resident, ..Peak::default() }
}

/// The ids of `leader` and all its running descendants.
pub fn family(leader: u32) -> Vec<u32> {
    let system = look_at(ProcessesToUpdate::All);
    family_in(&system, leader).iter().map(|process| process.pid().as_u32()).collect()
}

/// Ends `leader` and all its descendants, except those in `spared`.
pub fn end_family(leader: u32, spared: &[u32]) {
    for _ in 0..ROUNDS_OF_ENDING {
        let system = look_at(ProcessesToUpdate::All);
        let mut family = family_in(&system, leader);
        family.retain(|process| !spared.contains(&process.pid().as_u32()) && process.kill());
        if family.is_empty() {
            return;
        }
        thread::sleep(Duration::from_millis(1));
    }
}

fn family_in(system: &System, leader: u32) -> Vec<&Process> {
    let leader = Pid::from_u32(leader);
    let (mut family, mut visited) = (Vec::from_iter(system.process(leader)), 0);
    while let Some(&parent) = family.get(visited) {
        // Windows gives the id of a parent that has ended to a new process, so a process that is
        // older than its supposed parent is no child of it.
        family.extend(system.processes().values().filter(|child| {
            child.parent() == Some(parent.pid())
                && child.start_time() >= parent.start_time()
                && child.pid() != leader
        }));
        visited += 1;
    }
    family.retain(|process| process.status() != ProcessStatus::Zombie);
    family
}

fn look_at(processes: ProcessesToUpdate<'_>) -> System {
    let (mut system, details) = (System::new(), ProcessRefreshKind::nothing().without_tasks());
    system.refresh_processes_specifics(processes, true, details.with_memory());
    system
}
