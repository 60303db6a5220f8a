//! A C++ function while it is being written: its statements, its variables and the operand stack.
//!
//! WebAssembly computes a value when it pushes it. We push an expression, which C++ computes only
//! in the statement that finally uses it. That is the same as long as nothing that it reads changes
//! in between. So before each write, the expressions that could see it are *settled*: computed
//! into a temporary, which stands in for them on the stack.
//!
//! ```text
//! instruction    stack      statements
//! local.get 0    v0
//! i32.const 7    v0, 7
//! local.set 0    v1         v1 = v0; v0 = 7;
//! ```

use std::collections::BTreeSet;

use super::expression::{Expression, Variable, Width};
use super::statement::Statement;

pub(super) struct Draft {
    pub statements: Vec<Statement>,
    pub stack: Vec<Expression>,
    /// The width of each parameter, then of each local, then of each temporary.
    pub widths: Vec<Width>,
    first_temporary: usize,
    /// The temporaries that open blocks keep for their results.
    pub reserved: BTreeSet<Variable>,
}

impl Draft {
    pub fn new(locals: Vec<Width>) -> Self {
        Self {
            statements: Vec::new(),
            stack: Vec::new(),
            first_temporary: locals.len(),
            widths: locals,
            reserved: BTreeSet::new(),
        }
    }

    pub fn variable(&self, index: usize) -> Variable {
        Variable { index, width: self.widths[index] }
    }

    /// A temporary whose value nothing needs any more.
    pub fn free_temporary(&mut self, width: Width) -> Variable {
        let is_free = |variable: &Variable| {
            variable.width == width
                && !self.reserved.contains(variable)
                && self.stack.iter().all(|value| !value.variables.contains(variable))
        };
        let temporaries = self.first_temporary..self.widths.len();
        temporaries.map(|index| self.variable(index)).find(is_free).unwrap_or_else(|| {
            self.widths.push(width);
            self.variable(self.widths.len() - 1)
        })
    }

    pub fn pop(&mut self) -> Expression {
        self.stack.pop().expect("the module was validated")
    }

    /// The top `count` values, in the order in which they were pushed.
    pub fn pop_many(&mut self, count: usize) -> Vec<Expression> {
        self.stack.split_off(self.stack.len() - count)
    }

    /// Settles the values that `is_at_risk` picks, apart from the top `operands`. Those are about
    /// to be used, but stay on the stack for now so that their temporaries do not count as free.
    pub fn settle(&mut self, operands: usize, is_at_risk: impl Fn(&Expression) -> bool) {
        for place in 0..self.stack.len() - operands {
            if is_at_risk(&self.stack[place]) {
                let temporary = Expression::variable(self.free_temporary(self.stack[place].width));
                let value = std::mem::replace(&mut self.stack[place], temporary);
                self.assign(self.stack[place].variables[0], value);
            }
        }
    }

    /// Settles all that reads a local, a global or the memory. A temporary does not change while
    /// the stack holds it.
    pub fn settle_for_any_write(&mut self, operands: usize) {
        let first_temporary = self.first_temporary;
        let is_local = |variable: &Variable| variable.index < first_temporary;
        self.settle(operands, |value| value.reads_state || value.variables.iter().any(is_local));
    }

    pub fn assign(&mut self, variable: Variable, value: Expression) {
        self.statements.push(Statement::assign(variable, value));
    }
}
