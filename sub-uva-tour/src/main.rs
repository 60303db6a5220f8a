//! Runs [`sub_uva_tour::solve`] on stdin and stdout.

use std::io::{self, BufReader, Read, Write};
use std::process::ExitCode;

use encoding_rs_io::DecodeReaderBytes;
use itertools::Itertools;
use sub_uva_tour::{Stop, solve};

const HELP: &str = "\
Solves UVa 10255. Each line of stdin is one case, `N row col`, with N from 1 to 99.
The answer is a closed tour numbered from that square, or `No Circuit Tour.`

Example:
  echo 6 2 2 | sub-uva-tour
";

fn run() -> Result<(), String> {
    let mut stdout = io::stdout().lock();
    let mut write = |bytes: &[u8]| stdout.write_all(bytes).and_then(|()| stdout.flush());
    let outcome = match std::env::args_os().nth(1) {
        None => {
            let bytes = BufReader::new(DecodeReaderBytes::new(io::stdin())).bytes();
            let outcome = bytes.process_results(|bytes| solve(bytes, write));
            outcome.map_err(|error| format!("cannot read stdin: {error}"))?
        }
        Some(flag) if flag == "--help" || flag == "-h" => {
            write(HELP.as_bytes()).map_err(Stop::Output)
        }
        Some(other) => {
            return Err(format!(
                "unexpected argument '{}': the cases come on stdin",
                other.display()
            ));
        }
    };
    match outcome {
        Err(Stop::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome.map_err(|stop| stop.to_string()),
    }
}

fn main() -> ExitCode {
    let Err(message) = run() else { return ExitCode::SUCCESS };
    // If stderr is closed too, the exit code is all that is left to say.
    let _ = writeln!(io::stderr(), "sub-uva-tour: {message}");
    ExitCode::from(2)
}
