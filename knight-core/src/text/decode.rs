//! Turns bytes into characters: UTF-8, or UTF-16 after its byte order mark.

use core::char::REPLACEMENT_CHARACTER;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Encoding {
    Utf8,
    Utf16Le,
    Utf16Be,
}

/// A forgiving decoder: what it cannot read becomes U+FFFD, which no number contains.
#[derive(Clone, Debug)]
pub(super) struct Chars<I> {
    bytes: I,
    /// A byte that was read ahead and belongs to the next character.
    held: Option<u8>,
    encoding: Encoding,
    ended: bool,
}

impl<I: Iterator<Item = u8>> Chars<I> {
    pub(super) const fn new(bytes: I) -> Self {
        Self { bytes, held: None, encoding: Encoding::Utf8, ended: false }
    }

    #[inline]
    fn byte(&mut self) -> Option<u8> {
        if self.held.is_some() || self.ended {
            return self.held.take();
        }
        // A terminal can give more after its end of file, so the first end is remembered.
        let byte = self.bytes.next();
        self.ended = byte.is_none();
        byte
    }

    fn byte_if(&mut self, wanted: impl Fn(u8) -> bool) -> Option<u8> {
        self.held = self.byte();
        if wanted(self.held?) { self.held.take() } else { None }
    }

    /// The character that starts with `first`, where that is not plain ASCII.
    #[cold]
    fn unusual(&mut self, first: u8) -> Option<char> {
        let code = match (self.encoding, first) {
            (Encoding::Utf16Le | Encoding::Utf16Be, _) => match self.byte() {
                Some(second) if self.encoding == Encoding::Utf16Le => {
                    u16::from_le_bytes([first, second]).into()
                }
                Some(second) => u16::from_be_bytes([first, second]).into(),
                // DOS tools append Ctrl-Z as one byte, whatever the encoding.
                None => return (first == 0x1a).then_some(' '),
            },
            (Encoding::Utf8, 0xfe | 0xff) => {
                self.byte_if(|second| second == first ^ 1)?;
                self.encoding = if first == 0xff { Encoding::Utf16Le } else { Encoding::Utf16Be };
                0xfeff
            }
            // The no-break space of Latin-1 and the Windows code pages.
            (Encoding::Utf8, 0xa0) => 0xa0,
            (Encoding::Utf8, 0xc2..=0xf4) => {
                let length = first.leading_ones();
                let mut code = u32::from(first) & (0x7f >> length);
                for _ in 1..length {
                    code = code << 6 | u32::from(self.byte_if(|next| next & 0xc0 == 0x80)? & 0x3f);
                }
                // An overlong form must not pass for a digit.
                (code >= 0x80).then_some(code)?
            }
            (Encoding::Utf8, _) => return None,
        };
        char::from_u32(code)
    }
}

impl<I: Iterator<Item = u8>> Iterator for Chars<I> {
    type Item = char;

    #[inline]
    fn next(&mut self) -> Option<char> {
        let first = self.byte()?;
        Some(if first.is_ascii() && self.encoding == Encoding::Utf8 {
            first.into()
        } else {
            self.unusual(first).unwrap_or(REPLACEMENT_CHARACTER)
        })
    }
}
