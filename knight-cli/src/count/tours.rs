//! `knight count tours`.

use std::io::Write;
use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use indicatif::{DecimalBytes, HumanDuration};
use knight_core::Error;
use knight_core::count::{Arithmetic, Modulo, U64, U128};
use knight_core::tour::{Estimate, Problem, Workers};
use num_bigint::BigUint;
use rayon::prelude::*;

use super::arithmetic::{Exact, modulus};
use crate::memory::Usage;
use crate::outcome::tell;
use crate::output::Destination;
use crate::progress;
use crate::tour::wanted::{self, Wanted};

const LONG_WORK: Duration = Duration::from_secs(2);

/// Count the tours that `knight tour --all` lists, without listing them
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  knight count tours 5 --from a1
  knight count tours 8 --closed
  knight count tours 5x10000 --closed --modulo 1000000007

A tour and its reverse are two, but --closed with no --from counts each cycle once.
For a knight the short side may be 8 if the tours are closed, and 7 if not.
8x8 takes about 2 GB of memory. RAYON_NUM_THREADS=N limits the cores that it takes.")]
pub struct Args {
    #[command(flatten)]
    wanted: wanted::Args,
    /// Write the remainder after division by M
    #[arg(long, value_name = "M", value_parser = modulus, allow_hyphen_values = true)]
    modulo: Option<Modulo>,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let wanted = self.wanted.read(None)?;
        let (count, kind) = match wanted.count_solutions()? {
            Some(count) => {
                // Multiplying by 1 reduces a count of 64 bits, which `Modulo::number` cannot take.
                let remainder = self.modulo.and_then(|modulo| modulo.multiply(&count, &1));
                (remainder.unwrap_or(count).into(), "tours that have the given steps")
            }
            None => (sweep(&wanted, self.modulo)?, kind(&wanted)),
        };
        Destination::default().write(0, |out| writeln!(out, "{count}"))?;
        let remainder = if self.modulo.is_some() { "; this is the remainder" } else { "" };
        tell(format_args!("counted {kind}{remainder}"));
        Ok(())
    }
}

fn kind(wanted: &Wanted) -> &'static str {
    match (wanted.closed, wanted.first, wanted.last) {
        (true, None, _) => "closed tours, each cycle once",
        (true, Some(_), _) => "closed tours from the first square, each cycle in both directions",
        (false, None, None) => "open and closed tours, a tour and its reverse as two",
        (false, Some(_), None) => "tours from the first square, with the last anywhere",
        (false, None, Some(_)) => "tours to the last square, with the first anywhere",
        (false, Some(_), Some(_)) => "tours from the first square to the last",
    }
}

fn sweep(wanted: &Wanted, modulo: Option<Modulo>) -> Result<BigUint> {
    let (problem, cores) = (&wanted.problem, Cores::default());
    let count = || {
        // Short numbers are far quicker and smaller, and on a small board they are nearly always enough.
        let short = match (modulo, wanted.setting.free_area()) {
            (Some(modulo), _) => cores.count(problem, modulo)?,
            (None, ..=80) => cores.count(problem, U64)?,
            (None, 81..=140) => cores.count(problem, U128)?,
            _ => None,
        };
        short.map_or_else(|| cores.count(problem, Exact)?.context("the count overflowed"), Ok)
    };
    let status = || {
        format!("counting: stage {} of {}", cores.stage.load(Relaxed), cores.stages.load(Relaxed))
    };
    progress::watch(count, status)?
}

/// Says what long work will take, and refuses it if that is clearly more than the machine has.
/// Other systems than Linux can find more memory than they report as free.
fn announce(estimate: Estimate) -> Result<()> {
    let (bytes, left) = (estimate.bytes as u64, Usage::now().left);
    let (needed, free) = (DecimalBytes(bytes), DecimalBytes(left));
    ensure!(
        bytes / 3 < left || !cfg!(target_os = "linux"),
        "this count would take roughly {needed} of memory, and only {free} are free"
    );
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    let time =
        Duration::from_secs_f64(estimate.seconds) / cores.min(rayon::current_num_threads()) as u32;
    if time > LONG_WORK {
        let time = HumanDuration(time);
        tell(format_args!("this will take roughly {time} and {needed} of memory; {free} are free"));
    }
    Ok(())
}

/// Spreads the jobs over all cores, and notes how far the count is.
#[derive(Default)]
struct Cores {
    stage: AtomicUsize,
    stages: AtomicUsize,
}

impl Cores {
    /// `None` if the count is too large for the `arithmetic`.
    fn count<A>(&self, problem: &Problem, arithmetic: A) -> Result<Option<BigUint>>
    where
        A: Arithmetic<Number: Send + Sync + Into<BigUint>> + Sync,
    {
        problem.estimate_count::<A>().map(announce).transpose()?;
        match problem.count_with(arithmetic, self) {
            Ok(count) => Ok(Some(count.into())),
            Err(Error::Overflow) => Ok(None),
            Err(Error::TooHard) => bail!(
                "the board is too wide to count: a sweep would hold more than 17 squares at once, \
                 which is the limit; for a knight the short side may be 8 with --closed, and 7 without"
            ),
            Err(why) => bail!("cannot count these tours: {why}"),
        }
    }
}

impl Workers for Cores {
    fn spread<T: Send>(&self, jobs: &mut [T], work: impl Fn(&mut T) + Sync) {
        jobs.par_iter_mut().with_max_len(1).for_each(&work);
    }

    fn progress(&self, stage: usize, stages: usize) {
        self.stages.store(stages, Relaxed);
        self.stage.store(stage, Relaxed);
    }
}
