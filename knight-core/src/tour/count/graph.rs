//! The tour as a cycle that is made of links.
//!
//! Every move changes the colour. So each square of one colour, a *joiner*, links two squares of
//! the other, and only those ever stand on the frontier. An open tour becomes a cycle through one
//! more of them, the *anchor*, which is linked to both its ends.

use alloc::vec;
use alloc::vec::Vec;

use smallvec::{SmallVec, smallvec};

use crate::tour::demand::{Demand, Ending};
use crate::{Leaper, Square};

/// The index of a free square. The anchor comes after them all.
pub(super) type Vertex = u32;
pub(super) type Vertices = SmallVec<[Vertex; 9]>;

pub(super) struct LinkGraph {
    pub(super) squares: Vec<Square>,
    pub(super) neighbours: Vec<Vertices>,
    pub(super) colours: Vec<bool>,
    /// A square that is as many moves as any from the first one.
    pub(super) farthest: Vertex,
    given_ends: Vec<Vertex>,
    /// For each colour, how many ends that are not given lie on it.
    free_ends: [usize; 2],
}

/// Two moves, or for an end that is no joiner, its tie to the anchor.
pub(super) struct Link {
    /// It joins two of these,
    pub(super) offered: Vertices,
    /// among them all of these,
    pub(super) required: Vertices,
    /// or, if it is optional, none.
    pub(super) is_optional: bool,
}

impl LinkGraph {
    /// `None` if a glance shows that there is no tour. There must be a free square.
    pub(super) fn new(demand: &Demand, piece: Leaper) -> Option<Self> {
        let (board, squares) = (demand.board, demand.free_squares());
        let mut vertices = vec![None; board.area() as usize];
        (0..).zip(&squares).for_each(|(i, &square)| vertices[board.index(square)] = Some(i));
        let vertex = |square: Square| vertices[board.index(square)];
        let neighbours: Vec<Vertices> = squares
            .iter()
            .map(|&from| piece.moves(board, from).filter_map(vertex).collect())
            .collect();
        let mut given_ends: Vec<Vertex> = match demand.ending {
            Ending::Closed => Vec::new(),
            _ => demand.given_ends().filter_map(vertex).collect(),
        };
        if squares.len() > 1 && matches!(given_ends[..], [first, last] if first == last) {
            return None;
        }
        let (colours, farthest) = colour(&neighbours)?;
        if squares.len() > 2 {
            // A square with one neighbour can only be an end. A third is proof enough of no tour.
            let dead_ends = (0..).zip(&neighbours).filter(|(_, near)| near.len() == 1).take(3);
            given_ends.extend(dead_ends.map(|(vertex, _)| vertex));
            given_ends.sort_unstable();
            given_ends.dedup();
        }

        // A tour alternates, so the colours' sizes say where it ends.
        let dark = colours.iter().filter(|&&colour| colour).count();
        let light = colours.len() - dark;
        let mut free_ends = match demand.ending {
            Ending::Closed => (light == dark).then_some([0, 0])?,
            _ => [(light + 1).checked_sub(dark)?, (dark + 1).checked_sub(light)?],
        };
        for &end in &given_ends {
            let left = &mut free_ends[usize::from(colours[end as usize])];
            *left = left.checked_sub(1)?;
        }
        Some(Self { squares, neighbours, colours, farthest, given_ends, free_ends })
    }

    pub(super) fn anchor(&self) -> Vertex {
        self.squares.len() as Vertex
    }

    pub(super) fn has_free_end_on_each_colour(&self) -> bool {
        self.free_ends == [1, 1]
    }

    /// What `vertex` adds to the cycle, if the joiners have the colour `joiners`.
    pub(super) fn link(&self, vertex: Vertex, joiners: bool) -> Option<Link> {
        let colour = self.colours[vertex as usize];
        let is_end = self.given_ends.contains(&vertex);
        let may_be_end = is_end || self.free_ends[usize::from(colour)] > 0;
        let mut offered: Vertices = match colour == joiners {
            true => self.neighbours[vertex as usize].clone(),
            false if may_be_end => smallvec![vertex],
            false => return None,
        };
        offered.extend(may_be_end.then_some(self.anchor()));
        let is_optional = colour != joiners && !is_end;
        let required = match offered.len() {
            2 if !is_optional => offered.clone(),
            _ => is_end.then_some(self.anchor()).into_iter().collect(),
        };
        Some(Link { offered, required, is_optional })
    }
}

/// The parity of each vertex's distance from the first, and the farthest vertex. `None` if some
/// are out of reach. No leaper has a cycle of odd length, so every move changes that parity.
fn colour(neighbours: &[Vertices]) -> Option<(Vec<bool>, Vertex)> {
    let mut colours = vec![None; neighbours.len()];
    colours[0] = Some(false);
    let (mut queue, mut next) = (vec![0], 0);
    while let Some(&from) = queue.get(next) {
        next += 1;
        for &to in &neighbours[from as usize] {
            if colours[to as usize].is_none() {
                colours[to as usize] = colours[from as usize].map(|colour| !colour);
                queue.push(to);
            }
        }
    }
    Some((colours.into_iter().collect::<Option<_>>()?, queue[next - 1]))
}
