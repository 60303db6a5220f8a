//! The reader of tours. The first byte chooses what is known of the tour, and the rest is the text.

#![no_main]

mod pieces;

use knight_core::tour::{GridOrder, Problem};
use knight_core::{Board, Leaper, Square};
use knight_read::puzzle;
use knight_read::tours::{self, Body, Hints, Layout};
use libfuzzer_sys::fuzz_target;

/// Each tour's board and squares, or why it has none.
type Tours = Vec<Result<(Board, Vec<Square>), String>>;

fn read(text: &[u8], chunk: usize, hints: &Hints) -> Tours {
    let tours = tours::read(pieces::of(text, chunk), *hints).map(|reading| {
        knight_read::skipped(&reading.unused, |_| true);
        match reading.tour.map_err(|why| why.to_string())?.body {
            Body::List(list) => Ok((list.board(), list.squares(list.board()).collect())),
            Body::Grid(grid) | Body::Both(grid, _) => {
                assert_eq!(grid.steps().count() as u64, grid.board.area());
                Ok((
                    grid.board,
                    GridOrder::new(grid.board, grid.steps())
                        .map_err(|why| why.to_string())?
                        .squares()
                        .collect(),
                ))
            }
        }
    });
    tours.collect()
}

fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, text)) = bytes.split_first() else { return };
    let has = |bit: u8| choice >> bit & 1 == 1;
    let hole = [Square::new(1, 1)];
    let hints = Hints {
        board: has(0).then(|| Board::square(3).unwrap()),
        blocked: if has(0) { &hole } else { &[] },
        piece: if has(1) { Leaper::new(0, 1).unwrap() } else { Leaper::KNIGHT },
        layout: has(2).then_some(if has(3) { Layout::Grid } else { Layout::RowsFirst }),
        first_number: has(4).then_some(has(3).into()),
        skip: has(7).into(),
        strict: false,
    };
    let tours = read(text, 1 << 16, &hints);
    assert!(!tours.is_empty());
    assert_eq!(read(text, 3, &hints), tours);
    for why in tours.iter().filter_map(|tour| tour.as_ref().err()) {
        assert!(!why.contains(char::is_control));
    }

    if let Ok(puzzle) = puzzle::read(text, has(3).into(), hints.piece) {
        assert!(
            puzzle
                .clues
                .iter()
                .all(|(_, at)| puzzle.board.contains(*at) && !puzzle.blocked.contains(at))
        );
    }

    // A right tour in a plain format is the same tour when read forgivingly.
    if let [plain @ Ok((board, squares))] =
        &read(text, 1 << 16, &Hints { strict: true, ..hints })[..]
        && choice & 0x9f == 0
        && Problem::new(*board).check(squares.iter().copied()).is_ok()
    {
        assert_eq!(tours, std::slice::from_ref(plain));
    }
});
