//! Finds a process's descendants from each process's parent, on systems that tell no more.

/// What the system tells of one process.
pub struct Lineage {
    pub id: u32,
    pub parent: Option<u32>,
    /// When it started, in seconds.
    pub started: u64,
}

/// `leader` and its descendants. The search stops once it has more than `most`.
///
/// Windows goes on naming a parent that has ended, and gives its id to a new process. So a process
/// that is older than its parent is a stranger's.
pub fn family(processes: &[Lineage], leader: u32, most: usize) -> Vec<u32> {
    let mut family: Vec<_> = processes.iter().filter(|process| process.id == leader).collect();
    let mut visited = 0;
    while let Some(&parent) = family.get(visited).filter(|_| family.len() <= most) {
        family.extend(processes.iter().filter(|child| {
            child.parent == Some(parent.id) && child.started >= parent.started && child.id != leader
        }));
        visited += 1;
    }
    family.iter().map(|process| process.id).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_orphans_of_an_earlier_process_with_the_same_id_are_strangers() {
        // Process 5 is the entry. An earlier 5 left 8 and its child 9, and 7 has its parent's old id.
        let processes = [(5, 7, 100), (6, 5, 100), (7, 6, 100), (8, 5, 40), (9, 8, 101)]
            .map(|(id, parent, started)| Lineage { id, parent: Some(parent), started });
        assert_eq!(family(&processes, 5, 200), [5, 6, 7]);
    }
}
