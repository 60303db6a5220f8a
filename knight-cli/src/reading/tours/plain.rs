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
                let start = at;
                let (mut number, digits) =
                    text[at..].first_chunk().copied().map_or((0, 0), leading_digits);
                at += digits;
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

/// The value and the count of the digits that `bytes` start with, of which there is at least one.
///
/// All eight are worked on at once, as one word with the first byte lowest. The digits are shifted
/// to its end, and then neighbours are joined three times.
///
/// ```text
/// "12345 67"  →  0 0 0 1 2 3 4 5  →  00 01 23 45  →  0001 2345  →  00012345
/// ```
#[inline]
fn leading_digits(bytes: [u8; 8]) -> (i32, usize) {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    let values = u64::from_le_bytes(bytes) ^ (EACH_BYTE * u64::from(b'0'));
    // Adding 118 sets the top bit of a value from 10 on. A carry can only spoil bytes after the
    // first such.
    let others = (values.wrapping_add(EACH_BYTE * 118) | values) & (EACH_BYTE * 128);
    let digits = others.trailing_zeros() / 8;
    let mut word = values << (64 - 8 * digits);
    word = (word * 10 + (word >> 8)) & 0x00ff_00ff_00ff_00ff;
    word = (word * 100 + (word >> 16)) & 0x0000_ffff_0000_ffff;
    word = (word & 0xffff) * 10_000 + (word >> 32);
    (word as i32, digits as usize)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_of_every_length_before_every_byte_have_the_value_that_std_gives() {
        for digits in ["99999999", "12345678", "00000000", "90817263"] {
            for (count, next) in itertools::iproduct!(1..=8, 0..=u8::MAX) {
                let mut bytes: [u8; 8] = digits.as_bytes().try_into().unwrap();
                if count < 8 && !next.is_ascii_digit() {
                    bytes[count] = next;
                } else if count < 8 {
                    continue;
                }
                assert_eq!(leading_digits(bytes), (digits[..count].parse().unwrap(), count));
            }
        }
    }
}
