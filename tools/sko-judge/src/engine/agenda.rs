//! The positions of a board that are still to be played, in the order that finds a bad game
//! soonest.
//!
//! 1. One *scout* game on each ring around the entry's first question, from the largest ring. Each
//!    of its answers keeps the most positions.
//! 2. The rest of each ring, from the one whose scout took the most questions.
//!
//! A ring is listed only when its turn comes, so no large board is ever stored.

use std::collections::BinaryHeap;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use knight_core::Square;
use knight_core::locate::Arena;

/// Some positions, as they wait for their turn. The greatest goes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Waiting {
    RestOfRing {
        scout_questions: u64,
        size: usize,
        radius: u32,
        scout: Square,
    },
    /// The part of a ring in progress that needs a new process. The newest goes first, so
    /// that few are ever stored.
    PutOff {
        number: u64,
        positions: Vec<Square>,
    },
    Unscouted {
        size: usize,
        radius: u32,
    },
}

/// Positions for one worker to play.
pub struct Batch<'a> {
    pub positions: Vec<Square>,
    /// If they are a ring that gets only its scout for now, its radius.
    pub scouted_radius: Option<u32>,
    pub lease: Lease<'a>,
}

/// While a worker holds one it may add to the agenda, so idle workers wait and do not leave.
pub struct Lease<'a>(&'a Agenda);

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        self.0.lock().in_progress -= 1;
        self.0.changed.notify_all();
    }
}

#[derive(Default)]
struct Backlog {
    waiting: BinaryHeap<Waiting>,
    put_off_so_far: u64,
    /// The batches in progress, each of which may add more.
    in_progress: usize,
    is_cancelled: bool,
}

pub struct Agenda {
    arena: Arena,
    centre: Square,
    /// The position of the first game, which is left out of its ring.
    played: Square,
    deadline: Instant,
    backlog: Mutex<Backlog>,
    changed: Condvar,
}

impl Agenda {
    /// Every position but `played`. The rings lie around `centre`.
    pub fn new(arena: Arena, centre: Square, played: Square, deadline: Instant) -> Self {
        let mut backlog = Backlog::default();
        // The greatest distance on any board is its side plus one.
        let mut sizes = vec![0; arena.side() as usize + 2];
        arena.board().squares().for_each(|at| sizes[arena.distance(centre, at) as usize] += 1);
        let rings = (0..).zip(sizes).filter(|&(_, size)| size > 0);
        backlog.waiting.extend(rings.map(|(radius, size)| Waiting::Unscouted { size, radius }));
        Self { arena, centre, played, deadline, backlog: backlog.into(), changed: Condvar::new() }
    }

    /// The next batch, which may be empty, or `None` when all is done.
    pub fn take(&self) -> Option<Batch<'_>> {
        let may_get_more = |it: &mut Backlog| it.waiting.is_empty() && it.in_progress > 0;
        let waited = self.changed.wait_while(self.lock(), may_get_more);
        let mut backlog = waited.unwrap_or_else(PoisonError::into_inner);
        let next = backlog.waiting.pop()?;
        if backlog.is_cancelled || Instant::now() >= self.deadline {
            return None;
        }
        backlog.in_progress += 1;
        drop(backlog);
        let lease = Lease(self);

        let (positions, scouted_radius) = match next {
            Waiting::Unscouted { radius, .. } => (self.ring(radius, None), Some(radius)),
            Waiting::PutOff { positions, .. } => (positions, None),
            Waiting::RestOfRing { radius, scout, .. } => (self.ring(radius, Some(scout)), None),
        };
        Some(Batch { positions, scouted_radius, lease })
    }

    /// Takes back a ring of `size` positions, of which only `scout` was played. Idle workers wake
    /// when the batch's [`Lease`] is dropped.
    pub fn scouted(&self, radius: u32, size: usize, scout: Square, scout_questions: u64) {
        self.lock().waiting.push(Waiting::RestOfRing { scout_questions, size, radius, scout });
    }

    /// Takes back positions of a batch, to be played from the start.
    pub fn put_off(&self, positions: Vec<Square>) {
        let mut backlog = self.lock();
        backlog.put_off_so_far += 1;
        let number = backlog.put_off_so_far;
        backlog.waiting.push(Waiting::PutOff { number, positions });
        self.changed.notify_one();
    }

    pub fn cancel(&self) {
        self.lock().is_cancelled = true;
    }

    /// Whether no further game of a batch should be started.
    pub fn is_closed(&self) -> bool {
        Instant::now() >= self.deadline || self.lock().is_cancelled
    }

    fn ring(&self, radius: u32, without: Option<Square>) -> Vec<Square> {
        let mut ring = self.arena.ring_around(self.centre, radius);
        ring.retain(|square| Some(*square) != without && *square != self.played);
        ring
    }

    fn lock(&self) -> MutexGuard<'_, Backlog> {
        self.backlog.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
