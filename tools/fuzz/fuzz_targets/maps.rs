//! The reader of `--blocked`. The first byte chooses SIZE and `--free`, and the rest is the text.

#![no_main]

mod pieces;

use itertools::Itertools;
use knight_core::{Board, Square};
use knight_read::holes::{self, Key};
use libfuzzer_sys::fuzz_target;

/// The squares of `text`, if each line is one `x y` or `x,y` on `board`.
fn plain_list(text: &[u8], board: Board) -> Option<Vec<Square>> {
    let squares = str::from_utf8(text).ok()?.lines().map(|line| {
        let from_zero = |number: &str| number.parse::<u32>().ok()?.checked_sub(1);
        let (x, y) = line.split_once([' ', ',', ';'])?;
        Some(Square::new(from_zero(x)?, from_zero(y)?)).filter(|&square| board.contains(square))
    });
    Some(squares.collect::<Option<Vec<_>>>()?.into_iter().sorted().dedup().collect())
}

/// The board and the `#`s of `text`, if it is equal lines of `.` and `#`.
fn plain_map(text: &[u8]) -> Option<(Board, Vec<Square>)> {
    let rows = text.strip_suffix(b"\n")?.split(|&byte| byte == b'\n').collect_vec();
    let width = rows.iter().map(|row| row.len()).all_equal_value().ok()?;
    let board = Board::new(width as u32, rows.len() as u32).ok()?;
    let blocked = board.squares().filter(|at| rows[at.y as usize][at.x as usize] == b'#');
    text.iter().all(|byte| b".#\n".contains(byte)).then(|| (board, blocked.collect()))
}

fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, text)) = bytes.split_first() else { return };
    let size = (choice & 1 == 1).then(|| Board::new(5, 4).unwrap());
    let free =
        [None, None, Some("o"), Some("0"), Some(" "), Some("-|1")][usize::from(choice >> 1) % 6];
    let goal = (choice >= 240).then_some("G");
    let key = Key { size, free, goal, first: 1 };
    let read = |chunk| holes::read(pieces::of(text, chunk), key).map_err(|why| why.to_string());
    let terrain = read(1 << 16);
    assert_eq!(read(3), terrain);
    match &terrain {
        Ok(holes::Terrain { board, blocked, start, .. }) => {
            assert!(size.is_none_or(|size| size == *board));
            assert!(blocked.is_sorted_by(|a, b| a < b));
            assert!(blocked.iter().chain(start).all(|&square| board.contains(square)));
            assert!(start.is_none_or(|start| !blocked.contains(&start)));
        }
        Err(why) => assert!(!why.contains(char::is_control)),
    }

    let expected = match size {
        _ if free.or(goal).is_some() => None,
        Some(board) => plain_list(text, board).map(|blocked| (board, blocked)),
        None => plain_map(text),
    };
    if let Some(expected) = expected {
        assert_eq!(terrain.map(|terrain| (terrain.board, terrain.blocked)), Ok(expected));
    }
});
