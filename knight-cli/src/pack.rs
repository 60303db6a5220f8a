//! `knight pack`: a Rust program as the one source file that a judge takes.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, bail};
use itertools::Itertools;
use knight_pack::{PackError, Packed, Program, SourceLimit};
use sko_judge::signals;

use crate::outcome::tell;
use crate::output::Destination;
use crate::progress;

/// Turn a Rust program into the one source file that a judge takes
#[derive(clap::Subcommand)]
#[command(
    after_help = "Examples:\n  knight pack cpp solution.rs -o solution.cpp\n  knight pack sko my-entry -o sko.cpp\n  knight pack rust my-solution -o solution.rs"
)]
pub enum Command {
    /// Write a program that reads stdin and writes stdout as one standard C++11 file
    #[command(after_help = "Example:\n  knight pack cpp solution.rs -o solution.cpp")]
    Cpp(Args),
    /// Write a Rust entry for Skoczek, which calls sko-lib-shim, as one standard C++11 file
    #[command(after_help = "Example:\n  knight pack sko my-entry -o sko.cpp")]
    Sko(Args),
    /// Write a program and the part of knight-core that it uses as one Rust file
    #[command(after_help = "Example:\n  knight pack rust my-solution -o solution.rs")]
    Rust(Args),
}

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    destination: Destination,
}

/// The Rust program that a command builds.
#[derive(clap::Args)]
pub struct Source {
    /// A lone .rs file, or a Cargo package's folder or its Cargo.toml
    #[arg(value_name = "FILE.rs|PACKAGE")]
    path: PathBuf,
    /// Which binary, if the package has several
    #[arg(long, value_name = "NAME")]
    bin: Option<String>,
}

impl Source {
    pub fn find(&self) -> Result<Program, PackError> {
        Program::find(&self.path, self.bin.as_deref())
    }
}

impl Command {
    pub fn run(&self) -> Result<()> {
        let pack = || match self {
            Self::Cpp(args) => args.run(knight_pack::pack_cpp, SourceLimit::CPP),
            Self::Sko(args) => args.run(knight_pack::pack_sko, SourceLimit::SKOCZEK),
            Self::Rust(args) => args.run(knight_pack::pack_rust, SourceLimit::RUST),
        };
        // A signal ends the compilers that are running, and the packer then tidies up as after any
        // error.
        signals::with_signals_held(|| signals::interruptibly(pack))
    }
}

impl Args {
    fn run(
        &self,
        pack: fn(&Program) -> Result<Packed, PackError>,
        limits: &[SourceLimit],
    ) -> Result<()> {
        self.destination.check()?;
        let bar = progress::bar("packing", None);
        let packed = self.program().and_then(|program| Ok(pack(&program)?));
        bar.finish_and_clear();
        signals::check()?;
        let Packed { source, warnings, .. } = packed?;
        for warning in warnings {
            tell(format_args!("warning: {warning}"));
        }
        self.destination.write(1, |printer| printer.write_all(source.as_bytes()))?;

        tell(format_args!("{} bytes", source.len()));
        for (verdict, admitted) in [("within", true), ("TOO LONG for", false)] {
            let judges = limits.iter().filter(|limit| limit.admits(&source) == admitted);
            let judges = judges.format(", ").to_string();
            if !judges.is_empty() {
                tell(format_args!("{verdict} {judges}"));
            }
        }
        Ok(())
    }

    fn program(&self) -> Result<Program> {
        let program = self.source.find()?;
        if let Some(file) = self.destination.path().filter(|&file| program.is_made_from(file)) {
            bail!("-o {} would replace one of the program's own files", file.display());
        }
        Ok(program)
    }
}
