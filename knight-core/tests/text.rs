//! Words and integers from text as people save it.

use knight_core::text::{IntegerError, Words};

fn read(bytes: &[u8]) -> Vec<(u64, String)> {
    Words::new(bytes.iter().copied()).map(|word| (word.line(), word.to_string())).collect()
}

#[test]
fn saved_forms_read_as_the_clean_text() {
    let windows = "\u{feff}6\u{a0}12\r\n\r\n-3\t żółw\r\n";
    let forms: [Vec<u8>; 4] = [
        windows.into(),
        "6 12\r\r-3 żółw".into(),
        "  6\u{202f}12 \n \n-3\u{3000}żółw\x1a".into(),
        "6 12\n\n\u{feff}-3 żółw\n\n\n".into(),
    ];
    let clean =
        [(1, "6"), (1, "12"), (3, "-3"), (3, "żółw")].map(|(line, word)| (line, word.to_owned()));
    for form in forms {
        assert_eq!(read(&form), clean, "{form:?}");
    }
}

#[test]
fn integers_are_exact_or_refused() {
    let cases = [
        ("+007", Ok(7)),
        ("-9223372036854775807", Ok(-i64::MAX)),
        ("9223372036854775808", Err(IntegerError::Overflow)),
        ("1111111111111111111111111111111111111111", Err(IntegerError::Overflow)),
        ("-", Err(IntegerError::NotANumber)),
        ("1.0", Err(IntegerError::NotANumber)),
        ("1\x002", Err(IntegerError::NotANumber)),
    ];
    for (text, expected) in cases {
        assert_eq!(Words::new(text.bytes()).next().unwrap().integer(), expected, "{text}");
    }
}

#[test]
fn broken_bytes_swallow_no_neighbour() {
    let expected = ["\u{fffd}", "1", "\u{fffd}2", "\u{fffd}\u{fffd}\u{fffd}", "\u{fffd}[0m"]
        .map(|word| (1, word.to_owned()));
    assert_eq!(read(b"\xe2 1 \xff2 \xe0\x80\xb1 \x1b[0m"), expected);
}

#[test]
fn an_endless_word_is_cut() {
    let word = Words::new(std::iter::repeat(b'x')).next().unwrap();
    assert!(word.to_string().ends_with("xxx..."));
}

#[test]
fn columns_count_characters_but_not_the_byte_order_mark() {
    let words = Words::new("\u{feff}\u{a0} 12 3\r\n4".bytes());
    assert!(words.map(|word| word.column()).eq([3, 6, 1]));
}

#[test]
fn the_tail_of_a_cut_word_is_no_word() {
    let words = read(format!("{}77\n5", "a".repeat(26)).as_bytes());
    assert_eq!(words[1..], [(2, "5".to_owned())]);
}

#[test]
fn exactly_the_listed_characters_part_two_words() {
    let listed = "\t\n\x0b\x0c\r\x1a \u{a0}\u{202f}\u{205f}\u{2060}\u{3000}\u{feff}";
    for character in '\0'..=char::MAX {
        let text = format!("1{character}2");
        let words: Vec<_> = Words::new(text.bytes()).map(|it| it.as_bytes().to_vec()).collect();
        if listed.contains(character) || ('\u{2000}'..='\u{200b}').contains(&character) {
            assert_eq!(words, [b"1", b"2"], "{character:?}");
        } else {
            assert_eq!(words, [text.as_bytes()], "{character:?}");
        }
    }
}
