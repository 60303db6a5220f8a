//! An entry that never looks ahead. It opens in a corner, then asks about whichever remaining
//! position leaves the smallest largest group.

use std::collections::HashMap;

use knight_core::{Board, Square, distance};
use sko_lib_shim::{daj_n, odpowiedz, pytanie};

fn main() {
    let board = Board::square(daj_n() as u32).unwrap();
    let distance = |from, to| distance::between(board, from, to).unwrap().unwrap();
    let mut left: Vec<Square> = board.squares().collect();
    let mut question = left[0];
    while left.len() > 1 {
        let answer = pytanie(question.x as i32 + 1, question.y as i32 + 1) as u32;
        left.retain(|&square| distance(square, question) == answer);
        let largest_group = |&question: &Square| {
            let mut sizes = HashMap::new();
            for &square in &left {
                *sizes.entry(distance(square, question)).or_insert(0) += 1;
            }
            sizes.into_values().max()
        };
        question = left.iter().copied().min_by_key(largest_group).unwrap();
    }
    odpowiedz(left[0].x as i32 + 1, left[0].y as i32 + 1);
}
