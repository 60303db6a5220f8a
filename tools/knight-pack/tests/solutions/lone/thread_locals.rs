//! A template for fast output, which only its destructor flushes, and values of two threads.

use std::cell::{Cell, RefCell};
use std::io::{self, BufWriter, Stdout, Write};

struct Loud(u32);

impl Drop for Loud {
    fn drop(&mut self) {
        println!("dropped {}", self.0);
    }
}

thread_local! {
    static OUT: RefCell<BufWriter<Stdout>> = RefCell::new(BufWriter::new(io::stdout()));
    static COUNT: Cell<u32> = const { Cell::new(1) };
    static LOUD: Loud = Loud(COUNT.get());
}

fn use_all() {
    OUT.with_borrow_mut(|out| writeln!(out, "the count is {}", COUNT.get())).unwrap();
    LOUD.with(|_| COUNT.set(COUNT.get() + 10));
}

fn main() {
    COUNT.set(5);
    use_all();
    std::thread::spawn(use_all).join().unwrap();
    use_all();
}
