//! Backtracking in the order of the squares, which turns back once it has cut off a square.
//!
//! A neighbour of the head that has one unvisited neighbour of its own is *tight*. Unless the walk
//! goes there now, it can come in later but never leave, so that square must be the last. A tour
//! has one last square, and its colour and the kind of tour say which squares may be that one.

use alloc::vec::Vec;
use core::ops::Range;

use super::graph::{MoveGraph, Vertex};
use super::step_sets::StepSets;
use crate::Square;
use crate::tour::demand::{Demand, Ending};

/// One square of the walk. Its sets have a bit for each of its neighbours.
#[derive(Clone, Copy)]
struct Stop {
    vertex: Vertex,
    untried: u8,
    tight: u8,
    /// The square that must be the last, once that is known.
    last: Option<Vertex>,
    /// How many unvisited squares may be the last.
    ends_left: u16,
}

#[derive(Clone, Copy)]
struct Status {
    is_visited: bool,
    may_end: bool,
    unvisited_neighbours: u8,
}

/// Why [`Walk::advance`] came back.
pub(super) enum Halt {
    AtTour,
    Tired,
    Finished,
}

pub(super) struct Walk {
    graph: MoveGraph,
    ending: Ending,
    /// Whether a cycle is walked one way only: toward the earlier of its start's two neighbours.
    is_one_way: bool,
    /// The steps that each square may have, in a puzzle.
    allowed: Option<StepSets>,
    untried_starts: Range<Vertex>,
    statuses: Vec<Status>,
    stops: Vec<Stop>,
    squares: Vec<Square>,
    /// The shortest that the walk has been since this was last set.
    pub(super) shortest: usize,
}

impl Walk {
    pub(super) fn new(demand: &Demand, allowed: Option<StepSets>) -> Self {
        let graph = MoveGraph::new(demand);
        let all = 0..graph.len() as Vertex;
        let is_one_way = demand.counts_cycles_once() && allowed.is_none();
        let untried_starts = match demand.start.and_then(|start| graph.vertex(start)) {
            Some(start) => start..start + 1,
            None if is_one_way => 0..all.end.min(1),
            None => all.clone(),
        };
        let status = |vertex| Status {
            is_visited: false,
            may_end: false,
            unvisited_neighbours: graph.neighbours(vertex).len() as u8,
        };
        Self {
            statuses: all.map(status).collect(),
            graph,
            ending: demand.ending,
            is_one_way,
            allowed,
            untried_starts,
            stops: Vec::new(),
            squares: Vec::new(),
            shortest: 0,
        }
    }

    pub(super) fn squares(&self) -> &[Square] {
        &self.squares
    }

    pub(super) fn free_squares(&self) -> usize {
        self.graph.len()
    }

    /// Goes on to the next tour, unless that takes more than so many `moves`. It enters a square
    /// only if `may_enter` allows that after the walk so far.
    pub(super) fn advance(
        &mut self,
        mut moves: usize,
        mut may_enter: impl FnMut(&[Square], Square) -> bool,
    ) -> Halt {
        while moves > 0 {
            let (next, last) = match self.stops.last_mut() {
                None => match self.untried_starts.next() {
                    Some(start) => (start, None),
                    None => return Halt::Finished,
                },
                Some(Stop { untried: 0, .. }) => {
                    self.leave();
                    continue;
                }
                Some(head) => {
                    let neighbours = self.graph.neighbours(head.vertex);
                    let choice = head.untried.trailing_zeros();
                    head.untried &= head.untried - 1;
                    let left_behind = head.tight & !(1 << choice);
                    let mut last = head.last;
                    if left_behind != 0 {
                        let stranded = neighbours[left_behind.trailing_zeros() as usize];
                        if left_behind & (left_behind - 1) != 0
                            || !self.statuses[usize::from(stranded)].may_end
                            || *last.get_or_insert(stranded) != stranded
                        {
                            continue;
                        }
                    }
                    (neighbours[choice as usize], last)
                }
            };
            if self.allowed.as_ref().is_some_and(|sets| !sets.has(next, self.stops.len()))
                || !may_enter(&self.squares, self.graph.squares[usize::from(next)])
            {
                continue;
            }
            self.enter(next, last);
            if self.stops.len() == self.graph.len() && self.statuses[usize::from(next)].may_end {
                return Halt::AtTour;
            }
            moves -= 1;
        }
        Halt::Tired
    }

    /// Gives up every tour that begins with the first `len` squares.
    pub(super) fn abandon(&mut self, len: usize) {
        while self.stops.len() >= len.max(1) {
            self.leave();
        }
        if len == 0 {
            self.untried_starts = 0..0;
        }
    }

    #[inline]
    fn enter(&mut self, vertex: Vertex, last: Option<Vertex>) {
        let status = &mut self.statuses[usize::from(vertex)];
        status.is_visited = true;
        let ends_left = match self.stops[..] {
            [_, .., head] => head.ends_left - u16::from(status.may_end),
            _ => self.mark_ends(vertex),
        };
        let (mut untried, mut tight, mut cut_off) = (0, 0, 0);
        for (nth, &neighbour) in self.graph.neighbours(vertex).iter().enumerate() {
            let status = &mut self.statuses[usize::from(neighbour)];
            status.unvisited_neighbours -= 1;
            let bit = u8::from(!status.is_visited) << nth;
            untried |= bit;
            tight |= bit * u8::from(status.unvisited_neighbours == 1);
            cut_off |= bit * u8::from(status.unvisited_neighbours == 0);
        }
        let is_next_the_last = self.stops.len() + 2 == self.graph.len();
        if ends_left == 0 || last == Some(vertex) || (cut_off != 0 && !is_next_the_last) {
            untried = 0;
        }
        self.stops.push(Stop { vertex, untried, tight, last, ends_left });
        self.squares.push(self.graph.squares[usize::from(vertex)]);
    }

    #[inline]
    fn leave(&mut self) {
        let Some(Stop { vertex, .. }) = self.stops.pop() else { return };
        self.squares.pop();
        self.shortest = self.shortest.min(self.stops.len());
        self.statuses[usize::from(vertex)].is_visited = false;
        for &neighbour in self.graph.neighbours(vertex) {
            self.statuses[usize::from(neighbour)].unvisited_neighbours += 1;
        }
    }

    /// Works out which squares may be the last, as the walk enters `vertex` for its first or second
    /// square. Returns how many of them are unvisited.
    #[cold]
    fn mark_ends(&mut self, vertex: Vertex) -> u16 {
        let start = self.stops.first().map_or(vertex, |stop| stop.vertex);
        let earliest = if self.is_one_way { vertex } else { 0 };
        let moves = self.graph.len() - 1;
        let distances = self.graph.distances(start, moves, |_| true);
        for (end, status) in self.statuses.iter_mut().enumerate() {
            // Every move changes colour, so all ways to a square are odd or all are even.
            status.may_end = distances[end].is_some_and(|distance| distance % 2 == moves % 2)
                && match self.ending {
                    Ending::Anywhere => true,
                    Ending::Closed => distances[end] == Some(1) && end >= usize::from(earliest),
                    Ending::At(last) => self.graph.squares[end] == last,
                };
        }
        self.statuses.iter().filter(|status| status.may_end && !status.is_visited).count() as u16
    }
}
