//! A judge that puts off choosing the knight, and gives the answer that is hardest to go on from.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::hardness::Assessor;
use super::{Arena, Oracle};
use crate::Square;

/// Only this many first answers, the commonest, are weighed, so that no large board is stored.
/// That is all of them up to a side of about 45.
const SHORTLIST: usize = 32;

/// An [`Oracle`] that keeps every position that fits its answers, and gives the answer that leaves
/// the hardest set. The same questions always get the same answers.
///
/// "Hardest" means for a player who makes no mistake, exactly so up to a side of 10. It cannot know
/// where a given player is weak, so its game is a lower bound on that player's worst case.
///
/// # Examples
///
/// ```
/// use knight_core::locate::{Adversary, Arena, locate};
///
/// let mut adversary = Adversary::new(Arena::judged(50)?);
/// let guess = locate(50, &mut adversary)?;
/// assert!(adversary.allows(guess));
/// assert_eq!(adversary.alternative(guess), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Adversary {
    arena: Arena,
    /// The positions that fit every answer, or `None` while that is the whole board.
    left: Option<Vec<Square>>,
}

impl Adversary {
    /// An adversary that has answered nothing yet.
    #[must_use]
    pub const fn new(arena: Arena) -> Self {
        Self { arena, left: None }
    }

    /// Whether `square` fits every answer.
    #[must_use]
    pub fn allows(&self, square: Square) -> bool {
        match &self.left {
            Some(left) => left.contains(&square),
            None => self.arena.board().contains(square),
        }
    }

    /// A position other than `guess` that fits every answer.
    #[must_use]
    pub fn alternative(&self, guess: Square) -> Option<Square> {
        match &self.left {
            Some(left) => left.iter().copied().find(|&square| square != guess),
            None => self.arena.board().squares().find(|&square| square != guess),
        }
    }

    /// The squares that give one of the [`SHORTLIST`] commonest answers to the question `centre`.
    fn on_largest_rings(&self, centre: Square) -> Vec<Square> {
        let radius = |square| self.arena.distance(square, centre) as usize;
        let mut sizes = alloc::vec![0_u32; self.arena.distance_bound() as usize + 1];
        self.arena.board().squares().for_each(|square| sizes[radius(square)] += 1);

        let mut radii: Vec<usize> = (0..sizes.len()).collect();
        radii.sort_by_key(|&radius| Reverse(sizes[radius]));
        radii.truncate(SHORTLIST);
        radii.iter().flat_map(|&radius| self.arena.ring_around(centre, radius as u32)).collect()
    }
}

impl Oracle for Adversary {
    /// The first answer takes O(side²).
    ///
    /// # Panics
    ///
    /// If `question` is off the board.
    fn distance_to(&mut self, question: Square) -> u32 {
        assert!(self.arena.board().contains(question), "the question is off the board");
        let mut groups: BTreeMap<u32, Vec<Square>> = BTreeMap::new();
        let positions = self.left.take().unwrap_or_else(|| self.on_largest_rings(question));
        for position in positions {
            groups.entry(self.arena.distance(position, question)).or_default().push(position);
        }
        let mut assessor = Assessor::new(self.arena);
        let has_choice = groups.len() > 1;
        let (answer, left) = groups
            .into_iter()
            .max_by_key(|(_, group)| has_choice.then(|| assessor.hardness(group)))
            .expect("some position always fits");
        self.left = Some(left);
        answer
    }
}
