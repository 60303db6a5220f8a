//! Writes the reached part of a module as C++ definitions.

use std::collections::BTreeSet;
use std::fmt::Write;

use super::body::{Callee, CppBody};
use super::callees::Callees;
use super::expression::{Call, Expression, Variable, Width};
use super::module::Module;
use super::reach::Reached;
use super::refusal::{Translated, unsupported};
use super::relocations::Referent;
use super::statement::{Jump, Statement};
use super::{data, recursion};

/// Where Rust's stack starts: just under address 0, and aligned to 16 as Rust expects.
const STACK_TOP: &str = "-16";

/// 1 GiB. The first block must fit the limit in `runtime/memory.cpp`, with room for a stack.
const MOST_FIRST_PAGES: u64 = 1 << 14;

/// 4 GiB, in pages of 64 KiB. That is more than the runtime ever gives.
const MOST_PAGES: u64 = 1 << 16;

/// The globals, the functions, and `instantiate`, which must run before any of them.
pub(super) fn write(
    module: &Module,
    callees: &mut Callees,
    reached: &Reached,
) -> Translated<String> {
    let (mut declarations, mut definitions) = (String::new(), String::new());
    let mut called = BTreeSet::new();
    for (callee, body) in functions(module, callees, reached)? {
        let head = body.head(&callee.name());
        // A function is declared only if one before it calls it.
        if called.contains(&callee) {
            let _ = write!(declarations, "{head};");
        }
        let _ = write!(definitions, "{head} {{ {} }}", body.text());
        called.extend(body.calls);
    }
    for (index, value) in (0..).zip(&module.globals) {
        let name = module.global_name(index);
        if module.stack_pointer != Some(index) && definitions.contains(&name) {
            let _ = write!(declarations, "{} {name} = {value};", value.width.name());
        }
    }
    Ok(declarations + &definitions + &instantiate(module, reached)?)
}

/// The functions to write, with their recursion removed.
pub(super) fn functions(
    module: &Module,
    callees: &mut Callees,
    reached: &Reached,
) -> Translated<Vec<(Callee, CppBody)>> {
    let mut functions = Vec::new();
    for &index in &callees.order {
        if reached.callees.contains(&Callee::Defined(index)) {
            functions.push((Callee::Defined(index), callees.body(index)?.clone()));
        }
    }
    for callee in &reached.callees {
        if let &Callee::ByTable(type_index) = callee {
            functions.push((callee.clone(), dispatch(module, callees, reached, type_index)?));
        }
    }
    Ok(recursion::remove(module, &functions))
}

/// A call through a pointer. Any slot without a function of this type is a trap.
fn dispatch(
    module: &Module,
    callees: &mut Callees,
    reached: &Reached,
    type_index: u32,
) -> Translated<CppBody> {
    let signature = module.signature(type_index)?;
    let value = |(index, &width)| Expression::variable(Variable { index, width });
    let arguments: Vec<_> = signature.parameters.iter().enumerate().map(value).collect();
    let (mut cases, mut calls) = (Vec::new(), BTreeSet::new());
    for (&slot, &function) in &module.table {
        if reached.referents.contains(&Referent::Function(function))
            && module.first_equal_type(module.function_types[function as usize]) == type_index
        {
            match callees.resolve(function) {
                Callee::Panics => {}
                Callee::DoesNothing => cases.push((vec![slot], Jump::Return(None))),
                callee => {
                    let (function, width) = (callee.name(), signature.result.unwrap_or(Width::U32));
                    let mut value = Expression::call(&function, &arguments, width);
                    value.call = Some(Call { function, arguments: arguments.clone() });
                    cases.push((vec![slot], Jump::Return(Some(value))));
                    calls.insert(callee);
                }
            }
        }
    }
    let slot = value((arguments.len(), &module.address_width()));
    let statements = vec![Statement::Switch(slot, cases), Statement::Jump(Jump::Trap)];
    Ok(CppBody::new(signature.with_slot(module), statements, calls))
}

fn instantiate(module: &Module, reached: &Reached) -> Translated<String> {
    let (pages, limit) = module.memory.map_or((0, Some(0)), |it| (it.initial, it.maximum));
    if pages > MOST_FIRST_PAGES {
        return Err(unsupported("more than 1 GiB of static data"));
    }
    let limit = limit.unwrap_or(MOST_PAGES).min(MOST_PAGES);
    let data = data::initialise(&module.segments, &reached.referents);
    Ok(format!(
        "void instantiate() {{ create_memory({pages}, {limit}); stack_pointer = {STACK_TOP}; {data} }}"
    ))
}
