//! Reads what criterion measured in this run from the files that it saves.

use std::fs;
use std::path::Path;
use std::time::SystemTime;

use anyhow::{Context, Result};
use serde_json::Value;

/// The entry that the rest of its group is judged by.
pub const BASELINE: &str = "baseline";

/// One benchmark's result.
pub struct Measurement {
    /// For example `divide/1000`.
    pub group: String,
    /// For example `walk`.
    pub entry: String,
    /// Criterion's estimate of the time of one iteration.
    pub nanoseconds: f64,
    /// The squares that one iteration works on, if the group counts them.
    pub squares: Option<f64>,
    finished: SystemTime,
}

impl Measurement {
    pub fn name(&self) -> String {
        format!("{}/{}", self.group, self.entry)
    }

    pub fn baseline<'a>(&self, run: &'a [Self]) -> Option<&'a Self> {
        run.iter().find(|other| other.group == self.group && other.entry == BASELINE)
    }
}

/// The results saved below `directory` since `start`, in the order of their making. The directory
/// also holds those of earlier runs, which must not be set against this one's.
pub fn since(start: SystemTime, directory: &Path) -> Result<Vec<Measurement>> {
    let mut run = Vec::new();
    for file in walkdir::WalkDir::new(directory) {
        let file = file?;
        if file.path().ends_with("new/estimates.json") {
            let finished = file.metadata()?.modified()?;
            if finished >= start {
                let context = || format!("cannot read {}", file.path().display());
                run.push(read(file.path(), finished).with_context(context)?);
            }
        }
    }
    run.sort_by_key(|measurement| measurement.finished);
    Ok(run)
}

fn read(estimates: &Path, finished: SystemTime) -> Result<Measurement> {
    let json = |path: &Path| anyhow::Ok(serde_json::from_slice::<Value>(&fs::read(path)?)?);
    let about = json(&estimates.with_file_name("benchmark.json"))?;
    let estimates = json(estimates)?;
    let name = about["full_id"].as_str().context("it has no name")?;
    let (group, entry) = name.rsplit_once('/').context("its name is not GROUP/ENTRY")?;
    // Criterion prints the slope where it has fitted one, and the mean otherwise.
    let estimate = |kind: &str| estimates[kind]["point_estimate"].as_f64();
    Ok(Measurement {
        group: group.to_owned(),
        entry: entry.to_owned(),
        nanoseconds: estimate("slope").or(estimate("mean")).context("it has no time")?,
        squares: about["throughput"]["Elements"].as_f64().filter(|&squares| squares > 1.0),
        finished,
    })
}
