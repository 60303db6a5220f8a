//! Numbers as decimal text, eight digits at a time.
//!
//! Eight characters are held in one `u64`, the first in its lowest byte, and are stored with one
//! write. A shorter field is followed by junk, which the next field overwrites. So every `room`
//! must be eight bytes longer than its field.
//!
//! The `itoa` crate, with its text copied into place, takes over 1.5 times as long for a grid of
//! eight-digit steps.

const ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);
const SPACES: u64 = u64::from_le_bytes([b' '; 8]);
const EIGHT_DIGITS: u64 = 100_000_000;

/// What a field holds in place of a number: eight characters, right-aligned.
#[derive(Clone, Copy)]
pub struct Placeholder(u64);

impl Placeholder {
    /// A distance to a square that is blocked or out of reach.
    pub const MINUS_ONE: Self = Self(u64::from_le_bytes(*b"      -1"));
    /// The step of a blocked square.
    pub const HASH: Self = Self(u64::from_le_bytes(*b"       #"));
}

/// The columns that `number` takes.
pub fn width_of(number: u64) -> usize {
    number.checked_ilog10().unwrap_or(0) as usize + 1
}

/// Writes `number` and then the byte `then`. Returns their length.
#[inline]
pub fn number(room: &mut [u8], number: u64, then: u8) -> usize {
    field(room, Ok(number), width_of(number), then)
}

/// Writes `cell` right-aligned in `width` columns, and then the byte `then`. Returns their length.
#[inline]
pub fn field(room: &mut [u8], cell: Result<u64, Placeholder>, width: usize, then: u8) -> usize {
    if width <= 8 {
        put(room, padded(cell), width);
    } else {
        put_wide(room, cell, width);
    }
    room[width] = then;
    width + 1
}

/// The eight digit values of a number below 10^8, one to a byte.
///
/// Each round halves every group of digits. The groups lie far enough apart that one multiply and
/// shift divides them all, and a mask then drops what spilled from each into the one below.
///
/// ```text
/// byte     0   1   2   3   4   5   6   7
/// fours  [     1234      ][     5678     ]
/// twos   [  12  ][  34   ][  56  ][  78  ]     n / 100 = n * 10486 >> 20 for n < 10000
/// ones   [1] [2] [3] [4]  [5] [6] [7] [8]      n / 10  = n * 103 >> 10   for n < 100
/// ```
#[inline]
fn digits(number: u64) -> u64 {
    let high = u64::from(number as u32 / 10_000);
    let fours = high | (number - 10_000 * high) << 32;
    let high = (fours * 10_486) >> 20 & 0x0000_007f_0000_007f;
    let twos = high | (fours - 100 * high) << 16;
    let high = (twos * 103) >> 10 & 0x000f_000f_000f_000f;
    high | (twos - 10 * high) << 8
}

/// A number below 10^8, or the placeholder, right-aligned in eight columns.
#[inline]
fn padded(cell: Result<u64, Placeholder>) -> u64 {
    let digits = match cell {
        Ok(number) => digits(number),
        Err(Placeholder(text)) => return text,
    };
    // The leading zeros are the low bytes that are 0. The last digit counts even if it is 0.
    let blank_bits = (digits | 1 << 56).trailing_zeros() & !7;
    // A space is 0x20 and the digit 0 is 0x30, so the second covers the first.
    digits | SPACES | ZEROS << blank_bits
}

/// Writes the last `width` of eight characters, and junk after them.
#[inline]
fn put(room: &mut [u8], text: u64, width: usize) {
    room[..8].copy_from_slice(&(text >> (64 - 8 * width)).to_le_bytes());
}

/// A field of over eight columns is a shorter field, or blanks, and then eight characters.
#[inline(never)]
fn put_wide(room: &mut [u8], cell: Result<u64, Placeholder>, width: usize) {
    let last_eight = if let Ok(number @ EIGHT_DIGITS..) = cell {
        field(room, Ok(number / EIGHT_DIGITS), width - 8, b' ');
        digits(number % EIGHT_DIGITS) | ZEROS
    } else {
        room[..width].fill(b' ');
        padded(cell)
    };
    put(&mut room[width - 8..], last_eight, 8);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fields_match_the_standard_formatter_at_every_width() {
        let edges = (0..=19).flat_map(|power| {
            [10_u64.pow(power) - 1, 10_u64.pow(power), u64::MAX / 10_u64.pow(power)]
        });
        for width in 1..=20 {
            let numbers = (0..10_000).flat_map(|n| [n, n * 10_001]).chain(edges.clone());
            let others = [(Err(Placeholder::MINUS_ONE), "-1"), (Err(Placeholder::HASH), "#")];
            let cells = numbers
                .map(|number| (Ok(number), number.to_string()))
                .chain(others.map(|(cell, text)| (cell, text.to_owned())));
            for (cell, text) in cells.filter(|(_, text)| text.len() <= width) {
                let mut room = [b'?'; 32];
                let len = field(&mut room, cell, width, b';');
                assert_eq!(room[..len], *format!("{text:>width$};").as_bytes());
            }
        }
    }
}
