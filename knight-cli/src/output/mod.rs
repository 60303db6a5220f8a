//! Where an answer goes: stdout, or a file that appears only once it is whole.

mod outlet;

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, bail};
use clap::ValueEnum;
use indicatif::ProgressBar;

use crate::printer::Printer;
use crate::{input, progress};
use outlet::Outlet;

/// The extensions of pictures and documents that `knight` cannot make.
const OTHER_PICTURES: [&str; 17] = [
    "apng", "avif", "bmp", "emf", "eps", "gif", "heic", "ico", "jpeg", "jpg", "pdf", "png", "ps",
    "svgz", "tif", "tiff", "webp",
];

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

    /// The format that the file's name asks for, if it ends in `.svg` or `.json`.
    pub fn format<F: ValueEnum>(&self) -> Option<F> {
        F::from_str(self.extension_among(&["svg", "json"])?, false).ok()
    }

    /// Fails where [`Destination::write`] is sure to, so that no long work is done in vain.
    pub fn check(&self) -> Result<()> {
        self.outlet().map(drop)
    }

    /// Runs `print`, which writes about `items` numbers or moves. With 0 the amount is unknown.
    pub fn write(
        &self,
        items: u64,
        print: impl FnOnce(&mut Printer) -> io::Result<()>,
    ) -> Result<()> {
        self.try_write(items, |out| Ok(print(out)?))
    }

    /// The same for a `print` that may fail midway for a cause of its own, such as a bad line of
    /// input. A file then stays as it was, and stdout keeps all that was printed.
    pub fn try_write(
        &self,
        items: u64,
        print: impl FnOnce(&mut Printer) -> Result<()>,
    ) -> Result<()> {
        let (outlet, total) = (self.outlet()?, (items > 0).then_some(items));
        let bar = match outlet {
            // A bar would be torn by text that scrolls past it.
            Outlet::Stdout if io::stdout().is_terminal() => ProgressBar::hidden(),
            Outlet::Stdout => progress::beside_stdout("writing", total),
            Outlet::Open(_) | Outlet::InPlace(_) => ProgressBar::hidden(),
            Outlet::Replaced(_) => progress::bar("writing", total),
        };
        let written = outlet.write(|sink| {
            let mut printer = Printer::new(sink, bar);
            let outcome = print(&mut printer);
            if !outcome.as_ref().is_err_and(Error::is::<io::Error>) {
                printer.flush()?;
            }
            outcome
        });
        written.map_err(|why| if why.is::<io::Error>() { why.context(self.failure()) } else { why })
    }

    fn outlet(&self) -> Result<Outlet> {
        let Some(path) = self.path() else { return Ok(Outlet::Stdout) };
        if let Some(kind) = self.extension_among(&OTHER_PICTURES) {
            let (failure, svg) = (self.failure(), path.with_extension("svg"));
            bail!(
                "{failure}: pictures are SVG, not {}; write {}, and convert that with a tool such \
                 as rsvg-convert",
                kind.to_uppercase(),
                svg.display()
            );
        }
        let outlet = Outlet::of(path).with_context(|| self.failure())?;
        if let Outlet::Replaced(file) = &outlet {
            input::ensure_is_no_input(file).with_context(|| self.failure())?;
        }
        Ok(outlet)
    }

    /// The file, or `None` for stdout.
    pub fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&path| path != Path::new("-"))
    }

    fn extension_among(&self, extensions: &[&'static str]) -> Option<&'static str> {
        let own = self.path()?.extension()?;
        extensions.iter().copied().find(|extension| own.eq_ignore_ascii_case(extension))
    }

    fn failure(&self) -> String {
        match self.path() {
            Some(path) => format!("cannot write {}", path.display()),
            None => "cannot write to stdout".to_owned(),
        }
    }
}
