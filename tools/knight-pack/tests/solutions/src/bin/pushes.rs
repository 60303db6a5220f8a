//! Pushes as many numbers as stdin says, and prints their sum.

fn main() {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    let mut numbers = Vec::new();
    for number in 0..line.trim().parse::<u32>().unwrap() {
        numbers.push(number);
    }
    println!("{}", std::hint::black_box(numbers).into_iter().map(u64::from).sum::<u64>());
}
