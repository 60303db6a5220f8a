//! Large tables of which little is used, and then a stack that has to grow.

use std::hint::black_box;

static mut MEMO: [(i32, u64); 500_000] = [(-1, 1 << 60); 500_000];

#[inline(never)]
fn on_the_stack(index: usize) -> u8 {
    black_box(&mut [7; 4_000_000])[index]
}

fn main() {
    let mut rows: Vec<Vec<u32>> = (0..2000).map(|_| vec![0; 50_000]).collect();
    rows[20][20] = 1;
    // SAFETY: nothing else uses the table.
    let memo = black_box(unsafe { &mut *(&raw mut MEMO) });
    let sum: i32 = memo.iter().map(|&(small, large)| small + large.ilog2() as i32).sum();
    println!("{sum} {} {}", on_the_stack(3_999_999), black_box(&rows)[20][20]);
}
