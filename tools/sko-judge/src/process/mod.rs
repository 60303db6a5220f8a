//! A running entry, with everything that it starts. This module watches it, and knows no game.
//!
//! Its stdout and stderr are pipes, of which only a little is kept, so a flood fills no disk. Its
//! calls come over a socket of their own. Dropping it ends all its processes.

mod census;
mod foul;
mod stderr_log;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "windows.rs")]
mod system;

use std::fs::File;
use std::io::{Seek, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
pub use census::{Offspring, OrphanGuard, peak_memory};
pub use foul::Foul;
use sko_lib_shim::internal::{ADDRESS_VARIABLE, GAME_VARIABLE, Message, Order};
pub use stderr_log::StderrLog;
use system::Channels;
pub use system::{exit_status, raise_stack, socket_from_parent};

use crate::signals;

/// How often memory, processes and signals are looked at. An entry that eats memory as fast as
/// the system can give it gains about 50 MB in that time.
const TICK: Duration = Duration::from_millis(25);

/// How often all processes are looked at while calls keep coming. That costs as much as several
/// games, so in between only the one that calls is.
const BUSY_CENSUS: Duration = Duration::from_millis(250);

/// The shortest sleep while waiting for a process to exit, which wakes nobody.
const SHORTEST_NAP: Duration = Duration::from_micros(50);

/// How much of stdout is kept: more than the shim's own verdict, and enough for a message.
const KEPT_STDOUT: usize = 60;

/// The most processes at once. It leaves room for a wrapper such as `cargo run` on many cores.
const MAX_PROCESSES: usize = 200;

/// The most resident memory that an entry may have.
#[derive(Clone, Copy)]
pub struct MemoryLimit {
    pub megabytes: u64,
    /// Whether a sanitizer keeps a shadow of the entry's memory.
    pub has_shadow: bool,
}

impl MemoryLimit {
    /// The system counts a sanitizer's memory with the entry's, so room is made for the most that it
    /// takes: four bytes of shadow for each byte, and the 256 MB that it holds back once freed, with
    /// as much again to spare.
    fn bytes(self) -> u64 {
        (if self.has_shadow { 5 * self.megabytes + 512 } else { self.megabytes }) << 20
    }
}

/// What a wait ends with.
pub enum Event {
    Said(Message),
    /// The process that was started has ended. Its copies are reported by their originals.
    Exited(ExitStatus),
    TimedOut,
}

pub struct Process {
    child: Child,
    channels: Channels,
    /// Shares its position with the entry's stdin.
    stdin: File,
    /// The start of what it wrote there.
    pub stdout: Vec<u8>,
    pub stderr: StderrLog,
    /// The process that made the latest call.
    speaker: Option<u32>,
    memory_limit: MemoryLimit,
    last_tick: Instant,
    last_census: Instant,
}

impl Process {
    /// Starts `command` with the line `input` on stdin. Only `may_call` gives it a socket.
    pub fn start(
        mut command: Command,
        input: &str,
        may_call: bool,
        memory_limit: MemoryLimit,
        stderr: StderrLog,
    ) -> Result<Self> {
        signals::check()?;
        let mut stdin = tempfile::tempfile().context("cannot make a temporary file")?;
        stdin.write_all(format!("{input}\n").as_bytes())?;
        stdin.rewind()?;
        command.stdin(stdin.try_clone()?).stdout(Stdio::piped()).stderr(Stdio::piped());
        command.env_remove(ADDRESS_VARIABLE).env_remove(GAME_VARIABLE);

        let mut channels = Channels::default();
        if may_call {
            command.env(ADDRESS_VARIABLE, channels.listen().context("cannot open a socket")?);
        }
        let child = channels
            .spawn(&mut command)
            .with_context(|| format!("cannot run {}", command.get_program().display()))?;
        let (stdout, last_tick) = (Vec::new(), Instant::now());
        Ok(Self {
            child,
            channels,
            stdin,
            stdout,
            stderr,
            speaker: None,
            memory_limit,
            last_tick,
            last_census: last_tick,
        })
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// If the entry is gone, the next wait says so.
    pub fn send(&self, order: Order) {
        self.channels.send(order);
    }

    /// Waits for at most `patience`. All that the entry wrote before the event has been read.
    pub fn wait(&mut self, patience: Duration) -> Result<Event> {
        let started = Instant::now();
        loop {
            self.tick(started)?;
            let nap = if self.channels.are_closing() { started.elapsed() / 4 } else { TICK };
            if let Some(message) = self.listen(nap.clamp(SHORTEST_NAP, TICK))? {
                return Ok(Event::Said(message));
            }
            if let Some(status) = self.child.try_wait()? {
                let (stdout, stderr) = (&mut self.stdout, &mut self.stderr);
                self.channels
                    .drain(|bytes| keep_start(stdout, bytes), |bytes| stderr.add(bytes))?;
                self.check_stdout()?;
                return Ok(Event::Exited(status));
            }
            if started.elapsed() > patience {
                return Ok(Event::TimedOut);
            }
        }
    }

    pub fn has_read_stdin(&mut self) -> bool {
        self.stdin.stream_position().is_ok_and(|position| position > 0)
    }

    pub fn check_memory(&self, bytes: u64) -> Result<()> {
        let limit = self.memory_limit.megabytes;
        let why = || format!("used more than {limit} MB of memory (--memory-limit sets that)");
        ensure!(bytes <= self.memory_limit.bytes(), Foul(why()));
        Ok(())
    }

    fn listen(&mut self, timeout: Duration) -> Result<Option<Message>> {
        let (stdout, stderr) = (&mut self.stdout, &mut self.stderr);
        let message = self.channels.poll(
            timeout,
            |bytes| keep_start(stdout, bytes),
            |bytes| stderr.add(bytes),
        )?;
        self.speaker = message.map(|message| message.process).or(self.speaker);
        self.check_stdout()?;
        Ok(message)
    }

    /// A shim that does not call the judge writes its own short verdict there.
    fn check_stdout(&self) -> Result<()> {
        let is_allowed = if self.speaker.is_some() {
            self.stdout.is_empty()
        } else {
            self.stdout.len() < KEPT_STDOUT
        };
        ensure!(is_allowed, Foul::of_stdout(&self.stdout));
        Ok(())
    }

    fn tick(&mut self, silent_since: Instant) -> Result<()> {
        if self.last_tick.elapsed() < TICK {
            return Ok(());
        }
        self.last_tick = Instant::now();
        signals::check()?;
        if silent_since.elapsed() < TICK && self.last_census.elapsed() < BUSY_CENSUS {
            let resident = self.speaker.and_then(|speaker| peak_memory(speaker).resident);
            return self.check_memory(resident.unwrap_or(0));
        }
        self.last_census = Instant::now();
        let census = census::take(self.child.id(), MAX_PROCESSES);
        let too_many = || Foul(format!("started more than {MAX_PROCESSES} processes"));
        ensure!(census.processes <= MAX_PROCESSES, too_many());
        self.check_memory(census.largest_memory)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        system::kill_all(&mut self.child);
    }
}

fn keep_start(kept: &mut Vec<u8>, bytes: &[u8]) {
    kept.extend(bytes.iter().take(KEPT_STDOUT - kept.len()));
}
