//! Translates one function, an instruction at a time.

mod operations;

use std::collections::{BTreeMap, BTreeSet};

use wasmparser::{BlockType, FunctionBody, Operator};

use super::body::{Callee, CppBody};
use super::control::{BlockKind, Control};
use super::draft::Draft;
use super::expression::{Expression, Width};
use super::instruction::constant_of;
use super::module::{Module, Signature};
use super::relocations::Referent;
use super::statement::Statement;
use super::support::Support;
use super::{Translated, unsupported};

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
        let body = CppBody::new(signature, draft.statements, calls);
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
                let signature = module.signature(type_index)?.with_slot();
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
}

fn result(block: BlockType) -> Translated<Option<Width>> {
    match block {
        BlockType::Empty => Ok(None),
        BlockType::Type(value_type) => Width::of(value_type).map(Some),
        BlockType::FuncType(_) => Err(unsupported("a block with parameters or several results")),
    }
}
