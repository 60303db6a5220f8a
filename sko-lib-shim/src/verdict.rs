//! How a standalone game ends: its output and its exit status.

use std::io::{self, ErrorKind, Write};
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::{fmt, process};

use knight_core::Square;

use crate::c_library;

// These are not in the judge, because the exit hook may run while the judge is locked.
static QUESTIONS: AtomicU64 = AtomicU64::new(0);
static IS_ANNOUNCED: AtomicBool = AtomicBool::new(false);

pub(crate) enum GameVerdict {
    /// The entry named the knight's square.
    Found(Square),
    /// The entry is at fault, for this reason.
    Failed(String),
    /// No game could be played, for this reason.
    BadInput(String),
}

impl GameVerdict {
    pub(crate) fn unanswered() -> Self {
        Self::Failed("the entry ended without calling odpowiedz".to_owned())
    }

    pub(crate) fn exit(self) -> ! {
        process::exit(self.announce())
    }

    pub(crate) fn exit_unless_won(self) {
        if let status @ 1.. = self.announce() {
            process::exit(status);
        }
    }

    /// Writes the verdict and gives its exit status. Stdout is the official C++ library's.
    fn announce(self) -> i32 {
        IS_ANNOUNCED.store(true, SeqCst);
        let (status, text) = match self {
            Self::Found(Square { x, y }) => (0, format!("OK\nx = {}, y = {}\n", x + 1, y + 1)),
            Self::Failed(why) => {
                note(format_args!("skolib: {why}"));
                (1, "BLAD\n\n".to_owned())
            }
            Self::BadInput(why) => {
                note(format_args!("skolib: {why}"));
                return 2;
            }
        };
        let mut stdout = io::stdout();
        match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => {
                Self::BadInput(format!("cannot write to stdout: {error}")).announce()
            }
            _ => {
                note(format_args!("questions: {}", QUESTIONS.load(SeqCst)));
                status
            }
        }
    }
}

/// Makes a process that exits without a verdict fail.
pub(crate) fn fail_at_exit() {
    extern "C" fn hook() {
        if !IS_ANNOUNCED.load(SeqCst) {
            c_library::flush_all_streams();
            c_library::exit_at_once(GameVerdict::unanswered().announce());
        }
    }
    c_library::at_exit(hook);
}

/// Fails an entry that goes on playing after its guess.
pub(crate) fn refuse_call_after_guess() {
    if IS_ANNOUNCED.load(SeqCst) {
        GameVerdict::Failed("the entry made another call after odpowiedz".to_owned()).exit();
    }
}

/// Counts a question and gives its number, from 1.
pub(crate) fn count_question() -> u64 {
    QUESTIONS.fetch_add(1, SeqCst) + 1
}

/// Writes a line to stderr in one piece. If that fails, there is nowhere left to say so.
pub(crate) fn note(line: fmt::Arguments<'_>) {
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}
