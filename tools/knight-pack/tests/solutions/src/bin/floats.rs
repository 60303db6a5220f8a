//! The length of each vector `x y` on stdin.

fn main() {
    for line in std::io::stdin().lines() {
        let line = line.unwrap();
        let numbers: Vec<f64> = line.split_whitespace().map(|it| it.parse().unwrap()).collect();
        println!("{:.6}", (numbers[0] * numbers[0] + numbers[1] * numbers[1]).sqrt());
    }
}
