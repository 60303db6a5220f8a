//! Where an answer goes: stdout, or a file that appears only once it is whole.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf, is_separator};

use anyhow::{Context, Result};
use atomic_write_file::AtomicWriteFile;
use indicatif::ProgressBar;
use same_file::Handle;

use crate::printer::Printer;
use crate::progress;

#[derive(clap::Args, Default)]
pub struct Destination {
    /// Write to FILE, which is replaced only once the answer is whole
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Destination {
    /// The file at `path`, or stdout for `-`.
    pub fn file(path: &Path) -> Self {
        Self { output: Some(path.to_owned()) }
    }

    /// Whether the file's name asks for a picture.
    pub fn is_svg(&self) -> bool {
        let extension = self.output.as_deref().and_then(Path::extension);
        extension.is_some_and(|extension| extension.eq_ignore_ascii_case("svg"))
    }

    /// Runs `print`, which writes about `items` numbers or moves.
    pub fn write(
        &self,
        items: u64,
        print: impl FnOnce(&mut Printer) -> io::Result<()>,
    ) -> Result<()> {
        let path = self.output.as_deref().filter(|&path| !is_stdout(path));
        let bar = match path {
            Some(_) => progress::bar("writing", Some(items)),
            // A bar would be torn by text that scrolls past it.
            None if io::stdout().is_terminal() => ProgressBar::hidden(),
            None => progress::beside_stdout("writing", Some(items)),
        };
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
    // A device or a pipe must be written to, not replaced. The system refuses a folder's name.
    if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file())
        || path.to_string_lossy().ends_with(is_separator)
    {
        return print_to(&mut File::create(path)?);
    }
    let mut file = AtomicWriteFile::open(link_target(path)?)?;
    print_to(&mut file)?;
    file.commit()
}

/// Where `path` leads, whether or not a file is there yet. A link itself must not be replaced.
fn link_target(path: &Path) -> io::Result<PathBuf> {
    const MAX_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

/// `/dev/stdout` may lead to a file that the shell is appending to, which must not be replaced.
fn is_stdout(path: &Path) -> bool {
    // Opening a named pipe to compare it would block.
    let same_file =
        || Some(path.is_file() && Handle::from_path(path).ok()? == Handle::stdout().ok()?);
    path == Path::new("-") || same_file() == Some(true)
}
