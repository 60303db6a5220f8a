//! Joins the generated code, the runtime and the host into one file.

use std::collections::{BTreeMap, BTreeSet};

use super::minify::minify;
use super::statement::MACROS;
use super::support::{Definition, Support};
use super::tokens::tokens;

/// What the generated code takes for granted, though C++ leaves it to the compiler. An array of
/// -1 elements is an error, so this is the `static_assert` that C++98 lacks.
const ASSUMPTIONS: &str = "typedef char needs_16_32_and_64_bit_integers_in_twos_complement\
    [sizeof(short)==2&&sizeof(int)==4&&sizeof(0ll)==8&&int(-2u)>>1==-1?1:-1];";

/// The one name that is not shortened, since `main` stands outside our namespace, where a short
/// name could clash with a header's. WebAssembly's memory is little-endian, so the host must be.
const START: &str = "int knight_main() {
    u32 one = 1;
    if (std::memcmp(&one, \"\\1\", 1)) trap();
    instantiate();
    return run();
}";

/// `exports` gives the generated function for each `export_NAME` that the host calls.
pub(super) fn link(support: &Support, code: &str, exports: &BTreeMap<String, String>) -> String {
    let needed = support.needed_by(tokens(code).chain(tokens(START)));
    let includes: BTreeSet<_> = needed.iter().flat_map(|it| it.includes()).collect();
    // The code stands after all that it calls, and before the first definition that calls it.
    let calls_code = |it: &&Definition| it.tokens.iter().any(|&token| exports.contains_key(token));
    let (before, after) =
        needed.split_at(needed.iter().position(calls_code).unwrap_or(needed.len()));

    let mut all = Vec::new();
    for definition in MACROS {
        all.extend(["#define"].into_iter().chain(tokens(definition)).chain(["\n"]));
    }
    all.extend(before.iter().flat_map(|it| &it.tokens));
    all.extend(tokens(code));
    for &token in after.iter().flat_map(|it| &it.tokens) {
        all.push(exports.get(token).map_or(token, String::as_str));
    }
    all.extend(tokens(START));
    let (includes, all) = (Vec::from_iter(includes).join("\n"), minify(&all));
    format!(
        "{includes}\n{ASSUMPTIONS}\nnamespace{{\n{all}}}\nint main(){{return knight_main();}}\n"
    )
}
