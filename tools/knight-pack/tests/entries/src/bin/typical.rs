//! An entry as a contestant might write it: it asks what splits the candidates most evenly.

use std::collections::HashMap;
use std::time::Instant;

use knight_core::{Board, Square, distance};
use sko_lib_shim::{daj_n, odpowiedz, pytanie};

fn main() {
    let started = Instant::now();
    let board = Board::square(daj_n() as u32).unwrap();
    let moves = |from, to| distance::between(board, from, to).unwrap().expect("a connected board");
    let mut candidates: Vec<Square> = board.squares().collect();
    while candidates.len() > 1 {
        let cost = |question| {
            let mut groups = HashMap::<_, usize>::new();
            for &candidate in &candidates {
                *groups.entry(moves(question, candidate)).or_default() += 1;
            }
            let mut sizes: Vec<_> = groups.into_values().collect();
            sizes.sort();
            sizes.iter().map(|&size| size as f64 * (size as f64).sqrt()).sum::<f64>()
        };
        let costs = candidates.iter().take(20).map(|&question| (cost(question), question));
        let (cost, question) = costs.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
        let answer = pytanie(question.x as i32 + 1, question.y as i32 + 1) as u32;
        candidates.retain(|&candidate| moves(question, candidate) == answer);
        eprintln!("# {cost:.2} {:?} after {:?}", candidates.first(), started.elapsed());
    }
    odpowiedz(candidates[0].x as i32 + 1, candidates[0].y as i32 + 1)
}
