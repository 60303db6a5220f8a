//! The squares that one line of a map draws, each as one symbol.

/// What stands for a number of several digits, or with a sign. No option can make it free.
pub const OTHER_NUMBER: char = '\u{fffd}';

/// Spaces and the punctuation of lists and borders, unless `--free` names them.
fn is_separator(character: char, free: &str) -> bool {
    matches!(
        character,
        ' ' | '\t'
            | ','
            | ';'
            | '['
            | ']'
            | '{'
            | '}'
            | '('
            | ')'
            | '"'
            | '\''
            | '|'
            | '│'
            | '║'
            | '┃'
    ) && !free.contains(character)
}

/// The rows on `line`: one, or several if each is in brackets or in quotes.
pub fn rows_on<'a>(line: &'a str, free: &'a str) -> impl Iterator<Item = &'a str> {
    let is_end =
        |character: char| matches!(character, ']' | '}' | ')') && !free.contains(character);
    let is_long = |text: &str| {
        text.chars().filter(|&character| !is_separator(character, free)).nth(1).is_some()
    };
    // `[.][#]` and `".","#"` wrap single squares.
    let by_quotes = line.split(['"', '\'']).skip(1).step_by(2).any(is_long) && !line.contains("-1");
    let by_brackets = line.contains([']', '}', ')']) && line.split(is_end).any(is_long);
    let cuts = move |character: char| {
        (by_brackets && is_end(character)) || (by_quotes && matches!(character, '"' | '\''))
    };
    line.split(cuts).filter(move |row| {
        let is_between_quotes =
            by_quotes && row.chars().all(|character| is_separator(character, ""));
        !is_between_quotes && !row.chars().all(|character| is_separator(character, free))
    })
}

/// Whether `row` is a border such as `+---+` or `|-|-|`.
pub fn is_border(row: &str) -> bool {
    let is_box = |character: char| ('\u{2500}'..='\u{257f}').contains(&character);
    let row = row.trim();
    (row.starts_with(['+', '|']) || row.starts_with(is_box))
        && !row.contains(' ')
        && row.contains(['-', '=', '─', '═', '━'])
        && row.chars().all(|character| "+-=:|".contains(character) || is_box(character))
}

/// The words of `row`.
pub fn words<'a>(row: &'a str, free: &'a str) -> impl Iterator<Item = &'a str> + Clone {
    row.split(|character| is_separator(character, free)).filter(|word| !word.is_empty())
}

/// Puts the symbols of `row` in `symbols`. Among several words, a number is one square.
pub fn split(row: &str, free: &str, symbols: &mut Vec<char>) {
    symbols.clear();
    let is_spaced = words(row, free).nth(1).is_some();
    for word in words(row, free) {
        let is_number =
            || word.trim_start_matches('-').starts_with(|first: char| first.is_ascii_digit());
        match (is_spaced && word.len() > 1 && is_number()).then(|| word.parse::<f64>()) {
            Some(Ok(number)) => {
                let digit = (0..10).find(|&digit| f64::from(digit).total_cmp(&number).is_eq());
                symbols.push(
                    digit.and_then(|digit| char::from_digit(digit, 10)).unwrap_or(OTHER_NUMBER),
                );
            }
            _ => symbols.extend(word.chars()),
        }
    }
}

/// How many squares `row` draws.
pub fn count(row: &str, free: &str) -> usize {
    let mut symbols = Vec::new();
    split(row, free, &mut symbols);
    symbols.len()
}

/// `rows` with a space for each square that is left empty, if their symbols stand in columns.
pub fn align(rows: &[&str]) -> Vec<Vec<char>> {
    let drawn = |row: &str| {
        row.chars().enumerate().filter(|&(_, symbol)| !is_separator(symbol, "")).collect::<Vec<_>>()
    };
    let rows: Vec<Vec<(usize, char)>> = rows.iter().map(|row| drawn(row)).collect();
    let columns = || rows.iter().flatten().map(|&(column, _)| column);
    let (left, right) = (columns().min().unwrap_or(0), columns().max().unwrap_or(0));
    // The widest spacing that all the symbols keep to.
    let pitch = (2..=4)
        .rev()
        .find(|pitch| columns().all(|column| (column - left) % pitch == 0))
        .unwrap_or(1);
    let align = |row: &Vec<(usize, char)>| {
        let mut aligned = vec![' '; (right - left) / pitch + 1];
        for &(column, symbol) in row {
            aligned[(column - left) / pitch] = symbol;
        }
        aligned
    };
    rows.iter().map(align).collect()
}
