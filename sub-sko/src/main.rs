//! Plays Skoczek against the local judge, which reads the game from stdin.

use std::io::{self, Write};
use std::process::ExitCode;

use sko_lib_shim::{daj_n, odpowiedz, pytanie};

fn main() -> ExitCode {
    // A finished game ends the process inside `odpowiedz`.
    if let Err(error) = sub_sko::play(daj_n, pytanie, |x, y| odpowiedz(x, y)) {
        let _ = writeln!(io::stderr(), "sub-sko: {error}");
    }
    ExitCode::FAILURE
}
