//! The instructions that write or call. Each first settles the values that it could change.

use wasmparser::Operator;

use super::FunctionTranslator;
use crate::cpp::body::Callee;
use crate::cpp::expression::{Call, Expression, Width};
use crate::cpp::instruction::{display_name, may_trap, name_of, offset_of};
use crate::cpp::module::Signature;
use crate::cpp::relocations::Referent;
use crate::cpp::statement::Statement;
use crate::cpp::{Translated, operators, unsupported};

impl FunctionTranslator<'_> {
    pub(super) fn trap(&mut self) {
        self.draft.trap();
        self.control.is_unreachable = true;
    }

    pub(super) fn get_local(&mut self, index: u32) {
        self.draft.stack.push(Expression::variable(self.draft.variable(index as usize)));
    }

    pub(super) fn set_local(&mut self, index: u32) {
        let local = self.draft.variable(index as usize);
        self.draft.settle(1, |value| value.variables.contains(&local));
        let value = self.draft.pop();
        self.draft.assign(local, value);
    }

    pub(super) fn set_global(&mut self, index: u32) {
        self.draft.settle(1, |value| value.reads_state);
        let value = self.draft.pop();
        let write = if self.module.stack_pointer == Some(index) {
            Expression::call("set_stack_pointer", &[value], Width::U32)
        } else {
            Expression::new(self.module.global_name(index), value.width, &[]).set_to(&value)
        };
        self.draft.statements.push(Statement::run(write));
    }

    pub(super) fn call(&mut self, callee: Callee, signature: &Signature) {
        let operands = signature.parameters.len();
        match callee {
            Callee::Panics => self.trap(),
            Callee::DoesNothing => _ = self.draft.pop_many(operands),
            _ => {
                self.draft.settle(operands, |value| value.reads_state);
                let arguments = self.draft.pop_many(operands);
                self.apply(&callee.name(), &arguments, signature.result, |call| {
                    call.has_effect = true;
                    call.call =
                        Some(Call { function: callee.name(), arguments: arguments.clone() });
                });
                self.calls.insert(callee);
            }
        }
    }

    /// An instruction that is a C++ operator or a function of the runtime.
    pub(super) fn compute(
        &mut self,
        operator: &Operator,
        referents: Vec<Referent>,
    ) -> Translated<()> {
        let name = name_of(operator);
        if let [.., left, right] = &self.draft.stack[..]
            && let Some(value) = operators::infix(name, left, right)
        {
            self.draft.pop_many(2);
            self.draft.stack.push(value);
            return Ok(());
        }
        let Some(function) = self.support.get(name) else {
            return Err(unsupported(format!("the instruction {}", display_name(name))));
        };
        let (operands, result) = (function.operands(), function.result());
        let grows_memory = matches!(operator, Operator::MemoryGrow { .. });
        if result.is_none() || grows_memory {
            self.draft.settle(operands, |value| value.reads_state);
        }
        let mut arguments = self.draft.pop_many(operands);
        let offset = offset_of(operator);
        if let Some(offset @ 1..) = offset {
            arguments.push(Expression { referents, ..Expression::constant(offset, Width::U32) });
        }
        self.apply(name, &arguments, result, |call| {
            call.reads_state |= offset.is_some() || matches!(operator, Operator::MemorySize { .. });
            call.has_effect = grows_memory || may_trap(name);
        });
        Ok(())
    }

    /// Pushes a call of `function`, or makes it a statement if it has no result.
    fn apply(
        &mut self,
        function: &str,
        arguments: &[Expression],
        result: Option<Width>,
        describe: impl FnOnce(&mut Expression),
    ) {
        let mut call = Expression::call(function, arguments, result.unwrap_or(Width::U32));
        describe(&mut call);
        match result {
            Some(_) => self.draft.stack.push(call),
            None => self.draft.statements.push(Statement::run(call)),
        }
    }
}
