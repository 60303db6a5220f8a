//! `uva10255.cpp`, against sub-uva-tour on all legal cases.

use std::fmt::Write;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use xshell::cmd;

use super::{SANITIZER, Verifier, against_target, capture};
use crate::workspace::say;

const JUDGE_FLAGS: [&str; 6] = ["-lm", "-lcrypt", "-O2", "-std=c++11", "-pipe", "-DONLINE_JUDGE"];

/// It may take at most this many times as long as sub-uva-tour.
const TIME_TARGET: f64 = 2.0;

/// The fastest of this many runs counts, which is the one that other work disturbed least.
const TIMED_RUNS: usize = 15;

impl Verifier<'_> {
    pub(super) fn uva(&self) -> Result<()> {
        let Self { shell, compilers, release, knight } = self;
        let mut cases = String::new();
        for n in 2..=50 {
            for square in 0..n * n {
                writeln!(cases, "{n} {} {}", square / n + 1, square % n + 1)?;
            }
        }
        shell.write_file("all.in", &cases)?;
        let original = release.join("sub-uva-tour");
        let (expected, _) = capture(cmd!(shell, "{original}").stdin(&cases))?;
        capture(cmd!(shell, "{knight} check uva all.in -").stdin(&expected))?;

        for (index, compiler) in compilers.iter().enumerate() {
            let program = format!("./uva{index}");
            // Debian's 32-bit compiler comes without libcrypt, which the file does not use.
            let flags = JUDGE_FLAGS.iter().filter(|&&flag| index == 0 || flag != "-lcrypt");
            capture(compiler.command(shell).args(flags).args(["uva10255.cpp", "-o", &program]))?;
            // The sanitizer's own library needs more than the judge's limit.
            let limit = if compiler.0.contains(SANITIZER) { "" } else { "ulimit -v 32768 && " };
            let script = format!("{limit}exec {program} < all.in");
            let (output, _) = capture(cmd!(shell, "sh -c {script}"))?;
            ensure!(output == expected, "with {}, it differs from sub-uva-tour", compiler.0);
        }
        let count = cases.lines().count();
        say(&format!("uva10255.cpp: ok in all four builds on all {count} cases, within 32 MB"));

        let (mut ours, mut theirs) = (Duration::MAX, Duration::MAX);
        for _ in 0..TIMED_RUNS {
            ours = ours.min(self.time_all_cases(Path::new("./uva0"))?);
            theirs = theirs.min(self.time_all_cases(&original)?);
        }
        let ratio = against_target(ours.div_duration_f64(theirs), TIME_TARGET);
        say(&format!("uva10255.cpp: {ours:.1?} against sub-uva-tour's {theirs:.1?}, {ratio}"));
        Ok(())
    }

    /// The output is thrown away, since the cost of writing it would hide any difference.
    fn time_all_cases(&self, program: &Path) -> Result<Duration> {
        let (script, started) = ("exec \"$0\" < all.in > /dev/null", Instant::now());
        capture(cmd!(self.shell, "sh -c {script} {program}"))?;
        Ok(started.elapsed())
    }
}
