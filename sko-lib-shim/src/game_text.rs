//! Reads the game: a board of distances, `N at X Y` or `N adaptive`.

use std::io::{BufReader, Read};

use encoding_rs_io::DecodeReaderBytes;
use itertools::Itertools;
use knight_core::Square;
use knight_core::locate::Arena;
use knight_core::text::{Word, Words};

use crate::coordinates::{FromOne, square_from_one};
use crate::distance_map::MapCheck;
use crate::game::Game;

/// The forms of input, for messages.
pub(crate) const FORMS: &str = "a board of distances, `N at X Y` or `N adaptive`";

const STDIN_HINT: &str =
    ". If it did, the entry has read it first, which the task forbids: take n from daj_n()";

/// Reads `input`, in UTF-8 or UTF-16, to its end. Messages call it `source`.
///
/// # Errors
///
/// With the cause and the place, if it is no game or cannot be read.
pub fn read_game(input: impl Read, source: &str) -> Result<Game, String> {
    let bytes = BufReader::with_capacity(1 << 16, DecodeReaderBytes::new(input)).bytes();
    // The command writes a square as `1,2`, and the judge's messages as `(1, 2)`.
    let spaced = |byte| if matches!(byte, b',' | b'(' | b')') { b' ' } else { byte };
    let game = bytes.process_results(|bytes| parse(Words::new(bytes.map(spaced)), source));
    game.map_err(|error| format!("cannot read {source}: {error}"))?
}

fn parse(mut words: impl Iterator<Item = Word>, source: &str) -> Result<Game, String> {
    let first = words.next().ok_or_else(|| {
        let hint = if source == "stdin" { STDIN_HINT } else { "" };
        format!("{source} is empty; it must hold {FORMS}{hint}")
    })?;
    let arena =
        Arena::judged(integer(&first)?).map_err(|cause| on_line(&first, &cause.to_string()))?;
    let second = words
        .next()
        .ok_or_else(|| on_line(&first, &format!("the input ends after n; it must hold {FORMS}")))?;

    let game = if second.as_bytes().eq_ignore_ascii_case(b"adaptive") {
        Game::adaptive(arena)
    } else if second.as_bytes().eq_ignore_ascii_case(b"at") {
        let (x, y) = words
            .next()
            .zip(words.next())
            .ok_or_else(|| on_line(&second, "`at` needs two numbers, X and Y"))?;
        let knight = square_from_one(arena, integer(&x)?, integer(&y)?);
        Game::fixed(arena, knight.map_err(|cause| on_line(&y, &cause))?)
    } else {
        integer(&second).map_err(|cause| format!("{cause}; {source} must hold {FORMS}"))?;
        return read_board(arena, second, words).map(|knight| Game::fixed(arena, knight));
    };
    expect_end(words, "the game is complete")?;
    Ok(game)
}

fn read_board(
    arena: Arena,
    mut word: Word,
    mut words: impl Iterator<Item = Word>,
) -> Result<Square, String> {
    let mut check = MapCheck::new(arena, integer(&word)?);
    for square in arena.board().squares().skip(1) {
        word = words.next().ok_or_else(|| {
            let (board, square) = (arena.board(), FromOne(square));
            on_line(&word, &format!("the {board} board ends early, with no number for {square}"))
        })?;
        check.add(square, integer(&word)?);
    }
    // One number too many moves all later ones to wrong squares, so that is named first.
    expect_end(words, &format!("the {} board is complete", arena.board()))?;
    check.finish()
}

fn expect_end(mut words: impl Iterator<Item = Word>, why: &str) -> Result<(), String> {
    words.next().map_or(Ok(()), |word| Err(on_line(&word, &format!("{why}, but `{word}` follows"))))
}

#[inline]
fn integer(word: &Word) -> Result<i64, String> {
    word.integer().map_err(|fault| on_line(word, &format!("`{word}` {fault}")))
}

fn on_line(word: &Word, cause: &str) -> String {
    format!("line {}: {cause}", word.line())
}
