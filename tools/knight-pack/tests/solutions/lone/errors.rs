//! Prints the errors that it meets, and ends with one whose text is not shown.

use std::error::Error;

fn number(word: &str) -> Result<u32, Box<dyn Error>> {
    if word == "-" {
        return Err("a dash".into());
    }
    Ok(word.parse()?)
}

fn main() -> Result<(), Box<dyn Error>> {
    for word in std::io::read_to_string(std::io::stdin())?.split_whitespace() {
        match number(word) {
            Ok(number) => println!("{number}"),
            Err(error) => println!("{error} {error:?} {}", error.source().is_some()),
        }
    }
    number("-").map(drop)
}
