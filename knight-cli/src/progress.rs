//! Progress bars. They are drawn on stderr, only on a terminal, and erased when dropped.

use std::io::{self, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use indicatif::{DecimalBytes, ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use crate::memory::Usage;
use crate::outcome::{Unfinished, tell};
use crate::workers;

/// Work that ends sooner than this shows no bar.
const DELAY: Duration = Duration::from_millis(300);
/// How often a bar is drawn, even while the work reports nothing.
const TICK: Duration = Duration::from_millis(100);

/// When a log gets its first line. Each further one comes at twice the time.
const FIRST_LOG_LINE: Duration = Duration::from_secs(2);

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
        let (starting, started) = mpsc::channel::<()>();
        // With no memory left for a thread, the work goes on without a bar.
        let _ = thread::Builder::new().spawn(move || {
            drop(starting);
            thread::sleep(DELAY);
            if let Some(bar) = weak.upgrade() {
                bar.set_draw_target(ProgressDrawTarget::stderr());
            }
            while weak.upgrade().map(|bar| bar.tick()).is_some() {
                thread::sleep(TICK);
            }
        });
        // A thread aborts if the work has used up the memory before it has started.
        let _ = started.recv();
    }
    bar
}

/// A bar for work that writes to stdout. There is none in a pipe, whose reader may use the
/// terminal.
pub fn beside_stdout(label: &'static str, total: Option<u64>) -> ProgressBar {
    if stdout_is_pipe() { ProgressBar::hidden() } else { bar(label, total) }
}

/// Runs `work`, which may fill the memory, with a thread for each core. Meanwhile this thread shows
/// `status` and the memory in use: beside a spinner, or with no terminal in a line now and then.
pub fn watch<T: Send>(work: impl FnOnce() -> T + Send, status: impl Fn() -> String) -> Result<T> {
    workers::start()?;
    let (start, spinner, (sender, result)) = (Instant::now(), bar("", None), mpsc::channel());
    let mut next_log_line = ProgressDrawTarget::stderr().is_hidden().then_some(FIRST_LOG_LINE);
    rayon::in_place_scope(|scope| {
        scope.spawn(move |_| drop(sender.send(work())));
        loop {
            match result.recv_timeout(TICK / 4) {
                Err(RecvTimeoutError::Timeout) => {}
                ended => return Ok(ended?),
            }
            let usage = Usage::now();
            usage.exit_if_critical();
            let line = format!("{}, {} of memory,", status(), DecimalBytes(usage.used));
            if let Some(due) = next_log_line.as_mut().filter(|due| start.elapsed() >= **due) {
                tell(format_args!("{line} {}s", due.as_secs()));
                *due *= 2;
            }
            spinner.set_message(line);
        }
    })
}

#[cfg(unix)]
fn stdout_is_pipe() -> bool {
    use std::os::unix::fs::FileTypeExt;
    let metadata = same_file::Handle::stdout().and_then(|stdout| stdout.as_file().metadata());
    metadata
        .is_ok_and(|metadata| metadata.file_type().is_fifo() || metadata.file_type().is_socket())
}

#[cfg(not(unix))]
fn stdout_is_pipe() -> bool {
    !io::IsTerminal::is_terminal(&io::stdout())
}

/// Writes a line of a verdict's report to stdout, without tearing `bar`.
pub fn print_line(bar: &ProgressBar, line: &str) -> Result<()> {
    match bar.suspend(|| writeln!(io::stdout(), "{line}")) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Err(Unfinished.into()),
        written => written.context("cannot write to stdout"),
    }
}
