//! The fast way through lines that hold only digits, `#` and spaces, as `knight tour` writes them.

use super::cell::Cell;

/// Nine digits cannot overflow. Longer numbers take the slow way.
const MAX_DIGITS: usize = 9;

/// If the first line of `text` is plain, adds its cells and returns its length with its end.
#[inline]
pub fn line(text: &[u8], cells: &mut Vec<Cell>) -> Option<usize> {
    let before = cells.len();
    let length = push_cells(text, cells);
    if length.is_none() {
        cells.truncate(before);
    }
    length
}

#[inline]
fn push_cells(text: &[u8], cells: &mut Vec<Cell>) -> Option<usize> {
    let mut at = 0;
    loop {
        match *text.get(at)? {
            b' ' | b'\t' => at += 1,
            b'\n' => return Some(at + 1),
            b'0'..=b'9' => {
                let (start, mut number) = (at, 0_i32);
                while let digit @ 0..=9 = text.get(at)?.wrapping_sub(b'0') {
                    number = number.wrapping_mul(10).wrapping_add(digit.into());
                    at += 1;
                }
                if at - start > MAX_DIGITS {
                    return None;
                }
                cells.push(Cell::of_number(number));
            }
            b'#' if text.get(at + 1)?.is_ascii_whitespace() => {
                cells.push(Cell::HOLE);
                at += 1;
            }
            _ => return None,
        }
    }
}

/// Adds the cells of the plain lines at the start of `text`, as long as each has `width` of them
/// and starts with a number. Returns how many lines and bytes that took.
pub fn lines(text: &[u8], width: usize, cells: &mut Vec<Cell>) -> (usize, usize) {
    let (mut lines, mut bytes) = (0, 0);
    loop {
        let before = cells.len();
        match push_cells(&text[bytes..], cells) {
            Some(length) if cells.len() - before == width && !cells[before].is_mark() => {
                lines += 1;
                bytes += length;
            }
            _ => {
                cells.truncate(before);
                return (lines, bytes);
            }
        }
    }
}
