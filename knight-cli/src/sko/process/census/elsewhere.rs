//! The census on macOS and Windows. They tell what a process holds now, and not its peak.

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

use super::Census;

/// Counts `leader` and its descendants.
pub fn take(leader: u32, most: usize) -> Census {
    let system = look_at(ProcessesToUpdate::All);
    let mut family = vec![Pid::from_u32(leader)];
    let mut visited = 0;
    while visited < family.len() && family.len() <= most {
        let parent = Some(family[visited]);
        let children = system.processes().values().filter(|process| process.parent() == parent);
        family.extend(children.map(sysinfo::Process::pid));
        visited += 1;
    }
    let memories = family.iter().filter_map(|&id| Some(system.process(id)?.memory()));
    Census { processes: family.len(), largest_memory: memories.max().unwrap_or(0) }
}

/// The bytes that a running process holds.
pub fn peak_memory(process: u32) -> Option<u64> {
    let id = Pid::from_u32(process);
    Some(look_at(ProcessesToUpdate::Some(&[id])).process(id)?.memory())
}

/// Only Linux lets a process adopt orphans.
pub struct OrphanGuard;

impl OrphanGuard {
    pub fn new() -> Self {
        Self
    }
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
