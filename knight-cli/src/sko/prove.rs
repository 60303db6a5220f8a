//! `knight sko prove`: the strategy's whole game tree, on every core.

use std::time::Instant;

use anyhow::Result;
use indicatif::ProgressBar;
use knight_core::Board;
use knight_core::locate::{Proof, ProofError, Report};
use rayon::prelude::*;

use super::{Sizes, sides};
use crate::outcome::Negative;
use crate::progress::{self, print_line};
use crate::values::Place;
use crate::workers;

/// Play our strategy against every position, and report its worst case for each size
#[derive(clap::Args)]
#[command(after_help = "Example:\n  knight sko prove 4..100 --max-questions 5")]
pub struct Args {
    /// The sides, with both ends included, up to 10000
    #[arg(value_name = "A..B", value_parser = sides)]
    sizes: Sizes,
    /// Exit with 1, after the whole table, if any game takes more questions
    #[arg(long, value_name = "M")]
    max_questions: Option<u32>,
}

impl Args {
    pub fn run(self) -> Result<()> {
        workers::start()?;
        let started = Instant::now();
        let boards = self.sizes.0.iter().map(|arena| arena.board());
        let total: u64 = boards.clone().map(Board::area).sum();
        let bar = progress::beside_stdout("proving", Some(total));
        print_line(&bar, "    n  worst   mean  needed for")?;
        let mut reports = Vec::new();
        for board in boards {
            let (side, report) = (board.width(), prove(board, &bar)?);
            let (mean, position) = (report.mean(), Place::Xy(report.worst_position));
            print_line(&bar, &format!("{side:5}  {:5}  {mean:.3}  {position}", report.worst))?;
            reports.push((side, report));
        }
        print_line(&bar, &summary(&reports, started.elapsed().as_secs_f64()))?;
        self.max_questions.map_or(Ok(()), |limit| require_at_most(limit, &reports))
    }
}

/// Plays every game on `board`, and moves `bar` on by its area.
fn prove(board: Board, bar: &ProgressBar) -> Result<Report> {
    let (side, done) = (board.width(), bar.position());
    let proof = Proof::new(side)?;
    let share = board.area() / u64::from(proof.parts().end);
    let parts =
        proof.parts().into_par_iter().map(|part| proof.check(part)).inspect(|_| bar.inc(share));
    let report = parts.collect::<Result<Vec<_>, _>>().and_then(|parts| proof.merge(parts));
    bar.set_position(done + board.area());
    Ok(report.map_err(|error| match error {
        ProofError::Lost(knight) => {
            Negative(format!("n = {side}: the knight on {} is not found", Place::Xy(knight)))
        }
        other => Negative(format!("n = {side}: {other}")),
    })?)
}

fn summary(reports: &[(u32, Report)], seconds: f64) -> String {
    let sum = |count: fn(&Report) -> u64| reports.iter().map(|(_, of)| count(of)).sum::<u64>();
    let (positions, fallbacks) = (sum(|of| of.positions), sum(|of| of.fallback_games));
    let worst = reports.iter().map(|(_, report)| report.worst).max().unwrap_or(0);
    #[expect(clippy::cast_precision_loss, reason = "both counts are far below 2^52")]
    let mean = sum(|of| of.questions) as f64 / positions as f64;
    format!(
        "positions: {positions}, all found; worst case: {worst}; mean: {mean:.3}; \
         time: {seconds:.1} s; fallback games: {fallbacks}"
    )
}

fn require_at_most(limit: u32, reports: &[(u32, Report)]) -> Result<()> {
    let mut over = reports.iter().filter(|(_, report)| report.worst > limit);
    let Some((side, report)) = over.next() else { return Ok(()) };
    Err(Negative(format!(
        "n = {side}: the knight on {} takes {} questions, and the limit is {limit} \
         (sizes over it: {} of {})",
        Place::Xy(report.worst_position),
        report.worst,
        1 + over.count(),
        reports.len(),
    ))
    .into())
}
