//! The order in which the links are taken, and the steps that follow from it.

use alloc::vec;
use alloc::vec::Vec;

use super::graph::{LinkGraph, Vertex, Vertices};
use super::pairing::Pairing;
use super::pattern::{Set, only};
use super::step::{Balance, Step};
use crate::Square;

/// The most squares on a frontier, with the anchor. Ends come in pairs, so one square more than a
/// pairing has ends is safe.
const MAX_FRONTIER: usize = Pairing::MAX_ENDS as usize + 1;

/// Two sweeps that start from opposite sides and end on the same frontier.
pub(super) struct Plan {
    /// The steps with which both begin, taken only once. On a symmetric board that is all of them.
    pub(super) shared: Vec<Step>,
    /// The further steps of the upper and of the lower half.
    pub(super) own: [Vec<Step>; 2],
    /// For each place of the lower half's last frontier, that square's place in the upper's.
    pub(super) places: Vec<usize>,
    /// An estimate by which to compare plans.
    cost: u64,
}

/// For each vertex but the anchor, a number that says how early a sweep comes to it.
type Order = Vec<i64>;

impl Plan {
    /// The cheapest of a few plans, or `None` if all are too wide. It takes three squares or more.
    pub(super) fn best(graph: &LinkGraph) -> Option<Self> {
        let mut best: Option<Self> = None;
        for turn in [|square| square, Square::transposed] {
            let reading = |down: i64, right: i64| -> Order {
                let squares = graph.squares.iter().map(|&square| turn(square));
                squares
                    .map(|at| ((down * i64::from(at.y)) << 32) + right * i64::from(at.x))
                    .collect()
            };
            // The lower half is read as a half turn or a mirror would show it.
            let upper = reading(1, 1);
            for lower in [reading(-1, -1), reading(-1, 1)] {
                for joiners in [false, true] {
                    let plan = Self::new(graph, joiners, [&upper, &lower]);
                    best = best.into_iter().chain(plan).min_by_key(|plan| plan.cost);
                }
            }
        }
        best.or_else(|| {
            let starts = [0, graph.farthest].into_iter().flat_map(|at| [(at, false), (at, true)]);
            let plans = starts.filter_map(|(start, joiners)| {
                let upper = winding(graph, joiners, start)?;
                Self::new(graph, joiners, [&upper, &upper.iter().map(|time| -time).collect()])
            });
            plans.min_by_key(|plan| plan.cost)
        })
    }

    fn new(graph: &LinkGraph, joiners: bool, orders: [&Order; 2]) -> Option<Self> {
        let mut upper: Vec<Vertex> =
            (0..graph.anchor()).filter(|&v| graph.colours[v as usize] == joiners).collect();
        // With a joiner in each half, only the two together can close the cycle.
        if upper.len() < 2 {
            return None;
        }
        upper.sort_by_key(|&vertex| orders[0][vertex as usize]);
        let mut lower = upper.split_off(upper.len().div_ceil(2));
        lower.sort_by_key(|&vertex| orders[1][vertex as usize]);

        let mut is_met = vec![false; graph.squares.len()];
        let prospects = prospects(graph, joiners);
        let mut half = |own: &[Vertex], order| {
            let mut half = Half { prospects: prospects.clone(), ..Half::default() };
            for &joiner in own {
                // A square's tie to the anchor comes just before the first joiner next to it.
                let mut near = graph.neighbours[joiner as usize].clone();
                near.retain(|vertex| !core::mem::replace(&mut is_met[*vertex as usize], true));
                sort(&mut near, order);
                for vertex in near.into_iter().chain([joiner]) {
                    half.take(graph, vertex, joiners, order)?;
                }
            }
            Some(half)
        };
        let (mut upper, mut lower) = (half(&upper, orders[0])?, half(&lower, orders[1])?);

        let shared = upper.steps.iter().zip(&lower.steps).take_while(|(a, b)| a == b).count();
        let place = |vertex| upper.frontier.iter().rev().position(|other| other == vertex);
        Some(Self {
            places: lower.frontier.iter().rev().filter_map(place).collect(),
            cost: upper.costs.iter().chain(&lower.costs[shared..]).sum(),
            own: [upper.steps.split_off(shared), lower.steps.split_off(shared)],
            shared: upper.steps,
        })
    }

    /// All steps, and the join as one more.
    pub(super) fn len(&self) -> usize {
        self.shared.len() + self.own[0].len() + self.own[1].len() + 1
    }
}

/// The anchor, which no order has, comes first.
fn sort(vertices: &mut Vertices, order: &Order) {
    vertices.sort_unstable_by_key(|&vertex| order.get(vertex as usize));
}

/// What the links that are not yet taken hold for a square.
#[derive(Clone, Copy, Default)]
struct Prospect {
    offers: u32,
    sure_moves: u32,
}

fn prospects(graph: &LinkGraph, joiners: bool) -> Vec<Prospect> {
    let mut prospects = vec![Prospect::default(); graph.anchor() as usize + 1];
    for link in (0..graph.anchor()).filter_map(|vertex| graph.link(vertex, joiners)) {
        link.offered.iter().for_each(|&vertex| prospects[vertex as usize].offers += 1);
        link.required.iter().for_each(|&vertex| prospects[vertex as usize].sure_moves += 1);
    }
    prospects
}

/// One of the two sweeps, while it is planned.
#[derive(Default)]
struct Half {
    steps: Vec<Step>,
    costs: Vec<u64>,
    /// The square that came last is last here, and has place 0.
    frontier: Vec<Vertex>,
    prospects: Vec<Prospect>,
    /// The joiners so far, less the squares that have left. Each counts two moves.
    surplus: i32,
}

impl Half {
    /// Adds the step for the link of `vertex`, if it has one. `None` if that is too wide.
    fn take(
        &mut self,
        graph: &LinkGraph,
        vertex: Vertex,
        joiners: bool,
        order: &Order,
    ) -> Option<()> {
        let Some(link) = graph.link(vertex, joiners) else { return Some(()) };
        link.offered.iter().for_each(|&vertex| self.prospects[vertex as usize].offers -= 1);
        link.required.iter().for_each(|&vertex| self.prospects[vertex as usize].sure_moves -= 1);
        let mut entering = link.offered.clone();
        entering.retain(|vertex| !self.frontier.contains(vertex));
        sort(&mut entering, order);
        self.frontier.extend_from_slice(&entering);

        let mut step = Step {
            entering: entering.len() as u32,
            is_optional: link.is_optional,
            ..Step::default()
        };
        for (place, vertex) in self.frontier.iter().rev().enumerate() {
            let Prospect { offers, sure_moves } = self.prospects[*vertex as usize];
            let member_if = |condition: bool| Set::from(condition) * only(place);
            step.offered |= member_if(link.offered.contains(vertex));
            step.required |= member_if(link.required.contains(vertex));
            step.leaving |= member_if(offers == 0);
            step.urgent |= member_if(offers == 1);
            step.awaited |= member_if(sure_moves > 0);
        }
        if graph.has_free_end_on_each_colour() {
            // Every link offers the anchor, so it came first and never leaves.
            self.surplus += i32::from(!link.is_optional);
            let anchor = only(self.frontier.len() - 1);
            step.balance = Some(Balance { anchor, moves: 2 * self.surplus });
            self.surplus -= step.leaving.count_ones() as i32;
        }
        self.frontier.retain(|&vertex| self.prospects[vertex as usize].offers > 0);
        (self.frontier.len() <= MAX_FRONTIER).then(|| {
            self.steps.push(step);
            // Each further square brings about four times the states.
            self.costs.push(1 << (2 * self.frontier.len()));
        })
    }
}

/// An order for shapes that no straight sweep suits, such as a bent corridor. From `start` on, it
/// takes the joiner that widens the frontier least. `None` once that is too wide.
fn winding(graph: &LinkGraph, joiners: bool, start: Vertex) -> Option<Order> {
    let near = |vertex: Vertex| &graph.neighbours[vertex as usize];
    let mut order: Order = vec![0; graph.squares.len()];
    let mut waiting: Vec<usize> = graph.neighbours.iter().map(Vertices::len).collect();
    let is_joiner = graph.colours[start as usize] == joiners;
    let mut frontier = vec![if is_joiner { near(start)[0] } else { start }];
    for time in 1.. {
        let growth = |&joiner: &Vertex| {
            let change = |vertex: &Vertex| {
                i32::from(!frontier.contains(vertex)) - i32::from(waiting[*vertex as usize] == 1)
            };
            near(joiner).iter().map(change).sum::<i32>()
        };
        let candidates = frontier.iter().flat_map(|&vertex| near(vertex)).copied();
        let untaken = candidates.filter(|&joiner| order[joiner as usize] == 0);
        let Some(joiner) = untaken.min_by_key(growth) else { break };
        order[joiner as usize] = time;
        for &vertex in near(joiner) {
            waiting[vertex as usize] -= 1;
            if !frontier.contains(&vertex) {
                frontier.push(vertex);
            }
        }
        frontier.retain(|&vertex| waiting[vertex as usize] > 0);
        if frontier.len() > MAX_FRONTIER {
            return None;
        }
    }
    Some(order)
}
