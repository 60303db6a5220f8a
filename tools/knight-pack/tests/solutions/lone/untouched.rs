//! Large tables of which little is used, and then a deep stack.

use std::hint::black_box;

static mut MEMO: [(i32, u64); 500_000] = [(-1, 1 << 60); 500_000];

#[inline(never)]
fn on_the_stack<const BYTES: usize>() -> u8 {
    black_box(&mut [7; BYTES])[BYTES - 1]
}

fn main() {
    let mut rows: Vec<Vec<u32>> = (0..2000).map(|_| vec![0; 50_000]).collect();
    rows[20][20] = 1;
    // SAFETY: nothing else uses the table.
    let memo = black_box(unsafe { &mut *(&raw mut MEMO) });
    let sum: i32 = memo.iter().map(|&(small, large)| small + large.ilog2() as i32).sum();
    println!("{sum} {} {}", on_the_stack::<4_000_000>(), black_box(&rows)[20][20]);
    // With any input, the stack outgrows its first room, which moves all of a packed program's memory.
    if std::io::stdin().lines().next().is_some() {
        let thread = std::thread::Builder::new().stack_size(64 << 20);
        println!("{}", thread.spawn(on_the_stack::<12_000_000>).unwrap().join().unwrap());
    }
}
