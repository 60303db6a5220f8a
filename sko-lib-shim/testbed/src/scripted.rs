//! An entry that makes the calls in its arguments: `n`, `ask X Y` and `answer X Y`.

use sko_lib_shim::{daj_n, odpowiedz, pytanie};

fn main() {
    for call in std::env::args().skip(1) {
        let number = |word: &str| word.parse().expect("a coordinate");
        match call.split(' ').collect::<Vec<_>>()[..] {
            ["n"] => println!("{}", daj_n()),
            ["ask", x, y] => println!("{}", pytanie(number(x), number(y))),
            ["answer", x, y] => odpowiedz(number(x), number(y)),
            _ => panic!("unknown call `{call}`"),
        }
    }
}
