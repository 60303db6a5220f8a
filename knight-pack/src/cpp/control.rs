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
use std::fmt::Write;

use super::draft::Draft;
use super::expression::{Expression, Variable, Width};

/// The commonest statement is a macro, which makes the UVa file 6% shorter.
pub(super) const JUMP_IF: &str = "jump_if(condition, label) if (condition) goto label;";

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
    label: Option<String>,
    /// Where an `if` goes on a false condition, until that place is reached.
    else_label: Option<String>,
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

    fn new_label(&mut self) -> String {
        self.labels += 1;
        format!("label{}", self.labels - 1)
    }

    pub fn begin(&mut self, draft: &mut Draft, kind: BlockKind, result: Option<Width>) {
        // The stack holds expressions that are not computed yet. A write in the block would force
        // them into temporaries there, which the paths that skip it would lack. So it is done
        // first.
        draft.settle_for_any_write(usize::from(kind == BlockKind::If));
        let (mut label, mut else_label) = (None, None);
        match kind {
            BlockKind::Plain => {}
            BlockKind::Loop => draft.steer(format!("{}:", label.insert(self.new_label())), &[]),
            BlockKind::If => {
                let (is_false, other) =
                    (draft.pop().is_zero(), else_label.insert(self.new_label()));
                draft.steer(format!("jump_if({}, {other})", is_false.text), &[&is_false]);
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
            draft.assign(result, &value);
        }
        draft.stack.truncate(block.height);
        self.place(draft, block.else_label);
        self.place(draft, block.label.filter(|_| block.kind != BlockKind::Loop));
        if let Some(result) = block.result {
            draft.reserved.remove(&result);
            draft.stack.push(Expression::variable(result));
        }
    }

    fn place(&mut self, draft: &mut Draft, label: Option<String>) {
        if let Some(label) = label {
            draft.steer(format!("{label}:"), &[]);
            self.is_unreachable = false;
        }
    }

    /// The one statement that branches `depth` blocks out, and the value that it carries there.
    fn jump(&mut self, draft: &Draft, depth: u32) -> (String, Option<Expression>) {
        let top = || draft.stack.last().expect("the module was validated").clone();
        let Some(place) = self.open.len().checked_sub(depth as usize + 1) else {
            self.can_return = true;
            let value = self.has_result.then(top);
            let text = value.as_ref().map_or("", |value| &value.text);
            return (format!("return {text};"), value);
        };
        let label = self.open[place].label.take().unwrap_or_else(|| self.new_label());
        let block = &mut self.open[place];
        let label = block.label.insert(label);
        match block.result.filter(|_| block.kind != BlockKind::Loop) {
            Some(result) => {
                (format!("{{ {result} = {}; goto {label}; }}", top().text), Some(top()))
            }
            None => (format!("goto {label};"), None),
        }
    }

    pub fn branch(&mut self, draft: &mut Draft, depth: u32) {
        let (jump, value) = self.jump(draft, depth);
        draft.steer(jump, &Vec::from_iter(&value));
        self.is_unreachable = true;
    }

    /// Returns from the function.
    pub fn leave(&mut self, draft: &mut Draft) {
        self.branch(draft, self.open.len() as u32);
    }

    pub fn branch_if(&mut self, draft: &mut Draft, depth: u32) {
        let condition = draft.pop();
        let (jump, value) = self.jump(draft, depth);
        let used: Vec<_> = value.iter().chain([&condition]).collect();
        let text = match jump.strip_prefix("goto ").and_then(|rest| rest.strip_suffix(';')) {
            Some(label) => format!("jump_if({}, {label})", condition.text),
            None => format!("if ({}) {jump}", condition.text),
        };
        draft.steer(text, &used);
    }

    /// Branches to the depth that the top value picks from `depths`, or else to `default`.
    pub fn branch_by_table(&mut self, draft: &mut Draft, depths: &[u32], default: u32) {
        let index = draft.pop().at_full_width();
        let mut cases = BTreeMap::<u32, String>::new();
        for (case, &depth) in depths.iter().enumerate().filter(|&(_, &depth)| depth != default) {
            let _ = write!(cases.entry(depth).or_default(), "case {case}: ");
        }
        let mut text = format!("switch ({}) {{", index.text);
        for (depth, labels) in cases {
            let _ = write!(text, "{labels}{}", self.jump(draft, depth).0);
        }
        draft.steer(text + "}", &[&index]);
        // Every target takes the same value, so `steer` need be told of it only for the default.
        self.branch(draft, default);
    }
}
