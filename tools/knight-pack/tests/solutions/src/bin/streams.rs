//! The rest of what the stand-in for `std` replaces, with an allocator of the program's own.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::time::{Duration, Instant, SystemTime};

#[global_allocator]
static ALLOCATOR: std::alloc::System = std::alloc::System;

fn main() {
    // What is never run or never built is no reason to refuse a program.
    #[cfg(debug_assertions)]
    std::fs::File::open("input.txt").unwrap();
    if cfg!(local) {
        std::fs::read("input.txt").unwrap();
    }

    let (mut line, mut bytes) = ("kept ".to_owned(), Vec::new());
    for _ in 0..3 {
        let outcome = io::stdin().read_line(&mut line).map_err(|error| error.kind());
        println!("{outcome:?} {line:?}");
    }
    io::stdin().lock().read_until(b';', &mut bytes).unwrap();
    bytes.extend(io::stdin().bytes().take(2).map(Result::unwrap));
    BufReader::new(io::stdin()).read_to_end(&mut bytes).unwrap();
    io::stdout().write_all(&bytes).unwrap();
    println!();
    print!("{:?}", io::stdin().read_line(&mut line).ok());
    eprintln!("{line}");
    writeln!(io::stderr().lock(), "{}", bytes.len()).unwrap();

    assert!(std::env::args().len() == 1 && std::thread::available_parallelism().is_ok());
    let started = Instant::now();
    std::thread::sleep(Duration::from_millis(3));
    assert!(started.elapsed().as_millis() >= 3 && started - Duration::from_secs(1 << 30) < started);
    assert!(SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs() > 50 * 365 * 86_400);

    let handle = std::thread::spawn(|| [7_u64; 100]);
    let mut sevens = handle.join().unwrap();
    std::thread::scope(|scope| {
        let builder = std::thread::Builder::new().name("deep".into()).stack_size(1 << 26);
        builder.spawn_scoped(scope, || sevens[1] = line.len() as u64).expect("a thread");
    });
    println!(" {:?}", &sevens[..2]);
    std::process::exit(3)
}
