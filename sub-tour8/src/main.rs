//! Hugi Size Coding Compo 23: finds a tour of the chessboard and writes it as 128 raw bytes.

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

use knight_core::tour::{Kind, Tour, TourError};
use knight_core::{Board, Square};

const HELP: &str = "\
Finds a knight's tour of the 8x8 board by Warnsdorff's rule, and writes it as 128 raw bytes:
the column and the row of each step, both from 0 to 7.

Examples:
  sub-tour8 | od -An -tu1 -w2 -v     view it, one step to a line
  sub-tour8 | knight check tour8     check it
";

fn tour_bytes() -> Result<Vec<u8>, TourError> {
    let tour = Tour::warnsdorff(Board::square(8)?, Square::new(0, 0), Kind::Open)?;
    Ok(tour.squares().flat_map(|square| [square.x as u8, square.y as u8]).collect())
}

fn run() -> Result<(), Box<dyn Error>> {
    let bytes = match std::env::args_os().nth(1) {
        None => tour_bytes()?,
        Some(flag) if flag == "--help" || flag == "-h" => HELP.into(),
        Some(other) => {
            return Err(format!("unexpected argument '{}'; try --help", other.display()).into());
        }
    };
    let mut stdout = io::stdout();
    match stdout.write_all(&bytes).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(format!("cannot write to stdout: {error}").into())
        }
        _ => Ok(()),
    }
}

fn main() -> ExitCode {
    let Err(error) = run() else { return ExitCode::SUCCESS };
    // If stderr is closed too, the exit code is all that is left to say.
    let _ = writeln!(io::stderr(), "sub-tour8: {error}");
    ExitCode::from(2)
}
