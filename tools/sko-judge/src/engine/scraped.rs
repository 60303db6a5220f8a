//! A game whose calls do not reach the judge: the entry has an older shim, or a wrapper stands in
//! between. Such a shim plays the line on its stdin and writes the verdict to the entry's own
//! streams, so it has to be told apart from what the entry writes there.

use std::process::ExitStatus;
use std::time::Instant;

use anyhow::{Result, bail, ensure};
use sko_lib_shim::internal::Game;

use super::launcher::{Failure, Launcher};
use super::tally::{Cost, Win};
use crate::process::{Event, Foul, Process, StderrLog};

/// The shim's status for a game that it could not start.
const BAD_INPUT: i32 = 2;

pub fn play(launcher: &Launcher, game: &Game, stderr: StderrLog) -> Result<Win> {
    let started = Instant::now();
    let counts = run(launcher, game, launcher.rules.max_questions, stderr)?;
    let wall_time = started.elapsed();

    // If the entry writes lines like the shim's, the true count is one of several. It is the least
    // that the shim accepts as a limit, and the greatest needs no trying.
    let (mut low, mut high) = (0, counts.len() - 1);
    while low < high {
        let middle = low.midpoint(high);
        match run(launcher, game, Some(counts[middle]), StderrLog::default()) {
            Ok(_) => high = middle,
            Err(error) if error.is::<Failure>() => low = middle + 1,
            Err(error) => return Err(error),
        }
    }
    let cost = Cost { questions: counts[low], wall_time, ..Cost::default() };
    // The count is all that is known of the questions.
    Ok(Win { cost, fingerprint: cost.questions, ..Win::starting_now() })
}

/// Gives the counts on the stderr of a game that passed. There is at least one.
fn run(
    launcher: &Launcher,
    game: &Game,
    limit: Option<u64>,
    stderr: StderrLog,
) -> Result<Vec<u64>> {
    let mut command = launcher.entry.command();
    command.envs(limit.map(|limit| ("SKO_MAX_QUESTIONS", limit.to_string())));
    command.envs(stderr.is_shown().then_some(("SKO_TRANSCRIPT", "1")));
    let mut process =
        Process::start(command, &game.to_string(), false, launcher.memory_limit(), stderr)?;
    let mut crash = None;
    read_verdict(launcher, game, &mut process, &mut crash)
        .or_else(|error| Err(launcher.failure(error, crash, &process.stderr, game)?.into()))
}

fn read_verdict(
    launcher: &Launcher,
    game: &Game,
    process: &mut Process,
    crash: &mut Option<ExitStatus>,
) -> Result<Vec<u64>> {
    let Event::Exited(status) = process.wait(launcher.rules.patience)? else {
        bail!(Foul(launcher.rules.past_time_limit()));
    };
    let (said, counts) = (process.stderr.tail(), process.stderr.counts());
    if status.code() == Some(BAD_INPUT) && counts.is_empty() && said.contains("skolib: ") {
        // The line that it was given is sound, so the entry must have taken some of it.
        let is_about_stdin =
            said.contains("skolib: stdin is empty") || said.contains("skolib: line");
        ensure!(!(is_about_stdin && process.has_read_stdin()), Foul::of_stdin());
        bail!("{}", said.trim_end());
    }
    // Any other status may be the shim's own verdict.
    *crash = status.code().is_none().then_some(status);
    ensure!(status.success(), Foul(format!("failed ({status})")));
    let why = "ended without calling odpowiedz, or without the shim's verdict; \
               is it linked with the shim?";
    ensure!(!counts.is_empty(), Foul(why.to_owned()));
    let stray = without_verdict(&String::from_utf8_lossy(&process.stdout), game);
    ensure!(stray.is_empty(), Foul::of_stdout(stray.as_bytes()));
    Ok(counts)
}

/// `stdout` less one copy of the shim's two lines. A wrapper may have dropped the second, or both.
fn without_verdict(stdout: &str, game: &Game) -> String {
    let Some((before, after)) = stdout.split_once("OK\n") else { return stdout.to_owned() };
    let names_the_knight = |line: &str| {
        let Some((x, y)) = line.strip_prefix("x = ").and_then(|rest| rest.split_once(", y = "))
        else {
            return false;
        };
        let (Ok(x), Ok(y)) = (x.parse::<u32>(), y.parse::<u32>()) else { return false };
        game.position().is_none_or(|knight| (knight.x + 1, knight.y + 1) == (x, y))
    };
    let rest = after.split_once('\n').filter(|(line, _)| names_the_knight(line));
    [before, rest.map_or(after, |(_, rest)| rest)].concat()
}
