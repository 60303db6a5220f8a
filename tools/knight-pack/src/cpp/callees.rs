//! Translates functions on demand, callees first, so that a caller knows which of them only panic.

use std::collections::BTreeMap;

use wasmparser::{FunctionBody, Operator};

use super::body::{Callee, CppBody};
use super::function::FunctionTranslator;
use super::module::{Module, Origin};
use super::refusal::{Refusal, Translated};
use super::support::Support;

/// The functions whose paths begin like this never return, and only report a panic. Their callers
/// that do nothing else, such as `unwrap_failed`, are found by [`CppBody::as_callee`]. A name
/// that Rust changes costs only bytes: the panic then runs to its own trap.
const PANICS: [&str; 5] = [
    "core::panicking::",
    "core::str::slice_error_fail",
    "alloc::alloc::handle_alloc_error",
    "std::panicking::begin_panic",
    "std::panic::resume_unwind",
];

pub(super) struct Callees<'a> {
    module: &'a Module<'a>,
    support: &'a Support<'a>,
    known: BTreeMap<u32, Callee>,
    /// A refusal counts only once its function turns out to be needed.
    bodies: BTreeMap<u32, Translated<CppBody>>,
    /// The translated functions, each after those that it calls, apart from recursion.
    pub order: Vec<u32>,
}

impl<'a> Callees<'a> {
    pub fn new(module: &'a Module<'a>, support: &'a Support<'a>) -> Self {
        Self { module, support, known: BTreeMap::new(), bodies: BTreeMap::new(), order: Vec::new() }
    }

    /// What a call of the function turns into.
    pub fn resolve(&mut self, index: u32) -> Callee {
        if let Some(callee) = self.known.get(&index) {
            return callee.clone();
        }
        // A recursive call finds this, while the function is still being translated.
        self.known.insert(index, Callee::Defined(index));
        let (module, name) = (self.module, self.module.name(index));
        let callee = match &module.origins[index as usize] {
            _ if PANICS.iter().any(|prefix| name.starts_with(prefix)) => Callee::Panics,
            _ if self.support.get(&format!("import_c_{name}")).is_some() => {
                Callee::Imported(format!("c_{name}"))
            }
            Origin::Import(name) => Callee::Imported((*name).to_owned()),
            Origin::Code(code) => {
                let body = self.translate(index, code);
                let callee = body.as_ref().map_or(Callee::Defined(index), |it| it.as_callee(index));
                self.bodies.insert(index, body);
                self.order.push(index);
                callee
            }
        };
        self.known.insert(index, callee.clone());
        callee
    }

    /// The body of a function that resolved to [`Callee::Defined`].
    pub fn body(&self, index: u32) -> Translated<&CppBody> {
        self.bodies[&index].as_ref().map_err(|Refusal(cause)| match self.module.name(index) {
            "" => Refusal(cause.clone()),
            name => Refusal(format!("{cause} (in {name})")),
        })
    }

    fn translate(&mut self, index: u32, code: &FunctionBody) -> Translated<CppBody> {
        for operator in code.get_operators_reader()? {
            if let Operator::Call { function_index } = operator? {
                self.resolve(function_index);
            }
        }
        let signature = self.module.signature_of(index)?;
        FunctionTranslator::translate(self.module, self.support, &self.known, signature, code)
    }
}
