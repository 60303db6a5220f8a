//! Translates one function, an instruction at a time. One that writes or calls first settles the
//! values that it could change.

use std::collections::{BTreeMap, BTreeSet};

use wasmparser::{BlockType, FunctionBody, Operator};

use super::body::{Callee, CppBody};
use super::control::{BlockKind, Control};
use super::draft::Draft;
use super::expression::{Call, Expression, Width};
use super::instruction::{constant_of, display_name, may_trap, name_of, offset_of};
use super::module::{Module, Signature};
use super::operators;
use super::refusal::{Translated, unsupported};
use super::relocations::Referent;
use super::statement::{Jump, Statement};
use super::support::Support;
use super::tidy::tidy;

/// A longer expression is settled. Each level of brackets adds at least five characters, so this
/// keeps them within the 256 levels that C++ asks compilers to take.
const LONGEST_EXPRESSION: usize = 1000;

pub(super) struct FunctionTranslator<'a> {
    module: &'a Module<'a>,
    support: &'a Support<'a>,
    callees: &'a BTreeMap<u32, Callee>,
    draft: Draft,
    control: Control,
    calls: BTreeSet<Callee>,
}

impl<'a> FunctionTranslator<'a> {
    pub fn translate(
        module: &'a Module<'a>,
        support: &'a Support<'a>,
        callees: &'a BTreeMap<u32, Callee>,
        signature: Signature,
        code: &FunctionBody,
    ) -> Translated<CppBody> {
        let mut locals = signature.parameters.clone();
        for group in code.get_locals_reader()? {
            let (count, value_type) = group?;
            locals.extend(std::iter::repeat_n(Width::of(value_type)?, count as usize));
        }
        let (draft, control) = (Draft::new(locals), Control::new(signature.result.is_some()));
        let mut this = Self { module, support, callees, draft, control, calls: BTreeSet::new() };

        // How many blocks have begun in unreachable code, all of which is left out.
        let mut skipped_blocks = 0;
        let mut reader = code.get_operators_reader()?;
        while !reader.eof() {
            let (operator, start) = reader.read_with_offset()?;
            match (this.control.is_unreachable, &operator) {
                (true, Operator::Block { .. } | Operator::Loop { .. } | Operator::If { .. }) => {
                    skipped_blocks += 1;
                }
                (true, Operator::End) if skipped_blocks > 0 => skipped_blocks -= 1,
                (true, Operator::End | Operator::Else) | (false, _) if skipped_blocks == 0 => {
                    let place = start..reader.original_position();
                    this.instruction(&operator, module.relocations.within(place))?;
                }
                _ => {}
            }
        }
        let Self { draft, control, calls, .. } = this;
        let body = CppBody::new(signature, tidy(draft.statements), calls);
        Ok(CppBody { can_return: control.can_return, ..body })
    }

    /// `referents` is what the instruction's constant or offset is the address of.
    fn instruction(&mut self, operator: &Operator, referents: Vec<Referent>) -> Translated<()> {
        let Self { draft, control, module, .. } = self;
        // An effect may not wait on the stack, unless this instruction makes a statement of it.
        if !matches!(
            operator,
            Operator::LocalSet { .. } | Operator::LocalTee { .. } | Operator::Drop
        ) {
            draft.settle(0, |value| value.has_effect || value.pattern.len() > LONGEST_EXPRESSION);
        }
        match *operator {
            Operator::Nop => {}
            Operator::Unreachable => self.trap(),
            Operator::Block { blockty } => control.begin(draft, BlockKind::Plain, result(blockty)?),
            Operator::Loop { blockty } => control.begin(draft, BlockKind::Loop, result(blockty)?),
            Operator::If { blockty } => control.begin(draft, BlockKind::If, result(blockty)?),
            Operator::Else => control.otherwise(draft),
            Operator::End => control.end(draft),
            Operator::Return => control.leave(draft),
            Operator::Br { relative_depth } => control.branch(draft, relative_depth),
            Operator::BrIf { relative_depth } => control.branch_if(draft, relative_depth),
            Operator::BrTable { ref targets } => {
                let depths = targets.targets().collect::<Result<Vec<_>, _>>()?;
                control.branch_by_table(draft, &depths, targets.default());
            }
            Operator::Call { function_index } => {
                let signature = module.signature_of(function_index)?;
                self.call(self.callees[&function_index].clone(), &signature);
            }
            Operator::CallIndirect { type_index, .. } => {
                let callee = Callee::ByTable(module.first_equal_type(type_index));
                let signature = module.signature(type_index)?.with_slot(module);
                self.call(callee, &signature);
            }
            Operator::Drop => {
                let value = draft.pop();
                if value.has_effect {
                    draft.statements.push(Statement::run(value));
                }
            }
            Operator::Select | Operator::TypedSelect { .. } => {
                let (condition, otherwise, chosen) = (draft.pop(), draft.pop(), draft.pop());
                draft.stack.push(condition.select(&chosen, &otherwise));
            }
            Operator::LocalGet { local_index } => self.get_local(local_index),
            Operator::LocalSet { local_index } => self.set_local(local_index),
            Operator::LocalTee { local_index } => {
                self.set_local(local_index);
                self.get_local(local_index);
            }
            Operator::GlobalGet { global_index } => {
                let width = module.globals[global_index as usize].width;
                let global = Expression::new(module.global_name(global_index), width, &[]);
                draft.stack.push(Expression { reads_state: true, ..global });
            }
            Operator::GlobalSet { global_index } => self.set_global(global_index),
            Operator::I32Eqz | Operator::I64Eqz => {
                let value = draft.pop();
                draft.stack.push(value.is_zero());
            }
            // The number stays the same, in a C++ type that is now too narrow.
            Operator::I64ExtendI32U => {
                let value = Expression { constant: None, is_full_width: false, ..draft.pop() };
                draft.stack.push(Expression { width: Width::U64, ..value });
            }
            _ => match constant_of(operator) {
                Some(constant) => draft.stack.push(Expression { referents, ..constant }),
                None => self.compute(operator, referents)?,
            },
        }
        Ok(())
    }

    fn trap(&mut self) {
        self.draft.statements.push(Statement::Jump(Jump::Trap));
        self.control.is_unreachable = true;
    }

    fn get_local(&mut self, index: u32) {
        self.draft.stack.push(Expression::variable(self.draft.variable(index as usize)));
    }

    fn set_local(&mut self, index: u32) {
        let local = self.draft.variable(index as usize);
        self.draft.settle(1, |value| value.variables.contains(&local));
        let value = self.draft.pop();
        self.draft.assign(local, value);
    }

    fn set_global(&mut self, index: u32) {
        self.draft.settle(1, |value| value.reads_state);
        let value = self.draft.pop();
        let write = if self.module.stack_pointer == Some(index) {
            Expression::call("set_stack_pointer", &[value], Width::U32)
        } else {
            Expression::new(self.module.global_name(index), value.width, &[]).set_to(&value)
        };
        self.draft.statements.push(Statement::run(write));
    }

    fn call(&mut self, callee: Callee, signature: &Signature) {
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
    fn compute(&mut self, operator: &Operator, referents: Vec<Referent>) -> Translated<()> {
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
        let whole_offset = offset.map(|offset| offset + arguments[0].take_small_addend());
        if let Some(offset @ 1..) = whole_offset {
            let offset = Expression::constant(offset, self.module.address_width());
            arguments.push(Expression { referents, ..offset });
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

fn result(block: BlockType) -> Translated<Option<Width>> {
    match block {
        BlockType::Empty => Ok(None),
        BlockType::Type(value_type) => Width::of(value_type).map(Some),
        BlockType::FuncType(_) => Err(unsupported("a block with parameters or several results")),
    }
}
