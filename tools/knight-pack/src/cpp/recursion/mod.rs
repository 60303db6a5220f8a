//! Takes recursion off the C++ stack.
//!
//! The judge's compiler decides how large a C++ frame is. After inlining, g++ has made one nine
//! times the size of Rust's own, so a search that fits the stack natively would overflow it. Each
//! group of functions that can call one another is therefore merged into one C++ function, where
//! a call is a `goto` and its frame goes on Rust's stack. That grows on demand, so only the memory
//! limits the depth.

mod merge;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};

use super::body::{Callee, CppBody};
use super::module::Module;

/// Returns the functions in the same order, with each recursive group merged.
pub(super) fn remove(module: &Module, functions: &[(Callee, CppBody)]) -> Vec<(Callee, CppBody)> {
    let deep = functions.iter().filter(|(callee, _)| !is_shallow(module, callee));
    let calls: BTreeMap<_, _> = deep.map(|(callee, body)| (callee, &body.calls)).collect();
    let reach: BTreeMap<_, _> = calls.keys().map(|&it| (it, reached_from(it, &calls))).collect();
    let reaches = |from: &Callee, to: &Callee| reach.get(from).is_some_and(|it| it.contains(to));

    let mut result = Vec::new();
    for (number, (callee, body)) in functions.iter().enumerate() {
        let is_member = |other: &Callee| reaches(callee, other) && reaches(other, callee);
        let members: Vec<_> = functions.iter().filter(|(other, _)| is_member(other)).collect();
        match members.first() {
            None => result.push((callee.clone(), body.clone())),
            Some((first, _)) if first == callee => {
                let outside = functions.iter().filter(|(other, _)| !is_member(other));
                let mut entered: BTreeSet<_> = outside.flat_map(|it| it.1.calls.clone()).collect();
                entered.extend(module.exports.values().map(|&index| Callee::Defined(index)));
                result.extend(merge::merge(
                    &Callee::Group(number),
                    &members,
                    &entered,
                    module.address_width(),
                ));
            }
            Some(_) => {}
        }
    }
    result
}

/// Formatting, sorting and knight-core recurse only a little. They stay as they are, which is
/// shorter.
fn is_shallow(module: &Module, callee: &Callee) -> bool {
    let &Callee::Defined(index) = callee else { return false };
    let name = module.name(index);
    name.contains("core::fmt::")
        || name.starts_with("core::slice::sort::")
        || name.starts_with("knight_core::")
}

/// All that one or more calls lead to.
fn reached_from<'a>(
    start: &'a Callee,
    calls: &BTreeMap<&'a Callee, &'a BTreeSet<Callee>>,
) -> BTreeSet<&'a Callee> {
    let (mut reached, mut waiting) = (BTreeSet::new(), vec![start]);
    while let Some(caller) = waiting.pop() {
        let callees = calls.get(caller).copied().into_iter().flatten();
        waiting.extend(callees.filter(|&callee| reached.insert(callee)));
    }
    reached
}
