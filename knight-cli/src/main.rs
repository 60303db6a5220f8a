//! The `knight` command: make, see and check knight's tours and distances.

mod blocked;
mod check;
mod completions;
mod count;
mod distance;
mod input;
mod memory;
mod outcome;
mod output;
mod pack;
mod printer;
mod progress;
mod run;
mod setting;
mod sko;
mod svg;
mod tour;
mod values;
mod workers;

use std::process::ExitCode;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{CommandFactory, Parser};

/// Make, see and check knight's tours and distances.
///
/// A SIZE is N or WxH. A SQUARE is X,Y, counted from 1 with Y the row from the top, or a chess
/// square such as e2, with a1 at the bottom left.
#[derive(Parser)]
#[command(
    name = "knight",
    version,
    after_help = "\
Examples:
  knight tour 8 --closed
  knight tour 8 | knight check tour
  knight distance 8 --from 1,1 --to 8,8 --path
  knight run solution.rs

Exit codes, outside `check` and `run`:
  0  success
  1  no tour or path exists, or an entry or proof failed
  2  bad arguments or input, a limit, a failed write, no memory, or an undecided search"
)]
enum Command {
    Tour(tour::Args),
    Distance(distance::Args),
    #[command(subcommand)]
    Count(count::Command),
    #[command(subcommand)]
    Check(check::Command),
    #[command(subcommand)]
    Sko(sko::Command),
    Run(run::Args),
    #[command(subcommand)]
    Pack(pack::Command),
    Completions(completions::Args),
}

fn main() -> ExitCode {
    match Command::try_parse() {
        Ok(Command::Tour(args)) => outcome::report(args.run()),
        Ok(Command::Distance(args)) => outcome::report(args.run()),
        Ok(Command::Count(command)) => outcome::report(command.run()),
        Ok(Command::Check(command)) => {
            memory::fail_as_checker();
            command.run()
        }
        Ok(Command::Sko(command)) => outcome::report(command.run()),
        Ok(Command::Run(args)) => outcome::report(args.run()),
        Ok(Command::Pack(command)) => outcome::report(command.run()),
        Ok(Command::Completions(args)) => outcome::report(args.run(Command::command())),
        Err(error)
            if error.use_stderr()
                && std::env::args_os().nth(1).is_some_and(|name| name == "check") =>
        {
            check::refuse_arguments(&error)
        }
        Err(error) => with_full_names(error).exit(),
    }
}

/// Has `knight judge` suggest `knight sko judge`, and so for every command's subcommands.
fn with_full_names(mut error: clap::Error) -> clap::Error {
    let Some(ContextValue::String(name)) = error.get(ContextKind::InvalidSubcommand) else {
        return error;
    };
    let knight = Command::command();
    let parents = knight.get_subcommands().filter(|parent| parent.find_subcommand(name).is_some());
    let names: Vec<_> =
        parents.map(|parent| format!("knight {} {name}", parent.get_name())).collect();
    if error.kind() == ErrorKind::InvalidSubcommand && !names.is_empty() {
        error.insert(ContextKind::SuggestedSubcommand, ContextValue::Strings(names));
    }
    error
}
