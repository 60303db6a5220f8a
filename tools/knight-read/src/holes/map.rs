//! Which lines of a drawn map are its rows, and which are borders, labels, words or its size.

use std::collections::HashSet;

use itertools::{Itertools, iproduct};
use knight_core::Board;

use super::drawing::{BARS, Legend, Row};
use super::terrain::{Key, Terrain};
use crate::axes;
use crate::report::{Reason, Unreadable, Unused, pass_over, refuse};

/// The most lines of numbers above a map: a count of cases, and the size on one line or two.
const MAX_SIZE_LINES: usize = 3;

pub fn read(text: &str, key: Key) -> Result<Terrain, Unreadable> {
    let legend = Legend::new(key);
    let mut unused = Vec::new();
    let mut rows = rows_of(text, &legend, &mut unused);
    drop_frames(&mut rows, &legend);
    let read = take_comments(&mut rows, &legend, &mut unused)
        .and_then(|width| choose(&rows, width, &legend));
    let (map, range) = read.map_err(|why| match why {
        Unreadable::Layout(why) if key.free.is_none() && has_steps(&rows, &legend) => {
            let cause = why.split_once("; ").map_or(&*why, |(cause, _)| cause);
            Unreadable::Layout(format!("{cause}; a grid with some steps numbered goes to --given"))
        }
        why => why,
    })?;
    let outside = rows[..range.start].iter().chain(&rows[range.end..]);
    for row in outside.filter(|row| numbers_in(row.text, &legend).is_none()) {
        let numbers = row
            .text
            .split(|it: char| !it.is_ascii_digit())
            .filter_map(|it| it.parse().ok())
            .collect_vec();
        let is_size = row.text.to_lowercase().contains("rows")
            && axes::spoken_of(row.text) == [true; 2]
            && numbers.len() == 2;
        if is_size && !names_size(&numbers, map.board) {
            refuse!("line {} gives rows and columns, but the map is {}", row.line, map.board);
        }
        pass_over(&mut unused, row.line..=row.line, Reason::Words);
    }
    // A count of cases and the size are three numbers at most, so more may give a start.
    let mut above = rows[..range.start]
        .iter()
        .filter_map(|row| Some((row.line, numbers_in(row.text, &legend)?)));
    if above.clone().map(|(_, numbers)| numbers.len()).sum::<usize>() > MAX_SIZE_LINES {
        unused.extend(
            above.next_back().map(|(line, _)| Unused { lines: line..=line, reason: Reason::Note }),
        );
    }
    Ok(Terrain { unused, ..map })
}

/// Whether `text`, which reads neither as a list nor as a map, was meant as a map.
pub fn is_likely(text: &str, key: Key) -> bool {
    const SAMPLE: usize = 100;
    let legend = Legend::new(key);
    let is_drawn = |row: &&Row| {
        let words = legend.words(row.text).collect_vec();
        (!row.text.contains(|it: char| it.is_ascii_digit()) && !is_prose(row.text, &legend))
            || (words.len() > 2
                && words.iter().all(|word| word.len() == 1 || word.parse::<f64>().is_ok()))
            || (words.len() == 1 && words[0].len() > 2)
    };
    let sample = &text[..text.split_inclusive('\n').take(SAMPLE).map(str::len).sum()];
    let mut rows = rows_of(sample, &legend, &mut Vec::new());
    rows.retain(|row| !is_border(row.text));
    let drawn = rows.iter().filter(is_drawn).count();
    let is_header =
        |row: &Row| legend.words(row.text).take(2).filter_map(axes::named).unique().count() == 2;
    !rows.first().is_some_and(is_header)
        && 2 * drawn > rows.len()
        && (drawn > 1 || key.size.is_none_or(|board| board.height() == 1))
}

/// The rows on each line, without a marked comment: one, or several if each is in brackets or quotes.
fn rows_of<'t>(text: &'t str, legend: &Legend, unused: &mut Vec<Unused>) -> Vec<Row<'t>> {
    const QUOTES: [char; 2] = ['"', '\''];
    let mut rows = Vec::new();
    for (line, whole) in (1..).zip(text.lines()).filter(|(_, text)| !text.starts_with("```")) {
        let markers = [" //", "\t//", " /*", " <-", " ←", "], # ", "] # ", "}, # ", "\", # "];
        let comments = markers.iter().filter(|it| !it.contains(|it| it != ' ' && legend.names(it)));
        let end = comments.filter_map(|marker| whole.find(marker)).min();
        let mut text =
            &whole[..if whole.starts_with("// ") { 0 } else { end.unwrap_or(whole.len()) }];
        // As in `grid = [[0, 1], ...`.
        if let Some((_, value)) =
            text.split_once(" = ").filter(|(_, it)| it.starts_with(['[', '{']))
        {
            text = value;
        }
        if text.len() < whole.len() {
            pass_over(unused, line..=line, Reason::Comment);
        }
        let is_end = |character: char| "]})".contains(character) && legend.is_gap(character);
        // `[.][#]` and `".","#"` wrap single squares.
        let is_long = |text: &str| legend.words(text).flat_map(str::chars).nth(1).is_some();
        // A spreadsheet's `"-1"` has two characters, but is one blocked square and no row.
        let has_negative_cell = text.contains("-1");
        let by_quotes = text.split(QUOTES).skip(1).step_by(2).any(is_long) && !has_negative_cell;
        let by_brackets = text.contains([']', '}', ')']) && text.split(is_end).any(is_long);
        // As in `[0 0 1; 0 1 0]`.
        let by_semicolons = legend.is_gap(';')
            && text.contains(';')
            && text.split(';').filter(|part| legend.words(part).nth(1).is_some()).count() > 1;
        let parts = text.split(|it| {
            (by_brackets && is_end(it))
                || (by_quotes && QUOTES.contains(&it))
                || (by_semicolons && it == ';')
        });
        let is_between_quotes =
            |part: &str| by_quotes && part.chars().all(|it| it == ' ' || legend.is_gap(it));
        let is_row = |part: &&str| {
            (legend.words(part).next().is_some() || legend.is_boxed(part))
                && !is_between_quotes(part)
        };
        rows.extend(parts.filter(is_row).map(|text| Row { line, text }));
    }
    rows
}

/// Whether `row` looks like `+---+` or `|-|-|`.
fn is_border(row: &str) -> bool {
    let is_box = |character: char| ('\u{2500}'..='\u{257f}').contains(&character);
    let row = row.trim();
    (row.starts_with(['+', '|']) || row.starts_with(is_box))
        && (!row.contains(' ') || row.contains("---"))
        && row.contains(['-', '=', '─', '═', '━'])
        && row.chars().all(|character| "+-=:| ".contains(character) || is_box(character))
}

/// Drops the borders, the numbers of the columns, and the empty head of a table.
fn drop_frames(rows: &mut Vec<Row>, legend: &Legend) {
    let is_plain = |row: &&Row| !is_border(row.text) && !is_prose(row.text, legend);
    let plain = rows.iter().filter(is_plain).copied().collect_vec();
    let last = plain.last().map(|row| (legend.width(row.text), row.text.contains(BARS)));
    // A map may be drawn with the symbols of a border. Then a real one has no bars if the rows have.
    let is_drawn = |row: &str| {
        let is_symbol =
            |it: char| legend.names(it) || plain.iter().any(|row| row.text.contains(it));
        legend.key.free.is_some()
            && last.is_none_or(|(width, has_bars)| {
                has_bars == row.contains('|') && legend.width(row) != width + 2
            })
            && row.trim().chars().unique().any(|it| !legend.is_gap(it) && is_symbol(it))
    };
    let has_symbols = |row: &&Row| legend.words(row.text).any(|word| word.parse::<f64>().is_err());
    let is_labels = |row: &str| {
        let mut labels = Vec::new();
        legend.split(row, |symbol| {
            labels.extend(Some(symbol.parse::<usize>()).filter(|_| symbol != " "));
        });
        let counts =
            |first: usize| labels.iter().cloned().eq((first..first + labels.len()).map(Ok));
        labels.len() > 2 && (counts(0) || counts(1))
    };
    let is_empty = |row: &str| legend.words(row).all(|word| word.trim().is_empty());
    let has_empty_cell = |row: &Row| {
        let mut found = false;
        legend.split(row.text, |symbol| found |= symbol == " ");
        found && !is_empty(row.text)
    };
    let keeps_empty =
        legend.names(' ') || plain.iter().any(|it| legend.is_boxed(it.text) && has_empty_cell(it));
    let ends = [plain.first(), plain.last()]
        .map(|row| row.filter(|row| is_labels(row.text)).map(|row| row.line));
    let is_of_symbols = plain.iter().any(|row| has_symbols(&row))
        && plain.iter().all(|row| {
            ends.contains(&Some(row.line)) || has_symbols(&row) || legend.is_boxed(row.text)
        });
    rows.retain(|row| {
        (!is_border(row.text) || is_drawn(row.text))
            && (keeps_empty || !is_empty(row.text))
            && !(is_of_symbols && ends.contains(&Some(row.line)))
    });
}

/// Whether `text` has three letters that the options do not name. Few rows have more than two: the
/// start and a wall, or the start and the goal.
fn is_prose(text: &str, legend: &Legend) -> bool {
    text.chars().filter(|&it| it.is_alphabetic() && !legend.names(it)).unique().nth(2).is_some()
}

/// Takes the words off a row that has some after it, and refuses any other line with words that
/// holds a row or begins as one. Returns the width of the last row.
fn take_comments(
    rows: &mut Vec<Row>,
    legend: &Legend,
    unused: &mut Vec<Unused>,
) -> Result<usize, Unreadable> {
    let plain =
        rows.iter().filter(|row| !is_prose(row.text, legend)).map(|row| row.text).collect_vec();
    let Some((last, above)) = plain.split_last() else { refuse!("it holds no map") };
    let width = legend.width(last);
    if plain.len() == rows.len() {
        return Ok(width);
    }
    let is_size = |row: &&&str| numbers_in(row, legend).is_some() && legend.width(row) != width;
    let drawn = &plain[above.iter().take(MAX_SIZE_LINES).take_while(is_size).count()..];
    let shortest = drawn.iter().map(|row| legend.width(row)).min().unwrap_or(width);
    let is_even = drawn.iter().all(|row| legend.width(row) == width);
    let mut symbols =
        drawn.iter().flat_map(|row| row.chars()).chain(".#KS".chars()).unique().collect::<String>();
    let has_any = |symbols: &str, wanted: &str| symbols.contains(|it| wanted.contains(it));
    symbols += if has_any(&symbols, "23456789") {
        "0123456789"
    } else if has_any(&symbols, "01") {
        "01"
    } else {
        ""
    };
    // If the other rows have no wall, nothing shows which symbol is one.
    let is_known =
        |it: char| legend.names(it) || legend.is_gap(it) || ['\u{fe0f}', 'K', 'S'].contains(&it);
    let has_no_wall =
        legend.key.free.is_some() && drawn.iter().all(|row| row.chars().all(is_known));
    let may_be_wall =
        |it: char| has_no_wall && (!it.is_alphanumeric() || "xX".contains(it)) && it != ':';
    let is_foreign = |it: char| !symbols.contains(it) && !is_known(it) && !may_be_wall(it);

    for row in rows.iter_mut().filter(|row| is_prose(row.text, legend)) {
        if is_lettered_row(row.text, width, legend) {
            continue;
        }
        let mut stretches = row.text.split(is_foreign);
        let front = stretches.next().unwrap_or_default();
        // The first letter of a word may be a symbol too.
        let apart = front.rfind([' ', '\t', '(']).map_or("", |end| &front[..end]);
        let unmarked = apart.trim_end().strip_suffix(" #").filter(|it| legend.width(it) == width);
        let is_heading = |text: &str| text.trim().chars().all(|it| it == '#');
        let start = unmarked.unwrap_or(apart);
        let holds_row = |text: &str| {
            legend.width(text) >= shortest.max(2)
                && text.trim_end() != "..."
                && (!is_heading(text) || legend.width(text) == width)
        };
        if is_even && legend.width(start) == width && !is_heading(start) {
            pass_over(unused, row.line..=row.line, Reason::Comment);
            row.text = start;
        } else if (legend.width(apart) > usize::from(is_even) && !is_heading(apart))
            || legend.width(apart) == width
            || legend.width(front) >= width.max(2) && !is_heading(front)
            || holds_row(front)
            || stretches.any(holds_row)
        {
            refuse!(
                "line {} may hold a row of the map or only words; put a row's comment after //, or remove the line",
                row.line
            );
        }
    }
    // Words may stand outside a row's brackets or quotes.
    let drawn: HashSet<u64> =
        rows.iter().filter(|row| !is_prose(row.text, legend)).map(|row| row.line).collect();
    rows.retain(|row| {
        let is_comment = drawn.contains(&row.line)
            && is_prose(row.text, legend)
            && !is_lettered_row(row.text, width, legend);
        if is_comment {
            pass_over(unused, row.line..=row.line, Reason::Comment);
        }
        !is_comment
    });
    Ok(width)
}

/// Whether `text` is one word, or single symbols with gaps between them.
fn is_in_symbols(text: &str, legend: &Legend) -> bool {
    let words = legend.words(text).count();
    words == 1 || words == legend.width(text)
}

/// Whether a line that has many letters is still a row of a map `width` wide, which must then be
/// refused and not passed over: `K..B.Q`, `S # A . B` or `inf,0,1,0`.
fn is_lettered_row(text: &str, width: usize, legend: &Legend) -> bool {
    let words = legend.words(text).collect_vec();

    let squares = words.iter().filter(|word| [".", "#", "0", "1"].contains(word)).count();
    (is_in_symbols(text, legend) && text.contains(['.', '#']) && legend.width(text) == width)
        || (squares > 2 && 2 * squares > width && words.len() == width)
}

/// The numbers of `row`, if it could be a size line.
fn numbers_in(row: &str, legend: &Legend) -> Option<Vec<u32>> {
    let words = legend
        .words(row)
        .flat_map(|word| word.split(['x', 'X', '×', ' ']))
        .filter(|it| !it.is_empty());
    // `0010` is a row of a map, and not ten.
    let number = |word: &str| word.parse().ok().filter(|_| word == "0" || !word.starts_with('0'));
    words.map(number).collect::<Option<Vec<_>>>().filter(|numbers| !numbers.is_empty())
}

/// Whether the rows look like a grid with some steps numbered: different numbers, not only 0 and 1.
fn has_steps(rows: &[Row], legend: &Legend) -> bool {
    let wide = rows
        .iter()
        .filter(|row| legend.words(row.text).nth(2).is_some() && !is_prose(row.text, legend));
    let numbers =
        wide.flat_map(|row| legend.words(row.text)).filter_map(|word| word.parse::<u32>().ok());
    let steps = numbers.filter(|&number| number > 0).collect_vec();
    steps.iter().any(|&step| step > 3)
        && steps.iter().all_unique()
        && !steps.windows(2).all(|two| two[0].abs_diff(two[1]) == 1 && steps.len() > 1)
}

/// A row of digits looks like a size line, and with `--free` a row of letters looks like a title. So
/// each place where the map could start and end is tried, and just one may give a map.
fn choose(
    rows: &[Row],
    width: usize,
    legend: &Legend,
) -> Result<(Terrain, std::ops::Range<usize>), Unreadable> {
    let is_drawn =
        |row: &Row| !is_prose(row.text, legend) || is_lettered_row(row.text, width, legend);
    let first = rows.iter().position(is_drawn).unwrap_or(0);
    let last = rows.iter().rposition(is_drawn).unwrap_or(first);
    let numeric = rows[first..last]
        .iter()
        .take(MAX_SIZE_LINES)
        .map_while(|row| numbers_in(row.text, legend))
        .collect_vec();
    let may_be_row = |row: &&Row| {
        legend.key.free.is_some()
            && legend.width(row.text) == width
            && is_in_symbols(row.text, legend)
    };

    // Each first row, with the numbers above it. Words may stand between those and the map.
    let mut starts =
        vec![(first - rows[..first].iter().rev().take_while(may_be_row).count(), Vec::new())];
    starts.extend((0..=numeric.len()).map(|count| (first + count, numeric[..count].concat())));
    let below = first + numeric.len();
    starts.extend(
        rows[below..].iter().position(is_drawn).map(|words| (below + words, numeric.concat())),
    );
    let ends = [last + 1, last + 1 + rows[last + 1..].iter().take_while(may_be_row).count()];

    let (mut maps, mut failure) = (Vec::new(), None);
    for ((start, size), end) in
        iproduct!(starts.iter().dedup(), ends.into_iter().dedup().collect_vec())
    {
        if size.is_empty() || size.contains(&((end - start) as u32)) {
            match legend.read(&rows[*start..end]) {
                Ok(map) if size.is_empty() || names_size(size, map.board) => {
                    maps.push((map, *start..end));
                }
                Ok(_) => {}
                // A size line that is true of the height makes the later failure the better one.
                Err(why) => failure = Some(why),
            }
        }
    }
    if let (Some(board), Some(found)) = (legend.key.size, maps.first().map(|(map, _)| map.board)) {
        maps.retain(|(map, _)| map.board == board);
        if maps.is_empty() {
            refuse!("the map is {found}, but the size is given as {board}");
        }
    }
    if let [(one, _), (other, _), ..] = &maps[..] {
        let advice = if legend.key.size.is_some() {
            "remove the line that is no row"
        } else {
            "give SIZE to say which"
        };
        refuse!(
            "the first or last line may be a row or not, so the map is {} or {}; {advice}",
            one.board,
            other.board
        );
    } else if let Some(map) = maps.pop() {
        return Ok(map);
    }
    match (numeric.len(), legend.read(&rows[first + numeric.len().min(1)..=last])) {
        (1.., Ok(map)) => refuse!(
            "line {} is neither a row of the map nor its size, {}",
            rows[first].line,
            map.board
        ),
        (1, Err(why)) => Err(why),
        _ => Err(failure.expect("with no size line, a map is drawn or refused")),
    }
}

/// Whether `numbers` start with the size of `board`, either way round, after any count of cases.
fn names_size(numbers: &[u32], board: Board) -> bool {
    let (width, height) = (board.width(), board.height());
    let starts_with_size = |numbers: &[u32]| {
        numbers.starts_with(&[width, height])
            || numbers.starts_with(&[height, width])
            || (width == height && numbers.starts_with(&[width]))
    };
    starts_with_size(numbers) || numbers.strip_prefix(&[1]).is_some_and(starts_with_size)
}
