//! Turns a full cover into one cycle, by giving the random and the exhaustive search turns.
//!
//! Shaking finds nearly every tour at once but proves nothing, and branching decides everything but
//! may take too long. Each round is twice as long as the last, so whichever suits the board gets a
//! fixed share of the effort, and little is lost on a board that is easy. Late rounds also seek a
//! proof by [`tolls`], which settles most boards that branching cannot.

use super::branch::exhaust;
use super::cover::Cover;
use super::deductions::Deductions;
use super::effort::Effort;
use super::filter::tighten;
use super::shake::shake;
use super::tolls;
use super::vertex::ByVertex;
use crate::tour::noise::Noise;
use crate::tour::{Reason, Unsolved};

/// The effort of one shake, for each vertex. Listing the seams anew costs about an eighth of it.
const SHAKE_EFFORT: u64 = 16;
/// The effort that branching gets for each shake and vertex: an equal share.
const BRANCH_EFFORT: u64 = 16;
/// Branching starts in the round with so many shakes. Before that its effort would cover only a
/// few assumptions.
const SHAKES_BEFORE_BRANCHING: u64 = 4;
/// Tolls are tried from the round with so many shakes on. They need hundreds of passes over the
/// graph, and nearly every tour is found sooner.
const SHAKES_BEFORE_TOLLS: u64 = 64;
/// Their effort for each shake and vertex. It comes on top, so that it never costs a tour.
const TOLL_EFFORT: u64 = 8;

/// A cover with one cycle, made from the full `cover`.
pub(super) fn join(
    known: &mut Deductions,
    mut cover: Cover,
    noise: &mut Noise,
    effort: &mut Effort,
) -> Result<Cover, Unsolved> {
    let vertices = u64::from(cover.len());
    let mut failures = ByVertex::filled(cover.len(), 0);
    let mut shakes = 1;
    loop {
        for _ in 0..shakes {
            if effort.is_spent() {
                return Err(Unsolved::Undecided);
            }
            let cycles = cover.splice(known);
            effort.spend(2 * vertices);
            let share = &mut effort.share(SHAKE_EFFORT * vertices);
            if cycles.count == 1 || shake(known, &mut cover, &cycles, noise, share) {
                return Ok(cover);
            }
        }
        tighten(known, &mut cover, effort)?;
        if shakes >= SHAKES_BEFORE_BRANCHING {
            let share = &mut effort.share(BRANCH_EFFORT * shakes * vertices);
            match exhaust(known, cover.clone(), &mut failures, share) {
                Err(Unsolved::Undecided) => {}
                decided => return decided,
            }
        }
        let extra = &mut Effort::new(TOLL_EFFORT * shakes * vertices);
        if shakes >= SHAKES_BEFORE_TOLLS && tolls::refute(known, extra) {
            return Err(Reason::Tolls.into());
        }
        shakes *= 2;
    }
}
