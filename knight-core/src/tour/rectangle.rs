//! The knight on a whole board, where a [`Demand`] is settled in O(1).

use alloc::vec;

use super::demand::{Demand, Ending};
use super::route::{Heading, Segment};
use super::tiling::Tiling;
use super::{Kind, Reason, Tour, Unsolved, divide, obstacle};
use crate::{Board, Square};

/// Fails if the board's shape or the colours rule the tour out.
pub(super) fn require_possible(demand: &Demand) -> Result<(), Unsolved> {
    // A tour can be walked backwards, so both ends must be possible starts. A corner is a possible
    // start on every board that has a tour at all.
    for end in demand.given_ends().chain([Square::default()]) {
        if let Some(obstacle) = obstacle(demand.board, end, kind(demand))? {
            return Err(Unsolved::Impossible(Reason::Rectangle(obstacle)));
        }
    }
    let (Some(from), Ending::At(to)) = (demand.start, demand.ending) else { return Ok(()) };
    if from == to && demand.board.area() > 1 {
        Err(Unsolved::Impossible(Reason::SameEnds(to)))
    } else if colours_allow(demand.board, from, to) {
        Ok(())
    } else {
        Err(Unsolved::Impossible(Reason::EndColours { from, to }))
    }
}

/// A tour made of blocks, for a demand that has passed [`require_possible`]. `None` if both ends
/// are given on a narrow board, where the colours alone do not say whether there is one.
pub(super) fn build(demand: &Demand) -> Option<Tour> {
    let (board, seed) = (demand.board, demand.seed.unwrap_or(0));
    let first = demand.start.unwrap_or_default();
    let is_wide = board.short_side() >= divide::SHORTEST_SIDE;
    let around = |start: Square| {
        let tiling = Tiling::around(board, start);
        Some((tiling, divide::route(tiling, start, kind(demand), seed)?))
    };
    let links = match demand.ending {
        Ending::Anywhere | Ending::Closed => vec![around(first)?],
        Ending::At(last) if is_wide && first != last && colours_allow(board, first, last) => {
            divide::chain(board, first, last, seed)?
        }
        Ending::At(last) if demand.start.is_none() || board.area() == 1 => {
            let (tiling, mut route) = around(last)?;
            reverse(&mut route);
            vec![(tiling, route)]
        }
        Ending::At(_) => return None,
    };
    Some(Tour::of_tilings(board, links))
}

fn kind(demand: &Demand) -> Kind {
    if demand.ending == Ending::Closed { Kind::Closed } else { Kind::Open }
}

/// Every move changes colour, so the ends have one colour exactly if the area is odd.
fn colours_allow(board: Board, from: Square, to: Square) -> bool {
    (from.is_even() == to.is_even()) == (board.area() % 2 == 1)
}

/// Makes `route` visit the same squares in the opposite order.
fn reverse(route: &mut [Segment]) {
    route.reverse();
    for segment in route {
        match segment {
            Segment::Walk(squares) => squares.reverse(),
            Segment::Repeat(repeat) => {
                reverse(&mut repeat.body);
                repeat.heading = match repeat.heading {
                    Heading::Outward => Heading::Homeward,
                    Heading::Homeward => Heading::Outward,
                };
            }
        }
    }
}
