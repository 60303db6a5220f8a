//! Which of many sources can be the nearest, somewhere in one block of an open board.
//!
//! Away from a source, the knight's distance is a **length**, in sixths of a move, rounded up to a
//! whole number of moves of the right parity. The length of (dx, dy) is the greatest of eight
//! linear functions, the [`SIDES`] of an octagon.
//!
//! Sources of one **family** reach the same squares with the same parity, so the one with the least
//! length is the nearest. A family's **champion** is the one with the least length to the block's
//! centre. Another source can be dropped if, at all four corners of the block, one of its linear
//! functions is at least the champion's length. That then holds all over the block, because a
//! greatest of linear functions is convex.
//!
//! Close to a source, the distance can be more than the length says. So a source that is close
//! to the block is never its champion, and is always kept.

use alloc::vec::Vec;

use super::formula::{NEAR, SIDES};
use crate::{Board, Square};

/// Replaces `kept` with sources among which every square from `low` to `high` has a nearest one.
pub(super) fn shortlist(
    board: Board,
    sources: &[Square],
    (low, high): (Square, Square),
    kept: &mut Vec<Square>,
) {
    let centre = Square::new(low.x + (high.x - low.x) / 2, low.y + (high.y - low.y) / 2);
    let corners = [low, Square::new(high.x, low.y), Square::new(low.x, high.y), high];
    let is_close = |source: Square| {
        (low.x.saturating_sub(NEAR)..=high.x + NEAR).contains(&source.x)
            && (low.y.saturating_sub(NEAR)..=high.y + NEAR).contains(&source.y)
    };

    let mut champions: [Option<(i64, Square)>; 4] = [None; 4];
    for &source in sources.iter().filter(|&&source| !is_close(source)) {
        let (champion, length) = (&mut champions[family(board, source)], length(source, centre));
        if !champion.is_some_and(|(least, _)| least <= length) {
            *champion = Some((length, source));
        }
    }
    let to_beat = champions
        .map(|champion| champion.map(|(_, source)| corners.map(|corner| length(source, corner))));
    let is_beaten = |source: Square| {
        let Some(lengths) = to_beat[family(board, source)] else { return false };
        SIDES.iter().any(|&side| {
            corners
                .iter()
                .zip(lengths)
                .all(|(&corner, least)| linear(side, source, corner) >= least)
        })
    };

    kept.clear();
    // A champion may or may not count as beaten by itself, so it is listed apart, exactly once.
    let is_champion = |source| champions[family(board, source)].is_some_and(|(_, at)| at == source);
    kept.extend(champions.iter().flatten().map(|&(_, source)| source));
    kept.extend(sources.iter().filter(|&&at| is_close(at) || !(is_champion(at) || is_beaten(at))));
}

/// The colour, on most boards. On one that is two wide, a knight keeps to one of four zigzags.
const fn family(board: Board, Square { x, y }: Square) -> usize {
    (match (board.width(), board.height()) {
        (_, 2) => (x + 2 * y) % 4,
        (2, _) => (y + 2 * x) % 4,
        _ => (x + y) % 2,
    }) as usize
}

/// The greatest of the eight linear functions, in sixths of a move.
pub(super) fn length(from: Square, to: Square) -> i64 {
    SIDES.iter().fold(0, |greatest, &side| linear(side, from, to).max(greatest))
}

fn linear((across, down): (i64, i64), from: Square, to: Square) -> i64 {
    across * (i64::from(to.x) - i64::from(from.x)) + down * (i64::from(to.y) - i64::from(from.y))
}
