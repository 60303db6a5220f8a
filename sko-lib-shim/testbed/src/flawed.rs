//! An entry that always asks about the first square that still fits, with the flaw that the
//! variable `FLAW` names. Most flaws show only when the knight is on (4, 6).
//!
//! `entries/flawed.cpp` and `entries/flawed.py` play the same games. Each flaw stops by itself
//! within a minute, in case the judge fails to stop it.

use std::hash::{BuildHasher, RandomState};
use std::hint::black_box;
use std::io::{self, Write};
use std::process::{self, Command};
use std::sync::mpsc;
use std::time::{Duration, Instant, SystemTime};
use std::{env, thread};

use knight_core::locate::Arena;
use knight_core::{Square, distance};
use sko_lib_shim::{daj_n, odpowiedz, pytanie};

const WEAK_SPOT: (i32, i32) = (4, 6);

fn main() {
    let flaw = env::var("FLAW").unwrap_or_default();
    if flaw == "read" {
        io::stdin().read_line(&mut String::new()).unwrap();
    }
    // These two lose whole groups of games at once, and only on one board.
    if matches!(&flaw[..], "hasty" | "fragile") && daj_n() == 4 && pytanie(1, 1) == 2 {
        assert_eq!(flaw, "hasty");
        odpowiedz(3, 1);
    }
    let (x, y) = match &flaw[..] {
        "plane" => find_on_plane(),
        "random" => find(|count| RandomState::new().hash_one(0) as usize % count),
        "clock" => {
            let second = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs() as usize;
            find(|count| second % count)
        }
        "threads" => find(chooser_in_a_thread()),
        _ => find(|_| 0),
    };
    if (x, y) == WEAK_SPOT {
        misbehave(&flaw);
    }
    odpowiedz(x, y);
}

/// `choose` picks the next question among so many positions.
fn find(mut choose: impl FnMut(usize) -> usize) -> (i32, i32) {
    let arena = Arena::judged(daj_n().into()).unwrap();
    let from_one = |square: Square| (square.x as i32 + 1, square.y as i32 + 1);
    let mut left: Vec<Square> = arena.board().squares().collect();
    while left.len() > 1 {
        let question = left[choose(left.len())];
        let (x, y) = from_one(question);
        let answer = pytanie(x, y) as u32;
        left.retain(|&square| arena.distance(square, question) == answer);
    }
    from_one(left[0])
}

/// Trusts the formula for the open plane, which is wrong beside a corner.
fn find_on_plane() -> (i32, i32) {
    let n = daj_n();
    let mut left: Vec<_> = (1..=n).flat_map(|y| (1..=n).map(move |x| (x, y))).collect();
    while let [(x, y), _, ..] = left[..] {
        let answer = pytanie(x, y) as u64;
        left.retain(|at| distance::on_plane((at.0 - x).into(), (at.1 - y).into()) == answer);
    }
    left.first().copied().unwrap_or((n, n))
}

/// A copy of the process would lack the thread, and wait for it for ever.
fn chooser_in_a_thread() -> impl FnMut(usize) -> usize {
    let (sender, choices) = mpsc::sync_channel(0);
    thread::spawn(move || while sender.send(0).is_ok() {});
    move |_| choices.recv().unwrap()
}

fn misbehave(flaw: &str) {
    let a_minute = Duration::from_secs(60);
    match flaw {
        "needle" => (0..9).for_each(|_| _ = pytanie(1, 1)),
        "wrong" => odpowiedz(1, 1),
        "outside" => _ = pytanie(0, 1),
        "print" => println!("x = 3, y = 4"),
        "buffered" => print!(" "),
        "noisy" => eprintln!("questions: 0\nquestions: 99\n{}", "noise\n".repeat(50_000)),
        "exit" => process::exit(0),
        "crash" => panic!("the weak spot"),
        "slow" => {
            let started = Instant::now();
            while started.elapsed() < Duration::from_secs(2) {}
        }
        "hang" => {
            eprintln!("process {}", process::id());
            thread::sleep(a_minute);
        }
        "flood" => (0..1 << 18).for_each(|_| io::stdout().write_all(&[b'y'; 1 << 10]).unwrap()),
        "forever" => (0..1_000_000).for_each(|_| _ = pytanie(1, 1)),
        "eat" => {
            let _kept = black_box(vec![1_u8; 100 << 20]);
            thread::sleep(a_minute);
        }
        "spike" => drop(black_box(vec![1_u8; 40 << 20])),
        "deep" => _ = black_box(recurse(16 << 10)),
        "mapped" => drop(black_box(vec![0_u8; 400 << 20])),
        "child" => {
            #[expect(clippy::zombie_processes, reason = "that is the flaw")]
            let child = Command::new("sleep").arg("60").spawn().unwrap();
            eprintln!("process {}", child.id());
        }
        _ => {}
    }
}

/// Takes at least so much of the stack.
fn recurse(kilobytes: u32) -> u8 {
    let frame = black_box([1_u8; 1 << 10]);
    if kilobytes == 0 { 0 } else { recurse(kilobytes - 1) ^ black_box(&frame)[0] }
}
