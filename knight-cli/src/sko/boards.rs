//! What `judge` and `stress` share: how games are played, and one board after another under a bar.

use std::num::NonZero;
use std::time::{Duration, Instant};

use anyhow::Result;
use sko_judge::{Engine, Rules, Schedule, Tally};

use crate::outcome::tell;
use crate::progress::{self, print_line};

/// The bar's steps for each board.
const STEPS: u32 = 1000;

/// How far games may share a process, and the machine.
#[derive(clap::Args, Clone, Copy)]
pub struct Sharing {
    /// Start the entry anew for each game, as on Windows, and never copy its process
    #[arg(long)]
    no_fork: bool,
    /// The most games to play at once [default: one for each core]
    #[arg(long, value_name = "COUNT")]
    jobs: Option<NonZero<u8>>,
}

impl Sharing {
    pub fn rules(self, time_limit: Duration, max_megabytes: u64) -> Result<Rules> {
        let rules = Rules::new(time_limit, max_megabytes)?;
        Ok(Rules { may_fork: !self.no_fork, jobs: self.jobs, ..rules })
    }
}

pub fn remark(remarks: impl IntoIterator<Item = String>) {
    remarks.into_iter().for_each(|remark| tell(format_args!("knight: {remark}")));
}

/// Writes `heading`, and then the line that `row` makes of each board's games.
pub fn play_all(
    engine: &Engine,
    schedules: Vec<Schedule>,
    heading: &str,
    mut row: impl FnMut(&Tally) -> Result<String>,
) -> Result<Vec<Tally>> {
    let steps = u64::from(STEPS);
    let bar = progress::beside_stdout("playing", Some(steps * schedules.len() as u64));
    print_line(&bar, heading)?;
    let mut tallies = Vec::new();
    for (index, mut schedule) in (0..).zip(schedules) {
        tallies.last().inspect(|before| schedule.learn_from(before));
        let (area, started) = (schedule.arena.board().area(), Instant::now());
        // A board is done when its games or its time run out, whichever comes first.
        let tally = engine.survey(&schedule, &|games| {
            let by_time = schedule.budget.map_or(0.0, |it| started.elapsed().div_duration_f64(it));
            let done = (steps * games / area).max((by_time * f64::from(STEPS)) as u64);
            bar.set_position(steps * index + done.min(steps));
        })?;
        print_line(&bar, &row(&tally)?)?;
        tallies.push(tally);
    }
    Ok(tallies)
}

/// The share of the positions that were played, if that is not all. It is never rounded up.
pub fn share_played(tally: &Tally) -> Option<String> {
    (!tally.is_complete()).then(|| match 10_000 * tally.played() / tally.arena.board().area() {
        0 => "<0.01%".to_owned(),
        hundredths => format!("{}.{:02}%", hundredths / 100, hundredths % 100),
    })
}
