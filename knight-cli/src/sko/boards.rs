//! Plays one board after another under a progress bar, for both `judge` and `stress`.

use std::time::Instant;

use anyhow::Result;
use knight_core::locate::Arena;

use super::engine::{Engine, Schedule, Tally};
use crate::progress::{self, print_line};

/// The bar's steps for each board.
const STEPS: u32 = 1000;

/// Writes `heading`, and then the line that `row` makes of each board's games.
pub fn play_all(
    engine: &Engine,
    schedules: Vec<Schedule>,
    heading: &str,
    mut row: impl FnMut(Arena, &Tally) -> Result<String>,
) -> Result<()> {
    let steps = u64::from(STEPS);
    let bar = progress::beside_stdout("playing", Some(steps * schedules.len() as u64));
    print_line(&bar, heading)?;
    let mut before: Option<(Arena, Tally)> = None;
    for (index, mut schedule) in (0..).zip(schedules) {
        if let Some((arena, tally)) = &before {
            schedule.learn_from(*arena, tally);
        }
        let (arena, started) = (schedule.arena, Instant::now());
        // A board is done when its games or its time run out, whichever comes first.
        let tally = engine.survey(&schedule, &|games| {
            let by_time = schedule.budget.map_or(0.0, |it| started.elapsed().div_duration_f64(it));
            let done =
                (steps * games / arena.board().area()).max((by_time * f64::from(STEPS)) as u64);
            bar.set_position(steps * index + done.min(steps));
        })?;
        print_line(&bar, &row(arena, &tally)?)?;
        before = Some((arena, tally));
    }
    Ok(())
}

/// The share of the positions that were played, if that is not all. It is never rounded up.
pub fn share_played(arena: Arena, tally: &Tally) -> Option<String> {
    let positions = arena.board().area();
    (tally.games < positions).then(|| match 10_000 * tally.games / positions {
        0 => "<0.01%".to_owned(),
        hundredths => format!("{}.{:02}%", hundredths / 100, hundredths % 100),
    })
}
