//! Writes the memory's first contents as string literals.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use super::relocations::{DataSegment, Referent};

/// A gap of more zeros than this starts a new literal: `\0` takes two bytes, and a call sixteen.
const LONGEST_GAP: u32 = 8;

/// A literal holds at most this many bytes, which keeps lines short and every compiler content.
const LONGEST_LITERAL: usize = 1000;

/// The statements that put the `reached` data in place. All other bytes stay zero.
pub(super) fn initialise(segments: &[DataSegment], reached: &BTreeSet<Referent>) -> String {
    let mut contents = BTreeMap::new();
    for referent in reached {
        let &Referent::Data { address, size } = referent else { continue };
        for segment in segments.iter().filter(|it| it.place_in_file(address, size).is_some()) {
            let bytes = &segment.bytes[(address - segment.address) as usize..][..size as usize];
            contents.extend((address..).zip(bytes).filter(|&(_, &byte)| byte != 0));
        }
    }
    let mut runs: Vec<(u32, Vec<u8>)> = Vec::new();
    for (address, &byte) in contents {
        match runs.last_mut() {
            Some((start, run))
                if run.len() < LONGEST_LITERAL
                    && address - *start <= run.len() as u32 + LONGEST_GAP =>
            {
                run.resize((address - *start) as usize, 0);
                run.push(byte);
            }
            _ => runs.push((address, vec![byte])),
        }
    }
    runs.iter().fold(String::new(), |mut text, (start, run)| {
        let _ = write!(text, "set_data({start}, \"{}\", {});", escape(run), run.len());
        text
    })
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
