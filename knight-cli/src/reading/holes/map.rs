//! A drawn map: its rows, between any titles and size line above and any footer below.

use anyhow::{Context, Result, anyhow, ensure};
use itertools::{Itertools, iproduct};
use knight_core::Board;

use super::drawing::{self, MapRow};
use super::{Terrain, symbols};

/// The most lines of numbers above a map: a count of cases, and the size on one line or two.
const MAX_SIZE_LINES: usize = 3;

fn rows_of<'a>(text: &'a str, free: &'a str) -> impl Iterator<Item = MapRow<'a>> {
    let rows = (1..).zip(text.lines()).flat_map(|(line, text)| {
        symbols::rows_on(text, free).map(move |text| MapRow { line, text })
    });
    rows.filter(|row| !symbols::is_border(row.text) && !row.text.starts_with("```"))
}

/// Whether `text`, which reads neither as a list nor as a map, was meant as a map.
pub fn is_likely(text: &str, size: Option<Board>) -> bool {
    let is_drawn = |row: MapRow| {
        let words = symbols::words(row.text, "").collect_vec();
        let is_number = |word: &&str| word.parse::<f64>().is_ok();

        let has_no_digit = !row.text.contains(|character: char| character.is_ascii_digit());
        (has_no_digit && !is_prose(row.text, ""))
            || (words.len() > 2 && words.iter().all(|word| word.len() == 1 || is_number(word)))
            || (words.len() == 1 && words[0].len() > 2)
    };
    let rows = rows_of(text, "").take(100).collect_vec();
    let drawn = rows.iter().filter(|&&row| is_drawn(row)).count();
    2 * drawn > rows.len() && (drawn > 1 || size.is_none_or(|board| board.height() == 1))
}

/// Whether `text` has three letters that are not `free`. Few rows have more than two: the start and
/// a wall, or the start and the goal.
fn is_prose(text: &str, free: &str) -> bool {
    text.chars()
        .filter(|letter| letter.is_alphabetic() && !free.contains(*letter))
        .unique()
        .nth(2)
        .is_some()
}

/// Whether a line that has many letters is still a row of a map `width` wide, which must then be
/// refused and not passed over: `K..B.Q`, `S # A . B` or `inf,0,1,0`.
fn is_lettered_row(text: &str, free: &str, width: usize) -> bool {
    let words = || symbols::words(text, free);
    let is_in_symbols = words().count() == 1 || words().all(|word| word.chars().count() == 1);
    let squares = words().filter(|word| [".", "#", "0", "1"].contains(word)).count();
    (is_in_symbols && text.contains(['.', '#']) && symbols::count(text, free) == width)
        || (squares > 2 && 2 * squares > width)
}

/// The numbers of `row`, if it could be a size line.
fn numbers_in(row: &MapRow) -> Option<Vec<u32>> {
    let words = symbols::words(row.text, "").flat_map(|word| word.split(['x', 'X', '×']));
    // `0010` is a row of a map, and not ten.
    let number = |word: &str| word.parse().ok().filter(|_| word == "0" || !word.starts_with('0'));
    let numbers: Vec<u32> =
        words.filter(|word| !word.is_empty()).map(number).collect::<Option<_>>()?;
    (!numbers.is_empty()).then_some(numbers)
}

/// A row of digits looks like a size line, and with `--free` a row of letters looks like a title.
/// So each place where the map could start and end is tried, and just one may give a map.
pub fn read(text: &str, size: Option<Board>, free: Option<&str>) -> Result<Terrain> {
    let listed = free.unwrap_or_default();
    let rows = rows_of(text, listed).collect_vec();
    let last_plain = rows.iter().rfind(|row| !is_prose(row.text, listed));
    let width = symbols::count(last_plain.context("it holds no map")?.text, listed);
    let is_drawn =
        |row: &MapRow| !is_prose(row.text, listed) || is_lettered_row(row.text, listed, width);
    let first = rows.iter().position(is_drawn).unwrap_or(0);
    let last = rows.iter().rposition(is_drawn).unwrap_or(first);
    let numeric = rows[first..last].iter().take(MAX_SIZE_LINES).map_while(numbers_in).collect_vec();
    let may_be_row = |row: &&MapRow| free.is_some() && symbols::count(row.text, listed) == width;

    // Each first row, with the numbers above it. Words may stand between those and the map.
    let mut starts =
        (0..=numeric.len()).map(|count| (first + count, numeric[..count].concat())).collect_vec();
    let (below, header) = starts[numeric.len()].clone();
    starts.extend(rows[below..].iter().position(is_drawn).map(|words| (below + words, header)));
    starts
        .insert(0, (first - rows[..first].iter().rev().take_while(may_be_row).count(), Vec::new()));
    let ends = [last + 1, last + 1 + rows[last + 1..].iter().take_while(may_be_row).count()];

    let mut maps = Vec::new();
    let mut failure = None;
    for ((start, header), end) in
        iproduct!(starts.iter().dedup(), ends.into_iter().dedup().collect_vec())
    {
        if !header.is_empty() && !header.contains(&((end - start) as u32)) {
            continue;
        }
        match drawing::read(&rows[*start..end], free) {
            Ok(map) if header.is_empty() || names_size(header, map.board) => maps.push(map),
            Ok(_) => {}
            // A size line that is true of the height makes the later failure the better one to
            // tell.
            Err(why) => failure = Some(why),
        }
    }
    if let (Some(board), Some(map)) = (size, maps.first()) {
        let found = map.board;
        maps.retain(|map| map.board == board);
        ensure!(!maps.is_empty(), "the map is {found}, but the size is given as {board}");
    }
    if let [one, other, ..] = &maps[..] {
        let advice = if size.is_some() {
            "remove the line that is no row"
        } else {
            "give SIZE to say which"
        };
        let (one, other) = (one.board, other.board);
        return Err(anyhow!(
            "the first or last line may be a row or not, so the map is {one} or {other}; {advice}"
        ));
    }
    maps.pop().ok_or_else(|| {
        match (numeric.len(), drawing::read(&rows[first + numeric.len().min(1)..=last], free)) {
            (1.., Ok(map)) => anyhow!(
                "line {} is neither a row of the map nor its size, {}",
                rows[first].line,
                map.board
            ),
            (1, Err(why)) => why,
            _ => failure.expect("with no size line, a map is drawn or refused"),
        }
    })
}

/// Whether `header` starts with the size of `board`, either way round, after any count of cases.
fn names_size(header: &[u32], board: Board) -> bool {
    let (width, height) = (board.width(), board.height());
    let starts_with_size = |numbers: &[u32]| {
        numbers.starts_with(&[width, height])
            || numbers.starts_with(&[height, width])
            || (width == height && numbers.starts_with(&[width]))
    };
    starts_with_size(header) || header.strip_prefix(&[1]).is_some_and(starts_with_size)
}
