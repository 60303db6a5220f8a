//! What the judge reads, and what it refuses.

mod common;

use common::{Run, SCRIPTED, board, distances, entry, format_board, script};

const FORMS: &str = "a board of distances, `N at X Y` or `N adaptive`";

fn assert_refused(input: &str, why: &str) {
    assert_eq!(script(&["n"], input), Run::refused(why), "{input}");
}

#[test]
fn input_is_read_as_people_save_it() {
    for clean in [board(10, (3, 7)), "10 at 3 7\n".to_owned(), "10\nAT\n3 7\n".to_owned()] {
        let utf16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let saved = [
            format!("\u{feff}{}\x1a", clean.replace('\n', "\r\n")),
            clean.replace(' ', "\t").replace('\n', "\n\n"),
            clean.replace(' ', "\u{a0}"),
            clean.replace(' ', ","),
            clean.replace("3 7", "(3, 7)"),
            clean.trim_end().to_owned(),
        ];
        for input in saved.map(String::into_bytes).into_iter().chain([utf16]) {
            let expected = Run::new(0, "OK\nx = 3, y = 7\n", "questions: 0\n");
            assert_eq!(script(&["answer 3 7"], input), expected);
        }
    }
}

#[test]
fn a_variable_can_hold_the_game_in_place_of_stdin() {
    let play = |game| Run::of(entry(SCRIPTED).arg("answer 1 2").env("SKO_GAME", game), "8 at 3 3");
    assert_eq!(play("8 at 1,2"), Run::new(0, "OK\nx = 1, y = 2\n", "questions: 0\n"));
    assert_eq!(play(""), Run::failed("wrong answer (1, 2): the knight is on (3, 3)", 0));
    assert_eq!(play("8 at 1"), Run::refused("SKO_GAME: line 1: `at` needs two numbers, X and Y"));
}

#[test]
fn sizes_without_a_game_are_refused() {
    for n in [2, 3] {
        let why = format!("line 1: n = {n} is refused, because some squares are unreachable");
        assert_refused(&format!("{n} adaptive"), &why);
    }
    for n in [0, -8, 10_001, 4_294_967_304_i64] {
        let why = format!("line 1: n must be 1 or from 4 to 10000, not {n}");
        assert_refused(&format!("{n}\n0 3"), &why);
    }
    assert_refused("99999999999999999999", "line 1: `99999999999999999999` is too large a number");
    assert_eq!(script(&["answer 10000 1"], "10000 at 10000 1").status, 0);
}

#[test]
fn malformed_lines_are_refused() {
    let hint =
        "If it did, the entry has read it first, which the task forbids: take n from daj_n()";
    assert_refused(" \n", &format!("stdin is empty; it must hold {FORMS}. {hint}"));
    assert_refused("8\n", &format!("line 1: the input ends after n; it must hold {FORMS}"));
    let why = format!("line 1: `adapt` is not a whole number; stdin must hold {FORMS}");
    assert_refused("8 adapt", &why);
    assert_refused("8 at 1", "line 1: `at` needs two numbers, X and Y");
    assert_refused("8 at 1 b", "line 1: `b` is not a whole number");
    assert_refused("8 at 0 9", "line 1: (0, 9) is off the 8x8 board");
    assert_refused("8 adaptive\n7", "line 2: the game is complete, but `7` follows");
}

#[test]
fn malformed_boards_are_refused() {
    let board = board(4, (1, 1));
    let why = "line 5: the 4x4 board ends early, with no number for (4, 4)";
    assert_refused(&board[..board.len() - 2], why);
    assert_refused(&format!("{board}3"), "line 6: the 4x4 board is complete, but `3` follows");
    assert_refused(&board.replacen('1', "1.0", 1), "line 3: `1.0` is not a whole number");
    assert_refused(&board.replace('0', "2"), "the board has no 0, so it has no knight");
    let why = "row 1, column 2 holds -3, but its distance from the 0 at (1, 1) is 3";
    assert_refused(&board.replacen('3', "-3", 1), why);
}

/// Before the 0 is read, a wrong number may still suit some other knight.
#[test]
fn one_wrong_number_is_named_wherever_it_stands() {
    let truth = distances(7, (5, 6));
    for (&(x, y), &right) in truth.iter().filter(|(_, distance)| **distance > 0) {
        for wrong in [right + 1, right + 2, 99] {
            let mut spoiled = truth.clone();
            spoiled.insert((x, y), wrong);
            let why = format!(
                "row {y}, column {x} holds {wrong}, but its distance from the 0 at (5, 6) is {right}"
            );
            assert_refused(&format_board(7, &spoiled), &why);
        }
    }
}

#[test]
fn a_second_knight_is_refused() {
    let mut two = distances(6, (2, 1));
    two.insert((3, 3), 0);
    let why = "row 3, column 3 holds 0, but its distance from the 0 at (2, 1) is 1";
    assert_refused(&format_board(6, &two), why);
}
