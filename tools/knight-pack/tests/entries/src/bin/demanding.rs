//! Makes the demand that the board's size chooses, and names (1, 1) if that went as it must.

use std::collections::BTreeMap;
use std::error::Error;
use std::hint::black_box;
use std::time::{Instant, UNIX_EPOCH};

use sko_lib_shim::{daj_n, odpowiedz};

/// Natively this needs far more than the usual 8 MiB of stack.
const DEPTH: u64 = 1_000_000;

static mut TABLE: [u32; 5_000_000] = [0; 5_000_000];

/// Each call keeps an array whose address is taken, and reads it after all deeper calls.
fn sum(depth: u64) -> u64 {
    let array = black_box([depth; 4]);
    if depth == 0 { 0 } else { black_box(sum(depth - 1)) + black_box(&array)[3] }
}

/// A closure that calls itself through a pointer.
struct Recursive<'a>(&'a dyn Fn(&Recursive, u64) -> u64);

/// It is dropped recursively.
struct List(#[allow(dead_code)] Option<Box<List>>);

fn main() -> Result<(), Box<dyn Error>> {
    match daj_n() {
        4 => assert_eq!(sum(DEPTH), DEPTH * (DEPTH + 1) / 2),
        5 => {
            let count = Recursive(&|this, n| if n == 0 { 0 } else { (this.0)(this, n - 1) + 2 });
            assert_eq!((black_box(&count).0)(&count, DEPTH), 2 * DEPTH);
            drop(black_box((0..DEPTH).fold(List(None), |tail, _| List(Some(Box::new(tail))))));
        }
        6 => {
            let rows: Vec<_> = (0..1500).map(|row| vec![row; 25_000]).collect();
            assert!((0_u32..).zip(black_box(&rows)).all(|(row, cells)| cells[24_999] == row));
            // The stack grows while the heap is full, and moves it.
            assert_eq!(black_box([7_u8; 5_000_000])[4_999_999], 7);
            assert_eq!(black_box(rows)[1499][0], 1499);
        }
        7 => {
            let map = BTreeMap::from([(2, "wasm??/"), (1, "żółw")]);
            let text = format!("{map:?} {:.3} {:>4}", black_box(2.0_f64).ln(), u128::MAX % 1009);
            assert_eq!(text, "{1: \"żółw\", 2: \"wasm??/\"} 0.693  141");
            assert_eq!(black_box("1e-3").parse::<f32>()?, 0.001);
        }
        8 => {
            // SAFETY: nothing else uses the table.
            let table = black_box(unsafe { &mut *std::ptr::addr_of_mut!(TABLE) });
            table[4_999_999] += 3;
            assert_eq!(table.iter().sum::<u32>(), 3);
            println!("this must not reach stdout");
            let started = Instant::now();
            while started.elapsed().as_millis() < 2 {}
            assert!(UNIX_EPOCH.elapsed()?.as_secs() > 50 * 365 * 86_400);
        }
        9 => _ = black_box(vec![1, 2])[black_box(2)],
        10 => std::process::exit(7),
        11 => _ = black_box("x").parse::<u32>()?,
        12 => {
            assert!(cfg!(chosen));
            let thread = std::thread::Builder::new().stack_size(1 << 28);
            assert_eq!(thread.spawn(daj_n)?.join().unwrap(), 12);
        }
        _ => _ = black_box(vec![1_u8; 2_100_000_000]),
    }
    odpowiedz(1, 1)
}
