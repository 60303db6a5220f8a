//! Where an answer goes: stdout, or a file that appears only once it is whole.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use atomic_write_file::AtomicWriteFile;
use indicatif::ProgressBar;

use crate::printer::Printer;
use crate::progress;

#[derive(clap::Args, Default)]
pub struct Destination {
    /// Write to FILE, which is replaced only once the answer is whole
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Destination {
    /// Runs `print`, which writes about `items` numbers or moves.
    pub fn write(
        &self,
        items: u64,
        print: impl FnOnce(&mut Printer) -> io::Result<()>,
    ) -> Result<()> {
        let path = self.output.as_deref().filter(|&path| path != Path::new("-"));
        // A bar would be torn by text that scrolls past it.
        let on_screen = path.is_none() && io::stdout().is_terminal();
        let bar =
            if on_screen { ProgressBar::hidden() } else { progress::bar("writing", Some(items)) };
        let print_to = |sink: &mut dyn Write| {
            let mut printer = Printer::new(sink, bar);
            print(&mut printer)?;
            printer.flush()
        };
        match path {
            None => print_to(&mut io::stdout().lock()).context("cannot write to stdout"),
            Some(path) => {
                replace(path, print_to).with_context(|| format!("cannot write {}", path.display()))
            }
        }
    }
}

fn replace(path: &Path, print_to: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    // A device or a pipe must be written to, not replaced.
    if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
        return print_to(&mut File::create(path)?);
    }
    // Through a link, it is the target that is replaced.
    let mut file = AtomicWriteFile::open(fs::canonicalize(path).as_deref().unwrap_or(path))?;
    print_to(&mut file)?;
    file.commit()
}
