//! `knight sko prove`: the strategy's whole game tree, on every core.

use std::time::Instant;

use anyhow::Result;
use knight_core::locate::{Proof, ProofError};
use rayon::prelude::*;

use super::Sizes;
use crate::outcome::Negative;
use crate::progress::{self, print_line};
use crate::values::Place;

pub fn run(Sizes(boards): &Sizes) -> Result<()> {
    let started = Instant::now();
    let total: u64 = boards.iter().map(|board| board.area()).sum();
    let bar = progress::beside_stdout("proving", Some(total));
    print_line(&bar, "    n  worst   mean  needed for")?;
    let (mut worst, mut questions) = (0, 0);
    for board in boards {
        let (side, done) = (board.width(), bar.position());
        let proof = Proof::new(side)?;
        let share = board.area() / u64::from(proof.parts().end);
        let parts =
            proof.parts().into_par_iter().map(|part| proof.check(part)).inspect(|_| bar.inc(share));
        let report = parts.collect::<Result<Vec<_>, _>>().and_then(|parts| proof.merge(parts));
        let report = report.map_err(|error| match error {
            ProofError::Lost(knight) => {
                Negative(format!("n = {side}: the knight on {} is not found", Place::Xy(knight)))
            }
            other => Negative(format!("n = {side}: {other}")),
        })?;
        bar.set_position(done + board.area());
        worst = worst.max(report.worst);
        questions += report.questions;
        let (mean, position) = (report.mean(), Place::Xy(report.worst_position));
        print_line(&bar, &format!("{side:5}  {:5}  {mean:.3}  {position}", report.worst))?;
    }
    #[expect(clippy::cast_precision_loss, reason = "both counts are far below 2^52")]
    let mean = questions as f64 / total as f64;
    let seconds = started.elapsed().as_secs_f64();
    print_line(
        &bar,
        &format!(
            "positions: {total}, all found; worst case: {worst}; mean: {mean:.3}; time: {seconds:.1} s"
        ),
    )
}
