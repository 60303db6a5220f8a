//! The judge's end of the conversation with one entry. Every rule of the task is checked here.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::process::ExitStatus;
use std::time::{Duration, SystemTime};

use anyhow::{Error, Result, bail, ensure};
use knight_core::Square;
use knight_core::locate::Arena;
use sko_lib_shim::internal::{FromOne, Game, Order, Signal, square_from_one};

use super::rules::Rules;
use super::tally::Win;
use crate::entry::Entry;
use crate::process::{Event, Foul, Process, StderrLog, exit_status};

/// The most copies of copies. A good entry needs fewer. This bounds the processes and the memory of
/// an entry that rules out only a few squares with each question.
const MAX_COPIES: u32 = 16;

/// This much of each wait is put down to the socket, and not held against the entry. It is several
/// times what a round trip takes, so that a million quick questions do not run out the clock.
const SOCKET_ALLOWANCE: Duration = Duration::from_micros(200);

/// An entry that has asked about every square twice, and this many more, will never stop.
const SPARE_QUESTIONS: u64 = 10_000;

/// What to do about a program whose calls do not reach the judge.
const HOW_TO_REACH: &str = "Relink it with this version's sko-lib-shim. If a wrapper starts it, have \
                            the wrapper pass the environment on and leave stdin alone";

#[derive(Clone, Copy)]
pub enum Call {
    Question(Square),
    Guess(Square),
}

/// The state of the game that is being played. A copy starts from its original's.
#[derive(Clone, Copy)]
struct Standing {
    so_far: Win,
    /// The waits that are held against it.
    waited: Duration,
    /// How many originals are waiting for the process that plays it.
    copies: u32,
}

/// What to go back to when a copy has ended.
pub struct Original {
    standing: Standing,
    stderr: StderrLog,
}

/// What the playing process did next.
enum Reaction {
    Said(Signal),
    Ended(ExitStatus),
}

pub struct Contestant<'a> {
    process: Process,
    rules: &'a Rules,
    arena: Arena,
    max_questions: Option<u64>,
    now: Standing,
    /// A wrapper may time the entry or look at how it ends, so behind one no copies are made.
    is_wrapped: bool,
    /// How a process of it ended, if that was in failure.
    crash: Option<ExitStatus>,
}

impl<'a> Contestant<'a> {
    pub fn new(process: Process, rules: &'a Rules, arena: Arena) -> Self {
        Self {
            process,
            rules,
            arena,
            max_questions: rules.max_questions,
            now: Standing { so_far: Win::starting_now(), waited: Duration::ZERO, copies: 0 },
            is_wrapped: false,
            crash: None,
        }
    }

    /// Tells a new process the side of the board.
    pub fn first_call(&mut self, entry: &Entry) -> Result<Call> {
        match self.next_reaction()? {
            Reaction::Said(Signal::Hello(limit)) => {
                self.max_questions = limit.into_iter().chain(self.max_questions).min();
            }
            Reaction::Ended(status) if !entry.has_relay() => bail!(
                "the entry ended ({status}), and none of its calls reached the judge. \
                 {HOW_TO_REACH}{}",
                self.process.stderr.quoted()
            ),
            other => return Err(unexpected(&other)),
        }
        ensure!(
            entry.was_built_here() || !self.process.has_read_stdin(),
            "stdin was read before the entry's first call reached the judge. {HOW_TO_REACH}"
        );
        self.is_wrapped = !self.process.is_the_speaker();
        let call = self.answer(self.arena.side())?;
        self.now.so_far.began = SystemTime::now();
        // This comes before any copy is made, since a copy's peak omits what its parent has freed.
        self.weigh()?;
        Ok(call)
    }

    pub fn answer(&mut self, distance: u32) -> Result<Call> {
        self.process.send(Order::Proceed(distance));
        let reaction = self.next_reaction()?;
        self.check_call(&reaction)
    }

    /// Gives the answer to a copy of the entry, and returns the copy's next call. `None` means
    /// that no copy was made, and the question still stands.
    pub fn answer_copy(&mut self, distance: u32) -> Result<Option<(Call, Original)>> {
        if self.is_wrapped || self.now.copies == MAX_COPIES {
            return Ok(None);
        }
        let original = Original { standing: self.now, stderr: self.process.stderr.clone() };
        self.process.send(Order::Fork(distance));
        self.now.copies += 1;
        match self.next_reaction()? {
            Reaction::Said(Signal::CannotFork) => {
                self.resume(original);
                Ok(None)
            }
            reaction => Ok(Some((self.check_call(&reaction)?, original))),
        }
    }

    /// Goes back to the question at which a copy was made, once that has finished.
    pub fn resume(&mut self, original: Original) {
        (self.now, self.process.stderr) = (original.standing, original.stderr);
    }

    /// Judges the guess, and sees the process out: it may yet crash, or write what it had buffered.
    pub fn finish(&mut self, guess: Square, game: &Game) -> Result<Win> {
        if let Some(why) = game.objection(guess) {
            bail!(Foul(format!("gave the wrong answer {}: {why}", FromOne(guess))));
        }
        // The entry waits inside `odpowiedz`, so that its memory can be read while it still lives.
        self.weigh()?;
        self.process.send(Order::Proceed(0));
        match self.next_reaction()? {
            Reaction::Ended(status) if status.success() => {}
            Reaction::Ended(status) => bail!(Foul(format!("failed after odpowiedz ({status})"))),
            Reaction::Said(_) => bail!(Foul("made another call after odpowiedz".to_owned())),
        }
        ensure!(!self.process.has_read_stdin(), Foul::of_stdin());
        Ok(self.now.so_far)
    }

    /// The error to report for `error`, and how the entry ended if that was a crash. What goes wrong
    /// after reading stdin is put down to that.
    pub fn root_cause(&mut self, error: Error) -> (Error, Option<ExitStatus>) {
        let read_stdin = error.is::<Foul>() && self.process.has_read_stdin();
        if read_stdin { (Foul::of_stdin().into(), None) } else { (error, self.crash) }
    }

    pub fn stderr(&self) -> &StderrLog {
        &self.process.stderr
    }

    fn next_reaction(&mut self) -> Result<Reaction> {
        loop {
            match self.next_in_time()? {
                Reaction::Said(Signal::Watched(is_watched)) => {
                    self.now.so_far.cost.is_unwatched = !is_watched;
                }
                Reaction::Said(Signal::Forbidden(deed)) => {
                    bail!(Foul(format!("{deed}, which the real judges forbid")));
                }
                reaction => return Ok(reaction),
            }
        }
    }

    fn next_in_time(&mut self) -> Result<Reaction> {
        let (mut waited, patience) = (Duration::ZERO, self.rules.patience());
        let event = self.process.wait(&mut waited, patience.saturating_sub(self.now.waited))?;
        self.now.waited += waited.saturating_sub(SOCKET_ALLOWANCE);
        let cost = &mut self.now.so_far.cost;
        let reaction = match event {
            Event::TimedOut => None,
            Event::Exited(status) => Some(Reaction::Ended(status)),
            Event::Said(message) => Some(if let Signal::CopyEnded(status) = message.signal {
                Reaction::Ended(exit_status(status))
            } else {
                cost.cpu_time = Some(Duration::from_micros(message.cpu_microseconds));
                Reaction::Said(message.signal)
            }),
        };
        let limit = self.rules.time_limit;
        let reaction =
            reaction.filter(|_| self.now.waited <= patience && cost.cpu_time <= Some(limit));
        if let Some(Reaction::Ended(status)) = reaction {
            self.crash = (!status.success()).then_some(status);
        }
        reaction.ok_or_else(|| {
            let (seconds, questions) = (limit.as_secs_f64(), cost.questions);
            Foul(format!("ran past the time limit of {seconds} s (questions so far: {questions})"))
                .into()
        })
    }

    fn check_call(&mut self, reaction: &Reaction) -> Result<Call> {
        let square = |function: &str, x, y| {
            square_from_one(self.arena, x, y)
                .map_err(|cause| Foul(format!("called {function} wrongly: {cause}")))
        };
        match *reaction {
            Reaction::Said(Signal::Guess(x, y)) => Ok(Call::Guess(square("odpowiedz", x, y)?)),
            Reaction::Said(Signal::Question(x, y)) => {
                let question = square("pytanie", x, y)?;
                self.count_question(question)?;
                Ok(Call::Question(question))
            }
            _ => Err(unexpected(reaction)),
        }
    }

    fn count_question(&mut self, question: Square) -> Result<()> {
        let Win { cost, opening, fingerprint, .. } = &mut self.now.so_far;
        opening.get_or_insert(question);
        *fingerprint =
            BuildHasherDefault::<DefaultHasher>::new().hash_one((*fingerprint, question));
        cost.questions += 1;
        let number = cost.questions;
        let why = match self.max_questions {
            Some(limit) if number > limit => {
                format!("asked too much: question {number} is past the limit of {limit}")
            }
            None if number > 2 * self.arena.board().area() + SPARE_QUESTIONS => {
                format!("asks for ever: it was stopped at question {number}")
            }
            _ => return Ok(()),
        };
        bail!(Foul(why))
    }

    fn weigh(&mut self) -> Result<()> {
        let (peak, cost) = (self.process.weigh()?, &mut self.now.so_far.cost);
        cost.memory = cost.memory.max(peak.resident);
        cost.address_space = cost.address_space.max(peak.address_space);
        Ok(())
    }
}

fn unexpected(reaction: &Reaction) -> Error {
    Error::new(Foul(match reaction {
        Reaction::Ended(status) if status.success() => "ended without calling odpowiedz".to_owned(),
        Reaction::Ended(status) => format!("failed ({status})"),
        Reaction::Said(_) => {
            "spoke out of turn: do two of its processes call the library?".to_owned()
        }
    }))
}
