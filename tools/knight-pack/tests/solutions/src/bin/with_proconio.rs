//! A crate that reads stdin by itself, in a thread that is there for its stack.

use proconio::input;

fn depth(parents: &[usize], node: usize) -> u64 {
    if node == 0 {
        0
    } else {
        std::hint::black_box(depth(parents, parents[node - 1])) + 1
    }
}

fn main() {
    let solve = || {
        input! { n: usize, parents: [usize; n] }
        println!("{} {}", depth(&parents, n), cfg!(chosen));
    };
    std::thread::Builder::new().stack_size(1 << 28).spawn(solve).unwrap().join().unwrap();
}
