//! A judge that puts off choosing the knight, and gives the answer that is hardest to go on from.
//!
//! It knows nothing of the entry, and the same questions always get the same answers.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use knight_core::Square;

use crate::grid::Grid;
use crate::hardness::Assessor;

/// Only this many first answers, the commonest, are weighed, so that no large board is stored.
const SHORTLIST: usize = 32;

pub(crate) struct Adversary {
    grid: Grid,
    /// The positions that fit every answer, or `None` while that is the whole board.
    left: Option<Vec<Square>>,
}

impl Adversary {
    pub(crate) const fn new(grid: Grid) -> Self {
        Self { grid, left: None }
    }

    pub(crate) fn answer(&mut self, question: Square) -> u32 {
        let mut groups: BTreeMap<u32, Vec<Square>> = BTreeMap::new();
        let positions = self.left.take().unwrap_or_else(|| self.on_largest_rings(question));
        for position in positions {
            groups.entry(self.grid.distance(position, question)).or_default().push(position);
        }
        let mut assessor = Assessor::new(self.grid);
        let has_choice = groups.len() > 1;
        let (answer, left) = groups
            .into_iter()
            .max_by_key(|(_, group)| has_choice.then(|| assessor.hardness(group)))
            .expect("some position always fits");
        self.left = Some(left);
        answer
    }

    /// Whether `square` fits every answer.
    pub(crate) fn allows(&self, square: Square) -> bool {
        self.left.as_ref().is_none_or(|left| left.contains(&square))
    }

    /// A position other than `guess` that fits every answer.
    pub(crate) fn alternative(&self, guess: Square) -> Option<Square> {
        match &self.left {
            Some(left) => left.iter().copied().find(|&square| square != guess),
            None => self.grid.board().squares().find(|&square| square != guess),
        }
    }

    fn on_largest_rings(&self, centre: Square) -> Vec<Square> {
        let radius = |square| self.grid.distance(square, centre) as usize;
        let mut sizes = vec![0_u32; self.grid.side() as usize + 2];
        self.grid.board().squares().for_each(|square| sizes[radius(square)] += 1);

        let mut radii: Vec<usize> = (0..sizes.len()).collect();
        radii.sort_by_key(|&radius| Reverse(sizes[radius]));
        radii.iter().skip(SHORTLIST).for_each(|&radius| sizes[radius] = 0);
        self.grid.board().squares().filter(|&square| sizes[radius(square)] > 0).collect()
    }
}
