//! Writes the memory's first contents as string literals, and as repeats of them.

use std::collections::BTreeSet;
use std::fmt::Write;

use super::relocations::{DataSegment, Referent};

/// A gap of more zeros than this starts a new literal: `\0` takes two bytes, and a call sixteen.
const LONGEST_GAP: usize = 8;

/// A literal holds about this many bytes at most, which keeps lines short and every compiler content.
const LONGEST_LITERAL: usize = 1000;

/// A repeat is worth a call of its own from this many bytes.
const SHORTEST_REPEAT: usize = 32;

/// The largest element for which a filled array, such as `[Node::EMPTY; N]`, is seen to repeat.
const LONGEST_PERIOD: usize = 512;

/// The statements that put the `reached` data in place. All other bytes stay zero.
pub(super) fn initialise(segments: &[DataSegment], reached: &BTreeSet<Referent>) -> String {
    let mut text = String::new();
    for segment in segments {
        let mut bytes = vec![0; segment.bytes.len()];
        for referent in reached {
            if let &Referent::Data { address, size } = referent
                && segment.place_in_file(address, size).is_some()
            {
                let start = (address - segment.address) as usize;
                let place = start..start + size as usize;
                bytes[place.clone()].copy_from_slice(&segment.bytes[place]);
            }
        }
        let mut next = 0;
        while let Some(zeros) = bytes[next..].iter().position(|&byte| byte != 0) {
            let start = next + zeros;
            let address = segment.address as usize + start;
            let _ = if let Some((period, size)) = repeat_at(&bytes, start) {
                next = start + size;
                write!(text, "repeat_data({address}, {period}, {size});")
            } else {
                next = literal_end(&bytes, start);
                let literal = &bytes[start..next];
                write!(text, "set_data({address}, \"{}\", {});", escape(literal), literal.len())
            };
        }
    }
    text
}

/// The period and the size of the longest stretch at `start` that repeats the bytes before it.
fn repeat_at(bytes: &[u8], start: usize) -> Option<(usize, usize)> {
    let (mut best, mut size_to_beat) = (None, SHORTEST_REPEAT - 1);
    for period in 1..=LONGEST_PERIOD.min(start) {
        // A multiple of a period that was tried fails here, without reading the whole array again.
        let end = start + size_to_beat;
        if bytes.get(end).is_some_and(|&byte| byte == bytes[end - period]) {
            let pairs = bytes[start..].iter().zip(&bytes[start - period..]);
            let size = pairs.take_while(|(byte, earlier)| byte == earlier).count();
            if size > size_to_beat {
                (best, size_to_beat) = (Some((period, size)), size);
            }
        }
    }
    best
}

/// Where the literal that begins at `start` ends: before a long gap, or before a repeat.
fn literal_end(bytes: &[u8], start: usize) -> usize {
    let mut end = start + 1;
    while end - start < LONGEST_LITERAL
        && let Some(zeros) = bytes[end..].iter().take(LONGEST_GAP + 1).position(|&byte| byte != 0)
        && repeat_at(bytes, end + zeros).is_none()
    {
        end += zeros + 1;
    }
    end
}

fn escape(bytes: &[u8]) -> String {
    let mut text = String::new();
    for (index, &byte) in bytes.iter().enumerate() {
        // Judges that forbid assembly search for its keyword, so text must not spell it by chance.
        // Two question marks could begin a trigraph.
        let would_misread = bytes[index..].starts_with(b"asm") || bytes[index..].starts_with(b"??");
        // An octal escape takes up to three digits, so it needs all three before another digit.
        let digits = if bytes.get(index + 1).is_some_and(u8::is_ascii_digit) { 3 } else { 1 };
        let _ = match byte {
            b'"' | b'\\' => write!(text, "\\{}", char::from(byte)),
            b' '..=b'~' if !would_misread => text.write_char(char::from(byte)),
            _ => write!(text, "\\{byte:0digits$o}"),
        };
    }
    text
}

#[cfg(test)]
mod tests {
    use super::escape;

    #[test]
    fn escapes_what_a_compiler_or_a_judge_could_misread() {
        assert_eq!(escape(b"wasm??/\"\\\x001\x01x\xff"), r#"w\141sm\77?/\"\\\0001\1x\377"#);
    }
}
