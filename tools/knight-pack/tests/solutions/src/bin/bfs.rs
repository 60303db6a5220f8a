//! For each line `n x y`, the sum of the knight's distances from (x, y) on an n × n board.

use std::collections::VecDeque;
use std::io::{self, BufRead};

const MOVES: [(i32, i32); 8] =
    [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)];

fn main() {
    for line in io::stdin().lock().lines() {
        let line = line.unwrap();
        let numbers: Vec<i32> = line.split_whitespace().map(|it| it.parse().unwrap()).collect();
        let (n, x, y) = (numbers[0], numbers[1], numbers[2]);
        let mut distances = vec![vec![-1; n as usize]; n as usize];
        distances[y as usize][x as usize] = 0;
        let (mut queue, mut sum) = (VecDeque::from([(x, y)]), 0);
        while let Some((x, y)) = queue.pop_front() {
            let distance = distances[y as usize][x as usize];
            sum += i64::from(distance);
            for (dx, dy) in MOVES {
                let (x, y) = (x + dx, y + dy);
                if x >= 0 && y >= 0 && x < n && y < n && distances[y as usize][x as usize] < 0 {
                    distances[y as usize][x as usize] = distance + 1;
                    queue.push_back((x, y));
                }
            }
        }
        println!("The distances on {n} x {n} add up to {sum}.");
    }
}
