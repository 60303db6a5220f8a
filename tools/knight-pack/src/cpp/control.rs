//! Turns WebAssembly's nested blocks into labels and `goto`.
//!
//! A branch names an enclosing block. It goes to the start of a loop and to the end of any other:
//!
//! ```text
//! block                                if
//!   loop          again:                 A         if (!c) goto other; A goto out;
//!     br_if 1       if (c) goto out;   else        other:
//!     br 0          goto again;          B         B
//!   end                                end         out:
//! end             out:
//! ```

use std::collections::BTreeMap;

use super::draft::Draft;
use super::expression::{Expression, Variable, Width};
use super::statement::{Computation, Jump, Label, Statement};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum BlockKind {
    Plain,
    Loop,
    If,
}

struct OpenBlock {
    kind: BlockKind,
    /// The stack's height at its start.
    height: usize,
    /// The temporary that takes its result.
    result: Option<Variable>,
    /// Where a branch goes. Only a loop has it before the first branch.
    label: Option<Label>,
    /// Where an `if` goes on a false condition, until that place is reached.
    else_label: Option<Label>,
}

/// The blocks around the instruction being translated.
#[derive(Default)]
pub(super) struct Control {
    open: Vec<OpenBlock>,
    labels: usize,
    /// Set after a jump or a trap, until the next label.
    pub is_unreachable: bool,
    /// Whether the function has a way to return.
    pub can_return: bool,
    /// Whether it returns a value.
    has_result: bool,
}

impl Control {
    pub fn new(has_result: bool) -> Self {
        Self { has_result, ..Self::default() }
    }

    fn new_label(&mut self) -> Label {
        self.labels += 1;
        Label(self.labels - 1)
    }

    pub fn begin(&mut self, draft: &mut Draft, kind: BlockKind, result: Option<Width>) {
        // The stack holds expressions that are not computed yet. A write in the block would force
        // them into temporaries there, which the paths that skip it would lack. So it is done
        // first.
        draft.settle_for_any_write(usize::from(kind == BlockKind::If));
        let (mut label, mut else_label) = (None, None);
        match kind {
            BlockKind::Plain => {}
            BlockKind::Loop => {
                draft.statements.push(Statement::Label(*label.insert(self.new_label())));
            }
            BlockKind::If => {
                let is_false = draft.pop().is_zero();
                let other = Jump::Goto(None, *else_label.insert(self.new_label()));
                draft.statements.push(Statement::JumpIf(is_false, other));
            }
        }
        let result = result.map(|width| draft.free_temporary(width));
        draft.reserved.extend(result);
        self.open.push(OpenBlock { kind, height: draft.stack.len(), result, label, else_label });
    }

    pub fn otherwise(&mut self, draft: &mut Draft) {
        if !self.is_unreachable {
            self.branch(draft, 0);
        }
        let block = self.open.last_mut().expect("an else stands in an if");
        draft.stack.truncate(block.height);
        let label = block.else_label.take();
        self.place(draft, label);
    }

    pub fn end(&mut self, draft: &mut Draft) {
        let Some(block) = self.open.pop() else {
            // This is the function's own end, where only a result needs a statement.
            self.can_return |= !self.is_unreachable;
            if self.has_result && !self.is_unreachable {
                self.leave(draft);
            }
            return;
        };
        if let (Some(result), false) = (block.result, self.is_unreachable) {
            let value = draft.pop();
            draft.assign(result, value);
        }
        draft.stack.truncate(block.height);
        self.place(draft, block.else_label);
        self.place(draft, block.label.filter(|_| block.kind != BlockKind::Loop));
        if let Some(result) = block.result {
            draft.reserved.remove(&result);
            draft.stack.push(Expression::variable(result));
        }
    }

    fn place(&mut self, draft: &mut Draft, label: Option<Label>) {
        if let Some(label) = label {
            draft.statements.push(Statement::Label(label));
            self.is_unreachable = false;
        }
    }

    /// The jump that goes `depth` blocks out, and carries the top value there if one is due.
    fn jump(&mut self, draft: &Draft, depth: u32) -> Jump {
        let top = || draft.stack.last().expect("the module was validated").clone();
        let Some(place) = self.open.len().checked_sub(depth as usize + 1) else {
            self.can_return = true;
            return Jump::Return(self.has_result.then(top));
        };
        let label = self.open[place].label.unwrap_or_else(|| self.new_label());
        let block = &mut self.open[place];
        block.label = Some(label);
        let result = block.result.filter(|_| block.kind != BlockKind::Loop);
        Jump::Goto(result.map(|_| Computation { result, value: top() }), label)
    }

    pub fn branch(&mut self, draft: &mut Draft, depth: u32) {
        draft.statements.push(Statement::Jump(self.jump(draft, depth)));
        self.is_unreachable = true;
    }

    /// Returns from the function.
    pub fn leave(&mut self, draft: &mut Draft) {
        self.branch(draft, self.open.len() as u32);
    }

    pub fn branch_if(&mut self, draft: &mut Draft, depth: u32) {
        let condition = draft.pop();
        draft.statements.push(Statement::JumpIf(condition, self.jump(draft, depth)));
    }

    /// Branches to the depth that the top value picks from `depths`, or else to `default`.
    pub fn branch_by_table(&mut self, draft: &mut Draft, depths: &[u32], default: u32) {
        let index = draft.pop().at_full_width();
        let mut cases = BTreeMap::<u32, Vec<u32>>::new();
        for (case, &depth) in (0..).zip(depths).filter(|&(_, &depth)| depth != default) {
            cases.entry(depth).or_default().push(case);
        }
        let cases = cases.into_iter().map(|(depth, values)| (values, self.jump(draft, depth)));
        let cases = cases.collect();
        draft.statements.push(Statement::Switch(index, cases));
        self.branch(draft, default);
    }
}
