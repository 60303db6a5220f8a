//! `knight check`: checkers with testlib's argument order, verdicts and exit codes.

mod moves;
mod rules;
mod table;
mod tour;
mod tour8;
mod uva;

use std::path::PathBuf;
use std::process::ExitCode;

use knight_core::tour::Kind;

use crate::outcome::tell;

/// The exit code when the check itself fails.
pub const FAILED: u8 = 3;

/// Check an answer, and say on stderr what is wrong with it
#[derive(clap::Subcommand)]
#[command(after_help = "\
Example:
  knight tour 8 --closed | knight check tour --closed

Exit codes: 0 accepted, 1 wrong answer, 2 presentation error, 3 the check itself failed.")]
pub enum Command {
    /// Check a tour, as a grid or as moves, counted from 0 or from 1
    #[command(after_help = "Example:\n  knight tour 8 --closed | knight check tour --closed")]
    Tour {
        /// Require the last square to be a knight's move from the first
        #[arg(long)]
        closed: bool,
        /// The tour; `-` is stdin
        #[arg(default_value = "-")]
        file: PathBuf,
    },
    /// Check the 128 bytes of an entry to Hugi Compo 23
    #[command(after_help = "Example:\n  target/release/sub-tour8 | knight check tour8")]
    Tour8 {
        /// The bytes; `-` is stdin
        #[arg(default_value = "-")]
        file: PathBuf,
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
        /// The jury's output. Judges pass it, but tours are not unique, so it is not read
        answer: Option<PathBuf>,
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

impl Rejection {
    /// The same rejection, said to be in `place`.
    fn within(self, place: &str) -> Self {
        match self {
            Self::Wrong(why) => Self::Wrong(format!("{place}: {why}")),
            Self::Presentation(why) => Self::Presentation(format!("{place}: {why}")),
            failed @ Self::Failed(_) => failed,
        }
    }
}

/// What was accepted, or why not.
type Verdict = Result<String, Rejection>;

impl Command {
    pub fn run(self) -> ExitCode {
        let verdict = match self {
            Self::Tour { closed, file } => {
                tour::check(&file, if closed { Kind::Closed } else { Kind::Open })
            }
            Self::Tour8 { file } => tour8::check(&file),
            Self::Uva { input, output, answer: _ } => uva::check(&input, &output),
        };
        let (code, name, detail) = match verdict {
            Ok(what) => (0, "ok", what),
            Err(Rejection::Wrong(why)) => (1, "wrong answer", why),
            Err(Rejection::Presentation(why)) => (2, "presentation error", why),
            Err(Rejection::Failed(error)) => (FAILED, "check failed", format!("{error:#}")),
        };
        tell(format_args!("{name}: {detail}"));
        ExitCode::from(code)
    }
}
