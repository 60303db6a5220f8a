//! One run of an entry, under a time limit.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::process::{Child, Command, ExitStatus};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use wait_timeout::ChildExt;

/// How much of the end of an entry's output is read.
const TAIL: u64 = 2000;
/// How often a wait looks for Ctrl-C.
const POLL: Duration = Duration::from_millis(50);

pub enum Ending {
    Solved { questions: u64, time: Duration },
    Failed(String),
}

pub struct Entry<'a> {
    program: &'a OsString,
    arguments: &'a [OsString],
    time_limit: Duration,
    /// The entry has a process group of its own, which Ctrl-C does not reach. This is the signal
    /// that has come in its place, or 0.
    signal: Arc<AtomicUsize>,
}

impl<'a> Entry<'a> {
    pub fn new(command: &'a [OsString], time_limit: Duration) -> Result<Self> {
        let (program, arguments) = command.split_first().context("no entry was given")?;
        let signal = Arc::default();
        #[cfg(unix)]
        for &number in signal_hook::consts::TERM_SIGNALS {
            signal_hook::flag::register_usize(number, Arc::clone(&signal), number as usize)?;
        }
        Ok(Self { program, arguments, time_limit, signal })
    }

    /// Plays the game that the line `input` describes.
    pub fn play(&self, input: &str) -> Result<Ending> {
        // With files in place of pipes, an entry that reads nothing or writes a lot blocks nobody.
        let scratch = || tempfile::tempfile().context("cannot make a temporary file");
        let (mut stdin, stdout, stderr) = (scratch()?, scratch()?, scratch()?);
        writeln!(stdin, "{input}")?;
        stdin.rewind()?;
        let mut command = Command::new(self.program);
        command
            .args(self.arguments)
            .stdin(stdin)
            .stdout(stdout.try_clone()?)
            .stderr(stderr.try_clone()?);
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);

        let started = Instant::now();
        let child =
            command.spawn().with_context(|| format!("cannot run {}", self.program.display()))?;
        let status = self.wait(child, started)?;
        let time = started.elapsed();
        #[cfg(unix)]
        if let signal @ 1.. = self.signal.load(Ordering::SeqCst) {
            // The entry is gone, so this program can now end as the signal meant it to.
            signal_hook::low_level::emulate_default_handler(signal as i32)?;
        }

        let said = tail(stderr)?;
        let count =
            said.rsplit_once("questions: ").and_then(|(_, rest)| rest.lines().next()?.parse().ok());
        let why = match (status, count) {
            (Some(status), Some(questions)) if status.success() => {
                let written = tail(stdout)?;
                let Some(stray) =
                    written.lines().find(|line| *line != "OK" && !line.starts_with("x = "))
                else {
                    return Ok(Ending::Solved { questions, time });
                };
                format!("wrote '{stray}' to stdout, which the task forbids")
            }
            (Some(status), None) if status.success() => {
                "ended without the shim's verdict; is it linked with the shim?".to_owned()
            }
            // The judge's status for a game that it could not start, which is no fault of the entry's.
            (Some(status), None) if status.code() == Some(2) && said.contains("skolib: ") => {
                bail!("{}", said.trim_end())
            }
            (Some(status), _) => format!("failed ({status})"),
            (None, _) => format!("ran past the time limit of {} s", self.time_limit.as_secs_f64()),
        };
        Ok(Ending::Failed(
            said.lines().fold(format!("the entry {why}"), |text, line| text + "\n  " + line),
        ))
    }

    /// The entry's status, or `None` if it had to be stopped, with all that it started.
    fn wait(&self, mut child: Child, started: Instant) -> io::Result<Option<ExitStatus>> {
        while let Some(left) = self.time_limit.checked_sub(started.elapsed())
            && self.signal.load(Ordering::SeqCst) == 0
        {
            if let Some(status) = child.wait_timeout(left.min(POLL))? {
                return Ok(Some(status));
            }
        }
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&child),
            rustix::process::Signal::KILL,
        );
        child.kill()?;
        child.wait().map(|_| None)
    }
}

fn tail(mut file: File) -> io::Result<String> {
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(TAIL)))?;
    let mut bytes = Vec::new();
    file.take(TAIL).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
