//! Counts tours without listing them. `docs/counting.md` explains it with a picture.
//!
//! A sweep takes the squares of one colour in turn, and gives each its two moves. All that the rest
//! of the board needs to know of the choices so far is the *state* of the *frontier*, the squares
//! with neighbours on both sides: how many moves each has, and which of them a path joins. So the
//! ways to reach a state are only counted. Two sweeps, from opposite sides, meet in the middle.
//!
//! | Job | Module |
//! | --- | --- |
//! | Make the tour a cycle of links | [`graph`] |
//! | Choose their order, and work out each step | [`plan`] |
//! | Hold the states | [`pattern`], [`pairing`], [`layer`] |
//! | Take a step | [`step`] |
//! | Repeat steps on a long board | [`replay`] |
//! | Put the halves together | [`join`] |
//! | Foretell the memory and the time | [`estimate`] |

mod estimate;
mod graph;
mod join;
mod layer;
mod pairing;
mod pattern;
mod plan;
mod replay;
mod step;
mod workers;

use alloc::borrow::Cow;

pub use estimate::Estimate;
pub(super) use workers::Alone;
pub use workers::Workers;

use super::demand::{Demand, Ending};
use crate::Error;
use crate::count::Arithmetic;
use graph::LinkGraph;
use layer::Layer;
use plan::Plan;
use replay::{Recording, Watch};
use step::Step;

pub(super) const MAX_AREA: u64 = 1_000_000;

pub(super) fn tours<A>(
    demand: &Demand,
    arithmetic: &A,
    workers: &impl Workers,
) -> Result<A::Number, Error>
where
    A: Arithmetic + Sync,
    A::Number: Send + Sync,
{
    demand.require_sound()?;
    let leaper = demand.require_leaper()?;
    let free_squares = demand.board.storable(MAX_AREA)? - demand.blocked.len();
    let is_closed = demand.ending == Ending::Closed;
    // The sweeps count cycles. Each is two tours if it can be walked both ways.
    let directions = match (demand.ending, demand.start) {
        (Ending::Closed, Some(_)) | (Ending::Anywhere, None) => 2,
        _ => 1,
    };
    let Some(graph) = (free_squares > 0).then(|| LinkGraph::new(demand, leaper)).flatten() else {
        return Ok(arithmetic.number(0));
    };
    if free_squares <= 2 {
        // There is no cycle. The one path has a reverse only if that starts on another square.
        let has_reverse = free_squares == 2 && !is_closed;
        return Ok(arithmetic.number(if has_reverse { directions } else { 1 }));
    }
    let plan = Plan::best(&graph).ok_or(Error::TooHard)?;
    drop(graph);
    let cycles = Counter { arithmetic, workers, begun: 0, steps: plan.len() }.cycles(&plan);
    let tours =
        cycles.and_then(|count| arithmetic.multiply(&count, &arithmetic.number(directions)));
    tours.ok_or(Error::Overflow)
}

/// `None` if the count takes no sweep, or is refused.
pub(super) fn estimate<A: Arithmetic>(demand: &Demand) -> Option<Estimate> {
    let leaper = demand.require_sound().and_then(|()| demand.require_leaper()).ok()?;
    demand.board.storable(MAX_AREA).ok().filter(|area| area - demand.blocked.len() > 2)?;
    let plan = Plan::best(&LinkGraph::new(demand, leaper)?)?;
    Some(estimate::of::<A>(&plan, demand.leaps().len() > 4))
}

/// Carries out a plan. Its methods give `None` if the arithmetic fails.
struct Counter<'a, A, W> {
    arithmetic: &'a A,
    workers: &'a W,
    begun: usize,
    steps: usize,
}

impl<A, W> Counter<'_, A, W>
where
    A: Arithmetic + Sync,
    A::Number: Send + Sync,
    W: Workers,
{
    fn cycles(&mut self, plan: &Plan) -> Option<A::Number> {
        let first = Layer::first(self.arithmetic.number(1));
        let shared = self.sweep(&first, &plan.shared)?;
        let (upper, lower) =
            (self.sweep(&shared, &plan.own[0])?, self.sweep(&shared, &plan.own[1])?);
        self.begin(1);
        join::count([&upper, &lower], &plan.places, self.arithmetic, self.workers)
    }

    fn sweep<'l>(
        &mut self,
        start: &'l Layer<A::Number>,
        mut steps: &[Step],
    ) -> Option<Cow<'l, Layer<A::Number>>> {
        let (arithmetic, workers) = (self.arithmetic, self.workers);
        let (mut layer, mut watch) = (Cow::Borrowed(start), Watch::default());
        while let Some(step) = steps.first() {
            if let Some((length, rounds)) = watch.rounds(&layer, steps) {
                let layer = layer.to_mut();
                layer.sort();
                if let Some(recording) = Recording::new(layer, &steps[..length], workers) {
                    recording.replay(layer, rounds, arithmetic, workers, || self.begin(length))?;
                    steps = &steps[length * rounds..];
                    continue;
                }
            }
            self.begin(1);
            layer =
                Cow::Owned(step.apply(&layer, |sum, term| arithmetic.add(sum, term), workers)?);
            steps = &steps[1..];
        }
        Some(layer)
    }

    fn begin(&mut self, steps: usize) {
        self.workers.progress(self.begun + 1, self.steps);
        self.begun += steps;
    }
}
