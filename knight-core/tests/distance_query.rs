//! `Distances` against a textbook search: any piece, sources and blocked squares.

mod common;
mod pieces;

use std::collections::VecDeque;

use common::{board, boards_up_to, index, seeded};
use knight_core::distance::{DistanceMap, Distances, Pairs, between};
use knight_core::{Board, Error, Leaper, MoveSet, Piece, Square};
use pieces::{Step, any_steps, leaps, step_between};
use proptest::collection::vec;
use proptest::prelude::*;

fn plain_bfs(
    board: Board,
    steps: &[Step],
    sources: &[Square],
    blocked: &[Square],
) -> Vec<Option<u32>> {
    let mut distances = vec![None; board.area() as usize];
    let mut closed = vec![false; distances.len()];
    for &square in blocked {
        closed[index(board, square)] = true;
    }
    let mut queue: VecDeque<(Square, u32)> = sources.iter().map(|&source| (source, 0)).collect();
    while let Some((at, distance)) = queue.pop_front() {
        if board.contains(at) && !std::mem::replace(&mut closed[index(board, at)], true) {
            distances[index(board, at)] = Some(distance);
            for &(dx, dy) in steps {
                let to = Square::new(at.x.wrapping_add_signed(dx), at.y.wrapping_add_signed(dy));
                queue.push_back((to, distance + 1));
            }
        }
    }
    distances
}

fn assert_agrees(
    board: Board,
    lengths: (u32, u32),
    squares: (&[Square], &[Square]),
    stride: usize,
) {
    let piece = Leaper::new(lengths.0, lengths.1).unwrap();
    assert_piece_agrees(board, (piece, &leaps(lengths)), squares, stride);
}

/// Compares every kind of answer with the textbook's. Single squares are asked for `stride` apart.
fn assert_piece_agrees(
    board: Board,
    (piece, steps): (impl Piece, &[Step]),
    (sources, blocked): (&[Square], &[Square]),
    stride: usize,
) {
    let case = format!("{board}, {steps:?} from {sources:?}");
    let distances = Distances::new(board, sources).blocked(blocked).piece(piece);
    let expected = plain_bfs(board, steps, sources, blocked);
    let map = distances.map().unwrap();
    assert!(board.squares().map(|at| map.get(at)).eq(expected.iter().copied()), "{case}");

    let mut rows = distances.rows().unwrap();
    assert_eq!(rows.ceiling(), expected.iter().flatten().copied().max().unwrap_or(0), "{case}");
    assert_eq!(rows.has_unreachable(), expected.contains(&None), "{case}");
    for (y, row) in (0..).zip(expected.chunks(board.width() as usize)) {
        assert!(rows.row(y).eq(row.iter().copied()), "row {y} of {case}");
    }
    assert_eq!(rows.row(board.height()).count(), 0);

    let mut pairs = Pairs::new(board, MoveSet::new(steps.to_vec()), blocked).unwrap();
    for (to, &moves) in board.squares().zip(&expected).step_by(stride) {
        if let [source] = *sources {
            assert_eq!(pairs.between(source, to, || ()), Ok(moves), "{case} to {to}");
        }
        assert_eq!(distances.to(to), Ok(moves), "{case} to {to}");
        let path: Option<Vec<Square>> = distances.path_to(to).unwrap().map(Iterator::collect);
        assert_eq!(path.as_ref().map(|path| path.len() as u32 - 1), moves, "{case} to {to}");
        if steps != leaps((1, 2)) || !blocked.is_empty() {
            assert_eq!(path, map.path_to(to), "{case} to {to}");
        }
        let Some(path) = path else { continue };
        assert!(sources.contains(&path[0]) && path.ends_with(&[to]), "{case} to {to}");
        let mut taken = path.windows(2).map(|pair| step_between(pair[0], pair[1]));
        assert!(taken.all(|step| steps.contains(&step)), "{case} to {to}");
        assert!(path.iter().all(|&at| expected[index(board, at)].is_some()), "{case} to {to}");
    }
}

#[test]
fn every_small_piece_from_every_square_up_to_6() {
    for lengths in (1..=5).flat_map(|long| (0..=long).map(move |short| (short, long))) {
        for board in boards_up_to(6) {
            board.squares().for_each(|from| assert_agrees(board, lengths, (&[from], &[]), 5));
        }
    }
}

#[test]
fn leaps_longer_than_the_board_never_wrap_onto_it() {
    for lengths in [(0, 1 << 29), (1, 1 << 26), (1 << 28, 1 << 29), (1, Board::MAX_SIDE)] {
        for board in [board(64, 64), board(8, 3), board(3, 16)] {
            assert_agrees(board, lengths, (&[Square::new(1, 1)], &[]), 7);
        }
    }
}

#[test]
fn any_set_of_moves_on_seeded_boards() {
    let mut random = fastrand::Rng::with_seed(28);
    for round in 0..1500 {
        // The long boards are wider than a first window.
        let (width, height) = [(9, 9), (9, 9), (30, 30), (300, 6), (6, 300)][round % 5];
        let board = board(random.u32(1..=width), random.u32(1..=height));
        let (steps, share) = (any_steps(&mut random), [0, 1, 4][random.usize(..3)]);
        let (blocked, mut sources): (Vec<_>, Vec<_>) =
            board.squares().partition(|_| random.u8(..10) < share);
        random.shuffle(&mut sources);
        sources.truncate(random.usize(1..=3));
        let (set, stride) = (MoveSet::new(steps.clone()), board.area() as usize / 40 + 1);
        assert_piece_agrees(board, (&set, &steps), (&sources, &blocked), stride);
    }
}

#[test]
fn moves_of_any_length_may_be_in_a_set() {
    let (most, least) = (i32::MAX, i32::MIN);
    let steps = [(least, least), (most, least), (most, most - 1), (least, 1), (1, 0), (-1, 2)];
    let set = MoveSet::new(steps);
    assert_piece_agrees(board(7, 9), (&set, &steps), (&[Square::new(3, 1)], &[]), 1);
}

#[test]
fn the_window_grows_to_find_a_long_way_round() {
    // The wall is two thick, and its only gap is at the far end.
    let wall = (0..290).flat_map(|y| [Square::new(150, y), Square::new(151, y)]);
    let (from, to) = (Square::new(148, 3), Square::new(153, 3));
    let (board, wall) = (board(700, 700), wall.collect::<Vec<_>>());
    let expected = plain_bfs(board, &leaps((1, 2)), &[from], &wall)[index(board, to)];
    assert!(expected > Some(280));
    assert_eq!(Distances::new(board, &[from]).blocked(&wall).to(to), Ok(expected));
}

#[test]
fn thousands_of_sources_and_rows_of_a_million_squares() {
    let crowded = board(150, 150);
    assert_agrees(crowded, (1, 2), (&crowded.squares().step_by(11).collect::<Vec<_>>(), &[]), 999);

    let wide = board(1_200_000, 1000);
    let sources = [(5, 900), (600_001, 3), (600_002, 4), (1_199_999, 500)];
    let sources = sources.map(|(x, y)| Square::new(x, y));
    let mut rows = Distances::new(wide, &sources).rows().unwrap();
    for y in [3, 4, 999, 3] {
        let nearest = |x| sources.iter().map(move |&from| between(wide, from, Square::new(x, y)));
        let expected = (0..wide.width()).map(|x| nearest(x).map(Result::unwrap).min().unwrap());
        assert!(rows.row(y).eq(expected), "row {y}");
    }
}

#[test]
fn a_near_square_is_found_on_a_board_too_large_to_store() {
    let (huge, at) = (board(Board::MAX_SIDE, Board::MAX_SIDE), 500_000_000);
    let (sources, blocked) = ([Square::new(0, 0), Square::new(at, at)], [Square::new(2, 1)]);
    let knight = Distances::new(huge, &sources).blocked(&blocked);
    assert_eq!(knight.to(Square::new(4, 2)), Ok(Some(4)));
    assert_eq!(knight.to(Square::new(2, 1)), Ok(None));
    let camel = knight.piece(Leaper::new(1, 3).unwrap());
    assert_eq!(camel.to(Square::new(at - 30, at + 10)), Ok(Some(10)));
    assert_eq!(camel.to(Square::new(at, 1)), Ok(None), "it keeps its colour");

    let too_large = Error::TooLarge { squares: huge.area(), limit: Board::MAX_STORED_AREA };
    assert_eq!(knight.to(Square::new(at, 0)), Err(too_large));
    assert_eq!((knight.map().err(), knight.rows().err()), (Some(too_large), Some(too_large)));
}

#[test]
fn pairs_in_any_order_agree_with_a_search_of_the_whole_board() {
    let mut random = fastrand::Rng::with_seed(19);
    let mut cases = vec![(300, 9, leaps((1, 2))), (90, 90, leaps((1, 2))), (7, 400, leaps((2, 3)))];
    cases.extend((0..60).map(|round| (5 + round % 2 * 200, 12, any_steps(&mut random))));
    for (width, height, steps) in cases {
        let board = board(width, height);
        let mut blocked: Vec<Square> =
            board.squares().filter(|_| random.usize(..20) < steps.len().min(8)).collect();
        random.shuffle(&mut blocked);
        let ends = [(); 25].map(|()| Square::new(random.u32(..width), random.u32(..height)));
        let maps = ends.map(|end| plain_bfs(board, &steps, &[end], &blocked));
        let mut pairs = Pairs::new(board, MoveSet::new(steps), &blocked).unwrap();
        for _ in 0..600 {
            let (from, to) = (random.usize(..ends.len()), ends[random.usize(..ends.len())]);
            assert_eq!(pairs.between(ends[from], to, || ()), Ok(maps[from][index(board, to)]));
        }
    }
    let (huge, hole, off) = (board(1_000_000_000, 9), Square::new(2, 1), Square::new(0, 9));
    let mut pairs = Pairs::new(huge, Leaper::KNIGHT.into(), &[hole]).unwrap();
    assert_eq!(pairs.between(Square::new(0, 0), Square::new(4, 2), || ()), Ok(Some(4)));
    assert_eq!(pairs.between(hole, off, || ()), Err(Error::OffBoard(off)));
    let far = pairs.between(Square::new(0, 0), Square::new(999_999_999, 0), || ());
    assert!(matches!(far, Err(Error::TooLarge { .. })));
}

#[test]
fn pairs_with_an_end_in_common_share_a_search() {
    let (board, hub) = (board(12, 12), Square::new(5, 5));
    for steps in [leaps((1, 2)), vec![(1, 0), (0, 1), (-1, -1)]] {
        let pairs = Pairs::new(board, MoveSet::new(steps), &[Square::new(3, 4)]).unwrap();
        let (mut outward, mut inward, mut searches) = (pairs.clone(), pairs, [0, 0]);
        for square in board.squares() {
            outward.between(hub, square, || searches[0] += 1).unwrap();
            inward.between(square, hub, || searches[1] += 1).unwrap();
        }
        // It takes a second question to show that the goal is the end in common.
        assert_eq!(searches, [1, 2]);
    }
}

#[test]
fn bad_requests_are_errors_and_leave_the_map_alone() {
    let (on, far, off) = (Square::new(1, 1), Square::new(900, 900), Square::new(1000, 0));
    let mut map = DistanceMap::open(board(5, 5), on).unwrap();
    let before = map.clone();
    for piece in [Leaper::KNIGHT, Leaper::new(2, 3).unwrap()] {
        let faults: [(&[Square], &[Square], Error); 3] = [
            (&[on, off], &[], Error::OffBoard(off)),
            (&[on], &[off], Error::OffBoard(off)),
            (&[on, far], &[far], Error::Blocked(far)),
        ];
        for (sources, blocked, error) in faults {
            let bad = Distances::new(board(1000, 1000), sources).blocked(blocked).piece(piece);
            assert_eq!((bad.to(on), bad.refill(&mut map)), (Err(error), Err(error)));
            assert_eq!((bad.path_to(on).err(), bad.rows().err()), (Some(error), Some(error)));
        }
        let to_off = Distances::new(board(1000, 1000), &[on]).piece(piece).to(off);
        assert_eq!(to_off, Err(Error::OffBoard(off)));
    }
    assert_eq!(map, before);
}

#[test]
fn a_square_off_the_board_is_found_among_far_blocked_squares() {
    let (strip, sources) = (board(100_000, 3), [Square::new(0, 0)]);
    let far: Vec<Square> = (50_000..50_200).map(|x| Square::new(x, 1)).collect();
    for (x, y) in [(100_000, 0), (60_000, 3), (1 << 31, 1), (u32::MAX, 0), (60_000, u32::MAX)] {
        let mut blocked = far.clone();
        blocked[131] = Square::new(x, y);
        let (bad, error) = (Distances::new(strip, &sources).blocked(&blocked), blocked[131]);
        assert_eq!(bad.map(), Err(Error::OffBoard(error)));
        assert_eq!(bad.to(Square::new(2, 1)), Err(Error::OffBoard(error)));
    }
}

#[test]
fn a_refilled_map_forgets_its_board_and_piece() {
    let (sources, zebra) = ([Square::new(1, 1)], Leaper::new(2, 3).unwrap());
    let zebra = Distances::new(board(9, 12), &sources).piece(zebra);
    let mut map = DistanceMap::open(board(20, 20), sources[0]).unwrap();
    zebra.refill(&mut map).unwrap();
    assert_eq!(Ok(&map), zebra.map().as_ref());
    map.refill_open(sources[0]).unwrap();
    assert_eq!(Ok(map), DistanceMap::open(board(9, 12), sources[0]));
}

/// Both sides of every shape: narrow either way, and several blocks or tiles each way.
fn shapes() -> impl Strategy<Value = Board> {
    let (narrow, long, wide) = (1..10_u32, 1..700_u32, 1..220_u32);
    prop_oneof![(narrow.clone(), long.clone()), (long, narrow), (wide.clone(), wide)]
        .prop_map(|(width, height)| board(width, height))
}

fn placed(board: Board, squares: Vec<(u32, u32)>) -> Vec<Square> {
    squares.into_iter().map(|(x, y)| Square::new(x % board.width(), y % board.height())).collect()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_piece_around_blocked_squares(
        board in shapes(),
        lengths in prop_oneof![Just((1, 2)), (0..5_u32, 1..9_u32)],
        sources in vec(any::<(u32, u32)>(), 0..4),
        (share, seed) in (0..60_u64, any::<u64>()),
    ) {
        let sources = placed(board, sources);
        let mut state = seed;
        let blocked = board.squares().filter(|at| {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            (state >> 33) % 100 < share && !sources.contains(at)
        });
        let blocked: Vec<Square> = blocked.collect();
        assert_agrees(board, lengths, (&sources, &blocked), board.area() as usize / 7 + 1);
    }

    #[test]
    fn many_sources_on_an_open_board(
        board in shapes(),
        sources in vec(any::<(u32, u32)>(), 2..30),
        spread in prop_oneof![Just(u32::MAX), 1..80_u32],
    ) {
        let sources = sources.into_iter().map(|(x, y)| (60 + x % spread / 2, 60 + y % spread / 2));
        let sources = placed(board, sources.collect());
        assert_agrees(board, (1, 2), (&sources, &[]), board.area() as usize / 3 + 1);
    }

    #[test]
    fn streamed_rows_of_the_largest_board(
        sources in vec(any::<(u32, u32)>(), 1..30),
        y in 0..Board::MAX_SIDE,
    ) {
        let board = board(Board::MAX_SIDE, Board::MAX_SIDE);
        let sources = placed(board, sources);
        let mut rows = Distances::new(board, &sources).rows()?;
        let ceiling = rows.ceiling();
        for (x, cell) in (0..200).zip(rows.row(y)) {
            let each = sources.iter().map(|&from| between(board, from, Square::new(x, y)).unwrap());
            prop_assert_eq!(cell, each.min().unwrap());
            prop_assert!(cell <= Some(ceiling));
        }
    }
}
