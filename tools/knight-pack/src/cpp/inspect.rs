//! Two questions about a module's calls, which the packers ask before they translate it.

use std::collections::BTreeSet;

use wasmparser::Operator;

use super::instruction::name_of;
use super::module::{Module, Origin};
use super::refusal::Translated;
use crate::PackError;

/// The functions that the module points to, or calls from a function whose path does not begin
/// with `library`. One of the host has its bare name, and any other its path in Rust.
pub(crate) fn called_from_outside(
    wasm: &[u8],
    library: &str,
) -> Result<BTreeSet<String>, PackError> {
    let module = Module::parse(wasm)?;
    let mut called: BTreeSet<_> = module.table.values().copied().collect();
    for index in 0..module.origins.len() as u32 {
        if !module.name(index).starts_with(library) {
            called.extend(instructions(&module, index)?.iter().filter_map(callee));
        }
    }
    Ok(called.into_iter().map(|index| name(&module, index).to_owned()).collect())
}

/// Whether each call of the host's function `first` leads straight to one of `second`, with no
/// branch, no other call and no write to the memory in between.
pub(crate) fn is_always_followed(
    wasm: &[u8],
    first: &str,
    second: &str,
) -> Result<bool, PackError> {
    let module = Module::parse(wasm)?;
    let functions = 0..module.origins.len() as u32;
    // A function that returns straight after such a call passes the duty on to its own callers.
    let mut waiting: Vec<_> = functions.clone().filter(|&it| name(&module, it) == first).collect();
    let mut seen = BTreeSet::new();
    while let Some(function) = waiting.pop() {
        if module.table.values().chain(module.exports.values()).any(|&it| it == function) {
            return Ok(false);
        }
        for caller in functions.clone() {
            let mut steps = instructions(&module, caller)?;
            steps.retain(|instruction| !is_idle(instruction));
            for place in (0..steps.len()).filter(|&it| callee(&steps[it]) == Some(function)) {
                match steps.get(place + 1) {
                    None | Some(Operator::Return) => {
                        waiting.extend(seen.insert(caller).then_some(caller));
                    }
                    Some(next) if callee(next).is_some_and(|it| name(&module, it) == second) => {}
                    Some(_) => return Ok(false),
                }
            }
        }
    }
    Ok(true)
}

/// Whether the instruction only moves values or the stack pointer, and goes on to the next.
fn is_idle(instruction: &Operator) -> bool {
    let starts = [
        "local_",
        "global_",
        "drop",
        "end",
        "i32_const",
        "i64_const",
        "i32_load",
        "i64_load",
        "i64_add",
    ];
    starts.iter().any(|start| name_of(instruction).starts_with(start))
}

fn instructions<'a>(module: &Module<'a>, function: u32) -> Translated<Vec<Operator<'a>>> {
    let Origin::Code(code) = &module.origins[function as usize] else { return Ok(Vec::new()) };
    Ok(code.get_operators_reader()?.into_iter().collect::<Result<_, _>>()?)
}

fn callee(instruction: &Operator) -> Option<u32> {
    match *instruction {
        Operator::Call { function_index } => Some(function_index),
        _ => None,
    }
}

fn name<'a>(module: &'a Module, function: u32) -> &'a str {
    match module.origins[function as usize] {
        Origin::Import(name) => name,
        Origin::Code(_) => module.name(function),
    }
}
