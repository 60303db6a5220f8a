//! The census on macOS and Windows. They tell what a process holds now, and not its peak.

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

use super::family::{Lineage, family};
use super::{Census, Peak};

/// Counts `leader` and its descendants.
pub fn take(leader: u32, most: usize) -> Census {
    let system = look_at(ProcessesToUpdate::All);
    let family = family_of(&system, leader, most);
    let memories = family.iter().filter_map(|&id| Some(system.process(id)?.memory()));
    Census { processes: family.len(), largest_memory: memories.max().unwrap_or(0) }
}

/// The bytes that a running process holds.
pub fn peak_memory(process: u32) -> Peak {
    let id = Pid::from_u32(process);
    let resident =
        look_at(ProcessesToUpdate::Some(&[id])).process(id).map(sysinfo::Process::memory);
    Peak { resident, ..Peak::default() }
}

/// The processes that this one starts from now on, and all that they start.
pub struct Offspring {
    /// This process, and the descendants that were there before.
    strangers: Vec<Pid>,
}

impl Offspring {
    pub fn from_now_on() -> Self {
        let system = look_at(ProcessesToUpdate::All);
        Self { strangers: family_of(&system, std::process::id(), usize::MAX) }
    }

    pub fn end_all(&mut self) {
        let system = look_at(ProcessesToUpdate::All);
        let family = family_of(&system, std::process::id(), usize::MAX);
        let ours = family.into_iter().filter(|id| !self.strangers.contains(id));
        ours.filter_map(|id| system.process(id)).for_each(|process| _ = process.kill());
    }
}

/// Only Linux lets a process adopt orphans.
pub struct OrphanGuard;

impl OrphanGuard {
    pub fn new() -> Self {
        Self
    }
}

fn family_of(system: &System, leader: u32, most: usize) -> Vec<Pid> {
    let lineage = |process: &sysinfo::Process| Lineage {
        id: process.pid().as_u32(),
        parent: process.parent().map(Pid::as_u32),
        started: process.start_time(),
    };
    let processes: Vec<_> = system.processes().values().map(lineage).collect();
    family(&processes, leader, most).into_iter().map(Pid::from_u32).collect()
}

fn look_at(processes: ProcessesToUpdate<'_>) -> System {
    let mut system = System::new();
    system.refresh_processes_specifics(
        processes,
        true,
        ProcessRefreshKind::nothing().with_memory(),
    );
    system
}
