//! The length of each vector `x y` on stdin, and sums whose every step must be rounded.

fn main() {
    let count = std::hint::black_box(3_000_000);
    println!("{}", (0..count).map(|it| it as f32 * 0.1).sum::<f32>());
    println!("{}", (0..count).map(|it| it as f64 * 0.1).sum::<f64>());
    for line in std::io::stdin().lines() {
        let line = line.unwrap();
        let numbers: Vec<f64> = line.split_whitespace().map(|it| it.parse().unwrap()).collect();
        println!("{:.6}", (numbers[0] * numbers[0] + numbers[1] * numbers[1]).sqrt());
    }
}
