//! A list of blocked squares: `3 2`, `"3","2",wall`, `(3, 2), (5, 2)` or `c4`.

use std::collections::BTreeSet;

use knight_core::Square;

use super::{Key, Numbered, Terrain};
use crate::listing::{End, Listing};
use crate::report::{ReadError, refuse};
use crate::text::Patience;

pub fn read(
    lines: impl Iterator<Item = Result<Numbered, ReadError>>,
    key: Key,
) -> Result<Terrain, ReadError> {
    let Some(board) = key.size else {
        refuse!(None => "it holds no map, and a list of squares needs the size of the board; \
            give SIZE")
    };
    let (mut listing, mut blocked) = (Listing::new(1), BTreeSet::new());
    let (mut patience, first) = (Patience::default(), key.first);
    let from_zero = |at: i64| u32::try_from(at).ok()?.checked_sub(first);
    for line in lines {
        let (number, text) = line?;
        patience.spend(number, &text, blocked.len() as u64)?;
        for written in listing.read(number, &text)? {
            let square = match written {
                End::Chess(name) => name.on(board),
                End::Numbers(x, y) => {
                    from_zero(x).zip(from_zero(y)).map(|(x, y)| Square::new(x, y))
                }
            };
            match (square.filter(|&square| board.contains(square)), written) {
                (Some(square), _) => blocked.insert(square),
                (_, End::Chess(name)) => refuse!(number => "{name} is off the {board} board"),
                (_, End::Numbers(x, y)) => {
                    refuse!(number => "{x},{y} is off the {board} board, which counts from {first}")
                }
            };
        }
    }
    listing.finish()?;
    if blocked.len() as u64 == board.area() && listing.header.is_some() {
        refuse!(None => "the table names every square of the board; list only the holes");
    }
    let blocked = blocked.into_iter().collect();
    Ok(Terrain { blocked, unused: listing.unused, ..Terrain::open(board) })
}
