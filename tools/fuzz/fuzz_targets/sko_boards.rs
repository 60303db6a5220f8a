//! The local judge takes a game just where a plain reader does, with the same knight.

#![no_main]

#[path = "../../../sko-lib-shim/src/coordinates.rs"]
mod coordinates;
#[path = "../../../sko-lib-shim/src/distance_map.rs"]
mod distance_map;
#[path = "../../../sko-lib-shim/src/game.rs"]
#[allow(dead_code, reason = "games are read, but not played")]
mod game;
#[path = "../../../sko-lib-shim/src/game_text.rs"]
mod game_text;

use std::collections::VecDeque;
use std::io::Read;

use encoding_rs_io::DecodeReaderBytes;
use itertools::{Itertools, iproduct};
use knight_core::text::{Word, Words};
use libfuzzer_sys::{Corpus, fuzz_target};

/// No input is long enough to hold a larger board, and setting one up slows the fuzzer down.
const MAX_SIDE: i64 = 40;

/// The side, and the knight's column and row from 0. An adaptive knight has none.
type Game = (i64, Option<(i64, i64)>);

fuzz_target!(|bytes: &[u8]| -> Corpus {
    // Chance rarely makes a board that is almost right, so the bytes also describe one.
    compare(damaged_board(bytes).as_bytes());
    compare(bytes)
});

fn compare(bytes: &[u8]) -> Corpus {
    let mut text = Vec::new();
    DecodeReaderBytes::new(bytes).read_to_end(&mut text).unwrap();
    let spaced = text.iter().map(|&byte| if b",()".contains(&byte) { b' ' } else { byte });
    let words: Vec<Word> = Words::new(spaced).collect();
    if words.first().is_some_and(|n| n.integer().is_ok_and(|n| (MAX_SIDE..=10_000).contains(&n))) {
        return Corpus::Reject;
    }
    let read = game_text::read_game(bytes, "stdin").map(|game| {
        (game.arena.side().into(), game.position().map(|at| (at.x.into(), at.y.into())))
    });
    assert_eq!(read.as_ref().ok(), plainly(&words).as_ref(), "{read:?}");
    if let Err(message) = read {
        assert!(!message.contains(char::is_control), "{message:?}");
        if message.starts_with("row ") {
            assert_eq!(message, first_wrong_number(&words));
        }
    }
    Corpus::Keep
}

fn plainly(words: &[Word]) -> Option<Game> {
    let (side, rest) = words.split_first()?;
    let side = side.integer().ok().filter(|side| matches!(side, 1 | 4..=10_000))?;
    let is = |word: &Word, keyword: &str| word.to_string().to_ascii_lowercase() == keyword;
    let from_zero =
        |word: &Word| Some(word.integer().ok().filter(|at| (1..=side).contains(at))? - 1);
    match rest {
        [word] if is(word, "adaptive") => Some((side, None)),
        [word, x, y] if is(word, "at") => Some((side, Some((from_zero(x)?, from_zero(y)?)))),
        _ => {
            let numbers: Vec<i64> = rest.iter().map(Word::integer).try_collect().ok()?;
            let zero = numbers.iter().position(|&number| number == 0)? as i64;
            let is_map = zero < side * side && numbers == distances(side, zero);
            is_map.then_some((side, Some((zero % side, zero / side))))
        }
    }
}

/// The message for a board of the right shape that is not the map of its first 0.
fn first_wrong_number(words: &[Word]) -> String {
    let numbers: Vec<i64> = words.iter().map(|word| word.integer().unwrap()).collect();
    let (side, numbers) = (numbers[0], &numbers[1..]);
    let zero = numbers.iter().position(|&number| number == 0).unwrap() as i64;
    let cells = (0..).zip(numbers.iter().zip(distances(side, zero)));
    let (at, (number, right)) = cells.into_iter().find(|(_, (a, b))| *a != b).unwrap();
    let [(row, column), (y, x)] = [at, zero].map(|at| (at / side + 1, at % side + 1));
    format!(
        "row {row}, column {column} holds {number}, but its distance from the 0 at ({x}, {y}) is \
         {right}"
    )
}

/// The map of the knight on square number `knight`, by breadth-first search.
fn distances(side: i64, knight: i64) -> Vec<i64> {
    let mut map = vec![-1; (side * side) as usize];
    map[knight as usize] = 0;
    let mut queue = VecDeque::from([knight]);
    while let Some(from) = queue.pop_front() {
        for (dx, dy) in iproduct!(-2..=2_i64, -2..=2).filter(|(dx, dy)| (dx * dy).abs() == 2) {
            let (x, y) = (from % side + dx, from / side + dy);
            let to = y * side + x;
            if (0..side).contains(&x) && (0..side).contains(&y) && map[to as usize] < 0 {
                map[to as usize] = map[from as usize] + 1;
                queue.push_back(to);
            }
        }
    }
    map
}

/// The first two bytes choose a side and a knight. Each pair after them overwrites one number.
fn damaged_board(bytes: &[u8]) -> String {
    let [side, knight, edits @ ..] = bytes else { return String::new() };
    let side = 4 + i64::from(*side) % 9;
    let mut map = distances(side, i64::from(*knight) % (side * side));
    for (&at, &number) in edits.iter().tuples().take(4) {
        map[(i64::from(at) % (side * side)) as usize] = i64::from(number % 10);
    }
    format!("{side}\n{}", map.iter().join(" "))
}
