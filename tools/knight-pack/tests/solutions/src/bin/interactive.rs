//! Guesses a number under 1000. Each answer is one byte with no line's end: `<`, `>` or `=`.

use std::io::{self, Read, Write};

fn main() {
    let (mut low, mut high) = (0, 1000);
    for turn in 0..10 {
        let guess = (low + high) / 2;
        // Rust flushes a whole line by itself.
        if turn % 2 == 0 {
            println!("{guess} ");
        } else {
            write!(io::stdout(), "{guess} ").and_then(|()| io::stdout().flush()).unwrap();
        }
        let mut answer = [0];
        io::stdin().read_exact(&mut answer).unwrap();
        match &answer {
            b"<" => high = guess,
            b">" => low = guess + 1,
            _ => std::process::exit(42),
        }
    }
}
