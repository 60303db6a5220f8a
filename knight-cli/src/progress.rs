//! Progress bars. They are drawn on stderr, only on a terminal, and erased when dropped.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

/// Work that ends sooner than this shows no bar.
const DELAY: Duration = Duration::from_millis(300);

/// A bar for `total` units of work, or a spinner where the total is unknown.
pub fn bar(label: &'static str, total: Option<u64>) -> ProgressBar {
    let template = match total {
        Some(_) => "{msg} {wide_bar} {percent}%, {eta} left",
        None => "{spinner} {msg} {elapsed}",
    };
    let bar = ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden())
        .with_style(ProgressStyle::with_template(template).expect("both templates are well formed"))
        .with_message(label)
        .with_finish(ProgressFinish::AndClear);
    if !ProgressDrawTarget::stderr().is_hidden() {
        let weak = bar.downgrade();
        std::thread::spawn(move || {
            std::thread::sleep(DELAY);
            if let Some(bar) = weak.upgrade() {
                bar.set_draw_target(ProgressDrawTarget::stderr());
                bar.enable_steady_tick(Duration::from_millis(100));
            }
        });
    }
    bar
}

/// Writes a line to stdout without tearing `bar`.
pub fn print_line(bar: &ProgressBar, line: &str) -> Result<()> {
    bar.suspend(|| writeln!(io::stdout(), "{line}")).context("cannot write to stdout")
}
