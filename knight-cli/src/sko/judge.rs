//! `knight sko judge`: an entry's exact worst case, straight from its source.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Error, Result, anyhow};
use indicatif::ProgressBar;
use itertools::Itertools;
use knight_core::locate::Arena;
use sko_lib_shim::internal::{Game, Settings, read_game};

use super::boards::{play_all, share_played};
use super::engine::{Contact, Cost, Engine, Rules, Schedule, Sharing};
use super::entry::Entry;
use super::{Sizes, megabytes, seconds, side_list};
use crate::outcome::tell;
use crate::progress::print_line;
use crate::signals::with_signals_held;

/// Up to this side, our own strategy is proven to need no more than the lower bound.
const PROVEN_SIDE: u32 = 2000;

/// The CPU time that the task allows for a game on QOJ.
const TASK_TIME_LIMIT: Duration = Duration::from_millis(200);

/// Find an entry's exact worst case, by playing it against every position
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  knight sko judge sko.cpp
  knight sko judge sko.py --sizes 4..20,100 --max-questions 6
  knight sko judge sko.cpp --game '13 at 7 10'

A knight hides on an n x n board. The entry gets n from daj_n(), asks for the knight's distance to a
square with pytanie(x, y), and names its square with odpowiedz(x, y). Squares count from 1. C++ gets
these from #include \"skolib.h\", and Python from `from skolib import daj_n, pytanie, odpowiedz`.

It stops at the first failure, exits 1, and prints as its last line the game that --game replays.
CXX chooses the C++ compiler, and PYTHON the interpreter.")]
pub struct Args {
    /// A .cpp or .py file for the official library, a Cargo package that uses sko-lib-shim, or a
    /// program that is linked with it
    entry: PathBuf,
    /// Sides and ranges of sides, up to 10000
    #[arg(long, value_name = "LIST", default_value = "4..30,50,100,300,1000", value_parser = side_list)]
    sizes: Sizes,
    /// Play one game and show its calls: 'N at X Y', 'N adaptive' or a board file
    #[arg(long, conflicts_with_all = ["sizes", "budget"])]
    game: Option<PathBuf>,
    /// Fail an entry that asks more
    #[arg(long, value_name = "M")]
    max_questions: Option<u64>,
    /// The most CPU time that the entry may take in a game. The task allows 0.2
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    time_limit: Duration,
    /// The most memory that the entry may take
    #[arg(long, value_name = "MB", default_value = "256", value_parser = megabytes)]
    memory_limit: u64,
    /// The time for each size. One that needs more gets a lower bound
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    budget: Duration,
    #[command(flatten)]
    sharing: Sharing,
    /// The binary to build, if the package has several
    #[arg(long, value_name = "NAME")]
    bin: Option<String>,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let game = self.game.as_deref().map(game_of).transpose()?;
        let settings = Settings::from_environment().map_err(Error::msg)?;
        let rules = Rules {
            max_questions: self.max_questions.or(settings.max_questions),
            time_limit: self.time_limit,
            // A hung entry reports no CPU time. The margin is for one that shares its core.
            patience: self.time_limit * 3 / 2 + Duration::from_secs(1),
            max_megabytes: self.memory_limit,
            sharing: self.sharing,
        };
        let Sizes(arenas) = &self.sizes;
        with_signals_held(|| {
            let entry = Entry::at(&self.entry, self.bin.as_deref())?;
            let engine = Engine::new(entry, rules, game.as_ref().map_or(arenas[0], |it| it.arena))?;
            let cpu_time = match &game {
                Some(game) => show_game(&engine, game),
                None => show_table(&engine, arenas, self.budget),
            }?;
            if cpu_time > Some(TASK_TIME_LIMIT) {
                tell(format_args!(
                    "knight: a game took longer than the task's {0} s; \
                     --time-limit {0} makes that a failure",
                    TASK_TIME_LIMIT.as_secs_f64()
                ));
            }
            if engine.contact == Contact::Scraped {
                tell(format_args!(
                    "knight: the entry has an older shim or a wrapper, so each game had its own \
                     process and its verdict came from the entry's output"
                ));
            }
            Ok(())
        })
    }
}

/// The game in the file `argument`, or else the one that it spells out.
fn game_of(argument: &Path) -> Result<Game> {
    let text = argument.to_string_lossy();
    let starts_with_side =
        text.split_whitespace().next().is_none_or(|it| it.parse::<i64>().is_ok());
    if starts_with_side && !argument.exists() {
        return read_game(text.as_bytes(), "it")
            .map_err(|cause| anyhow!("{cause}. A game is written like '13 at 7 10', in quotes"))
            .context(format!("--game '{text}'"));
    }
    let file =
        File::open(argument).with_context(|| format!("cannot read the board file {text}"))?;
    read_game(file, "the file").map_err(Error::msg).context(text.into_owned())
}

/// Gives the game's CPU time, if that is known.
fn show_game(engine: &Engine, game: &Game) -> Result<Option<Duration>> {
    let print = |line: &str| print_line(&ProgressBar::hidden(), line);
    let (cost, _) = engine.play(game, Some(&print))?;
    let [cpu, memory] = cpu_and_memory(cost);
    print(&format!("right answer; questions: {}; CPU: {cpu}; memory: {memory}", cost.questions))?;
    Ok(cost.cpu_time)
}

/// Gives the slowest game's CPU time, if that is known.
fn show_table(engine: &Engine, arenas: &[Arena], budget: Duration) -> Result<Option<Duration>> {
    let schedule = |&arena| Schedule {
        arena,
        required: Vec::new(),
        promising: Vec::new(),
        budget: Some(budget),
    };
    let heading = "    n  worst  least     mean         CPU     memory  played  worst game";
    let (mut worst_of_all, mut slowest, mut unfinished) = (0, None, Vec::new());
    play_all(engine, arenas.iter().map(schedule).collect(), heading, |arena, tally| {
        let (side, share) = (arena.side(), share_played(arena, tally));
        worst_of_all = worst_of_all.max(tally.most.questions);
        slowest = slowest.max(tally.most.cpu_time);
        unfinished.extend(share.is_some().then_some(side));
        let worst = at_least_if(share.is_some(), tally.most.questions);
        let least = at_least_if(side > PROVEN_SIDE, least_possible(side));
        let ([cpu, memory], mean) = (cpu_and_memory(tally.most), tally.mean());
        let (played, game) =
            (share.as_deref().unwrap_or("all"), Game::fixed(arena, tally.worst_position()));
        Ok(format!(
            "{side:5}  {worst:>5}  {least:>5}  {mean:7.3}  {cpu:>10}  {memory:>9}  {played:>6}  {game}"
        ))
    })?;
    let summary = if unfinished.is_empty() {
        format!("worst case: {worst_of_all}, with every position played")
    } else {
        let sides = unfinished.iter().join(", ");
        format!(
            "worst case: at least {worst_of_all}, a lower bound: --budget ran out at n = {sides}"
        )
    };
    print_line(&ProgressBar::hidden(), &summary)?;
    Ok(slowest)
}

fn at_least_if(is_lower_bound: bool, count: u64) -> String {
    format!("{}{count}", if is_lower_bound { ">=" } else { "" })
}

/// The worst case that no entry can beat. docs/skoczek.md has the proof.
const fn least_possible(side: u32) -> u64 {
    match side {
        1 => 0,
        4 => 3,
        5 => 4,
        _ => 5,
    }
}

fn cpu_and_memory(cost: Cost) -> [String; 2] {
    let cpu = cost.cpu_time.map(|time| format!("{:.1} ms", time.as_secs_f64() * 1000.0));
    let tenths = cost.memory.map(|bytes| (10 * bytes) >> 20);
    let memory = tenths.map(|tenths| format!("{}.{} MB", tenths / 10, tenths % 10));
    [cpu, memory].map(|figure| figure.unwrap_or_else(|| "-".to_owned()))
}
