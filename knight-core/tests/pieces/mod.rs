//! Pieces as plain lists of moves.

use knight_core::Square;

pub type Step = (i32, i32);

/// The moves of the (`a`, `b`) leaper, each once.
pub fn leaps((a, b): (u32, u32)) -> Vec<Step> {
    let (a, b) = (a as i32, b as i32);
    distinct(vec![(a, b), (b, a), (-a, b), (-b, a), (a, -b), (b, -a), (-a, -b), (-b, -a)])
}

/// Moves of any kind, each once: several leaps, moves that can be taken back, moves that only go
/// forward, a few stray ones, or none at all.
pub fn any_steps(random: &mut fastrand::Rng) -> Vec<Step> {
    let (longest, most) = (random.i32(1..=4), [2, 4, 7, 20][random.usize(..4)]);
    let mut steps: Vec<Step> = (0..random.usize(..=most))
        .map(|_| (random.i32(-longest..=longest), random.i32(-longest..=longest)))
        .collect();
    match random.u8(..5) {
        0 => {
            let lengths = steps.iter().take(3).map(|(a, b)| (a.unsigned_abs(), b.unsigned_abs()));
            steps = lengths.flat_map(leaps).collect();
        }
        1 => steps.extend(steps.clone().iter().map(|(dx, dy)| (-dx, -dy))),
        2 => steps.retain(|&(_, dy)| dy > 0),
        _ => {}
    }
    distinct(steps)
}

pub fn step_between(from: Square, to: Square) -> Step {
    (to.x as i32 - from.x as i32, to.y as i32 - from.y as i32)
}

fn distinct(mut steps: Vec<Step>) -> Vec<Step> {
    steps.sort_unstable();
    steps.dedup();
    steps
}
