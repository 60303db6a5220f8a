//! The reader of tours. The first byte chooses what is known of the tour, and the rest is the text.

#![no_main]

mod pieces;

use knight_core::tour::{GridOrder, Problem};
use knight_core::{Board, Leaper, MoveSet, Square};
use knight_read::tours::{self, Body, Hints, Layout, Reading, plain, puzzle};
use libfuzzer_sys::fuzz_target;

/// The tour's board and squares, or why it has none.
fn squares_of(reading: Reading, piece: &MoveSet) -> Result<(Board, Vec<Square>), String> {
    knight_read::skipped(&reading.unused, |_| true);
    match reading.tour.map_err(|why| why.to_string())?.body {
        Body::List(list) => Ok((list.board(piece), list.squares(list.board(piece)).collect())),
        Body::Grid(grid) => {
            assert_eq!(grid.steps().count() as u64, grid.board.area());
            let order = GridOrder::new(grid.board, grid.steps()).map_err(|why| why.to_string())?;
            Ok((grid.board, order.squares().collect()))
        }
    }
}

fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, text)) = bytes.split_first() else { return };
    let has = |bit: u8| choice >> bit & 1 == 1;
    let hole = [Square::new(1, 1)];
    let piece = MoveSet::from(if has(1) { Leaper::new(0, 1).unwrap() } else { Leaper::KNIGHT });
    let hints = Hints {
        board: has(0).then(|| Board::square(3).unwrap()),
        blocked: if has(0) { &hole } else { &[] },
        piece: &piece,
        layout: has(2).then_some(if has(3) { Layout::Grid } else { Layout::RowsFirst }),
        first_number: has(4).then_some(has(3).into()),
        skip: has(7).into(),
    };
    let read = |chunk| -> Vec<_> {
        tours::read(pieces::of(text, chunk), hints).map(|it| squares_of(it, &piece)).collect()
    };
    let tours = read(1 << 16);
    assert!(!tours.is_empty());
    assert_eq!(read(3), tours);
    for why in tours.iter().filter_map(|tour| tour.as_ref().err()) {
        assert!(!why.contains(char::is_control));
    }

    if let Ok(puzzle::Puzzle { grid, .. }) = puzzle::read(text, has(3).into(), &piece) {
        let holes = grid.holes();
        assert!(
            grid.numbered().iter().all(|(_, at)| grid.board.contains(*at) && !holes.contains(at))
        );
    }

    // A right tour in a plain format is the same tour when read forgivingly.
    if let Ok((board, squares)) = squares_of(plain::read(text, hints), &piece)
        && choice & 0x9f == 0
        && squares.len() > 1
        && Problem::new(board).check(squares.iter().copied()).is_ok()
    {
        assert_eq!(tours, [Ok((board, squares))]);
    }
});
