//! A short chunk of a row's distances from a few sources, in arithmetic that vectorises.
//!
//! Away from a source, a distance is the [length](super::shortlist) in sixths, rounded up to whole
//! moves of the right parity. Along a short chunk it changes little. So it is counted in 16 bits,
//! from a base just under the least distance, and eight squares fit one SSE2 register.

use super::formula::{NEAR, SIDES, UNREACHABLE, on_board};
use super::shortlist::length;
use crate::{Board, Square};

/// The most squares in a chunk. It is enough to hide the cost of starting one.
pub(super) const MAX_CHUNK: usize = 128;

/// A linear function changes by at most 3 sixths a square. So one that starts this far below the
/// base is never the greatest, and one this far above it never gives the least distance. Clamping
/// them there changes no result, and keeps them in 16 bits.
const CLAMP: i64 = 32 * MAX_CHUNK as i64;

/// Sets `cells`, a chunk of a row from `start` on, to the distances from the nearest of `sources`.
pub(super) fn fill_chunk(board: Board, sources: &[Square], start: Square, cells: &mut [u32]) {
    let columns = start.x.saturating_sub(NEAR)..start.x + cells.len() as u32 + NEAR;
    let is_as_on_plane = |source: &&Square| {
        board.short_side() >= 3
            && (start.y.abs_diff(source.y) > NEAR || !columns.contains(&source.x))
    };
    let plain = sources.iter().filter(is_as_on_plane);
    if let Some(least) = plain.clone().map(|&source| length(source, start)).min() {
        // A length falls by under a move a square, so no square of the chunk is below the base.
        // The base is even, so that it changes no parity.
        let base = (least / 6 - MAX_CHUNK as i64).max(0) & !1;
        let mut above_base = [i16::MAX; MAX_CHUNK];
        for &source in plain {
            lower(source, start, base, &mut above_base[..cells.len()]);
        }
        for (cell, above) in cells.iter_mut().zip(above_base) {
            *cell = base as u32 + u32::from(above as u16);
        }
    } else {
        cells.fill(UNREACHABLE);
    }
    for &source in sources.iter().filter(|source| !is_as_on_plane(source)) {
        for (x, cell) in (start.x..).zip(&mut *cells) {
            *cell = on_board(board, source, Square::new(x, start.y)).unwrap_or(*cell).min(*cell);
        }
    }
}

/// Lowers each of `above_base` to its square's distance from `source`, less `base`.
fn lower(source: Square, start: Square, base: i64, above_base: &mut [i16]) {
    let dx = i64::from(start.x) - i64::from(source.x);
    let dy = i64::from(start.y.abs_diff(source.y));
    // With dy ≥ 0, five of the eight linear functions can be the greatest.
    let sides: [(i16, i16); 5] = core::array::from_fn(|side| {
        let (across, down) = SIDES[side];
        ((across * dx + down * dy - 6 * base).clamp(-CLAMP, CLAMP) as i16, across as i16)
    });
    let (parity, mut along) = ((dx + dy) as i16 & 1, 0_i16);
    for least in above_base {
        let sixths = sides.iter().fold(0, |most, (first, slope)| most.max(first + slope * along));
        let moves = ((sixths + 5) as u16 / 6) as i16;
        *least = (moves + ((moves ^ parity ^ along) & 1)).min(*least);
        along += 1;
    }
}
