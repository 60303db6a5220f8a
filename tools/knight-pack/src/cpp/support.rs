//! The C++ that the generated code stands on: the files in `runtime`, and the host's own.
//!
//! A function there that is named after an instruction, such as `i32_clz`, is that instruction's
//! translation. Only the definitions that a program uses go into its file. The types `usize` and
//! `isize` there stand for the integers that are as wide as the module's addresses.

use std::collections::{BTreeSet, HashSet};

use super::expression::Width;
use super::tokens::{is_word, split_arguments, tokens};

/// Each file uses only what stands before it.
const RUNTIME: [&str; 5] = [
    include_str!("runtime/memory.cpp"),
    include_str!("runtime/integers.cpp"),
    include_str!("runtime/floats.cpp"),
    include_str!("runtime/conversions.cpp"),
    include_str!("runtime/c_math.cpp"),
];

/// A function, a variable or a typedef at the top level of a C++ file.
pub(super) struct Definition<'a> {
    pub name: &'a str,
    pub tokens: Vec<&'a str>,
    /// The file that it stands in.
    source: &'a str,
}

impl Definition<'_> {
    /// How many parameters a function has, without those that have a default.
    pub fn operands(&self) -> usize {
        let list = self.tokens.iter().skip_while(|&&token| token != "(").skip(1);
        let list: Vec<_> = list.copied().take_while(|&token| token != ")").collect();
        split_arguments(&list).filter(|parameter| !parameter.contains(&"=")).count()
    }

    /// What a function returns, or `None` for `void`.
    pub fn result(&self) -> Option<Width> {
        [Width::U32, Width::U64].into_iter().find(|width| width.name() == self.tokens[0])
    }

    /// The `#include` lines of its file.
    pub fn includes(&self) -> impl Iterator<Item = &str> {
        self.source.lines().filter(|line| line.starts_with("#include"))
    }
}

/// The runtime's definitions and then the host's, in order.
pub(super) struct Support<'a> {
    definitions: Vec<Definition<'a>>,
}

impl<'a> Support<'a> {
    pub fn new(host: &[&'a str], address_width: Width) -> Self {
        let files = RUNTIME.iter().chain(host);
        Self { definitions: files.flat_map(|file| definitions(file, address_width)).collect() }
    }

    pub fn get(&self, name: &str) -> Option<&Definition<'a>> {
        self.definitions.iter().find(|definition| definition.name == name)
    }

    /// The definitions that `code` needs, in order. One pass from the last finds them all, since
    /// each uses only earlier ones.
    pub fn needed_by<'b>(&'b self, code: impl Iterator<Item = &'b str>) -> Vec<&'b Definition<'a>> {
        let mut used: HashSet<&str> = code.collect();
        let mut needed = Vec::new();
        for definition in self.definitions.iter().rev() {
            if used.contains(definition.name) {
                used.extend(&definition.tokens);
                needed.push(definition);
            }
        }
        needed.reverse();
        needed
    }

    /// Each name that a definition mentions and that begins with `prefix`, without the prefix.
    pub fn mentions(&self, prefix: &str) -> BTreeSet<&'a str> {
        let all = self.definitions.iter().flat_map(|definition| &definition.tokens);
        all.filter_map(|token| token.strip_prefix(prefix)).collect()
    }
}

/// A definition ends at a `;` or `}` outside all braces. Its name is the word before its first
/// `(`, `=` or `;`.
fn definitions(source: &str, address_width: Width) -> Vec<Definition<'_>> {
    let (mut definitions, mut current, mut depth) = (Vec::new(), Vec::new(), 0);
    for token in tokens(source) {
        current.push(match (token, address_width) {
            ("usize", _) => address_width.name(),
            ("isize", Width::U32) => "i32",
            ("isize", Width::U64) => "i64",
            _ => token,
        });
        depth += i32::from(token == "{") - i32::from(token == "}");
        if depth == 0 && matches!(token, ";" | "}") {
            let head = current.iter().take_while(|token| !matches!(**token, "(" | "=" | ";"));
            let name = head.filter(|token| is_word(token)).last().copied().unwrap_or_default();
            definitions.push(Definition { name, tokens: std::mem::take(&mut current), source });
        }
    }
    definitions
}
