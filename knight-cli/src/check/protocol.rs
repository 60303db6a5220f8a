//! How each kind of judge calls a checker, and where it looks for the verdict.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};

use super::{Rejection, Verdict};
use crate::input;
use crate::outcome::CHECK_FAILED;

/// What to tell someone who has given several answers, which are taken for a judge's files.
pub const SEVERAL_FILES: &str =
    "to check several files, run it on each: for f in *.txt; do knight check tour \"$f\"; done";

/// The files on the command line. What each one is depends on the protocol.
#[derive(clap::Args)]
pub struct Call {
    /// The test's input. A file alone is the OUTPUT, and no file or `-` is stdin
    #[arg(index = 1, value_name = "INPUT")]
    first: Option<PathBuf>,
    /// The answer to check
    #[arg(index = 2, value_name = "OUTPUT")]
    second: Option<PathBuf>,
    /// The jury's output. Judges pass it, but tours are not unique, so it is not read
    #[arg(index = 3, value_name = "ANSWER")]
    third: Option<PathBuf>,
    /// A file to write the message to, as well as stderr. It must be absent or empty, unless
    /// --protocol testlib is given
    #[arg(index = 4)]
    report: Option<PathBuf>,
    /// Write REPORT as XML
    #[arg(index = 5, value_name = "-appes", allow_hyphen_values = true)]
    appes: Option<String>,
    /// Other judges append words of their own, such as `case_sensitive`. They change nothing.
    #[arg(index = 6, hide = true)]
    appended: Vec<String>,
    /// Whose order of files, output and exit codes to use [default: testlib]
    #[arg(long, help_heading = "Grading")]
    protocol: Option<Protocol>,
    /// Polygon passes the names of the test's set and group. They change nothing.
    #[arg(long, hide = true)]
    testset: Option<String>,
    #[arg(long, hide = true)]
    group: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Protocol {
    /// INPUT OUTPUT [ANSWER [REPORT [-appes]]]; the verdict on stderr and in the exit code
    Testlib,
    /// INPUT OUTPUT ANSWER; OK or WRONG on stdout, as on Szkopuł
    Sio2,
    /// INPUT ANSWER OUTPUT; 1.0 or 0.0 on stdout
    Cms,
    #[expect(clippy::doc_markdown, reason = "this is help text")]
    /// INPUT ANSWER FEEDBACK_DIR < OUTPUT; exit code 42 or 43, as on DOMjudge too
    Kattis,
}

/// The files that a checker reads.
#[derive(Clone, Copy)]
pub struct Files<'a> {
    pub input: Option<&'a Path>,
    pub output: &'a Path,
}

impl Call {
    /// Runs `check`, and hands its verdicts to the judge.
    pub(super) fn answer(&self, check: impl FnOnce(Files) -> Vec<Verdict>) -> ExitCode {
        let code = self.files().and_then(|files| self.deliver(&check(files)));
        ExitCode::from(code.unwrap_or_else(|error| self.announce(&[Err(error.into())])))
    }

    fn files(&self) -> Result<Files<'_>> {
        let stdin = Path::new("-");
        let given = [&self.first, &self.second, &self.third, &self.report];
        let given: Vec<&Path> = given.into_iter().filter_map(Option::as_deref).collect();
        let (input, output) = match (self.protocol(), &given[..]) {
            (Protocol::Testlib, &[]) => (None, stdin),
            (Protocol::Testlib, &[output]) => (None, output),
            (Protocol::Testlib, &[input, output, ..])
            | (Protocol::Sio2, &[input, output, _, ..])
            | (Protocol::Cms, &[input, _, output, ..]) => (Some(input), output),
            (Protocol::Kattis, &[input, _, _, ..]) => (Some(input), stdin),
            (Protocol::Sio2, _) => bail!("--protocol sio2 takes INPUT OUTPUT ANSWER"),
            (Protocol::Cms, _) => bail!("--protocol cms takes INPUT ANSWER OUTPUT"),
            (Protocol::Kattis, _) => bail!("--protocol kattis takes INPUT ANSWER FEEDBACK_DIR"),
        };
        if let (Protocol::Testlib, Some(report)) = (self.protocol(), &self.report) {
            let is_appes = |word: &String| word.eq_ignore_ascii_case("-appes");
            ensure!(
                self.appes.as_ref().is_none_or(is_appes) && self.appended.is_empty(),
                "only -appes may follow REPORT; {SEVERAL_FILES}"
            );
            let has_text = report.metadata().is_ok_and(|it| it.is_file() && it.len() > 0);
            ensure!(
                !has_text || self.protocol.is_some(),
                "the fourth file is REPORT, and {} is not empty; \
                 give --protocol testlib to replace it, or, {SEVERAL_FILES}",
                report.display()
            );
        }
        Ok(Files { input, output })
    }

    fn protocol(&self) -> Protocol {
        self.protocol.unwrap_or(Protocol::Testlib)
    }

    /// Returns the exit code. An error is the jury's fault, which is exit code 3 to every judge.
    fn deliver(&self, verdicts: &[Verdict]) -> Result<u8> {
        let worst = verdicts.iter().max_by_key(|verdict| Grade::of(verdict));
        let worst = worst.context("there is no verdict")?;
        let (grade, line) = (Grade::of(worst), self.line(worst));
        let is_right = grade == Grade::Accepted;
        // The judge may hold a file open, so it is written in place.
        let save = |path: &Path, text: &str| {
            (input::ensure_is_no_input(path).and_then(|()| Ok(fs::write(path, text)?)))
                .with_context(|| format!("cannot write {}", path.display()))
        };
        let print = |text: &str| writeln!(io::stdout(), "{text}").context("cannot write stdout");
        let code = match (self.protocol(), &self.third, &self.report) {
            (Protocol::Testlib, _, Some(report)) => {
                let message = self.message(worst);
                save(report, &if self.appes.is_some() { xml(grade, &message) } else { message })?;
                None
            }
            _ if grade == Grade::Failed => None,
            (Protocol::Sio2, ..) => {
                print(&format!("{}\n{line}", if is_right { "OK" } else { "WRONG" }))?;
                Some(0)
            }
            (Protocol::Cms, ..) => {
                print(if is_right { "1.0" } else { "0.0" })?;
                Some(0)
            }
            (Protocol::Kattis, Some(feedback), _) => {
                ensure!(feedback.is_dir(), "FEEDBACK_DIR {} is no folder", feedback.display());
                save(&feedback.join("judgemessage.txt"), &format!("{line}\n"))?;
                Some(if is_right { 42 } else { 43 })
            }
            _ => None,
        };
        let testlibs = self.announce(verdicts);
        Ok(code.unwrap_or(testlibs))
    }

    /// On a judge it is ASCII, since CMS fails the evaluation at a sign such as `°`.
    fn message(&self, verdict: &Verdict) -> String {
        let text = match verdict {
            Ok(text) | Err(Rejection::Wrong(text) | Rejection::Presentation(text)) => text.clone(),
            Err(Rejection::Failed(error)) => format!("{error:#}"),
        };
        let escaped = |it: char| {
            if matches!(it, ' '..='~') { it.to_string() } else { it.escape_unicode().to_string() }
        };
        if self.second.is_some() { text.chars().map(escaped).collect() } else { text }
    }

    fn line(&self, verdict: &Verdict) -> String {
        format!("{} {}", Grade::of(verdict).forms().1, self.message(verdict))
    }

    /// Writes a line for each verdict, and returns testlib's exit code for the worst. Judges go by the
    /// first word, so where the first verdict is not the worst, a line that sums up comes before it.
    fn announce(&self, verdicts: &[Verdict]) -> u8 {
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
            let _ = writeln!(stderr, "{}", self.line(verdict));
        }
        let _ = stderr.flush();
        code
    }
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
            Self::Failed => (CHECK_FAILED, "FAIL", "fail"),
        }
    }
}

/// The first of the worst of `verdicts`.
pub(super) fn take_worst(verdicts: &mut Vec<Verdict>) -> Option<Verdict> {
    verdicts.drain(..).rev().max_by_key(Grade::of)
}

/// The `message` is ASCII, so it is right in the encoding that testlib declares.
fn xml(grade: Grade, message: &str) -> String {
    let (_, _, outcome) = grade.forms();
    let text = message.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    format!(
        "<?xml version=\"1.0\" encoding=\"windows-1251\"?><result outcome = \"{outcome}\">{text}</result>\n"
    )
}
