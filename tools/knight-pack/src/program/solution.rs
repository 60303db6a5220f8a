//! LeetCode's shape of program: an `impl Solution`, to which the judge adds the type and `main`.

use syn::{Item, Type};

use crate::rust::syntax::{extent, parse};

/// These lines stand in for the judge's code while the file is compiled. The packed file leaves
/// them out.
pub(crate) const JUDGES_TYPE: &str = "\nstruct Solution; // LeetCode supplies this.";
pub(crate) const JUDGES_MAIN: &str = "\nfn main() {} // LeetCode supplies this.";

/// If `text` has that shape, it is returned as a whole program.
pub(super) fn complete(text: &str) -> Option<String> {
    let items = parse(text).ok()?.items;
    let is_solution = |item: &Item| {
        matches!(item, Item::Impl(block)
            if matches!(&*block.self_ty, Type::Path(name) if name.path.is_ident("Solution")))
    };
    let is_main = |item: &Item| matches!(item, Item::Fn(function) if function.sig.ident == "main");
    if !items.iter().any(is_solution) || items.iter().any(is_main) {
        return None;
    }
    let mut program = text.to_owned();
    let declaration = items.iter().find_map(|item| match item {
        Item::Struct(declaration) if declaration.ident == "Solution" => Some(declaration),
        _ => None,
    });
    match declaration {
        // In a problem that asks for a type with state, the solution declares that type itself.
        Some(own) if !own.fields.is_empty() => return Some(program + JUDGES_MAIN),
        // Many declare an empty one for their editor, and the judge would find it declared twice.
        Some(empty) => program.replace_range(extent(empty), ""),
        None => {}
    }
    Some(program + JUDGES_TYPE + JUDGES_MAIN)
}
