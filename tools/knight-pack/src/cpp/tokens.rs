//! Splits the C++ that this crate and its hosts write into tokens. It is no general C++ lexer.

/// The operators of two characters. Our C++ has none of three, such as `<<=`.
const PAIRS: [&str; 18] = [
    "::", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "++", "--", "+=", "-=", "*=", "|=", "&=",
    "^=", "->",
];

/// The words, numbers, strings and operators of `source`, without `//` comments and `#` lines.
pub(super) fn tokens(source: &str) -> impl Iterator<Item = &str> {
    let mut rest = source;
    std::iter::from_fn(move || {
        rest = rest.trim_start();
        while rest.starts_with("//") || rest.starts_with('#') {
            rest = rest.split_once('\n')?.1.trim_start();
        }
        let token;
        (token, rest) = rest.split_at(token_len(rest)?);
        Some(token)
    })
}

fn token_len(text: &str) -> Option<usize> {
    let len_of = |belongs: fn(char) -> bool| text.find(|c| !belongs(c)).unwrap_or(text.len());
    Some(match text.chars().next()? {
        '"' => string_len(text),
        '0'..='9' => len_of(|c| is_word_character(c) || c == '.'),
        first if is_word_character(first) => len_of(is_word_character),
        _ if PAIRS.iter().any(|pair| text.starts_with(pair)) => 2,
        first => first.len_utf8(),
    })
}

fn string_len(text: &str) -> usize {
    let mut bytes = text.bytes().enumerate().skip(1);
    while let Some((index, byte)) = bytes.next() {
        match byte {
            b'"' => return index + 1,
            b'\\' => _ = bytes.next(),
            _ => {}
        }
    }
    text.len()
}

fn is_word_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

/// Whether the token is a name or a keyword.
pub(super) fn is_word(token: &str) -> bool {
    token.starts_with(|first: char| is_word_character(first) && !first.is_ascii_digit())
}

/// Splits at the commas that stand outside all brackets.
pub(super) fn split_arguments<'a>(arguments: &'a [&'a str]) -> impl Iterator<Item = &'a [&'a str]> {
    let mut depth = 0;
    let is_separator = move |&token: &&str| {
        depth += i32::from(token == "(") - i32::from(token == ")");
        depth == 0 && token == ","
    };
    arguments.split(is_separator).filter(|argument| !argument.is_empty())
}

/// Whether two tokens would read as something else without a space between them.
pub(super) fn would_merge(left: &str, right: &str) -> bool {
    let (Some(last), Some(first)) = (left.chars().last(), right.chars().next()) else {
        return false;
    };
    let is_pair = |pair: &&str| pair.chars().eq([last, first]);
    is_word_character(last) && is_word_character(first) || PAIRS.iter().any(is_pair)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn splits_words_strings_and_operators() {
        let source = "#include <x>\n// a \"note\nu32 a=b<<2.5- -1u;f(\"\\\" // x\");";
        let expected = r#"u32|a|=|b|<<|2.5|-|-|1u|;|f|(|"\" // x"|)|;"#;
        assert_eq!(tokens(source).collect::<Vec<_>>().join("|"), expected);
    }
}
