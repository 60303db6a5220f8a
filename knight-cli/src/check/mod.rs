//! `knight check`: checkers for people, and for judges.

mod account;
mod grading;
mod picture;
mod protocol;
mod rules;
mod task;
mod tour;
mod tour8;
mod uva;

use std::io::{self, Write};
use std::process::ExitCode;

use knight_read::{ErrorKind, ReadError};
use protocol::Call;

/// Check an answer, and say on stderr what is wrong with it
#[derive(clap::Subcommand)]
#[command(after_help = "\
Example:
  knight tour 8 --closed | knight check tour --closed

Exit codes: 0 ok, 1 wrong answer, 2 wrong output format, 3 FAIL (the check itself failed).")]
pub enum Command {
    /// Check the tours in a text, in most layouts that programs print, or grade one for a judge
    #[command(
        override_usage = "knight check tour [OPTIONS] [FILE]\n       knight check tour [OPTIONS] INPUT OUTPUT [ANSWER [REPORT [-appes]]]",
        after_help = "\
With INPUT it grades, and guesses nothing: OUTPUT is one plain grid counted from 1, unless --layout
or --count-from says otherwise. INPUT is a map, N, W H, N X Y or W H X Y; with --size, the start.

Examples:
  knight tour 8 --closed | knight check tour --closed
  ./solver | knight check tour --size 8 --from e2 --draw answer.svg
  knight check tour --blocked map.txt answer.txt
  knight check tour 1.in 1.out --closed --none IMPOSSIBLE"
    )]
    Tour {
        #[command(flatten)]
        args: tour::Args,
        #[command(flatten)]
        call: Call,
    },
    /// Check the 128 bytes of an entry to Hugi Compo 23. INPUT is not read
    #[command(
        override_usage = "knight check tour8 [FILE]\n       knight check tour8 INPUT OUTPUT [ANSWER [REPORT [-appes]]]",
        after_help = "Example:\n  target/release/sub-tour8 | knight check tour8"
    )]
    Tour8(Call),
    /// Check an output for UVa 10255
    #[command(
        mut_arg("first", |input| input.required(true).help("The cases")),
        mut_arg("second", |output| output.required(true).help("The output to check; `-` is stdin")),
        after_help = "Example:\n  target/release/sub-uva-tour < examples/uva.in | knight check uva examples/uva.in -"
    )]
    Uva(Call),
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

impl From<ReadError> for Rejection {
    fn from(error: ReadError) -> Self {
        match error.kind {
            ErrorKind::Layout => Self::Presentation(error.to_string()),
            ErrorKind::Content => Self::Wrong(error.to_string()),
            ErrorKind::Limit | ErrorKind::Source => Self::Failed(error.into()),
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
            Self::Tour { args, call } => call.answer(|files| args.check(files)),
            Self::Tour8(call) => call.answer(|files| vec![tour8::check(files.output)]),
            Self::Uva(call) => call.answer(|files| vec![uva::check(files)]),
        }
    }
}

/// Tells of a bad command line. To a checker's caller, clap's exit code 2 would blame the answer.
pub fn refuse_arguments(error: &clap::Error) -> ExitCode {
    let _ = write!(io::stderr(), "FAIL ").and_then(|()| error.print());
    ExitCode::from(crate::outcome::CHECK_FAILED)
}
