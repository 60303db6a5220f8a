//! The task's three calls, for Rust and C alike. They go to the `knight` that started this
//! process, or else to a judge in this process that reads its game from stdin.

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::{fmt, process};

use crate::c_library;
use crate::remote::RemoteJudge;
use crate::settings::Settings;
use crate::standalone::StandaloneJudge;
use crate::verdict::{self, GameVerdict, note};
use crate::wire::{Message, Order, Signal, Socket};

static SETTINGS: LazyLock<Result<Settings, String>> = LazyLock::new(Settings::from_environment);

/// With bad settings there is none, so that the standalone judge reports them.
static REMOTE: LazyLock<Option<Mutex<RemoteJudge>>> = LazyLock::new(|| {
    let remote = SETTINGS.as_ref().ok().and_then(|it| RemoteJudge::connect(it.max_questions));
    if remote.is_none() {
        verdict::fail_at_exit();
    }
    remote.map(Mutex::new)
});

/// Its first use reads the game, and ends the process if it cannot.
static STANDALONE: LazyLock<Mutex<StandaloneJudge>> = LazyLock::new(|| {
    let judge = SETTINGS.clone().and_then(|it| StandaloneJudge::read(it.max_questions));
    Mutex::new(judge.unwrap_or_else(|cause| GameVerdict::BadInput(cause).exit()))
});

/// From now on, ending without `odpowiedz` fails. It leaves stdin alone, and may be called again.
pub(crate) fn start() {
    LazyLock::force(&REMOTE);
}

pub(crate) fn side() -> i32 {
    let side = match &*REMOTE {
        Some(remote) => lock(remote).side(),
        None => lock(&STANDALONE).side(),
    };
    record(format_args!("daj_n() -> {side}"));
    side as i32
}

pub(crate) fn ask(x: i64, y: i64) -> i32 {
    let answer = match &*REMOTE {
        Some(remote) => lock(remote).call(Signal::Question(x, y)),
        None => lock(&STANDALONE).ask(x, y),
    };
    record(format_args!("pytanie({x}, {y}) -> {answer}"));
    answer as i32
}

/// Ends the process if the guess is wrong, and else runs `end`. No other thread can make a call
/// meanwhile.
pub(crate) fn guess<T>(x: i64, y: i64, end: impl FnOnce() -> T) -> T {
    let record_call = || record(format_args!("odpowiedz({x}, {y})"));
    if let Some(remote) = &*REMOTE {
        let mut judge = lock(remote);
        record_call();
        judge.call(Signal::Guess(x, y));
        end()
    } else {
        let judge = lock(&STANDALONE);
        record_call();
        judge.verdict_on(x, y).exit_unless_won();
        end()
    }
}

pub(crate) fn guess_and_exit(x: i64, y: i64) -> ! {
    guess(x, y, || process::exit(0));
    unreachable!("the process has ended")
}

/// Makes the calls that come over `socket` as if they were this process's own, and ends it with
/// their verdict. That gives the shim's game to an entry that is not linked with it.
pub fn serve(socket: &Socket) -> ! {
    loop {
        let result = match Message::receive(socket).map(|message| message.signal) {
            Ok(Signal::Hello(_)) => side(),
            Ok(Signal::Question(x, y)) => ask(x, y),
            Ok(Signal::Guess(x, y)) => guess_and_exit(x, y),
            Ok(_) => GameVerdict::unanswered().exit(),
            // The entry was killed, and so gets no verdict.
            Err(_) => c_library::exit_at_once(1),
        };
        // If the entry is gone, the next read says so.
        let _ = Order::Proceed(result as u32).send(socket);
    }
}

fn lock<T>(judge: &Mutex<T>) -> MutexGuard<'_, T> {
    judge.lock().unwrap_or_else(PoisonError::into_inner)
}

fn record(call: fmt::Arguments<'_>) {
    if SETTINGS.as_ref().is_ok_and(|settings| settings.transcript) {
        note(call);
    }
}
