//! Input from a file or stdin.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;
use std::sync::Mutex;

use anyhow::{Context, Error, Result, anyhow, ensure};
use knight_core::MoveSet;
use knight_read::holes::Terrain;
use knight_read::tours::puzzle::{self, Puzzle};
use knight_read::{ErrorKind, ReadError, Unused};
use same_file::Handle;

use crate::outcome::tell;
use crate::progress;

/// The inputs that were opened in this run, which no output may replace.
static OPENED: Mutex<Vec<Handle>> = Mutex::new(Vec::new());

/// Whether `path` is `-`, which stands for stdin.
pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// What messages call the input at `path`.
pub fn name(path: &Path) -> String {
    if is_stdin(path) { "stdin".to_owned() } else { path.display().to_string() }
}

/// The bytes at `path`, with a progress bar unless someone is typing them.
pub fn open(path: &Path) -> Result<Box<dyn Read>> {
    let source = open_quietly(path)?;
    if is_stdin(path) && io::stdin().is_terminal() {
        tell(format_args!("knight: reading stdin; end it with Ctrl-D"));
        return Ok(source);
    }
    let size = path.metadata().ok().map(|metadata| metadata.len());
    let size = size.filter(|&size| size > 0 && !is_stdin(path));
    Ok(Box::new(progress::bar("reading", size).wrap_read(source)))
}

/// The bytes at `path`, for a command that writes while it reads.
pub fn open_quietly(path: &Path) -> Result<Box<dyn Read>> {
    let (handle, source): (_, Box<dyn Read>) = if is_stdin(path) {
        (Handle::stdin(), Box::new(io::stdin()))
    } else {
        let file = File::open(path).with_context(|| format!("cannot read {}", name(path)))?;
        (file.try_clone().and_then(Handle::from_file), Box::new(file))
    };
    OPENED.lock().expect("nothing panics under the lock").extend(handle);
    Ok(source)
}

/// Fails if `path` is an ordinary file that this run has opened as an input, under any name.
pub fn ensure_is_no_input(path: &Path) -> Result<()> {
    let opened = OPENED.lock().expect("nothing panics under the lock");
    let is_input = path.is_file() && Handle::from_path(path).is_ok_and(|it| opened.contains(&it));
    ensure!(!is_input, "it is an input of this command, and would be lost");
    Ok(())
}

/// `why`, said of the input at `path`.
pub fn blame(path: &Path, why: impl Into<ReadError>) -> Error {
    match why.into() {
        why if why.kind == ErrorKind::Source => anyhow!("cannot read {}: {why}", name(path)),
        why if why.line.is_some() => anyhow!("{}, {why}", name(path)),
        why => anyhow!("{}: {why}", name(path)),
    }
}

/// Names the lines of the input at `path` that were passed over, if there are any.
pub fn unused(path: &Path, unused: &[Unused]) -> Option<String> {
    knight_read::skipped(unused, |_| true).map(|skipped| format!("{}: {skipped}", name(path)))
}

/// What a user must know about how the board at `path` was read, if anything.
pub fn remarks(path: &Path, terrain: &Terrain) -> Option<String> {
    let (board, holes) = (terrain.board, terrain.blocked.len());
    let plural = if holes == 1 { "" } else { "s" };
    let read = (!terrain.is_plain).then(|| format!("read a {board} map with {holes} hole{plural}"));
    let all: Vec<_> =
        read.into_iter().chain(knight_read::skipped(&terrain.unused, |_| true)).collect();
    (!all.is_empty()).then(|| format!("{}: {}", name(path), all.join("; ")))
}

pub fn tell_unused(path: &Path, lines: &[Unused]) {
    if let Some(unused) = unused(path, lines) {
        tell(format_args!("knight: {unused}"));
    }
}

/// The partly numbered grid at `path`, whose steps count from `first_step`.
pub fn puzzle(path: &Path, first_step: u32, piece: &MoveSet) -> Result<Puzzle> {
    let puzzle = puzzle::read(open(path)?, first_step, piece).map_err(|why| blame(path, why))?;
    tell_unused(path, &puzzle.unused);
    Ok(puzzle)
}
