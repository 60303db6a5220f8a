//! `knight check`: checkers with testlib's arguments, messages and exit codes.

mod account;
mod picture;
mod rules;
mod task;
mod testlib;
mod tour;
mod tour8;
mod uva;
mod uva_case;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use crate::reading::Unreadable;
use testlib::JudgeArgs;

/// The exit code when the check itself fails.
pub const FAILED: u8 = 3;

/// Check an answer, and say on stderr what is wrong with it
#[derive(clap::Subcommand)]
#[command(after_help = "\
Example:
  knight tour 8 --closed | knight check tour --closed

Exit codes: 0 ok, 1 wrong answer, 2 wrong output format, 3 FAIL (the check itself failed).")]
pub enum Command {
    Tour(tour::Args),
    /// Check the 128 bytes of an entry to Hugi Compo 23
    #[command(
        override_usage = "knight check tour8 [FILE]\n       knight check tour8 INPUT OUTPUT [ANSWER [REPORT [-appes]]]",
        after_help = "Example:\n  target/release/sub-tour8 | knight check tour8"
    )]
    Tour8 {
        /// The bytes; `-` is stdin. Before OUTPUT it is a judge's INPUT, which is not read
        #[arg(default_value = "-")]
        file: PathBuf,
        /// The bytes, where a judge passes them
        output: Option<PathBuf>,
        #[command(flatten)]
        judge: JudgeArgs,
    },
    /// Check an output for UVa 10255
    #[command(
        after_help = "Example:\n  target/release/sub-uva-tour < examples/uva.in | knight check uva examples/uva.in -"
    )]
    Uva {
        /// The cases
        input: PathBuf,
        /// The output to check; `-` is stdin
        output: PathBuf,
        #[command(flatten)]
        judge: JudgeArgs,
    },
}

/// Why an answer is not accepted.
enum Rejection {
    Wrong(String),
    Presentation(String),
    /// No fault of the answer's.
    Failed(anyhow::Error),
}

impl From<anyhow::Error> for Rejection {
    fn from(error: anyhow::Error) -> Self {
        Self::Failed(error)
    }
}

impl From<Unreadable> for Rejection {
    fn from(why: Unreadable) -> Self {
        match why {
            Unreadable::Layout(why) => Self::Presentation(why),
            Unreadable::Content(why) => Self::Wrong(why),
            limit @ Unreadable::Limit(_) => Self::Failed(limit.into()),
        }
    }
}

impl Rejection {
    /// The same rejection in other words, unless the check failed.
    fn reworded(self, reword: impl FnOnce(String) -> String) -> Self {
        match self {
            Self::Wrong(why) => Self::Wrong(reword(why)),
            Self::Presentation(why) => Self::Presentation(reword(why)),
            failed @ Self::Failed(_) => failed,
        }
    }

    /// The same rejection, said to be in `place`.
    fn within(self, place: &str) -> Self {
        self.reworded(|why| format!("{place}: {why}"))
    }
}

/// What was accepted, or why not.
type Verdict = Result<String, Rejection>;

impl Command {
    pub fn run(self) -> ExitCode {
        match self {
            Self::Tour(args) => testlib::announce(&args.check()),
            Self::Tour8 { file, output, judge } => {
                judge.report(tour8::check(&output.unwrap_or(file)))
            }
            Self::Uva { input, output, judge } => judge.report(uva::check(&input, &output)),
        }
    }
}

/// Tells of a bad command line. To a checker's caller, clap's exit code 2 would blame the answer.
pub fn refuse_arguments(error: &clap::Error) -> ExitCode {
    let _ = write!(io::stderr(), "FAIL ").and_then(|()| error.print());
    ExitCode::from(FAILED)
}
