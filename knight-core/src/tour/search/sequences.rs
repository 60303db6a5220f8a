//! The cycles of a cover as sequences that can be cut, joined and reversed in O(log n).
//!
//! An exchange of a few links may join cycles, split one, or do neither. Which it does depends on
//! the order of the vertices along the cycles, and walking them would take O(n). So each cycle is
//! kept as a splay tree (Sleator and Tarjan, "Self-adjusting binary search trees", 1985), whose
//! vertices from left to right are the cycle's, from any starting point. Splaying keeps recently
//! used vertices near the root, which suits a search that stays in one place for a while.

use alloc::vec::Vec;

use super::cover::Cover;
use super::vertex::{ByVertex, NONE, Vertex};

const LEFT: usize = 0;
const RIGHT: usize = 1;

#[derive(Clone, Copy)]
struct TreeLinks {
    parent: Vertex,
    children: [Vertex; 2],
    /// The subtree is to be read backwards, and its children have not been told yet.
    is_reversed: bool,
}

pub(super) struct Sequences(ByVertex<TreeLinks>);

impl Sequences {
    pub(super) fn new(cover: &Cover) -> Self {
        let lone = TreeLinks { parent: NONE, children: [NONE; 2], is_reversed: false };
        let mut this = Self(ByVertex::filled(cover.len(), lone));
        let mut cycle = Vec::new();
        for first in 0..cover.len() {
            if this.0[first].parent == NONE && this.0[first].children == [NONE; 2] {
                cycle.clear();
                cycle.extend(cover.cycle(first));
                this.build(&cycle);
            }
        }
        this
    }

    /// Whether two different vertices are in the same sequence. Leaves `b` at the root.
    ///
    /// Splaying `b` takes the root from `a` only if they share a tree.
    pub(super) fn together(&mut self, a: Vertex, b: Vertex) -> bool {
        self.splay(a);
        self.splay(b);
        self.0[a].parent != NONE
    }

    /// Does what [`Cover::exchange`] does, and returns by how much the number of cycles grew.
    ///
    /// Dropping the first link opens a cycle into a path. Then the path's head is linked to a
    /// `pivot`, which drops its link to the `next` head, again and again:
    ///
    /// ```text
    ///   the pivot is on another cycle:   … head  +  (pivot … next)  →  … head pivot … next
    ///   next is after the pivot:         … pivot next … head        →  … pivot head … next
    ///   next is before the pivot:        … next pivot … head        →  … next  +  (pivot … head)
    /// ```
    pub(super) fn exchange(&mut self, chain: &[Vertex]) -> i32 {
        let (mut head, mut growth) = (chain[1], 0);
        self.open(chain[0], head);
        for pair in chain[2..].chunks_exact(2) {
            let (pivot, next) = (pair[0], pair[1]);
            if self.together(head, pivot) {
                let after = self.detach(pivot, RIGHT);
                let after = self.splay_end(after, LEFT);
                self.attach(pivot, RIGHT, after);
                if after == next {
                    self.0[after].is_reversed ^= true;
                } else {
                    self.detach(pivot, LEFT);
                    growth += 1;
                }
            } else {
                self.open(pivot, next);
                // `together` left `head` at its root. It is last, so it has no right child.
                self.attach(head, RIGHT, pivot);
                growth -= 1;
            }
            head = next;
        }
        growth
    }

    /// Makes a cycle run from `first`, at the root, to its partner `last`.
    fn open(&mut self, first: Vertex, last: Vertex) {
        self.splay(first);
        // `before first after` is the same cycle as `first after before`. There `last` is next to
        // `first` at one end of the rest, which is reversed if that is the near end.
        let (before, after) = (self.detach(first, LEFT), self.detach(first, RIGHT));
        let mut rest = before;
        if after != NONE {
            rest = self.splay_end(after, RIGHT);
            self.attach(rest, RIGHT, before);
        }
        let second = self.splay_end(rest, LEFT);
        self.0[second].is_reversed ^= second == last;
        self.attach(first, RIGHT, second);
    }

    /// Makes a balanced tree of `vertices`, and returns its root.
    fn build(&mut self, vertices: &[Vertex]) -> Vertex {
        let middle = vertices.len() / 2;
        let Some(&root) = vertices.get(middle) else { return NONE };
        for (side, half) in [(LEFT, &vertices[..middle]), (RIGHT, &vertices[middle + 1..])] {
            let child = self.build(half);
            self.attach(root, side, child);
        }
        root
    }

    fn attach(&mut self, parent: Vertex, side: usize, child: Vertex) {
        self.0[parent].children[side] = child;
        if child != NONE {
            self.0[child].parent = parent;
        }
    }

    fn detach(&mut self, parent: Vertex, side: usize) -> Vertex {
        let child = core::mem::replace(&mut self.0[parent].children[side], NONE);
        if child != NONE {
            self.0[child].parent = NONE;
        }
        child
    }

    /// Passes a pending reversal down, so that the children of `vertex` are on their true sides.
    fn settle(&mut self, vertex: Vertex) {
        if core::mem::take(&mut self.0[vertex].is_reversed) {
            self.0[vertex].children.swap(LEFT, RIGHT);
            for child in self.0[vertex].children.into_iter().filter(|&child| child != NONE) {
                self.0[child].is_reversed ^= true;
            }
        }
    }

    /// Brings the first or last vertex of the tree at `root` to the root, and returns it.
    fn splay_end(&mut self, root: Vertex, side: usize) -> Vertex {
        let mut end = root;
        loop {
            self.settle(end);
            match self.0[end].children[side] {
                NONE => break,
                child => end = child,
            }
        }
        self.splay(end);
        end
    }

    /// Brings `vertex` to the root and settles it. The order of the sequence stays the same.
    fn splay(&mut self, vertex: Vertex) {
        while self.0[vertex].parent != NONE {
            let parent = self.0[vertex].parent;
            let grandparent = self.0[parent].parent;
            if grandparent != NONE {
                self.settle(grandparent);
            }
            self.settle(parent);
            self.settle(vertex);
            if grandparent != NONE {
                let is_straight = self.side_of(vertex) == self.side_of(parent);
                self.raise(if is_straight { parent } else { vertex });
            }
            self.raise(vertex);
        }
        self.settle(vertex);
    }

    fn side_of(&self, child: Vertex) -> usize {
        usize::from(self.0[self.0[child].parent].children[RIGHT] == child)
    }

    /// Rotates `vertex` above its parent.
    fn raise(&mut self, vertex: Vertex) {
        let (parent, side) = (self.0[vertex].parent, self.side_of(vertex));
        match self.0[parent].parent {
            NONE => self.0[vertex].parent = NONE,
            grandparent => self.attach(grandparent, self.side_of(parent), vertex),
        }
        self.attach(parent, side, self.0[vertex].children[1 - side]);
        self.attach(vertex, 1 - side, parent);
    }
}
