//! Shaking finds nearly every tour before the exhaustive parts run, and so would hide a deduction
//! that wrongly rules one out. These tests run those parts alone.

use alloc::vec::Vec;

use super::cover::Cover;
use super::deductions::Deductions;
use super::effort::Effort;
use super::graph::CycleGraph;
use super::vertex::ByVertex;
use super::{branch, colours, filter, join, matching, tolls};
use crate::tour::demand::{Demand, Ending, Mover};
use crate::tour::noise::Noise;
use crate::tour::{Problem, Unsolved};
use crate::{Board, Leaper, Square};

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
        let graph = CycleGraph::new(&problem.demand);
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
        let (graph, mut effort) = (CycleGraph::new(&problem.demand), Effort::new(u64::MAX));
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
    let graph = CycleGraph::new(&problem.demand);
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

/// Plain backtracking, with sets of squares as bits: whether a path from `at` covers `left` and ends
/// in `goal`.
fn can_finish(moves: &[u32], at: usize, left: u32, goal: u32) -> bool {
    let (mut untried, mut is_found) = (moves[at] & left, left == 0 && goal >> at & 1 == 1);
    while untried != 0 && !is_found {
        let next = untried.trailing_zeros() as usize;
        is_found = can_finish(moves, next, left ^ 1 << next, goal);
        untried &= untried - 1;
    }
    is_found
}

/// Sets tolls alone against backtracking, on boards that the forced moves leave open. For closed
/// tours, and open ones with none, one and both ends given, it counts the boards that have a tour
/// and those that tolls refute.
fn tours_and_refutations(boards: u64) -> [[u32; 2]; 4] {
    let mut counts = [[0; 2]; 4];
    for seed in 0..boards {
        let mut rng = fastrand::Rng::with_seed(seed);
        let board = Board::new(rng.u32(3..=6), rng.u32(4..=6)).unwrap();
        let mut free: Vec<Square> = board.squares().collect();
        rng.shuffle(&mut free);
        let mut blocked = free.split_off(rng.usize(free.len() * 2 / 3..=free.len()).min(24));
        blocked.sort_unstable();
        let kind = rng.usize(..4);
        let demand = Demand {
            blocked,
            mover: Mover::Leaper(if rng.bool() {
                Leaper::KNIGHT
            } else {
                Leaper::new(0, 1).unwrap()
            }),
            start: (kind != 1).then_some(free[0]),
            ending: [Ending::Closed, Ending::Anywhere, Ending::Anywhere, Ending::At(free[1])][kind],
            ..Demand::new(board)
        };
        let graph = CycleGraph::new(&demand);
        let known = colours::require_balance(&graph).and_then(|()| Deductions::new(&graph));
        let Ok(known) = known else { continue };
        let all = || 0..free.len();
        let reach = |&from: &Square| {
            all().filter(|&to| demand.mover.attacks(from, free[to])).map(|to| 1_u32 << to).sum()
        };
        let moves: Vec<u32> = free.iter().map(reach).collect();
        let (everything, goal) = ((1 << free.len()) - 1, [moves[0], !0, !0, 1 << 1][kind]);
        let mut starts = all().filter(|&first| first == 0 || demand.start.is_none());
        let has_tour = starts.any(|first| can_finish(&moves, first, everything ^ 1 << first, goal));
        let is_refuted = tolls::refute(&known, &mut Effort::new(2000));
        assert!(!(has_tour && is_refuted), "{demand:?}");
        counts[kind][0] += u32::from(has_tour);
        counts[kind][1] += u32::from(is_refuted);
    }
    counts
}

#[test]
fn tolls_refute_no_board_that_has_a_tour() {
    let counts = tours_and_refutations(3000);
    assert!(counts.iter().flatten().all(|&count| count > 0), "{counts:?}");
}

#[test]
#[ignore = "the backtracking is slow"]
fn tolls_refute_none_of_many_boards_that_have_a_tour() {
    let counts = tours_and_refutations(50_000);
    assert!(counts.iter().flatten().all(|&count| count >= 50), "{counts:?}");
}
