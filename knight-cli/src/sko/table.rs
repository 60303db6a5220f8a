//! `knight sko judge` without `--game`: one board after another, with a row for each.

use std::time::{Duration, Instant};

use anyhow::Result;
use itertools::Itertools;
use knight_core::locate::Arena;
use sko_judge::{Cost, Engine, Game, Replays, Tally, least_possible};

use crate::progress::{self, print_line};

/// The bar's steps for each board.
const STEPS: u32 = 1000;

/// Plays each board for at most `budget`, and gives the most that a game took.
pub fn show(
    engine: &Engine,
    arenas: &[Arena],
    budget: Duration,
    counts_failures: bool,
) -> Result<Cost> {
    let steps = u64::from(STEPS);
    let bar = progress::beside_stdout("playing", Some(steps * arenas.len() as u64));
    let failed = if counts_failures { "  failed" } else { "" };
    print_line(
        &bar,
        &format!("    n  worst  least     mean         CPU     memory  played{failed}  worst game"),
    )?;
    let (mut tallies, mut replays) = (Vec::new(), Replays::default());
    for (index, &arena) in (0..).zip(arenas) {
        let started = Instant::now();
        // A board is done when its games or its time run out, whichever comes first.
        let tally = engine.survey(arena, budget, &|games| {
            let by_time = started.elapsed().div_duration_f64(budget) * f64::from(STEPS);
            let done = (steps * games / arena.board().area()).max(by_time as u64);
            bar.set_position(steps * index + done.min(steps));
        })?;
        replays.check(engine, &tally)?;
        if Some(&arena) == arenas.last() {
            replays.finish(engine)?;
        }
        print_line(&bar, &row(&tally, replays.differing.is_some(), counts_failures))?;
        tallies.push(tally);
    }
    let most = tallies.iter().map(|tally| tally.most).fold(Cost::default(), Cost::max);
    print_line(&bar, &summary(&tallies, most.questions, replays.differing))?;
    Ok(most)
}

fn row(tally: &Tally, is_random: bool, counts_failures: bool) -> String {
    let (side, least) = (tally.arena.side(), least_possible(tally.arena));
    let [worst, mean] = tally.mean().map_or(["-", "-"].map(String::from), |mean| {
        [at_least_if(is_random || !tally.is_complete(), tally.most.questions), format!("{mean:.3}")]
    });
    let least = at_least_if(!least.is_exact(), least.least.into());
    let ([cpu, memory], played) = (cpu_and_memory(tally.most), share_played(tally));
    let failed = if counts_failures { format!("  {:>6}", tally.failed) } else { String::new() };
    format!(
        "{side:5}  {worst:>5}  {least:>5}  {mean:>7}  {cpu:>10}  {memory:>9}  {played:>6}{failed}  {}",
        tally.worst_game()
    )
}

/// The share of the positions that were played. It is never rounded up.
fn share_played(tally: &Tally) -> String {
    match 10_000 * tally.played() / tally.arena.board().area() {
        0 => "<0.01%".to_owned(),
        10_000 => "all".to_owned(),
        hundredths => format!("{}.{:02}%", hundredths / 100, hundredths % 100),
    }
}

fn summary(tallies: &[Tally], worst: u64, differing: Option<Game>) -> String {
    let sides = |is_meant: fn(&&Tally) -> bool| {
        let sides = tallies.iter().filter(is_meant).map(|tally| tally.arena.side()).join(", ");
        (!sides.is_empty()).then_some(sides)
    };
    if let Some(sides) = sides(|tally| tally.failed > 0) {
        let failed: u64 = tallies.iter().map(|tally| tally.failed).sum();
        return format!("failed games: {failed}, at n = {sides}");
    }
    let causes = [
        differing
            .map(|game| format!("the entry's questions differed when '{game}' was played again")),
        sides(|tally| !tally.is_complete()).map(|sides| format!("--budget ran out at n = {sides}")),
    ];
    match causes.iter().flatten().join(", and ") {
        causes if causes.is_empty() => format!("worst case: {worst}, with every position played"),
        causes => format!("worst case: at least {worst}, a lower bound: {causes}"),
    }
}

fn at_least_if(is_lower_bound: bool, count: u64) -> String {
    format!("{}{count}", if is_lower_bound { ">=" } else { "" })
}

pub fn cpu_and_memory(cost: Cost) -> [String; 2] {
    let cpu = cost.cpu_time.map(|time| format!("{:.1} ms", time.as_secs_f64() * 1000.0));
    let tenths = cost.memory.map(|bytes| (10 * bytes) >> 20);
    let memory = tenths.map(|tenths| format!("{}.{} MB", tenths / 10, tenths % 10));
    [cpu, memory].map(|figure| figure.unwrap_or_else(|| "-".to_owned()))
}
