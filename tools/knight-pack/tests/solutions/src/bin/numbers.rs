//! The running sums of the numbers on stdin.

use std::io::{self, BufWriter, Read, Write};

fn main() {
    let mut text = String::new();
    io::stdin().read_to_string(&mut text).unwrap();
    let (mut out, mut sum) = (BufWriter::new(io::stdout().lock()), 0);
    for word in text.split_ascii_whitespace() {
        sum += word.parse::<i64>().unwrap();
        writeln!(out, "{sum}").unwrap();
    }
}
