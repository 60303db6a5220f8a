//! A running entry, with everything that it starts. This module watches it, and knows no game.
//!
//! Its stdout and stderr are pipes, of which only a little is kept, so a flood fills no disk. Its
//! calls come over a socket of their own. Dropping it ends all its processes.

pub mod census;
mod foul;
mod stderr_log;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "windows.rs")]
mod system;

use std::fs::File;
use std::io::{Seek, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use census::{Peak, peak_memory};
pub use foul::Foul;
use sko_lib_shim::internal::{ADDRESS_VARIABLE, GAME_VARIABLE, Message, Order};
pub use stderr_log::StderrLog;
use system::Channels;
pub use system::{exit_status, raise_stack, socket_from_parent};

use crate::signals;

/// How often memory and signals are looked at. An entry that eats memory as fast as
/// the system can give it gains about 50 MB in that time.
const TICK: Duration = Duration::from_millis(25);

/// The judge learns of a copy only from its first call. So after this long without a call, it looks
/// at the memory of the entry's whole family, which costs as much as several games.
const LONG_SILENCE: Duration = Duration::from_millis(100);

/// `poll` does not report an exit, so we check repeatedly, and sleep at least this long between.
const SHORTEST_NAP: Duration = Duration::from_micros(50);

/// How much of stdout is kept, to quote in a message.
const KEPT_STDOUT: usize = 60;

/// The most memory that an entry may have.
#[derive(Clone, Copy)]
pub struct MemoryLimit {
    pub megabytes: u64,
    pub measure: Measure,
}

/// Which memory counts towards the limit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Measure {
    /// All that is mapped, used or not, as on the task's own judge.
    AddressSpace,
    /// Only what is used.
    Resident,
    /// What is used, with room for a sanitizer's shadow of it.
    ResidentWithShadow,
}

impl MemoryLimit {
    fn check(self, peak: &Peak) -> Result<()> {
        let Self { megabytes, measure } = self;
        // A sanitizer takes up to four bytes of shadow for each byte, and holds back 256 MB of freed
        // memory. It gets room for that, and 256 MB to spare.
        let room =
            if measure == Measure::ResidentWithShadow { 5 * megabytes + 512 } else { megabytes };
        if peak.resident > Some(room << 20) {
            bail!(Foul(format!(
                "used more than {megabytes} MB of memory (--memory-limit sets that)"
            )));
        }
        match peak.address_space {
            Some(bytes) if measure == Measure::AddressSpace && bytes > room << 20 => {
                bail!(Foul(format!(
                    "took {} MB of address space. Szkopuł holds all of it, used or not, against the \
                 limit of {megabytes} MB (--memory-limit sets that)",
                    bytes.div_ceil(1 << 20)
                )))
            }
            _ => Ok(()),
        }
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
    stdout: Vec<u8>,
    pub stderr: StderrLog,
    /// The process that made the latest call.
    speaker: Option<u32>,
    memory_limit: MemoryLimit,
    last_tick: Instant,
    last_census: Instant,
}

impl Process {
    /// Starts `command` with the line `input` on stdin. If the file's position moves, the entry read it.
    pub fn start(
        mut command: Command,
        input: &str,
        memory_limit: MemoryLimit,
        stderr: StderrLog,
    ) -> Result<Self> {
        signals::check()?;
        let mut stdin = tempfile::tempfile().context("cannot make a temporary file")?;
        stdin.write_all(format!("{input}\n").as_bytes())?;
        stdin.rewind()?;
        command.stdin(stdin.try_clone()?).stdout(Stdio::piped()).stderr(Stdio::piped());
        command.env_remove(GAME_VARIABLE);

        let mut channels = Channels::default();
        command.env(ADDRESS_VARIABLE, channels.listen().context("cannot open a socket")?);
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

    /// Whether the latest call came from the process that was started, and not from behind a wrapper
    /// or from a copy.
    pub fn is_the_speaker(&self) -> bool {
        self.speaker == Some(self.child.id())
    }

    /// If the entry is gone, the next wait says so.
    pub fn send(&self, order: Order) {
        self.channels.send(order);
    }

    /// Waits until `waited` passes `patience`. All that the entry wrote before the event has been read.
    pub fn wait(&mut self, waited: &mut Duration, patience: Duration) -> Result<Event> {
        let started = Instant::now();
        loop {
            let round = Instant::now();
            self.tick(started)?;
            let nap = if self.channels.are_closing() { started.elapsed() / 4 } else { TICK };
            let message = self.listen(nap.clamp(SHORTEST_NAP, TICK))?;
            // A longer round means that the judge itself was held up, as by Ctrl-Z.
            *waited += round.elapsed().min(LONG_SILENCE);
            if let Some(message) = message {
                return Ok(Event::Said(message));
            }
            if let Some(status) = self.child.try_wait()? {
                let (stdout, stderr) = (&mut self.stdout, &mut self.stderr);
                self.channels
                    .drain(|bytes| keep_start(stdout, bytes), |bytes| stderr.add(bytes))?;
                self.check_stdout()?;
                return Ok(Event::Exited(status));
            }
            if *waited > patience {
                return Ok(Event::TimedOut);
            }
        }
    }

    pub fn has_read_stdin(&mut self) -> bool {
        self.stdin.stream_position().is_ok_and(|position| position > 0)
    }

    /// The peak memory of the process that made the latest call. It fails if that is past the limit.
    pub fn weigh(&self) -> Result<Peak> {
        let peak = peak_memory(self.speaker.unwrap_or(self.child.id()));
        self.memory_limit.check(&peak).map(|()| peak)
    }

    fn listen(&mut self, timeout: Duration) -> Result<Option<Message>> {
        let (stdout, stderr) = (&mut self.stdout, &mut self.stderr);
        let message = self.channels.poll(
            timeout,
            |bytes| keep_start(stdout, bytes),
            |bytes| stderr.add(bytes),
        )?;
        self.speaker = message.as_ref().map(|message| message.process).or(self.speaker);
        self.check_stdout()?;
        Ok(message)
    }

    /// Until a call has come, the output may be from a program that cannot reach the judge at all.
    fn check_stdout(&self) -> Result<()> {
        ensure!(self.speaker.is_none() || self.stdout.is_empty(), Foul::of_stdout(&self.stdout));
        Ok(())
    }

    fn tick(&mut self, silent_since: Instant) -> Result<()> {
        if self.last_tick.elapsed() < TICK {
            return Ok(());
        }
        self.last_tick = Instant::now();
        signals::check()?;
        if silent_since.max(self.last_census).elapsed() < LONG_SILENCE {
            return self.weigh().map(drop);
        }
        self.last_census = Instant::now();
        let family = census::family(self.child.id());
        family.into_iter().try_for_each(|id| self.memory_limit.check(&peak_memory(id)))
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
