//! The table of results against their baselines and targets, in Markdown.

use std::fmt::Write;

use crate::results::{BASELINE, Measurement};
use crate::targets::{self, Target};

const HEADINGS: [&str; 5] = ["Benchmark", "Time", "ns a square", "Against the baseline", "Target"];

/// The columns are padded, so that the same text reads well in a terminal.
pub fn markdown(run: &[Measurement]) -> String {
    let mut ordered: Vec<&Measurement> = run.iter().collect();
    ordered.sort_by_key(|result| {
        (run.iter().position(|first| first.group == result.group), result.entry != BASELINE)
    });
    let mut rows = vec![HEADINGS.map(String::from), HEADINGS.map(|_| "---".into())];
    rows.extend(ordered.into_iter().map(|result| row(result, result.baseline(run))));

    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
    let widths: Vec<usize> = (0..HEADINGS.len()).filter_map(width).collect();
    let mut table = String::new();
    for row in &rows {
        for (cell, width) in row.iter().zip(&widths) {
            write!(table, "| {cell:width$} ").unwrap();
        }
        table.push_str("|\n");
    }
    table
}

fn row(result: &Measurement, baseline: Option<&Measurement>) -> [String; 5] {
    let baseline = baseline.filter(|_| result.entry != BASELINE);
    let ratio = baseline.map(|baseline| result.nanoseconds / baseline.nanoseconds);
    let target = ratio.zip(targets::of(&result.name()));
    [
        format!("`{}`", result.name()),
        time(result.nanoseconds),
        result.squares.map(|squares| figure(result.nanoseconds / squares)).unwrap_or_default(),
        ratio.map(comparison).unwrap_or_default(),
        target.map(|(ratio, target)| verdict(ratio, target)).unwrap_or_default(),
    ]
}

/// Three significant digits, or all those before the point.
fn figure(value: f64) -> String {
    let decimals = (2.0 - value.log10().floor()).clamp(0.0, 6.0) as usize;
    format!("{value:.decimals$}")
}

fn time(nanoseconds: f64) -> String {
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "µs")];
    let (size, unit) =
        units.into_iter().find(|&(size, _)| nanoseconds >= size).unwrap_or((1.0, "ns"));
    format!("{} {unit}", figure(nanoseconds / size))
}

fn comparison(ratio: f64) -> String {
    if ratio < 1.0 {
        format!("{}× faster", figure(1.0 / ratio))
    } else {
        format!("{}× the time", figure(ratio))
    }
}

fn verdict(ratio: f64, target: Target) -> String {
    let (met, wanted) = match target {
        Target::AtMost(times) => (ratio <= times, format!("at most {times}×")),
        Target::Faster(times) => (ratio * times <= 1.0, format!("{times}× faster")),
    };
    format!("{wanted}: {}", if met { "met" } else { "**missed**" })
}
