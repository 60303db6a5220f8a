//! Verdicts as testlib's checkers give them, so that judges can read them.

use std::fmt::Write as _;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use super::{FAILED, Rejection, Verdict};

/// What a judge passes after INPUT and OUTPUT.
#[derive(clap::Args)]
pub struct JudgeArgs {
    /// The jury's output. Judges pass it, but tours are not unique, so it is not read
    answer: Option<PathBuf>,
    /// A file to write the message to, as well as stderr
    report: Option<PathBuf>,
    /// Write REPORT as XML
    #[arg(value_name = "-appes", allow_hyphen_values = true, value_parser = ["-appes", "-APPES"], hide_possible_values = true)]
    appes: Option<String>,
    /// Polygon passes the names of the test's set and group. They change nothing.
    #[arg(long, hide = true)]
    testset: Option<String>,
    #[arg(long, hide = true)]
    group: Option<String>,
}

/// From best to worst. A wrong tour matters more than a wrong layout.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Grade {
    Accepted,
    Presentation,
    Wrong,
    Failed,
}

impl Grade {
    fn of(verdict: &Verdict) -> Self {
        match verdict {
            Ok(_) => Self::Accepted,
            Err(Rejection::Presentation(_)) => Self::Presentation,
            Err(Rejection::Wrong(_)) => Self::Wrong,
            Err(Rejection::Failed(_)) => Self::Failed,
        }
    }

    /// The exit code, the start of the message, and the outcome in an XML report.
    fn forms(self) -> (u8, &'static str, &'static str) {
        match self {
            Self::Accepted => (0, "ok", "accepted"),
            Self::Wrong => (1, "wrong answer", "wrong-answer"),
            Self::Presentation => (2, "wrong output format", "presentation-error"),
            Self::Failed => (FAILED, "FAIL", "fail"),
        }
    }
}

fn message(verdict: &Verdict) -> String {
    match verdict {
        Ok(text) | Err(Rejection::Wrong(text) | Rejection::Presentation(text)) => text.clone(),
        Err(Rejection::Failed(error)) => format!("{error:#}"),
    }
}

/// Writes a line for each verdict, and returns the exit code of the worst. Judges go by the first
/// word, so where the first verdict is not the worst, a line that sums them up comes before it.
pub fn announce(verdicts: &[Verdict]) -> ExitCode {
    let grades = || verdicts.iter().map(Grade::of);
    let worst = grades().max().unwrap_or(Grade::Failed);
    let (code, start, _) = worst.forms();
    // If stderr is closed, the exit code is all that is left to say.
    let mut stderr = BufWriter::new(io::stderr().lock());
    if grades().next() != Some(worst) {
        let count = grades().filter(|&grade| grade == worst).count();
        let _ = writeln!(stderr, "{start} in {count} of {} tours", verdicts.len());
    }
    for verdict in verdicts {
        let _ = writeln!(stderr, "{} {}", Grade::of(verdict).forms().1, message(verdict));
    }
    let _ = stderr.flush();
    ExitCode::from(code)
}

impl JudgeArgs {
    /// Announces `verdict`, after writing it to any report file.
    pub(super) fn report(&self, verdict: Verdict) -> ExitCode {
        let Some(path) = &self.report else { return announce(&[verdict]) };
        let text = if self.appes.is_some() { xml(&verdict) } else { message(&verdict) };
        // The judge may hold the file open, so it is written in place.
        announce(&[match std::fs::write(path, text) {
            Ok(()) => verdict,
            Err(error) => Err(anyhow::Error::new(error)
                .context(format!("cannot write {}", path.display()))
                .into()),
        }])
    }
}

/// The report is pure ASCII, so it is right in the encoding that testlib declares.
fn xml(verdict: &Verdict) -> String {
    let (_, _, outcome) = Grade::of(verdict).forms();
    let mut xml =
        format!(r#"<?xml version="1.0" encoding="windows-1251"?><result outcome = "{outcome}">"#);
    for character in message(verdict).chars() {
        match character {
            '&' => xml.push_str("&amp;"),
            '<' => xml.push_str("&lt;"),
            '>' => xml.push_str("&gt;"),
            '"' => xml.push_str("&quot;"),
            ' '..='~' => xml.push(character),
            // XML cannot hold these in any form.
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => xml.push('.'),
            _ => write!(xml, "&#{};", u32::from(character)).expect("a String takes any text"),
        }
    }
    xml + "</result>\n"
}
