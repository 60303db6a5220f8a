//! `knight sko judge`: an entry's exact worst case, straight from its source.

use std::ffi::OsString;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Error, Result, ensure};
use sko_judge::signals::with_signals_held;
use sko_judge::{Engine, Entry, Rules, Settings, game_of};

use super::{Sizes, build, game, megabytes, remark, seconds, side_list, table};
use crate::output::Destination;

/// Find an entry's exact worst case, by playing it against every position
#[derive(clap::Args)]
#[command(override_usage = "knight sko judge [OPTIONS] <ENTRY>\n       \
                            knight sko judge [OPTIONS] -- <COMMAND>...")]
#[command(after_help = "\
Examples:
  knight sko judge sko.cpp
  knight sko judge sko.py --sizes 4..20,100 --max-questions 6
  knight sko judge sko.cpp --game '13 at 7 10' --explain
  knight sko judge sko.cpp --sizes 4..20 --cxx-flags=-fsanitize=address,undefined
  knight sko judge --sizes 4..20 -- ./entry its-argument

A knight hides on an n x n board. The entry gets n from daj_n(), asks for the knight's distance to a
square with pytanie(x, y), and names its square with odpowiedz(x, y). Squares count from 1. C++ gets
these from #include \"skolib.h\", and Python from `from skolib import daj_n, pytanie, odpowiedz`.

It stops at the first failure, exits 1, and prints as its last line the game that --game replays.
CXX chooses the C++ compiler, and PYTHON the interpreter.")]
pub struct Args {
    /// A .cpp or .py file for the official library, a .rs file or Cargo package that uses
    /// sko-lib-shim, or a program that is linked with it
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    entry: Option<PathBuf>,
    #[command(flatten)]
    options: build::Options,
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
    /// The most CPU time that the entry may take in a game. The full score needs 0.1
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    time_limit: Duration,
    /// The most memory that the entry may take, and the size of its stack
    #[arg(long, value_name = "MB", default_value = "256", value_parser = megabytes)]
    memory_limit: u64,
    /// The time for each size. One that needs more gets a lower bound
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    budget: Duration,
    /// Start the entry anew for each game, as on Windows, and never copy its process
    #[arg(long)]
    no_fork: bool,
    /// The most games to play at once [default: one for each core]
    #[arg(long, value_name = "COUNT")]
    jobs: Option<NonZero<u8>>,
    /// In place of ENTRY, a command that runs a program linked with sko-lib-shim. No shell reads it
    #[arg(last = true)]
    command: Vec<OsString>,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let game = self.game.as_deref().map(game_of).transpose()?;
        let (picture, rules) = (self.picture()?, self.rules()?);
        with_signals_held(|| {
            let engine = Engine::new(self.entry()?, rules);
            remark(engine.stack_remark());
            let most = match &game {
                None => table::show(&engine, &self.sizes.0, self.budget, self.keep_going),
                Some(game) if self.explain || picture.is_some() => {
                    game::explain(&engine, game, picture.as_ref())
                }
                Some(game) => game::show(&engine, game),
            }?;
            if game.is_some() {
                let ([cpu, memory], questions) = (table::cpu_and_memory(most), most.questions);
                game::print(&format!(
                    "right answer; questions: {questions}; CPU: {cpu}; memory: {memory}"
                ))?;
            }
            remark(engine.remarks(most));
            engine.verdict()
        })
    }

    /// The entry's file. A lone file after `--` is one too, since that is how to name `-a.cpp`.
    fn file(&self) -> Option<&Path> {
        match &self.command[..] {
            [word] => Some(Path::new(word)).filter(|path| path.exists()),
            _ => self.entry.as_deref(),
        }
    }

    fn entry(&self) -> Result<Entry> {
        if let Some(file) = self.file() {
            return self.options.build(file, false, Entry::new);
        }
        ensure!(
            self.options == build::Options::default(),
            "--bin and --cxx-flags are not for a command"
        );
        Entry::of_words(&self.command)
    }

    fn rules(&self) -> Result<Rules> {
        let settings = Settings::from_environment().map_err(Error::msg)?;
        Ok(Rules {
            max_questions: self.max_questions.or(settings.max_questions),
            time_limit: self.time_limit,
            max_megabytes: self.memory_limit,
            may_fork: !self.no_fork,
            jobs: self.jobs,
            keeps_going: self.keep_going,
        })
    }

    fn picture(&self) -> Result<Option<Destination>> {
        let Some(path) = &self.draw else { return Ok(None) };
        let words = self.command.iter().map(Path::new);
        let mut inputs = words.chain(self.game.as_deref()).chain(self.entry.as_deref());
        let is_input = inputs.any(|input| same_file::is_same_file(input, path).unwrap_or(false));
        ensure!(!is_input, "--draw {} would replace the entry or its game", path.display());
        let picture = Destination::file(path);
        picture.check().map(|()| Some(picture))
    }
}
