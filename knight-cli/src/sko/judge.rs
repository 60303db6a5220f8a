//! `knight sko judge`: an entry's exact worst case, straight from its source.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use itertools::Itertools;
use knight_core::Square;
use sko_judge::signals::with_signals_held;
use sko_judge::{Cost, Engine, Entry, Game, Replays, Schedule, Tally, game_of, least_possible};

use super::boards::{Sharing, play_all, remark, share_played};
use super::build::Source;
use super::game::{self, print};
use super::{Sizes, megabytes, seconds, side_list};
use crate::output::Destination;

/// Find an entry's exact worst case, by playing it against every position
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  knight sko judge sko.cpp
  knight sko judge sko.py --sizes 4..20,100 --max-questions 6
  knight sko judge sko.cpp --game '13 at 7 10' --explain
  knight sko judge sko.cpp --sizes 4..20 --cxx-flags=-fsanitize=address,undefined

A knight hides on an n x n board. The entry gets n from daj_n(), asks for the knight's distance to a
square with pytanie(x, y), and names its square with odpowiedz(x, y). Squares count from 1. C++ gets
these from #include \"skolib.h\", and Python from `from skolib import daj_n, pytanie, odpowiedz`.

It stops at the first failure, exits 1, and prints as its last line the game that --game replays.
CXX chooses the C++ compiler, and PYTHON the interpreter.")]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// Sides and ranges of sides, up to 10000
    #[arg(long, value_name = "LIST", default_value = "4..30,50,100,300,1000", value_parser = side_list)]
    sizes: Sizes,
    /// Play one game and show its calls: 'N at X Y', 'N adaptive' or a board file
    #[arg(long, conflicts_with_all = ["sizes", "budget", "keep_going"])]
    game: Option<PathBuf>,
    /// Show the positions that each answer leaves, the questions they need, and the first mistake
    #[arg(long, requires = "game")]
    explain: bool,
    /// Explain the game, and draw the positions shrinking as an SVG picture
    #[arg(long, value_name = "FILE", requires = "game")]
    draw: Option<PathBuf>,
    /// Play on after a failure, and count the failed games of each size
    #[arg(long)]
    keep_going: bool,
    /// Fail an entry that asks more
    #[arg(long, value_name = "M")]
    max_questions: Option<u64>,
    /// The most CPU time that the entry may take in a game. The task allows 0.2
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    time_limit: Duration,
    /// The most memory that the entry may take, and the size of its stack
    #[arg(long, value_name = "MB", default_value = "256", value_parser = megabytes)]
    memory_limit: u64,
    /// The time for each size. One that needs more gets a lower bound
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    budget: Duration,
    #[command(flatten)]
    sharing: Sharing,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let game = self.game.as_deref().map(game_of).transpose()?;
        let picture = self.picture()?;
        let mut rules = self.sharing.rules(self.time_limit, self.memory_limit)?;
        rules.max_questions = self.max_questions.or(rules.max_questions);
        // A hung entry reports no CPU time. The margin is for one that shares its core.
        rules.patience = self.time_limit * 3 / 2 + Duration::from_secs(1);
        rules.keeps_going = self.keep_going;
        let first = game.clone().unwrap_or(Game::fixed(self.sizes.0[0], Square::new(0, 0)));
        with_signals_held(|| {
            let engine = Engine::new(self.source.build(false, Entry::new)?, rules, &first)?;
            remark(engine.stack_remark());
            let most = match game {
                None => self.show_table(&engine),
                Some(_) if self.explain || picture.is_some() => {
                    game::explain(&engine, &first, picture.as_ref())
                }
                Some(_) => game::show(&engine, &first),
            }?;
            if game.is_some() {
                let ([cpu, memory], questions) = (cpu_and_memory(most), most.questions);
                print(&format!(
                    "right answer; questions: {questions}; CPU: {cpu}; memory: {memory}"
                ))?;
            }
            remark(engine.remarks(most));
            engine.verdict()
        })
    }

    fn picture(&self) -> Result<Option<Destination>> {
        let Some(path) = &self.draw else { return Ok(None) };
        let mut inputs = self.game.iter().chain([&self.source.entry]);
        let is_input = inputs.any(|input| same_file::is_same_file(input, path).unwrap_or(false));
        ensure!(!is_input, "--draw {} would replace the entry or its game", path.display());
        let picture = Destination::file(path);
        picture.check().map(|()| Some(picture))
    }

    /// Gives the most that a game took.
    fn show_table(&self, engine: &Engine) -> Result<Cost> {
        let Sizes(arenas) = &self.sizes;
        let schedules = arenas.iter().map(|&it| Schedule::new(it, Some(self.budget))).collect();
        let failed =
            |count: &str| if self.keep_going { format!("  {count:>6}") } else { String::new() };
        let heading = format!(
            "    n  worst  least     mean         CPU     memory  played{}  worst game",
            failed("failed")
        );
        let mut replays = Replays::default();
        let tallies = play_all(engine, schedules, &heading, |tally| {
            replays.check(engine, tally)?;
            if Some(&tally.arena) == arenas.last() {
                replays.finish(engine)?;
            }
            let (side, least, share) =
                (tally.arena.side(), least_possible(tally.arena), share_played(tally));
            let is_bound = share.is_some() || replays.differing.is_some();
            let [worst, mean] = tally.mean().map_or(["-", "-"].map(String::from), |mean| {
                [at_least_if(is_bound, tally.most.questions), format!("{mean:.3}")]
            });
            let least = at_least_if(!least.is_exact(), least.least.into());
            let ([cpu, memory], played) =
                (cpu_and_memory(tally.most), share.as_deref().unwrap_or("all"));
            let (failed, game) = (failed(&tally.failed.to_string()), tally.worst_game());
            Ok(format!(
                "{side:5}  {worst:>5}  {least:>5}  {mean:>7}  {cpu:>10}  {memory:>9}  {played:>6}{failed}  {game}"
            ))
        })?;
        let most = tallies.iter().map(|tally| tally.most).fold(Cost::default(), Cost::max);
        print(&summary(&tallies, most.questions, replays.differing))?;
        Ok(most)
    }
}

fn summary(tallies: &[Tally], worst: u64, differing: Option<Game>) -> String {
    let sides = |is_meant: fn(&&Tally) -> bool| {
        let sides = tallies.iter().filter(is_meant).map(|tally| tally.arena.side()).join(", ");
        (!sides.is_empty()).then_some(sides)
    };
    if let Some(sides) = sides(|tally| tally.failed > 0) {
        let failed: u64 = tallies.iter().map(|tally| tally.failed).sum();
        return format!("failed games: {failed}, at n = {sides}");
    }
    let causes = [
        differing
            .map(|game| format!("the entry's questions differed when '{game}' was played again")),
        sides(|tally| !tally.is_complete()).map(|sides| format!("--budget ran out at n = {sides}")),
    ];
    match causes.iter().flatten().join(", and ") {
        causes if causes.is_empty() => format!("worst case: {worst}, with every position played"),
        causes => format!("worst case: at least {worst}, a lower bound: {causes}"),
    }
}

fn at_least_if(is_lower_bound: bool, count: u64) -> String {
    format!("{}{count}", if is_lower_bound { ">=" } else { "" })
}

fn cpu_and_memory(cost: Cost) -> [String; 2] {
    let cpu = cost.cpu_time.map(|time| format!("{:.1} ms", time.as_secs_f64() * 1000.0));
    let tenths = cost.memory.map(|bytes| (10 * bytes) >> 20);
    let memory = tenths.map(|tenths| format!("{}.{} MB", tenths / 10, tenths % 10));
    [cpu, memory].map(|figure| figure.unwrap_or_else(|| "-".to_owned()))
}
