//! Joins the cycles that splicing leaves, by random exchanges where they meet.
//!
//! A *seam* is a spare edge between two cycles. To link it, each of its vertices must drop a link,
//! their former partners must take new ones, and so on until the chain closes:
//!
//! ```text
//!   a ·seam· b             a ────── b
//!   │        │             ·        ·
//!   f        c      →      f        c
//!   ·        ·             │        │
//!   e ────── d             e ······ d
//! ```
//!
//! An exchange is kept if it makes no more cycles than there were. Most leave their number as it
//! is, but move the seams to where another exchange may succeed.

use alloc::vec::Vec;

use super::cover::{Cover, CycleLabels};
use super::deductions::Deductions;
use super::effort::Effort;
use super::sequences::Sequences;
use super::vertex::{Footprints, Vertex};
use crate::tour::noise::Noise;
use crate::tour::sort::merge_sort;

// Boards cut from random tours take the same time for nearly any of these values. They were chosen
// on seeded open tours of 3 × 30,000, the hardest boards to shake that are known.

/// The chance in percent of each further step away from a seam, before an exchange is tried.
/// 20 and 50 did about as well, and 75 worse.
const STRAY_PERCENT: u32 = 33;
/// One in so many exchanges that make more cycles is kept, as a way out of a dead end. 16 took
/// three times as long.
const SETBACK_ODDS: u32 = 64;
/// The number of heads that the search for a chain may always go on from. 8 and 32 did about as
/// well, and 100 worse.
const LEAST_HEADS: u32 = 16;
/// How many it may try for each pass over the seams that gained nothing. A long chain cuts many
/// cycles, which is worth it only when short ones get nowhere. With no such limit the search took
/// five times as long.
const HEADS_PER_IDLE_PASS: u32 = 8;
/// The chance in percent of skipping a chain, so that the shortest is not the only one tried.
/// 50 did as well, and 5 worse.
const SKIP_PERCENT: u32 = 25;

/// The effort of moving one vertex in [`Sequences`], which takes a few splays.
const SEQUENCE_EFFORT: u64 = 4;

struct Shaker<'a> {
    known: &'a Deductions<'a>,
    cover: &'a mut Cover,
    noise: &'a mut Noise,
    effort: &'a mut Effort,
    sequences: Sequences,
    footprints: Footprints,
    heads: Vec<Vertex>,
    /// The exchange in hand, as [`Cover::exchange`] takes it.
    chain: Vec<Vertex>,
    /// The passes over the seams since the number of cycles last reached a new low.
    idle_passes: u32,
}

/// Shakes a full cover until it is one cycle, it has no seam that is known of, or the effort is
/// spent. Returns whether it is one cycle.
pub(super) fn shake(
    known: &Deductions,
    cover: &mut Cover,
    cycles: &CycleLabels,
    noise: &mut Noise,
    effort: &mut Effort,
) -> bool {
    let mut seams = Vec::new();
    for a in 0..known.graph.free_squares() {
        let across = known.usable(a).filter(|&b| b > a && cycles.labels[a] != cycles.labels[b]);
        seams.extend(across.map(|b| (a, b)));
    }
    let mut count = cycles.count;
    let (sequences, footprints) = (Sequences::new(cover), Footprints::new(cover.len()));
    let (heads, chain) = (Vec::new(), Vec::new());
    let mut shaker =
        Shaker { known, cover, noise, effort, sequences, footprints, heads, chain, idle_passes: 0 };
    let mut fewest = count;
    'passes: while !seams.is_empty() {
        for (a, b) in core::mem::take(&mut seams) {
            if count == 1 || shaker.effort.is_spent() {
                break 'passes;
            }
            shaker.effort.spend(SEQUENCE_EFFORT);
            if shaker.sequences.together(a, b) {
                continue;
            }
            seams.push((a, b));
            if let Some(growth) = shaker.try_exchange(a, b) {
                count = count.saturating_add_signed(growth);
                // The links that were dropped are the likeliest new seams.
                let dropped = shaker.chain.chunks_exact(2);
                seams.extend(dropped.map(|link| (link[0].min(link[1]), link[0].max(link[1]))));
            }
        }
        merge_sort(&mut seams, |seam| seam);
        seams.dedup();
        shaker.idle_passes = if count < fewest { 0 } else { shaker.idle_passes + 1 };
        fewest = fewest.min(count);
    }
    debug_assert_eq!(count, cover.label_cycles().count);
    count == 1
}

impl Shaker<'_> {
    /// Tries one exchange at or near a seam. If it is kept, returns the growth in cycles.
    fn try_exchange(&mut self, a: Vertex, b: Vertex) -> Option<i32> {
        let (mut a, mut b) = if self.noise.below(2) == 0 { (a, b) } else { (b, a) };
        // What keeps two cycles apart may lie a few moves from the seam.
        while self.noise.below(100) < STRAY_PERCENT && !self.known.graph.is_anchor(b) {
            let onward = self.noise.below(self.known.degree(b));
            (a, b) = (b, self.known.usable(b).nth(onward as usize)?);
        }
        if self.cover.links(a).has(b) {
            return None;
        }
        self.find_chain(a, b)?;
        self.effort.spend(SEQUENCE_EFFORT * self.chain.len() as u64);
        let growth = self.sequences.exchange(&self.chain);
        if growth <= 0 || self.noise.below(SETBACK_ODDS) == 0 {
            self.cover.exchange(&self.chain);
            return Some(growth);
        }
        // The same chain the other way round undoes the exchange.
        self.chain[1..].reverse();
        self.sequences.exchange(&self.chain);
        None
    }

    /// Looks for a short random chain that links `a` to `b`.
    ///
    /// A *head* is a vertex that would drop a link and so needs a new one, as `c` and `e` do in the
    /// drawing. The chain closes when a head can take the partner that `a` drops, there `f`.
    fn find_chain(&mut self, a: Vertex, b: Vertex) -> Option<()> {
        let (known, cover) = (self.known, &*self.cover);
        // Each doubling of the heads is half as likely, so all scales get the same effort.
        let mut max_heads = LEAST_HEADS;
        let longest = cover.len().min(self.idle_passes.saturating_mul(HEADS_PER_IDLE_PASS));
        while max_heads < longest && self.noise.below(2) == 0 {
            max_heads *= 2;
        }
        self.footprints.clear();
        self.footprints.reach(a, a);
        self.footprints.reach(b, a);
        self.heads.clear();
        self.heads.extend(cover.loose(known, b).filter(|&head| self.footprints.reach(head, b)));
        for _ in 0..max_heads {
            if self.heads.is_empty() {
                break;
            }
            self.effort.spend(1);
            let head = self.heads.swap_remove(self.noise.below(self.heads.len() as u32) as usize);
            let closes =
                |&last: &Vertex| known.is_usable(head, last) && !cover.links(head).has(last);
            if let Some(last) = cover.loose(known, a).find(closes) {
                if self.noise.below(100) >= SKIP_PERCENT {
                    self.chain.clear();
                    self.chain.extend(self.footprints.back_from(head));
                    self.chain.push(last);
                    self.chain.reverse();
                    return Some(());
                }
            }
            // An anchor's neighbours are all over the board, so it may only close a chain.
            if known.graph.is_anchor(head) {
                continue;
            }
            for pivot in cover.spare(known, head) {
                if !cover.links(a).has(pivot) && self.footprints.reach(pivot, head) {
                    let onward = cover.loose(known, pivot);
                    self.heads.extend(onward.filter(|&next| self.footprints.reach(next, pivot)));
                }
            }
        }
        None
    }
}
