//! Vertices, and the small containers that the search keeps them in.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::{Index, IndexMut};

/// A vertex of the [`CycleGraph`](super::graph::CycleGraph). Half a `usize` halves the search's memory.
pub(super) type Vertex = u32;

/// Stands for no vertex.
pub(super) const NONE: Vertex = Vertex::MAX;

/// One value for each vertex.
#[derive(Clone)]
pub(super) struct ByVertex<T>(pub(super) Vec<T>);

impl<T: Clone> ByVertex<T> {
    pub(super) fn filled(count: u32, value: T) -> Self {
        Self(vec![value; count as usize])
    }
}

impl<T> Index<Vertex> for ByVertex<T> {
    type Output = T;

    fn index(&self, vertex: Vertex) -> &T {
        &self.0[vertex as usize]
    }
}

impl<T> IndexMut<Vertex> for ByVertex<T> {
    fn index_mut(&mut self, vertex: Vertex) -> &mut T {
        &mut self.0[vertex as usize]
    }
}

/// The up to two vertices that one vertex is joined to. An only partner is in the first place.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Partners([Vertex; 2]);

impl Partners {
    pub(super) const EMPTY: Self = Self([NONE; 2]);

    pub(super) fn is_full(self) -> bool {
        self.0[1] != NONE
    }

    pub(super) fn count(self) -> u32 {
        u32::from(self.0[0] != NONE) + u32::from(self.0[1] != NONE)
    }

    pub(super) fn has(self, vertex: Vertex) -> bool {
        self.0[0] == vertex || self.0[1] == vertex
    }

    /// The partner that is not `vertex`.
    pub(super) fn other_than(self, vertex: Vertex) -> Vertex {
        self.0[usize::from(self.0[0] == vertex)]
    }

    pub(super) fn iter(self) -> impl Iterator<Item = Vertex> {
        self.0.into_iter().filter(|&partner| partner != NONE)
    }

    pub(super) fn add(&mut self, vertex: Vertex) {
        debug_assert!(!self.is_full() && !self.has(vertex));
        self.0[usize::from(self.0[0] != NONE)] = vertex;
    }

    pub(super) fn remove(&mut self, vertex: Vertex) {
        debug_assert!(self.has(vertex));
        self.0 = [self.other_than(vertex), NONE];
    }
}

/// Which vertices a search has reached, and from where. Clearing costs only what was reached.
pub(super) struct Footprints {
    came_from: ByVertex<Vertex>,
    reached: Vec<Vertex>,
}

impl Footprints {
    pub(super) fn new(count: u32) -> Self {
        Self { came_from: ByVertex::filled(count, NONE), reached: Vec::new() }
    }

    pub(super) fn clear(&mut self) {
        for vertex in self.reached.drain(..) {
            self.came_from[vertex] = NONE;
        }
    }

    /// Records the step, unless `vertex` was reached before. A search's origin comes from itself.
    pub(super) fn reach(&mut self, vertex: Vertex, from: Vertex) -> bool {
        let is_new = self.came_from[vertex] == NONE;
        if is_new {
            self.came_from[vertex] = from;
            self.reached.push(vertex);
        }
        is_new
    }

    pub(super) fn reached(&self) -> &[Vertex] {
        &self.reached
    }

    /// The vertices from `last` back to the origin.
    pub(super) fn back_from(&self, last: Vertex) -> impl Iterator<Item = Vertex> + '_ {
        core::iter::successors(Some(last), |&at| {
            Some(self.came_from[at]).filter(|&from| from != at)
        })
    }
}

/// Numbers from 0, in groups that can be united. It is a union-find forest, in which each number
/// leads to a lower one of its group, or to itself.
pub(super) struct Groups(Vec<u32>);

impl Groups {
    pub(super) fn new(count: u32) -> Self {
        Self((0..count).collect())
    }

    /// The lowest number in the group of `member`. The way there is halved for the next time.
    pub(super) fn leader(&mut self, mut member: u32) -> u32 {
        while self.0[member as usize] != member {
            self.0[member as usize] = self.0[self.0[member as usize] as usize];
            member = self.0[member as usize];
        }
        member
    }

    /// Makes one group of those of `a` and `b`, and says whether they were two.
    pub(super) fn unite(&mut self, a: u32, b: u32) -> bool {
        let (a, b) = (self.leader(a), self.leader(b));
        self.0[a.max(b) as usize] = a.min(b);
        a != b
    }

    /// Numbers the groups from 0, and gives each member's.
    pub(super) fn into_numbers(mut self) -> Vec<u32> {
        let mut unused = 0..;
        // A member leads to a lower one, which by then holds its group's number.
        for member in 0..self.0.len() {
            let lower = self.0[member] as usize;
            self.0[member] =
                if lower == member { unused.next().unwrap_or(0) } else { self.0[lower] };
        }
        self.0
    }
}
