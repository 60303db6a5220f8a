//! Whole numbers, as programs print them.

use super::token::{MAX_NUMBER, Symbol, digits, run, starts_with_digit};

/// What `text` starts with, given that it starts like a number. `3.5`, `8x8`, `3ms` and `12:30:05`
/// are words.
pub fn read(text: &str) -> (Option<Symbol>, usize) {
    let sign = run(text, |character| !character.is_ascii_digit());
    let whole = sign + digits(&text[sign..]);
    let mut end = whole;
    if text[end..].starts_with('.') {
        end += 1 + digits(&text[end + 1..]);
    }
    let fraction = end;
    if let [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] = text.as_bytes()[end..] {
        end += 2 + digits(&text[end + 2..]);
    }
    let rest = &text[end..];
    let is_date = end == whole
        && [':', '/', '-'].into_iter().any(|joint| {
            let second = rest.strip_prefix(joint).filter(|second| starts_with_digit(second));
            second
                .and_then(|second| second[digits(second)..].strip_prefix(joint))
                .is_some_and(starts_with_digit)
        });
    // The dot of `1.a1` ends the number.
    let runs_on = rest.starts_with(|next: char| next.is_alphabetic() || next == '×');
    if is_date || (runs_on && !text[..end].ends_with('.')) {
        let tail = run(rest, |next| next.is_alphanumeric() || "×.:/-".contains(next));
        return (Some(Symbol::Word), end + tail);
    }
    let magnitude = if end > fraction {
        text[sign..end]
            .parse::<f64>()
            .ok()
            .filter(|value| value.fract() == 0.0)
            .map(|value| value as u64)
    } else {
        let is_whole = text[whole..end].bytes().all(|byte| matches!(byte, b'.' | b'0'));
        is_whole.then(|| text[sign..whole].parse().unwrap_or(u64::MAX))
    };
    let symbol = match magnitude {
        None => Symbol::Word,
        Some(magnitude) if magnitude > MAX_NUMBER as u64 => Symbol::Huge,
        Some(magnitude) if text.starts_with(['-', '−']) => Symbol::Number(-(magnitude as i32)),
        Some(magnitude) => Symbol::Number(magnitude as i32),
    };
    (Some(symbol), end)
}
