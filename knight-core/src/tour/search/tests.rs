//! Shaking finds nearly every tour before the exhaustive parts run, and so would hide a deduction
//! that wrongly rules one out. These tests run those parts alone.

use super::cover::Cover;
use super::deductions::Deductions;
use super::effort::Effort;
use super::graph::Graph;
use super::vertex::ByVertex;
use super::{branch, colours, filter, join, matching};
use crate::tour::noise::Noise;
use crate::tour::{Problem, Unsolved};
use crate::{Board, Leaper};

/// Counts the tours that the deductions leave, by branching until every link is forced.
fn count_tours(known: &mut Deductions, cover: &mut Cover) -> u32 {
    if filter::tighten(known, cover, &mut Effort::new(u64::MAX)).is_err() {
        return 0;
    }
    let Some((a, b)) = (0..cover.len()).find_map(|a| Some((a, cover.loose(known, a).next()?)))
    else {
        return 1;
    };
    let checkpoint = known.checkpoint();
    known.ban(a, b);
    let without = count_tours(known, cover);
    known.undo_to(checkpoint);
    without + known.force(a, b).map_or(0, |()| count_tours(known, cover))
}

#[test]
fn the_deductions_lose_no_tour() {
    let count = |problem: Problem| {
        let graph = Graph::new(&problem.demand);
        Deductions::new(&graph)
            .map_or(0, |mut known| count_tours(&mut known, &mut Cover::empty(graph.len())))
    };
    let open = |width, height| Problem::new(Board::new(width, height).unwrap());
    // OEIS A001230, A070030, A169696, A079137, and half of A165134.
    assert_eq!(count(open(6, 6).closed()), 9862);
    assert_eq!([10, 12, 14].map(|length| count(open(3, length).closed())), [16, 176, 1536]);
    assert_eq!([4, 6, 7, 8, 9].map(|length| count(open(length, 3))), [8, 0, 52, 396, 560]);
    assert_eq!([4, 5, 6, 7].map(|length| count(open(4, length))), [0, 82, 744, 6378]);
    assert_eq!(count(open(5, 5)), 864);
}

#[test]
fn branching_alone_finds_every_pair_of_ends() {
    let has_tour = |problem: Problem| {
        let (graph, mut effort) = (Graph::new(&problem.demand), Effort::new(u64::MAX));
        colours::require_balance(&graph)?;
        let (mut known, mut cover) = (Deductions::new(&graph)?, Cover::empty(graph.len()));
        filter::tighten(&mut known, &mut cover, &mut effort)?;
        let failures = &mut ByVertex::filled(graph.len(), 0);
        let cover = branch::exhaust(&mut known, cover, failures, &mut effort)?;
        assert_eq!(cover.label_cycles().count, 1);
        Ok::<(), Unsolved>(())
    };
    for (width, height, joined) in
        [(5, 6, 178), (5, 8, 365), (4, 6, 32), (3, 10, 147), (3, 14, 404)]
    {
        let board = Board::new(width, height).unwrap();
        let pairs = board.squares().flat_map(|a| board.squares().map(move |b| (a, b)));
        let found =
            pairs.filter(|&(a, b)| a < b && has_tour(Problem::new(board).from(a).to(b)).is_ok());
        assert_eq!(found.count(), joined, "{board}");
    }
}

#[test]
fn too_little_effort_gives_undecided_and_never_a_false_proof() {
    // This board has a tour, but one that takes a long search.
    let problem =
        Problem::new(Board::new(9, 10).unwrap()).piece(Leaper::new(1, 4).unwrap()).closed();
    let graph = Graph::new(&problem.demand);
    let outcome = |steps| {
        let (mut known, mut cover) = (Deductions::new(&graph)?, Cover::empty(graph.len()));
        let effort = &mut Effort::new(steps);
        cover.obey(&known);
        matching::fill(&known, &mut cover, effort)?;
        join::join(&mut known, cover, &mut Noise::default(), effort).map(drop)
    };
    assert_eq!(outcome(1), Err(Unsolved::Undecided));
    for steps in (0..30).map(|power| 1 << power) {
        assert!(matches!(outcome(steps), Ok(()) | Err(Unsolved::Undecided)));
    }
    assert_eq!(outcome(u64::MAX), Ok(()));
}
