//! What an entry and `knight sko judge` say to each other, over a socket of their own.
//!
//! The two take turns, and every number has 64 bits in the machine's byte order. The relays in
//! `tools/sko-judge/relay` send the same messages for C++ and Python.
//!
//! ```text
//! entry                            judge
//! Hello                    ---->
//!                          <----   Proceed(n)
//! Question(1, 3)           ---->
//!                          <----   Fork(6)       a copy goes on with the answer 6
//!     copy: Question(9, 1) ---->
//!                          <----   Proceed(2)
//!     copy: Guess(7, 4)    ---->
//!                          <----   Proceed(0)    the copy exits
//! CopyEnded(status)        ---->                 the original is still at its question
//!                          <----   Proceed(5)    and now goes on itself, with the answer 5
//! ```
//!
//! An original waits for its copy, so they can share the socket. `Watched` and `Forbidden` get no
//! order in reply.

use std::io::{self, Read, Write};

/// Holds the judge's address: a socket's path, or on Windows a port on the loopback interface.
/// If a message ever changes its meaning, this name must change too, so that the judge never
/// misreads a program that was linked before.
pub const ADDRESS_VARIABLE: &str = "SKO_JUDGE_V1";

/// The length of the text that follows [`Signal::Forbidden`]. It is padded with zeros.
const DEED_BYTES: usize = 512;

/// The connection between an entry and its judge.
#[cfg(unix)]
pub type Socket = std::os::unix::net::UnixStream;
/// The connection between an entry and its judge.
#[cfg(not(unix))]
pub type Socket = std::net::TcpStream;

/// What an entry has to say.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Signal {
    /// It has started. A wrapper may have given it a limit on questions.
    Hello(Option<u64>),
    /// It called `pytanie`.
    Question(i64, i64),
    /// It called `odpowiedz`.
    Guess(i64, i64),
    /// The copy that it made has ended, with this status from `waitpid`.
    CopyEnded(i32),
    /// It made no copy, and is still at its question.
    CannotFork,
    /// It is ending without `odpowiedz`. Only a program that runs on its own says so.
    Exiting,
    /// Whether a forbidden call would be noticed from now on. Only a relay says so.
    Watched(bool),
    /// It made a forbidden call, which these words describe. Only a relay says so.
    Forbidden(String),
}

/// Five numbers from the entry: the kind of signal, two arguments, and these other two fields.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    /// What it says.
    pub signal: Signal,
    /// The CPU time of the game so far, outside the library's functions.
    pub cpu_microseconds: u64,
    /// The id of the process that speaks.
    pub process: u32,
}

/// Two numbers from the judge: the kind of order, and the result of the entry's call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Return this result.
    Proceed(u32),
    /// Make a copy that returns this result, and wait for it to end.
    Fork(u32),
}

impl Message {
    pub(crate) fn send(self, socket: impl Write) -> io::Result<()> {
        let [kind, x, y] = match self.signal {
            Signal::Hello(limit) => [0, limit.and_then(|it| it.try_into().ok()).unwrap_or(-1), 0],
            Signal::Question(x, y) => [1, x, y],
            Signal::Guess(x, y) => [2, x, y],
            Signal::CopyEnded(status) => [3, status.into(), 0],
            Signal::CannotFork => [4, 0, 0],
            Signal::Exiting | Signal::Watched(_) | Signal::Forbidden(_) => {
                unreachable!("only a relay sends these")
            }
        };
        send(socket, [kind, x, y, self.cpu_microseconds as i64, self.process.into()])
    }

    /// Reads one message.
    ///
    /// # Errors
    ///
    /// If the socket fails or ends, or holds something else.
    pub fn receive(mut socket: impl Read) -> io::Result<Self> {
        let [kind, x, y, cpu, process] = receive(&mut socket)?;
        let signal = match kind {
            0 => Signal::Hello(x.try_into().ok()),
            1 => Signal::Question(x, y),
            2 => Signal::Guess(x, y),
            3 => Signal::CopyEnded(x as i32),
            4 => Signal::CannotFork,
            5 => Signal::Exiting,
            6 => Signal::Watched(x != 0),
            7 => {
                let mut deed = [0; DEED_BYTES];
                socket.read_exact(&mut deed)?;
                Signal::Forbidden(String::from_utf8_lossy(&deed).trim_end_matches('\0').to_owned())
            }
            _ => return Err(io::ErrorKind::InvalidData.into()),
        };
        Ok(Self { signal, cpu_microseconds: cpu.max(0) as u64, process: process as u32 })
    }
}

impl Order {
    /// Writes this order.
    ///
    /// # Errors
    ///
    /// If the socket fails.
    pub fn send(self, socket: impl Write) -> io::Result<()> {
        match self {
            Self::Proceed(result) => send(socket, [0, result.into()]),
            Self::Fork(result) => send(socket, [1, result.into()]),
        }
    }

    pub(crate) fn receive(socket: impl Read) -> io::Result<Self> {
        let [kind, result] = receive(socket)?;
        Ok(if kind == 0 { Self::Proceed(result as u32) } else { Self::Fork(result as u32) })
    }
}

fn send<const N: usize>(mut socket: impl Write, numbers: [i64; N]) -> io::Result<()> {
    socket.write_all(numbers.map(i64::to_ne_bytes).as_flattened())
}

fn receive<const N: usize>(mut socket: impl Read) -> io::Result<[i64; N]> {
    let mut numbers = [[0; 8]; N];
    socket.read_exact(numbers.as_flattened_mut())?;
    Ok(numbers.map(i64::from_ne_bytes))
}
