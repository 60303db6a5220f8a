//! Computes in `usize` and `isize`, as contestants do, on the numbers of stdin.

use std::hash::{DefaultHasher, Hash, Hasher};

const MODULUS: usize = 1_000_000_007;
const INFINITY: usize = 1 << 60;

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<usize> = input.split_whitespace().map(|it| it.parse().unwrap()).collect();
    println!("{}", numbers.iter().fold(1, |product, it| it % MODULUS * product % MODULUS));
    println!("{}", numbers.iter().map(|&it| 7 - it as isize).sum::<isize>());
    println!("{}", numbers.iter().fold(INFINITY, |least, &it| least.min(it)));
    println!("{} {}", 63 - numbers.len().leading_zeros(), numbers[0].reverse_bits());

    // Equal keys are left in the same order as natively.
    let mut sorted = numbers.clone();
    sorted.sort_unstable_by_key(|it| it % 50);
    let mut hasher = DefaultHasher::new();
    sorted.hash(&mut hasher);
    println!("{}", hasher.finish());
}
