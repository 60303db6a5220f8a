//! The entry's end of a game that `knight sko judge` runs. It only passes the calls on, so nothing
//! that the entry does can change the verdict.

use std::ffi::OsStr;
use std::{env, process};

use crate::c_library::{self, Forked, cpu_microseconds};
use crate::wire::{ADDRESS_VARIABLE, Message, Order, Signal, Socket};

pub(crate) struct RemoteJudge {
    socket: Socket,
    side: u32,
    /// The entry's own CPU time up to its latest call. A copy inherits it.
    spent: i64,
    /// This process's clock when that call returned.
    resumed_at: i64,
}

impl RemoteJudge {
    /// `None` if no judge has started this process, or it cannot be reached from here.
    pub(crate) fn connect(max_questions: Option<u64>) -> Option<Self> {
        let socket = open(&env::var_os(ADDRESS_VARIABLE)?)?;
        let mut judge = Self { socket, side: 0, spent: 0, resumed_at: 0 };
        judge.side = judge.call(Signal::Hello(max_questions));
        Some(judge)
    }

    pub(crate) const fn side(&self) -> u32 {
        self.side
    }

    /// Tells the judge of a call and gives its result, perhaps in a copy of this process.
    pub(crate) fn call(&mut self, mut signal: Signal) -> u32 {
        self.spent += cpu_microseconds() - self.resumed_at;
        let result = loop {
            signal = match self.exchange(signal) {
                Order::Proceed(result) => break result,
                Order::Fork(result) => match c_library::fork_and_wait() {
                    Some(Forked::Copy) => break result,
                    Some(Forked::Original(status)) => Signal::CopyEnded(status),
                    None => Signal::CannotFork,
                },
            };
        };
        self.resumed_at = cpu_microseconds();
        result
    }

    fn exchange(&self, signal: Signal) -> Order {
        let message =
            Message { signal, cpu_microseconds: self.spent as u64, process: process::id() };
        let order = message.send(&self.socket).and_then(|()| Order::receive(&self.socket));
        // With the judge gone, there is nobody left to play for.
        order.unwrap_or_else(|_| c_library::exit_at_once(1))
    }
}

#[cfg(unix)]
fn open(path: &OsStr) -> Option<Socket> {
    Socket::connect(path).ok()
}

#[cfg(not(unix))]
fn open(port: &OsStr) -> Option<Socket> {
    Socket::connect((std::net::Ipv4Addr::LOCALHOST, port.to_str()?.parse().ok()?)).ok()
}
