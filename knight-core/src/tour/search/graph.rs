//! A demand as a graph in which a tour is a cycle through every vertex.
//!
//! Each free square is a vertex, and each move an edge. An open tour becomes a cycle through one or
//! two more vertices, the *anchors*, which are joined to every square that the tour may end on.
//! They are chosen so that every edge still joins the two colours:
//!
//! ```text
//!   as many ○ as ●                      one ○ more
//!
//!   ○ - ● - ○ - ● - ○ - ●               ○ - ● - ○ - ● - ○
//!   └─ anchor ● - anchor ○ ─┘           └─── anchor ● ───┘
//! ```
//!
//! If the piece need not change colour, all squares count as light, and so there is one anchor.
//! Such a graph must be [split](super::halves) before it is searched.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use super::vertex::{ByVertex, NONE, Vertex};
use crate::moves::Offset;
use crate::tour::demand::{Demand, Ending};
use crate::tour::sort::merge_sort;
use crate::{Board, Square};

/// The free squares come first, in order along the board's long side, and then the anchors. So
/// neighbours have near numbers, which suits the cache and the pass that links squares greedily.
pub(super) struct CycleGraph {
    squares: ByVertex<Square>,
    /// `true` is called dark, and `false` light.
    colours: ByVertex<bool>,
    board: Board,
    /// The vertex of each square, row by row.
    vertices: Vec<Vertex>,
    /// Where each vertex's neighbours start in `neighbours`, and one more entry for the end.
    starts: ByVertex<u32>,
    /// Each vertex's neighbours in ascending order. An index here is called a slot.
    neighbours: Vec<Vertex>,
    /// The first and the last square, as far as the tour is open and they are given.
    pub(super) given_ends: Vec<Vertex>,
    /// How many free squares have each colour.
    pub(super) colour_counts: [u32; 2],
}

/// A colouring that every one of `leaps` changes, as a mask for x and one for y. A square is dark if
/// its masked coordinates differ. Every leaper has one, and the knight's is the chessboard's.
///
/// Take the lowest bit that is set in any length. Each move must flip that bit in exactly one
/// coordinate, which gives a chessboard, or always in the same coordinate, which gives stripes.
pub(super) fn colouring(leaps: &[Offset]) -> Option<(u32, u32)> {
    let lengths = leaps.iter().fold(0, |bits, leap| bits | (leap.dx | leap.dy) as u32);
    let bit = lengths & lengths.wrapping_neg();
    let masks = [(bit, bit), (bit, 0), (0, bit)];
    masks.into_iter().find(|&(x, y)| leaps.iter().all(|it| it.dx as u32 & x != it.dy as u32 & y))
}

/// The free squares in order along the long side, and the vertex of each square, row by row.
fn number_squares(board: Board, blocked: &[Square]) -> (Vec<Square>, Vec<Vertex>) {
    let mut vertices = vec![0; board.area() as usize];
    for &hole in blocked {
        vertices[board.index(hole)] = NONE;
    }
    let mut squares = Vec::with_capacity(vertices.len() - blocked.len());
    let is_wide = board.width() > board.height();
    for along in 0..board.long_side() {
        for across in 0..board.short_side() {
            let square =
                if is_wide { Square::new(along, across) } else { Square::new(across, along) };
            let vertex = &mut vertices[board.index(square)];
            if *vertex != NONE {
                *vertex = squares.len() as Vertex;
                squares.push(square);
            }
        }
    }
    (squares, vertices)
}

impl CycleGraph {
    pub(super) fn new(demand: &Demand) -> Self {
        let board = demand.board;
        let (squares, vertices) = number_squares(board, &demand.blocked);
        let mut leaps = demand.leaps();
        let (mask_x, mask_y) = colouring(&leaps).unwrap_or((0, 0));
        let colours: Vec<bool> = squares.iter().map(|at| at.x & mask_x != at.y & mask_y).collect();
        let dark = colours.iter().filter(|&&colour| colour).count();
        let given_ends = match demand.ending {
            Ending::Closed => [None, None],
            Ending::Anywhere => [demand.start, None],
            Ending::At(last) => [demand.start, Some(last)],
        };
        let mut graph = Self {
            given_ends: given_ends
                .iter()
                .flatten()
                .map(|&end| vertices[board.index(end)])
                .collect(),
            colour_counts: [(squares.len() - dark) as u32, dark as u32],
            // Room for two anchors and the end.
            starts: ByVertex(Vec::with_capacity(squares.len() + 3)),
            // The moves, and both ways of an edge to an anchor.
            neighbours: Vec::with_capacity((leaps.len() + 2) * squares.len()),
            squares: ByVertex(squares),
            colours: ByVertex(colours),
            board,
            vertices,
        };

        // For squares of each colour: the anchor that they may end at, and the number of ends
        // that this anchor has left for squares that were not given.
        let mut anchors = [(NONE, 0); 2];
        let mut anchored = [Vec::new(), Vec::new()];
        for colour in [false, true] {
            let ends = if demand.ending == Ending::Closed { 0 } else { graph.ends_of(colour) };
            let given =
                graph.given_ends.iter().filter(|&&end| graph.colours[end] == colour).count();
            if ends > 0 {
                anchors[usize::from(colour)] = (graph.len(), ends.saturating_sub(given));
                graph.colours.0.push(!colour);
            }
        }

        // In the order in which the squares are numbered, so that each list comes out ascending.
        let is_wide = board.width() > board.height();
        merge_sort(
            &mut leaps,
            |leap| if is_wide { (leap.dx, leap.dy) } else { (leap.dy, leap.dx) },
        );
        for (vertex, square) in (0..).zip(&graph.squares.0) {
            graph.starts.0.push(graph.neighbours.len() as u32);
            for &leap in &leaps {
                let to = square.shifted(leap);
                if board.contains(to) && graph.vertex(to) != NONE {
                    graph.neighbours.push(graph.vertex(to));
                }
            }
            let colour = usize::from(graph.colours[vertex]);
            let (anchor, spare_ends) = anchors[colour];
            if anchor != NONE && (spare_ends > 0 || graph.given_ends.contains(&vertex)) {
                graph.neighbours.push(anchor);
                anchored[colour].push(vertex);
            }
        }
        for colour in (0..2).filter(|&colour| anchors[colour].0 != NONE) {
            graph.starts.0.push(graph.neighbours.len() as u32);
            graph.neighbours.append(&mut anchored[colour]);
            graph.neighbours.extend(Some(anchors[1 - colour].0).filter(|&other| other != NONE));
        }
        graph.starts.0.push(graph.neighbours.len() as u32);
        graph
    }

    /// The graph of [`halves`](super::halves), with the edges that it is told to `keep`. A tour
    /// arrives at the vertex `v` by the half `2v`, and leaves it by `2v + 1`.
    pub(super) fn split(&self, keep: impl Fn(Vertex, Vertex) -> bool) -> Self {
        let (mut starts, mut neighbours) = (vec![0], Vec::new());
        for half in 0..2 * self.len() {
            let (vertex, other_side) = (half / 2, 1 - half % 2);
            let kept = self.neighbours(vertex).iter().filter(|&&to| keep(vertex, to));
            let before = kept.clone().filter(|&&to| to < vertex);
            let in_order = before.chain([&vertex]).chain(kept.filter(|&&to| to > vertex));
            neighbours.extend(in_order.map(|to| 2 * to + other_side));
            starts.push(neighbours.len() as u32);
        }
        Self {
            squares: ByVertex(self.squares.0.iter().flat_map(|&square| [square; 2]).collect()),
            colours: ByVertex((0..2 * self.len()).map(|half| half % 2 == 1).collect()),
            board: self.board,
            // No square has a single vertex here.
            vertices: Vec::new(),
            starts: ByVertex(starts),
            neighbours,
            // Every move has a reverse, so the tour may be taken to start on the first given end.
            given_ends: self.given_ends.iter().zip(0..).map(|(end, side)| 2 * end + side).collect(),
            colour_counts: [self.free_squares(); 2],
        }
    }

    /// How many ends of an open tour have this colour. The colours alternate along it, so the
    /// more common one has both.
    pub(super) fn ends_of(&self, colour: bool) -> usize {
        let count = |colour| self.colour_counts[usize::from(colour)];
        usize::from(count(colour) >= count(!colour)) + usize::from(count(colour) > count(!colour))
    }

    /// The number of vertices, anchors included.
    pub(super) fn len(&self) -> u32 {
        self.colours.0.len() as u32
    }

    pub(super) fn free_squares(&self) -> u32 {
        self.squares.0.len() as u32
    }

    pub(super) fn anchors(&self) -> Range<Vertex> {
        self.free_squares()..self.len()
    }

    pub(super) fn is_anchor(&self, vertex: Vertex) -> bool {
        vertex >= self.free_squares()
    }

    /// The square of a vertex that is no anchor.
    pub(super) fn square(&self, vertex: Vertex) -> Square {
        self.squares[vertex]
    }

    /// The vertex of a square of the board, or [`NONE`] for a hole.
    pub(super) fn vertex(&self, square: Square) -> Vertex {
        self.vertices[self.board.index(square)]
    }

    pub(super) fn colour(&self, vertex: Vertex) -> bool {
        self.colours[vertex]
    }

    pub(super) fn slot_count(&self) -> usize {
        self.neighbours.len()
    }

    pub(super) fn slots(&self, vertex: Vertex) -> Range<usize> {
        self.starts[vertex] as usize..self.starts[vertex + 1] as usize
    }

    pub(super) fn neighbours(&self, vertex: Vertex) -> &[Vertex] {
        &self.neighbours[self.slots(vertex)]
    }

    /// The slot of `to` among the neighbours of `from`.
    pub(super) fn slot(&self, from: Vertex, to: Vertex) -> Option<usize> {
        let place = self.neighbours(from).binary_search(&to).ok()?;
        Some(self.starts[from] as usize + place)
    }
}
